"""Rules about how a text suits the place of its picture."""

from altsmith.checks.context import Context
from altsmith.checks.finding import Finding
from altsmith.checks.text import gist, one_line, quoted


def link_unnamed(text: str, context: Context) -> Finding | None:
    if text or not _is_all_of_a_link(context):
        return None
    return Finding("link-unnamed", "error", "The picture is all that its link holds. Say where the link leads.")


def link_purpose(text: str, context: Context) -> Finding | None:
    if not (context.link and _is_all_of_a_link(context)):
        return None
    target = one_line(context.link.target)
    link = f"a link to {quoted(target)}" if target else "a link"
    return Finding("link-purpose", "note", f"The picture is {link}. Does the text say where it leads?")


def duplicate(text: str, context: Context) -> Finding | None:
    own = gist(text)
    if not any(gist(other) == own for other in context.other_texts):
        return None
    return Finding("duplicate", "warning", "A different picture has the same text. Say what sets this one apart.", own)


def repeats_context(text: str, context: Context) -> Finding | None:
    nearby = {
        "the caption": context.caption,
        "the text of its link": context.link.text if context.link else "",
        "the link beside it": context.adjacent_link_text,
    }
    own = gist(text)
    for name, words in nearby.items():
        if words and gist(words) == own:
            return Finding("repeats-context", "warning", f"This repeats {name}, so it is heard twice.")
    return None


def decorative_doubt(text: str, context: Context) -> Finding | None:
    if one_line(context.caption):
        message = "The picture is marked as decorative, yet has a caption. Does it carry meaning?"
    elif context.for_github and not context.link:
        message = "GitHub makes every picture a link, and with empty alt text that link has no name."
    else:
        return None
    return Finding("decorative-doubt", "note", message)


def _is_all_of_a_link(context: Context) -> bool:
    return context.link is not None and not one_line(context.link.text)
