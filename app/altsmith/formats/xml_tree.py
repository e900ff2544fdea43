"""XML as a tree that knows where each element lies in the bytes. Entities are never expanded."""

import codecs
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from xml.parsers import expat

from altsmith.formats.format import FormatError

MAX_DEPTH = 256
MAX_TAGS = 8_000_000

Keep = Callable[[str, Mapping[str, str]], bool]

_WIDE_CODECS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


@dataclass(slots=True, eq=False, repr=False)
class Element:
    """Names carry the reader's prefixes, whichever ones the file uses."""

    tag: str
    attributes: dict[str, str]
    parent: "Element | None"
    index: int
    """Among its parent's children."""
    declarations: dict[str, str] | None
    start: int
    close: int = 0
    """Where its end tag starts, if it has one."""
    text: str = ""
    tail: str = ""
    children: list["Element"] = field(default_factory=list)

    def get(self, name: str) -> str:
        return self.attributes.get(name, "")

    def all(self, *tags: str) -> list["Element"]:
        return [child for child in self.children if child.tag in tags]

    def find(self, *path: str) -> "Element | None":
        if not path:
            return self
        matches = (child.find(*path[1:]) for child in self.children if child.tag == path[0])
        return next(filter(None, matches), None)

    def value(self, *path: str) -> str:
        """The attribute named last, of the element that the other names lead to."""
        element = self.find(*path[:-1])
        return element.get(path[-1]) if element else ""

    def descendants(self, *tags: str, skip: Collection[str] = ()) -> Iterator["Element"]:
        """In document order; all of them if no tag is given."""
        pending = self.children[::-1]
        while pending:
            element = pending.pop()
            if element.tag not in skip:
                if not tags or element.tag in tags:
                    yield element
                pending.extend(reversed(element.children))

    def ancestor(self, *tags: str) -> "Element | None":
        element = self.parent
        while element and element.tag not in tags:
            element = element.parent
        return element

    def sibling(self, step: int) -> "Element | None":
        siblings = self.parent.children if self.parent else []
        return siblings[self.index + step] if 0 <= self.index + step < len(siblings) else None

    def namespaces(self) -> dict[str, str]:
        """Those in scope, by the file's own prefixes."""
        return (self.parent.namespaces() if self.parent else {}) | (self.declarations or {})


class XmlDocument:
    def __init__(self, name: str, data: bytes, prefixes: Mapping[str, str], keep: Keep | None = None) -> None:
        """`prefixes` is by namespace. With `keep`, the tree is the root and the elements kept, without any text."""
        if keep is None and data.count(b"<") > MAX_TAGS:
            raise FormatError(f"{name} has more than the limit of {MAX_TAGS:,} XML tags")
        self.name = name
        self.prefixes = prefixes
        self.wide_codec = _WIDE_CODECS.get(data[:2])
        """Set for UTF-16, which `source` holds as UTF-8."""
        builder = _Builder(name, prefixes, keep, "utf-8" if self.wide_codec else None)
        try:
            self.source = data.decode(self.wide_codec).encode() if self.wide_codec else data
            self.root = builder.parse(self.source)
        except (expat.ExpatError, ValueError, LookupError) as error:
            raise FormatError(f"it is damaged: {name} is not readable XML ({error})") from error
        self.codec = "utf-8" if self.wide_codec else builder.declared_encoding


class _Builder:
    def __init__(self, name: str, prefixes: Mapping[str, str], keep: Keep | None, encoding: str | None) -> None:
        @cache
        def short(expanded: str) -> str:
            namespace, _, local = expanded.rpartition(" ")
            return f"{prefixes[namespace]}:{local}" if namespace in prefixes else expanded

        self.declared_encoding = "utf-8"
        self._name, self._short, self._keep = name, short, keep
        self._open: list[Element | None] = []
        self._current = Element("", {}, None, 0, None, 0)
        self._declarations: dict[str, str] = {}
        self._text: list[str] = []
        self._parser = parser = expat.ParserCreate(encoding, " ")
        parser.buffer_text = parser.specified_attributes = True
        parser.XmlDeclHandler = self._declare_encoding
        parser.EntityDeclHandler = self._refuse_entity
        parser.StartNamespaceDeclHandler = self._declare_namespace
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        if keep is None:
            parser.CharacterDataHandler = self._text.append

    def parse(self, source: bytes) -> Element:
        self._parser.Parse(source, True)
        root = self._current.children[0]
        root.parent = None
        return root

    def _declare_encoding(self, _version: str, encoding: str | None, _standalone: int) -> None:
        self.declared_encoding = encoding or self.declared_encoding

    def _refuse_entity(self, *_: object) -> None:
        raise FormatError(f"{self._name} declares XML entities, which are never expanded")

    def _declare_namespace(self, prefix: str | None, namespace: str | None) -> None:
        self._declarations[prefix or ""] = namespace or ""

    def _start(self, expanded: str, given: dict[str, str]) -> None:
        if len(self._open) >= MAX_DEPTH:
            raise FormatError(f"{self._name} is nested deeper than the limit of {MAX_DEPTH} levels")
        if self._text:
            self._place_text()
        tag, attributes = self._short(expanded), {self._short(name): value for name, value in given.items()}
        declarations, self._declarations = self._declarations or None, {}
        if self._keep and self._open and not self._keep(tag, attributes):
            self._open.append(None)
            return
        parent = self._current
        element = Element(tag, attributes, parent, len(parent.children), declarations, self._parser.CurrentByteIndex)
        parent.children.append(element)
        self._open.append(element)
        self._current = element

    def _end(self, _expanded: str) -> None:
        if self._text:
            self._place_text()
        element = self._open.pop()
        if element and element.parent:
            element.close = self._parser.CurrentByteIndex
            self._current = element.parent

    def _place_text(self) -> None:
        if self._current.children:
            self._current.children[-1].tail = "".join(self._text)
        else:
            self._current.text = "".join(self._text)
        self._text.clear()
