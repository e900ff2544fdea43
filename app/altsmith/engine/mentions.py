"""A name or term that the user wants in the caption."""

import re

from altsmith.errors import StyleError

LONGEST_MENTION = 200


def tidy_mention(mention: str | None) -> str | None:
    tidied = " ".join((mention or "").split())
    if len(tidied) > LONGEST_MENTION or not tidied.isprintable():
        raise StyleError(f"a mention must be plain text of at most {LONGEST_MENTION} characters")
    return tidied or None


def uses(text: str, mention: str | None) -> bool:
    """A mention may list several terms, with commas between them."""
    terms = [term.strip(' "“”').casefold() for term in (mention or "").split(",")]
    return all(re.search(rf"(?<!\w){re.escape(term)}(?:e?s)?(?!\w)", text.casefold()) for term in terms if term)
