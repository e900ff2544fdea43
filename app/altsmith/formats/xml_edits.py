"""Changes to an XML document that leave every other byte, prefix and declaration as it was."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.sax.saxutils import escape

from altsmith.formats.characters import refuse_control_characters
from altsmith.formats.format import FormatError
from altsmith.formats.xml_tree import Element, XmlDocument

_ATTRIBUTE = re.compile(rb"""\s+(?P<name>[^\s=]+)\s*=\s*(?P<quoted>"[^"]*"|'[^']*')""")
_START_TAG = re.compile(rb"""<(?P<name>[^\s/>]+)(?P<attributes>(?:\s+[^\s=/>]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*/?>""")

_Splice = tuple[int, int, bytes]


def escape_text(text: str) -> str:
    refuse_control_characters(text)
    return escape(text, {"\r": "&#13;"})


def quote(value: str, mark: str = '"') -> str:
    """A parser reads a bare line break or tab in an attribute as a space."""
    text = escape_text(value).replace("\n", "&#10;").replace("\t", "&#9;")
    return mark + text.replace(mark, "&quot;" if mark == '"' else "&apos;") + mark


class XmlEdits:
    """Collects changes, and makes them all in one pass. The tree goes on showing the document as it was read."""

    def __init__(self, document: XmlDocument) -> None:
        self._document = document
        self._source = document.source
        self._attributes: defaultdict[Element, dict[str, str | None]] = defaultdict(dict)
        self._appended: defaultdict[Element, list[str]] = defaultdict(list)
        self._new_parents: defaultdict[tuple[str, Element], list[str]] = defaultdict(list)
        self._splices: list[_Splice] = []

    def markup(self, name: str, inside: Element, content: str = "", attributes: str = "", namespace: str = "") -> str:
        tag, declaration = self._spell(name, inside, namespace)
        opening = f"<{tag}{declaration}{' ' if attributes else ''}{attributes}"
        return f"{opening}>{content}</{tag}>" if content else f"{opening}/>"

    def attribute_markup(self, inside: Element, attributes: dict[str, str]) -> str:
        """The attributes of a new element."""
        spelt: dict[str, str] = {}
        for name, value in attributes.items():
            own, declaration = self._spell_attribute(name, inside)
            spelt |= declaration | {own: value}
        return " ".join(f"{name}={quote(value)}" for name, value in spelt.items())

    def set(self, element: Element, name: str, value: str | None) -> None:
        """None removes the attribute."""
        if element.attributes.get(name) != value:
            own, declaration = self._spell_attribute(name, element)
            self._attributes[element] |= declaration | {own: value}

    def set_text(self, element: Element, text: str) -> None:
        if element.text == text and not element.children:
            return
        tag = self._start_tag(element)
        if not tag[0].endswith(b"/>"):
            self._splices.append((tag.end(), element.close, b""))
        self.append(element, escape_text(text))

    def append(self, parent: Element, markup: str) -> None:
        self._appended[parent].append(markup)

    def append_to_new(self, name: str, before: Element, markup: str) -> None:
        """Appends to an element that the document lacks, which is made once."""
        self._new_parents[name, before].append(markup)

    def insert_before(self, element: Element, markup: str) -> None:
        self._splices.append((element.start, element.start, self._encode(markup)))

    def replace(self, element: Element, markup: str) -> None:
        self._splices.append((element.start, self._end(element), self._encode(markup)))

    def remove(self, element: Element) -> None:
        self.replace(element, "")

    def copy_of(self, element: Element) -> str:
        """The element's markup, with the changes, which must all lie within it."""
        return self._render(element.start, self._end(element)).decode(self._document.codec)

    def result(self) -> bytes:
        data = self._render(0, len(self._source))
        return data.decode().encode(self._document.wide_codec) if self._document.wide_codec else data

    def _render(self, position: int, limit: int) -> bytes:
        splices = [*self._attribute_splices(), *self._splices, *self._append_splices()]
        pieces = []
        for start, end, replacement in sorted(splices, key=lambda splice: splice[:2]):
            pieces += [self._source[position:start], replacement]
            position = end
        return b"".join([*pieces, self._source[position:limit]])

    def _attribute_splices(self) -> Iterator[_Splice]:
        for element, changes in self._attributes.items():
            start, end = self._start_tag(element).span("attributes")
            present = {match["name"]: match for match in _ATTRIBUTE.finditer(self._source, start, end)}
            for name, value in changes.items():
                match = present.get(self._encode(name))
                if match and value is None:
                    yield *match.span(), b""
                elif match and value is not None:
                    yield *match.span("quoted"), self._encode(quote(value, chr(match["quoted"][0])))
                elif value is not None:
                    yield end, end, self._encode(f" {name}={quote(value)}")

    def _append_splices(self) -> Iterator[_Splice]:
        for element, additions in self._appended.items():
            tag, added = self._start_tag(element), self._encode("".join(additions))
            if tag[0].endswith(b"/>"):
                yield tag.end() - 2, tag.end(), b">%b</%b>" % (added, tag["name"])
            else:
                yield element.close, element.close, added
        for (name, before), additions in self._new_parents.items():
            yield before.start, before.start, self._encode(self.markup(name, self._document.root, "".join(additions)))

    def _spell(self, name: str, inside: Element, namespace: str = "") -> tuple[str, str]:
        """A new element's name in the file's own prefixes, and the declaration it needs if there is none."""
        prefix, _, local = name.partition(":")
        for own, bound in inside.namespaces().items():
            if self._document.prefixes.get(bound) == prefix:
                return f"{own}:{local}" if own else local, ""
        return name, f" xmlns:{prefix}={quote(namespace or self._namespace(prefix))}"

    def _spell_attribute(self, name: str, element: Element) -> tuple[str, dict[str, str]]:
        prefix, _, local = name.rpartition(":")
        if not prefix:
            return name, {}
        in_scope = element.namespaces()
        for own, bound in in_scope.items():
            if own and self._document.prefixes.get(bound) == prefix:
                return f"{own}:{local}", {}
        free = prefix
        while free in in_scope:
            free += "_"
        return f"{free}:{local}", {f"xmlns:{free}": self._namespace(prefix)}

    def _namespace(self, prefix: str) -> str:
        return next(namespace for namespace, known in self._document.prefixes.items() if known == prefix)

    def _start_tag(self, element: Element) -> re.Match[bytes]:
        tag = _START_TAG.match(self._source, element.start)
        if tag is None:
            raise FormatError(f"{self._document.name} is in an encoding that cannot be written")
        return tag

    def _end(self, element: Element) -> int:
        tag = self._start_tag(element)
        return tag.end() if tag[0].endswith(b"/>") else self._source.index(b">", element.close) + 1

    def _encode(self, markup: str) -> bytes:
        return markup.encode(self._document.codec, "xmlcharrefreplace")
