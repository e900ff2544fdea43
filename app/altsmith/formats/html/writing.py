"""An edit, as changes to the source of a page."""

from altsmith.formats.format import FormatError
from altsmith.formats.html import pictures
from altsmith.formats.html.tags import StartTag, escaped
from altsmith.formats.html.tree import Element, Tree
from altsmith.formats.placement import Edit
from altsmith.formats.splices import Splice


def splices_for(tree: Tree, picture: Element, edit: Edit, *, markdown: str = "") -> list[Splice]:
    """`markdown` has the characters that mean something in the Markdown around the tag."""
    if cause := pictures.why_unwritable(tree, picture):
        raise FormatError(f"a picture cannot be changed: {cause}")
    was_decorative = pictures.is_decorative(tree, picture)
    text = "" if edit.decorative else edit.alt
    if was_decorative and edit.decorative:
        return []
    tag = StartTag(tree.source, picture, markdown)
    if was_decorative:  # else the new text would never be heard
        if pictures.is_hidden(picture):
            tag.remove("aria-hidden")
        if pictures.role(picture) in pictures.HIDING_ROLES:
            tag.remove("role")
    if picture.get("aria-label"):
        tag.set("aria-label", text)
    if picture.tag == "svg":
        _name_drawing(tree, picture, tag, text, markdown)
        if edit.decorative:
            tag.set("aria-hidden", "true")
    elif text or edit.decorative:
        tag.set("alt", text)
    else:
        tag.remove("alt")
    return tag.splices


def _name_drawing(tree: Tree, svg: Element, tag: StartTag, text: str, markdown: str) -> None:
    title = next(svg.children("title"), None)
    title_tag = StartTag(tree.source, title) if title else None
    if title and title_tag and title.end_tag and not title_tag.closes_itself:
        tag.splices.append(Splice(title_tag.end, title.end_tag, escaped(text, markdown)))
    elif svg.get("aria-label") or not text:
        return
    elif title or tag.closes_itself or markdown:  # in Markdown, a new element could end a block of HTML
        tag.set("aria-label", text)
    else:
        title_id = f"svg-title-{svg.start}"
        while title_id in tree.by_id:
            title_id += "a"
        if not svg.get("role"):
            tag.set("role", "img")
        tag.set("aria-labelledby", title_id)
        name = tag.name[: -len("svg")] + "title"
        tag.splices.append(Splice(tag.end, tag.end, f'<{name} id="{title_id}">{escaped(text, "")}</{name}>'))
