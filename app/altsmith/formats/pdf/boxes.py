"""Figures by their box on the page. LibreOffice 7 leaves a figure empty, and draws its picture as an artifact."""

from itertools import product

from pikepdf import Matrix, Rectangle

from altsmith.formats.pdf.objects import ObjectId, entry, listed, numbers
from altsmith.formats.pdf.structure import Element

_TOLERANCE = 1  # points


def box_of(figure: Element) -> Rectangle | None:
    for attributes in listed(entry(figure.dictionary, "/A")):
        if box := numbers(listed(entry(attributes, "/BBox")), 4):
            return Rectangle(min(box[::2]), min(box[1::2]), max(box[::2]), max(box[1::2]))
    return None


class EmptyFigures:
    def __init__(self, elements: list[Element]) -> None:
        self._by_corner = {
            (element.page, box.llx // _TOLERANCE, box.lly // _TOLERANCE): (element, box)
            for element in elements
            if element.role == "/Figure" and not element.kids and (box := box_of(element)) is not None
        }

    def filled_by(self, page: ObjectId, image_matrix: Matrix) -> Element | None:
        drawn = image_matrix.transform(Rectangle(0, 0, 1, 1))
        for across, up in product((0, -1, 1), repeat=2):
            if found := self._by_corner.get((page, drawn.llx // _TOLERANCE + across, drawn.lly // _TOLERANCE + up)):
                figure, box = found
                if max(abs(box.urx - drawn.urx), abs(box.ury - drawn.ury)) <= _TOLERANCE:
                    return figure
        return None
