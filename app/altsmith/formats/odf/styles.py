"""Styles as one part sees them. They hold a paragraph's language and a frame's decorative mark."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import count

from altsmith.formats.xml_edits import XmlEdits
from altsmith.formats.xml_tree import Element, XmlDocument

_MARKS = ("draw:decorative", "loext:decorative")
_PROPERTIES = "style:graphic-properties"
_FRAME_STYLES = {"presentation:style-name": "presentation", "draw:style-name": "graphic"}
_MAX_ANCESTORS = 20


class Styles:
    def __init__(self, part: XmlDocument, shared: XmlDocument | None) -> None:
        self.part = part
        self._container = part.root.find("office:automatic-styles")
        self._automatic = _by_family_and_name(self._container)
        self._named = _by_family_and_name(shared.root.find("office:styles") if shared else None)
        self._mark = _MARKS[0] if part.root.get("office:version") >= "1.4" else _MARKS[1]
        self._variants: dict[tuple[str, str, bool], str] = {}
        taken = {name for _, name in (*self._automatic, *self._named)}
        self._free_names = (name for number in count(1) if (name := f"alt{number}") not in taken)

    def lineage(self, family: str, name: str) -> Iterator[Element]:
        """The style, its ancestors, then the family's default."""
        style = self._automatic.get((family, name)) or self._named.get((family, name))
        for _ in range(_MAX_ANCESTORS):
            if style is None:
                break
            yield style
            style = self._named.get((family, style.get("style:parent-style-name")))
        if default := self._named.get((family, "")):
            yield default

    def is_decorative(self, frame: Element) -> bool:
        return _stated_mark(frame) == "true" or self._style_is_decorative(frame)

    def mark(self, edits: XmlEdits, frame: Element, decorative: bool) -> None:
        if decorative == self.is_decorative(frame):
            return
        for name in _MARKS:
            edits.set(frame, name, None)
        if decorative == self._style_is_decorative(frame):
            return
        attribute, family, name = _style_of(frame)
        style = self._automatic.get((family, name))
        if style and self._uses[name] == 1:
            self._set_mark(edits, style, decorative)
            return
        if (family, name, decorative) not in self._variants:
            self._variants[family, name, decorative] = self._add_variant(edits, family, name, decorative)
        edits.set(frame, attribute, self._variants[family, name, decorative])

    @cached_property
    def _uses(self) -> Counter[str]:
        attributes = (item for element in self.part.root.descendants() for item in element.attributes.items())
        return Counter(value for name, value in attributes if name.endswith("style-name"))

    def _style_is_decorative(self, frame: Element) -> bool:
        _, family, name = _style_of(frame)
        marks = (_stated_mark(style.find(_PROPERTIES)) for style in self.lineage(family, name))
        return next(filter(None, marks), "") == "true"

    def _set_mark(self, edits: XmlEdits, style: Element, decorative: bool) -> None:
        if properties := style.find(_PROPERTIES):
            for name in [name for name in _MARKS if properties.get(name)] or [self._mark]:
                edits.set(properties, name, str(decorative).lower())
        elif style.children:
            edits.insert_before(style.children[0], self._new_properties(edits, style, decorative))
        else:
            edits.append(style, self._new_properties(edits, style, decorative))

    def _new_properties(self, edits: XmlEdits, inside: Element, decorative: bool) -> str:
        attributes = edits.attribute_markup(inside, {self._mark: str(decorative).lower()})
        return edits.markup(_PROPERTIES, inside, attributes=attributes)

    def _add_variant(self, edits: XmlEdits, family: str, name: str, decorative: bool) -> str:
        """Other frames share the style. An automatic one cannot be a parent, so it is copied."""
        new_name, inside = next(self._free_names), self._container or self.part.root
        if style := self._automatic.get((family, name)):
            copy = XmlEdits(self.part)
            copy.set(style, "style:name", new_name)
            self._set_mark(copy, style, decorative)
            markup = copy.copy_of(style)
        else:
            parent = {"style:parent-style-name": name} if name else {}
            attributes = edits.attribute_markup(inside, {"style:name": new_name, "style:family": family, **parent})
            markup = edits.markup("style:style", inside, self._new_properties(edits, inside, decorative), attributes)
        if self._container:
            edits.append(self._container, markup)
        else:
            following = next(iter(inside.all("office:master-styles", "office:body")), inside.children[-1])
            edits.append_to_new("office:automatic-styles", following, markup)
        return new_name


def _by_family_and_name(container: Element | None) -> dict[tuple[str, str], Element]:
    styles = container.all("style:style", "style:default-style") if container else []
    return {(style.get("style:family"), style.get("style:name")): style for style in styles}


def _style_of(frame: Element) -> tuple[str, str, str]:
    attribute = "presentation:style-name" if frame.get("presentation:style-name") else "draw:style-name"
    return attribute, _FRAME_STYLES[attribute], frame.get(attribute)


def _stated_mark(element: Element | None) -> str:
    return next((element.get(name) for name in _MARKS if element.get(name)), "") if element else ""
