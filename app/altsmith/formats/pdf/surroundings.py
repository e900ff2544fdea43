"""The elements that give a figure its caption and its link."""

from collections.abc import Iterator

from altsmith.formats.pdf.objects import entry, name, text
from altsmith.formats.pdf.structure import Element, Reference

_CAPTIONED = ("/Figure", "/Table")


def lineage(element: Element | None) -> Iterator[Element]:
    """The element, and then its ancestors."""
    while element is not None:
        yield element
        element = element.parent


def captions(elements: list[Element]) -> dict[Element, Element]:
    """By figure. Neighbours pair off from the start, so that captions may stand above or below."""
    found: dict[Element, Element] = {}
    for element in elements:
        waiting: Element | None = None
        for kid in (_unwrapped(kid) for kid in element.kids if isinstance(kid, Element)):
            if kid.role == "/Caption" and element.role in _CAPTIONED:
                found.setdefault(element, kid)
            if waiting and waiting.role in _CAPTIONED and kid.role == "/Caption":
                found[waiting], waiting = kid, None
            elif waiting and waiting.role == "/Caption" and kid.role in _CAPTIONED:
                found[kid], waiting = waiting, None
            else:
                waiting = kid
        if element.role == "/Figure":  # LibreOffice puts the picture inside its caption
            for ancestor in lineage(element):
                if ancestor.role == "/Caption":
                    found.setdefault(element, ancestor)
    return found


def _unwrapped(element: Element) -> Element:
    """What a paragraph or a link holds, when that is one element and no text."""
    while element.role not in (*_CAPTIONED, "/Caption") and len(element.kids) <= 2:
        kids = [kid for kid in element.kids if not isinstance(kid, Reference)]
        if len(kids) != 1 or not isinstance(kids[0], Element):
            break
        element = kids[0]
    return element


def links(elements: list[Element]) -> dict[Element, tuple[Element, str]]:
    """By element: the link that it lies in, and its target. Some writers put an empty link inside the figure."""
    found: dict[Element, tuple[Element, str]] = {}
    for element in elements:
        annotations = [kid.target for kid in element.kids if isinstance(kid, Reference)]
        annotations = [each for each in annotations if name(entry(each, "/Subtype")) == "/Link"]
        if element.role == "/Link" or (element.role == "/Figure" and annotations):
            addresses = (text(entry(each, "/A", "/URI")) for each in annotations)
            found[element] = element, next(filter(None, addresses), "#")
            if element.parent and element.parent.role == "/Figure" and len(annotations) == len(element.kids):
                found.setdefault(element.parent, found[element])
        elif element.parent in found:
            found[element] = found[element.parent]
    return found
