"""Where a picture's pixels are."""

import re
from urllib.parse import urljoin
from xml.etree import ElementTree

from altsmith.formats.html.tree import Element
from altsmith.formats.placement import Embedded, Linked, Source, Unavailable

_ABSOLUTE = re.compile(r"[a-zA-Z][\w+.-]*:|//")
_NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}
_PLAIN_NAME = re.compile(r"(?:xlink:|xml:)?[a-zA-Z][\w.-]*")


def source_of(picture: Element, picture_id: str, base: str) -> Source:
    if picture.tag == "svg":
        return _drawing(picture, picture_id, base)
    candidates = [picture]
    if picture.parent and picture.parent.tag == "picture" and not _address(picture):
        candidates += picture.parent.children("source")
    return _linked(next(filter(None, map(_address, candidates)), ""), base)


def _address(element: Element) -> str:
    """Pages that load lazily keep a stand-in in `src`."""
    first_of_set = re.split(r"\s", element.get("srcset").lstrip(", "), maxsplit=1)[0].rstrip(",")
    return element.get("data-src") or element.get("src") or first_of_set


def _linked(address: str, base: str) -> Source:
    if not address:
        return Unavailable("it has no address")
    if _ABSOLUTE.match(address):
        return Linked(address)
    if _ABSOLUTE.match(base):
        try:
            return Linked(urljoin(base, address))
        except ValueError:
            return Unavailable("the page's base address is not valid")
    # urljoin would drop a leading `..`, which only the page's own place can resolve.
    folder = base[: re.split("[?#]", base)[0].rfind("/") + 1]
    return Linked(address if address.startswith("/") else folder + address)


def _drawing(svg: Element, picture_id: str, base: str) -> Source:
    parts = [svg]
    for part in parts:
        parts += (child for child in part.content if isinstance(child, Element))
    drawn = [part for part in parts if part.tag not in ("svg", "g", "title", "desc")]
    if [part.tag for part in drawn] == ["image"]:
        return _linked(_target(drawn[0]), base)
    own = {"#" + part.get("id") for part in parts}
    targets = (_target(part) for part in drawn if part.tag in ("use", "image"))
    if any(target not in own and not target.startswith("data:") for target in targets):
        return Unavailable("the drawing uses parts from outside itself")
    return Embedded("drawing.svg", f"drawing {picture_id}", lambda: _standalone(parts))


def _target(element: Element) -> str:
    return element.get("href") or element.get("xlink:href")


def _standalone(parts: list[Element]) -> bytes:
    """SVG in HTML need not be XML, which a renderer wants."""
    copies = {
        part: ElementTree.Element(
            part.tag if _PLAIN_NAME.fullmatch(part.tag) else "g",
            {name: value for name, value in part.attributes.items() if _PLAIN_NAME.fullmatch(name)},
        )
        for part in parts
    }
    for part, copy in copies.items():
        for piece in part.content:
            if isinstance(piece, Element):
                copy.append(copies[piece])
            elif len(copy):
                copy[-1].tail = (copy[-1].tail or "") + piece
            else:
                copy.text = (copy.text or "") + piece
    copies[parts[0]].attrib.update(_NAMESPACES)
    return ElementTree.tostring(copies[parts[0]], encoding="unicode").encode()
