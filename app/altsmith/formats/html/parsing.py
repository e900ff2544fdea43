"""Bytes to a tree: HTML by the rules of browsers, XHTML by those of XML."""

import re
from html.entities import html5
from xml.parsers import expat

import turbohtml

from altsmith.formats.format import FormatError
from altsmith.formats.html.tree import MAX_DEPTH, Element, Tree, TreeBuilder
from altsmith.formats.textfile import TextFile, refuse_larger

MAX_MEBIBYTES = 64

_XML_ENCODING = re.compile(rb"""<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)""")
# Read as HTML, one of these elements closed the XML way would swallow the page.
_SELF_CLOSED = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]*/>")
_ENTITY_START = re.compile("&(?!#|(?:amp|lt|gt|quot|apos);)")
_MASK = "\ufdd0"  # a noncharacter, which Unicode reserves for a program's own use


class MalformedError(FormatError):
    pass


def load_html(data: bytes) -> tuple[TextFile, Tree]:
    refuse_larger(data, MAX_MEBIBYTES)
    sniffed = turbohtml.parse(data, positions=False)
    declared = _xml_encoding(data)
    if declared is None or sniffed.encoding_confidence == "certain":
        file = TextFile(data, sniffed.encoding or "utf-8", declared=sniffed.encoding_confidence == "certain")
    else:
        file = TextFile(data, declared)
    if file.text.startswith("<?xml") or _SELF_CLOSED.search(file.text):
        try:
            return file, parse_xml(file.text)
        except MalformedError:
            pass  # served as HTML, such a page need not be well-formed
    return file, parse_html(file.text)


def load_xml(data: bytes) -> tuple[TextFile, Tree]:
    refuse_larger(data, MAX_MEBIBYTES)
    file = TextFile(data, _xml_encoding(data) or "utf-8")
    return file, parse_xml(file.text)


def salvage_xml(data: bytes) -> tuple[TextFile, Tree]:
    """XHTML that is not well-formed, by the rules of HTML."""
    file = TextFile(data, _xml_encoding(data) or "utf-8")
    return file, parse_html(_SELF_CLOSED.sub(lambda tag: " " * len(tag[0]), file.text))


def _xml_encoding(data: bytes) -> str | None:
    """A declaration that can be read as ASCII is not in UTF-16, whatever it says."""
    match = _XML_ENCODING.match(data)
    return re.sub("(?i)utf-16.*", "utf-8", match[1].decode()) if match else None


def parse_html(source: str) -> Tree:
    """As in a browser, elements nested deeper than MAX_DEPTH become siblings."""
    builder = TreeBuilder(source)
    document = turbohtml.parse(source, source_locations=True, allow_declarative_shadow_roots=False)
    pending: list[turbohtml.Node | int | None] = [*reversed(list(document.children))]
    while pending:
        node = pending.pop()
        if isinstance(node, turbohtml.Element):
            place = node.source_location
            attributes = {
                name: " ".join(value) if isinstance(value, list) else value or "" for name, value in node.attrs.items()
            }
            builder.open(Element(node.tag, attributes, place.start_tag.start_offset if place else None))
            pending.append(place.end_tag.start_offset if place and place.end_tag else None)
            pending += list(node.children)[::-1]
        elif isinstance(node, turbohtml.Text):
            builder.text(node.text)
        elif not isinstance(node, turbohtml.Node):
            builder.close(node)
    return builder.finish()


def parse_xml(source: str) -> Tree:
    """Entity references are hidden from the parser. HTML's named characters are looked up; the rest stay as typed."""
    data = _ENTITY_START.sub(_MASK, source).encode()
    builder = TreeBuilder(source)
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.buffer_size = len(data) + 1
    byte = character = 0

    def offset() -> int:
        nonlocal byte, character
        character += len(data[byte : parser.CurrentByteIndex].decode())
        byte = parser.CurrentByteIndex
        return character

    def open_element(name: str, attributes: dict[str, str]) -> None:
        if builder.depth == MAX_DEPTH:
            raise FormatError(f"its elements are nested deeper than the limit of {MAX_DEPTH}")
        values = {_unshouted(key): _unmasked(value) for key, value in attributes.items()}
        builder.open(Element(_unshouted(name.rpartition(":")[2]), values, offset()))

    parser.StartElementHandler = open_element
    parser.EndElementHandler = lambda _: builder.close(offset())
    parser.CharacterDataHandler = lambda text: builder.text(_unmasked(text))
    parser.specified_attributes = True
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise MalformedError(f"it is damaged: {expat.ErrorString(error.code)} on line {error.lineno}") from error
    return builder.finish()


def _unshouted(name: str) -> str:
    return name.lower() if name.isupper() else name


def _unmasked(text: str) -> str:
    return re.sub(rf"{_MASK}(\w+;)?", lambda match: html5.get(match[1], "&" + (match[1] or "")), text)
