"""Pictures placed in cells, whose text is a key of a rich value."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from altsmith.formats.office.package import OfficePackage
from altsmith.formats.office.rich_values import RichValues
from altsmith.formats.placement import Edit, Placement, Source, Unavailable
from altsmith.formats.xml_package import Slot
from altsmith.formats.xml_tree import Element, XmlDocument

_PICTURE_KEY, _ORIGIN_KEY, _TEXT_KEY = "_rvRel:LocalImageIdentifier", "CalcOrigin", "Text"
_ORDINARY, _DECORATIVE = "5", "6"
_FROM_FORMULA = "a picture made by a formula takes its text from that formula"
_METADATA_ATTRIBUTE = re.compile(rb"\svm\s*=")


class CellPictures:
    def __init__(self, package: OfficePackage) -> None:
        self._package = package
        self._values = RichValues.of(package)
        self._users: Counter[Element] = Counter()
        self._sources: dict[str, Source] = {}
        if part := package.parse_related(package.main_name, "richvaluerel"):
            self._sources = {
                str(each.index): package.source(part.name, each.get("r:id")) for each in part.root.children
            }

    def slots(self, sheet_name: str, title: str) -> Iterator[Slot]:
        values = self._values
        if not values or not _METADATA_ATTRIBUTE.search(self._package.archive.read(sheet_name)):
            return
        sheet = self._package.parse(sheet_name, lambda tag, attributes: tag == "x:f" or "vm" in attributes)
        for cell in sheet.root.all("x:c"):
            value = values.named_by(cell.get("vm"))
            if value is None or values.kind(value) not in ("_localImage", "_webImage"):
                continue
            self._users[value] += 1
            fields = values.fields(value)
            placement = Placement(
                id="",
                where=f"{title}, in cell {cell.get('r')}" if cell.get("r") else title,
                source=self._sources.get(fields.get(_PICTURE_KEY, ""), Unavailable("it is not stored with its cell")),
                alt=fields.get(_TEXT_KEY, ""),
                decorative=fields.get(_ORIGIN_KEY) == _DECORATIVE,
                heading=title,
                language=self._package.language,
                unwritable=_FROM_FORMULA if values.kind(value) == "_webImage" or cell.find("x:f") else None,
            )
            yield Slot(placement, partial(self._write, values, sheet, cell, value))

    def _write(self, values: RichValues, sheet: XmlDocument, cell: Element, value: Element, edit: Edit) -> None:
        fields = values.fields(value)
        changes = {}
        if edit.decorative != (fields.get(_ORIGIN_KEY) == _DECORATIVE):
            changes[_ORIGIN_KEY] = _DECORATIVE if edit.decorative else _ORDINARY
        if edit.alt != fields.get(_TEXT_KEY, ""):
            changes[_TEXT_KEY] = edit.alt
        if changes and self._users[value] > 1:
            # Copied cells share a value, but each has its own text.
            self._users[value] -= 1
            self._package.edits(sheet).set(cell, "vm", values.add_changed_copy(cell.get("vm"), changes))
        elif changes:
            values.change(value, changes)
