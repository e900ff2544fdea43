"""Excel: for each sheet, the pictures over its cells, those in its cells, and those in its headers and footers."""

import re
from collections.abc import Iterator

from altsmith.formats.format import FormatError
from altsmith.formats.office.cell_pictures import CellPictures
from altsmith.formats.office.drawings import drawings, slot
from altsmith.formats.office.package import OfficePackage
from altsmith.formats.placement import Placement
from altsmith.formats.xml_package import Slot
from altsmith.formats.xml_tree import Element

# Comments and controls use VML parts too, which are often not well-formed. Headers and footers have fixed shape ids.
_HEADER_OR_FOOTER_SHAPE = re.compile(rb"""\sid=["'][LCR][HF](EVEN|FIRST)?["']""")


class ExcelPackage(OfficePackage):
    content_families = ("spreadsheetml", "ms-excel")

    def slots(self) -> Iterator[Slot]:
        in_cells = CellPictures(self)
        self._seen: set[str] = set()
        for sheet in self.main.root.descendants("x:sheet"):
            # A sheet of VBA code is listed without a part.
            part, title = self.target(self.main_name, sheet.get("r:id")), sheet.get("name")
            if not part or not self._is_new(part):
                continue
            if part not in self.archive:
                raise FormatError(f"it is damaged: the sheet {title} is missing")
            yield from self._floating(part, title)
            yield from in_cells.slots(part, title)
            yield from self._in_margins(part, title)

    def _floating(self, sheet: str, title: str) -> Iterator[Slot]:
        for part in map(self.parse, filter(self._is_new, self.related(sheet, "drawing"))):
            for drawing in drawings(self, part):
                cell = _top_left_cell(drawing.element)
                where = f"{title}, cell {cell}" if cell else title
                placement = Placement(id="", where=where, source=drawing.source, heading=title, language=self.language)
                yield slot(self, part, drawing, placement)

    def _in_margins(self, sheet: str, title: str) -> Iterator[Slot]:
        for name in filter(self._is_new, self.related(sheet, "vmldrawing")):
            if name in self.archive and _HEADER_OR_FOOTER_SHAPE.search(self.archive.read(name)):
                part = self.parse(name)
                for drawing in drawings(self, part):
                    where = f"{title}, {'header' if drawing.holders[0].get('id')[1:2] == 'H' else 'footer'}"
                    placement = Placement(id="", where=where, source=drawing.source, language=self.language)
                    yield slot(self, part, drawing, placement)

    def _is_new(self, name: str) -> bool:
        """A part that two sheets share holds one text, so it is listed once."""
        is_new = name not in self._seen
        self._seen.add(name)
        return is_new


def _top_left_cell(picture: Element) -> str:
    anchor = picture.ancestor("xdr:twoCellAnchor", "xdr:oneCellAnchor")
    corner = anchor.find("xdr:from") if anchor else None
    numbers = [each.text.strip() for each in corner.all("xdr:col", "xdr:row")] if corner else []
    if not re.fullmatch(r"\d{1,5} \d{1,7}", " ".join(numbers)):
        return ""
    column, letters = int(numbers[0]) + 1, ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{int(numbers[1]) + 1}"
