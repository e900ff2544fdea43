"""What counts as a picture, and the text that a screen reader gives it."""

from altsmith.formats.html.tags import StartTag
from altsmith.formats.html.tree import Element, Tree
from altsmith.formats.placement import texts_other_than

HIDING_ROLES = ("presentation", "none")


def is_picture(element: Element) -> bool:
    if element.start is None:
        return False
    if element.tag == "svg":  # one with no role, name or bitmap is taken for an icon or a sprite sheet
        return (
            role(element) in ("img", "image", "graphics-document", "graphics-symbol")
            or not element.attributes.keys().isdisjoint({"aria-label", "aria-labelledby"})
            or any(element.children("title"))
            or any(element.children("image"))
        )
    return element.tag == "img" or (element.tag == "input" and element.get("type").lower() == "image")


def role(element: Element) -> str:
    return element.get("role").lower().partition(" ")[0]


def is_hidden(element: Element) -> bool:
    return element.get("aria-hidden").lower() == "true"


def is_decorative(tree: Tree, picture: Element) -> bool:
    if picture.tag == "svg":
        return is_hidden(picture) or (role(picture) in HIDING_ROLES and not aria_name(tree, picture))
    return picture.attributes.get("alt") == "" and not aria_name(tree, picture)


def alt_text(tree: Tree, picture: Element) -> str:
    if is_decorative(tree, picture):
        return ""
    if picture.tag != "svg":
        return aria_name(tree, picture) or picture.attributes.get("alt", "")
    title = next(picture.children("title"), None)
    own = title.own_text if title else ""
    if own.strip() and title in tree.referred_to(picture, "aria-labelledby") and not borrowed_name(tree, picture):
        return own
    return aria_name(tree, picture) or own


def hidden_texts(tree: Tree, picture: Element) -> tuple[str, ...]:
    titles = [title.own_text for title in picture.children("title")]
    return texts_other_than(alt_text(tree, picture), [picture.get("alt"), picture.get("aria-label"), *titles[:1]])


def aria_name(tree: Tree, element: Element) -> str:
    label = element.attributes.get("aria-label", "")
    return borrowed_name(tree, element) or (label if label.strip() else "")


def borrowed_name(tree: Tree, element: Element) -> str:
    """The name that `aria-labelledby` takes from elsewhere on the page."""
    labels = tree.referred_to(element, "aria-labelledby")
    texts = [label.get("aria-label") or tree.text(label) or label.get("alt") for label in labels]
    own = [label is element or (label.parent is element and label.tag in ("title", "desc")) for label in labels]
    is_borrowed = any(text and not is_own for text, is_own in zip(texts, own, strict=True))
    return " ".join(filter(None, texts)) if is_borrowed else ""


def long_description(tree: Tree, picture: Element) -> str:
    parts = tree.referred_to(picture, "aria-details") or tree.referred_to(picture, "aria-describedby")
    return " ".join(filter(None, map(tree.text, parts or picture.children("desc"))))


def why_unwritable(tree: Tree, picture: Element) -> str | None:
    if borrowed_name(tree, picture):
        return "its text comes from another element, through aria-labelledby"
    if StartTag(tree.source, picture).is_entangled("alt", "aria-label"):
        return "a change would break the template code in its tag; edit it by hand"
    return None
