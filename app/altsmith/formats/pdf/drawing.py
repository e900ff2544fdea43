"""Which images each page draws, where, and inside which marked content."""

from typing import Any, NamedTuple

from pikepdf import Matrix, Object, PdfInlineImage, Stream

from altsmith.formats.format import FormatError
from altsmith.formats.pdf.marks import Mark, inherited, instructions
from altsmith.formats.pdf.objects import ObjectId, entry, listed, name, numbers

MAX_FORM_DEPTH = 32
MAX_IMAGES = 200_000
_PAINTING = ("f", "f*", "B", "B*", "b", "b*", "S", "s")
_OPERATORS = " ".join(("q Q cm Do BI ID EI", *_PAINTING))


class Drawn(NamedTuple):
    image: Stream | PdfInlineImage | None
    """None stands for all the lines and shapes of one mark."""
    matrix: Matrix
    mark: Mark
    marked_in: ObjectId | None = None
    """The form that numbers the mark, when the page does not."""
    forms: tuple[ObjectId, ...] = ()

    @property
    def area(self) -> float:
        return abs(self.matrix.a * self.matrix.d - self.matrix.b * self.matrix.c)


class Scanner:
    """Parses each form once, however often it is drawn."""

    def __init__(self) -> None:
        self._forms: dict[ObjectId, list[Drawn]] = {}
        self._image_count = 0

    def page(self, page: Object) -> list[Drawn]:
        [clockwise] = numbers([inherited(page, "/Rotate")], 1) or [0]
        return self._scan(page, inherited(page, "/Resources"), Matrix().rotated(-clockwise), depth=0)

    def _scan(self, owner: Object, resources: Any, matrix: Matrix, depth: int) -> list[Drawn]:
        images: list[Drawn] = []
        shapes: dict[tuple[Mark, ObjectId | None], Drawn] = {}
        saved: list[Matrix] = []
        marked_in = owner.objgen if depth and entry(owner, "/StructParents") is not None else None
        for operator, operands, mark in instructions(owner, resources, _OPERATORS):
            found = []
            if operator == "q":
                saved.append(matrix)
            elif operator == "Q" and saved:
                matrix = saved.pop()
            elif operator == "cm":
                matrix = _matrix(operands) @ matrix
            elif operator in _PAINTING and (mark, marked_in) not in shapes:
                found = [Drawn(None, matrix, None)]
            elif operator == "INLINE IMAGE":
                found = [Drawn(operands[0], matrix, None)]
            elif operator == "Do" and operands:
                found = self._object(entry(resources, "/XObject", operands[0]), resources, matrix, depth)
            for drawn in found:
                if drawn.mark is None:
                    drawn = drawn._replace(mark=mark, marked_in=marked_in)
                if drawn.image is None:
                    shapes[drawn.mark, drawn.marked_in] = drawn
                else:
                    images.append(drawn)
                    self._image_count += 1
            if self._image_count > MAX_IMAGES:
                raise FormatError(f"it draws more pictures than the limit of {MAX_IMAGES:,}")
        return [*images, *shapes.values()]

    def _object(self, target: Any, resources: Any, matrix: Matrix, depth: int) -> list[Drawn]:
        kind = name(entry(target, "/Subtype")) if isinstance(target, Stream) else ""
        if kind != "/Form":
            return [Drawn(target, matrix, None)] if kind == "/Image" else []
        if depth >= MAX_FORM_DEPTH:
            raise FormatError(f"its drawings are nested deeper than the limit of {MAX_FORM_DEPTH}")
        if target.objgen not in self._forms:
            own_matrix = _matrix(listed(entry(target, "/Matrix")))
            self._forms[target.objgen] = self._scan(target, target.get("/Resources", resources), own_matrix, depth + 1)
        return [
            drawn._replace(matrix=drawn.matrix @ matrix, forms=(*drawn.forms, target.objgen))
            for drawn in self._forms[target.objgen]
        ]


def _matrix(values: list[Any]) -> Matrix:
    a, b, c, d, e, f = numbers(values, 6) or (1, 0, 0, 1, 0, 0)
    return Matrix(a, b, c, d, e, f)
