"""Excel's rich values. A cell names a metadata block, which names another, which names the value.

A value lists its fields in the order of its structure's keys.
"""

import re
from collections.abc import Mapping
from typing import Self

from altsmith.formats.office.package import OfficePackage
from altsmith.formats.xml_edits import XmlEdits, escape_text, quote
from altsmith.formats.xml_tree import Element, XmlDocument

_TYPE_NAME = "XLRICHVALUE"
# Excel's strings spell a character as _x000D_, so text that looks like that must be escaped.
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


class _Table:
    """A list whose entries are named by position."""

    def __init__(self, package: OfficePackage, part: XmlDocument, parent: Element, tag: str, first: int = 0) -> None:
        self.part, self._package, self._parent = part, package, parent
        self.entries = {str(position): entry for position, entry in enumerate(parent.all(tag), first)}
        self._first, self._count = first, len(self.entries)
        self._extensions = parent.find(f"{tag.partition(':')[0]}:extLst")

    def add(self, markup: str) -> str:
        edits = self._package.edits(self.part)
        if self._extensions:
            edits.insert_before(self._extensions, markup)
        else:
            edits.append(self._parent, markup)
        self._count += 1
        edits.set(self._parent, "count", str(self._count))
        return str(self._first + self._count - 1)

    def add_copy(self, entry: Element, inner: Element, attribute: str, value: str) -> str:
        copy = XmlEdits(self.part)
        copy.set(inner, attribute, value)
        return self.add(copy.copy_of(entry))


class RichValues:
    def __init__(self, package: OfficePackage, metadata: XmlDocument, values: XmlDocument, keys: XmlDocument) -> None:
        root = metadata.root
        future = next((each for each in root.all("x:futureMetadata") if each.get("name") == _TYPE_NAME), root)
        types = enumerate(root.descendants("x:metadataType"), 1)
        self._type = next((str(number) for number, each in types if each.get("name") == _TYPE_NAME), "")
        self._package = package
        self._cell_blocks = _Table(package, metadata, root.find("x:valueMetadata") or root, "x:bk", first=1)
        self._value_blocks = _Table(package, metadata, future, "x:bk")
        self._values = _Table(package, values, values.root, "rd:rv")
        self._structures = _Table(package, keys, keys.root, "rd:s")
        self._widened: dict[tuple[str, ...], str] = {}

    @classmethod
    def of(cls, package: OfficePackage) -> Self | None:
        kinds = ("sheetmetadata", "rdrichvalue", "rdrichvaluestructure")
        metadata, values, keys = (package.parse_related(package.main_name, kind) for kind in kinds)
        return cls(package, metadata, values, keys) if metadata and values and keys else None

    def named_by(self, block: str) -> Element | None:
        chain = self._chain(block)
        return chain[-1] if chain else None

    def kind(self, value: Element) -> str:
        structure = self._structures.entries.get(value.get("s"))
        return structure.get("t") if structure else ""

    def fields(self, value: Element) -> dict[str, str]:
        texts = (_ESCAPED.sub(lambda match: chr(int(match[1], 16)), each.text) for each in value.all("rd:v"))
        return dict(zip(self._keys(value), texts, strict=False))

    def change(self, value: Element, changes: Mapping[str, str]) -> None:
        self._change(self._package.edits(self._values.part), value, changes)

    def add_changed_copy(self, block: str, changes: Mapping[str, str]) -> str:
        """Returns the new block for a cell to name."""
        cell_block, record, value_block, reference, value = self._chain(block)
        copy = XmlEdits(self._values.part)
        self._change(copy, value, changes)
        position = self._values.add(copy.copy_of(value))
        position = self._value_blocks.add_copy(value_block, reference, "i", position)
        return self._cell_blocks.add_copy(cell_block, record, "v", position)

    def _chain(self, block: str) -> list[Element]:
        cell_block = self._cell_blocks.entries.get(block)
        record = cell_block and next((each for each in cell_block.all("x:rc") if each.get("t") == self._type), None)
        value_block = record and self._value_blocks.entries.get(record.get("v"))
        reference = value_block and next(value_block.descendants("rd:rvb"), None)
        value = reference and self._values.entries.get(reference.get("i"))
        return list(filter(None, (cell_block, record, value_block, reference, value))) if value else []

    def _keys(self, value: Element) -> list[str]:
        return [key.get("n") for key in self._structures.entries[value.get("s")].all("rd:k")]

    def _change(self, edits: XmlEdits, value: Element, changes: Mapping[str, str]) -> None:
        keys, present = self._keys(value), value.all("rd:v")
        if new_keys := [key for key in changes if key not in keys]:
            edits.set(value, "s", self._with_keys(value.get("s"), new_keys))
        for position, key in enumerate(keys + new_keys):
            text = _LOOKS_ESCAPED.sub("_x005F_", changes.get(key, ""))
            if position >= len(present):
                edits.append(value, edits.markup("rd:v", value, escape_text(text)))
            elif key in changes:
                edits.set_text(present[position], text)

    def _with_keys(self, position: str, keys: list[str]) -> str:
        """A new structure, since other values share the old one."""
        if (position, *keys) not in self._widened:
            structure, copy = self._structures.entries[position], XmlEdits(self._structures.part)
            for key in keys:
                attributes = f'n={quote(key)} t="{"s" if key == "Text" else "i"}"'
                copy.append(structure, copy.markup("rd:k", structure, attributes=attributes))
            self._widened[position, *keys] = self._structures.add(copy.copy_of(structure))
        return self._widened[position, *keys]
