"""A PDF's placements: its figures, and the images that lie in none."""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pikepdf import Matrix, Object, Pdf, Stream

from altsmith.formats.pdf import surroundings
from altsmith.formats.pdf.boxes import EmptyFigures, box_of
from altsmith.formats.pdf.drawing import Drawn, Scanner
from altsmith.formats.pdf.images import source_of
from altsmith.formats.pdf.objects import ObjectId, entry, name, text
from altsmith.formats.pdf.structure import HEADING, Content, Element, Reference, read_structure
from altsmith.formats.pdf.wording import Wording
from altsmith.formats.placement import Placement

NO_MARK = "Altsmith cannot set a PDF's decorative mark; do that in the program that made it"
_UNTAGGED = "the PDF has no tags, so it has no place for alt text; export it again as a tagged PDF"
_ARTIFACT = "the picture is marked as an artifact, which has no place for alt text"
_NOT_A_FIGURE = "the picture is not tagged as a figure; tag it in the program that made the PDF"


class _Found(NamedTuple):
    page: int
    placement: Placement
    figure: Object | None


def list_pictures(pdf: Pdf, refusal: str | None) -> list[tuple[Placement, Object | None]]:
    """Each placement with the dictionary that holds its /Alt, if it has one."""
    listing = _Listing(pdf, refusal)
    in_order = heapq.merge(listing.figures(), listing.other_images(), key=lambda found: found.page)
    return [(found.placement, found.figure) for found in in_order]


class _Listing:
    def __init__(self, pdf: Pdf, refusal: str | None) -> None:
        self._pdf, self._refusal = pdf, refusal
        self._pages = {page.obj.objgen: page.obj for page in pdf.pages}
        self._numbers: dict[ObjectId | None, int] = {page: number for number, page in enumerate(self._pages, 1)}
        self._elements = read_structure(pdf.Root)
        self._parts: dict[Element, list[Drawn]] = defaultdict(list)
        self._figure_pages: dict[Element, int] = {}
        self._others: list[tuple[int, int, Drawn, list[Element]]] = []
        self._assign_images()

    def _assign_images(self) -> None:
        holders, empty_figures = self._holders(), EmptyFigures(self._elements)
        scanner = Scanner()
        for number, (page_id, page) in enumerate(self._pages.items(), 1):
            for order, drawn in enumerate(scanner.page(page), 1):
                objects = (drawn.image.objgen, *drawn.forms) if isinstance(drawn.image, Stream) else drawn.forms
                keys: list[object] = [(owner, drawn.mark) for owner in (*drawn.forms, drawn.marked_in or page_id)]
                keys += [(each, place) for each in objects for place in (page_id, None)]
                holder = None if drawn.mark == "artifact" else next(filter(None, map(holders.get, keys)), None)
                if holder is None and drawn.image is not None:
                    holder = empty_figures.filled_by(page_id, drawn.matrix)
                lineage = list(surroundings.lineage(holder))
                figures = [element for element in lineage if element.role == "/Figure"]
                for figure in figures:
                    self._parts[figure].append(drawn)
                    self._figure_pages.setdefault(figure, number)
                if not figures and drawn.image is not None:
                    self._others.append((number, order, drawn, lineage))

    def _holders(self) -> dict[object, Element]:
        """By (stream, mark), or by (object, page)."""
        holders: dict[object, Element] = {}
        for element in self._elements:
            for kid in element.kids:
                if isinstance(kid, Content):
                    holders[kid.page if kid.form is None else kid.form.objgen, kid.number] = element
                elif isinstance(kid, Reference):
                    holders[kid.target.objgen, kid.page] = element
        return holders

    def figures(self) -> Iterator[_Found]:
        wording = Wording(self._pages)
        captions, links = surroundings.captions(self._elements), surroundings.links(self._elements)
        heading, count = None, 0
        for element in self._elements:
            if HEADING.fullmatch(element.role):
                heading = element
            if element.role != "/Figure":
                continue
            count += 1
            page = self._figure_pages.get(element) or self._numbers.get(element.page, 0)
            link, target = links.get(element, (element, None))
            link_text = "" if link is element else wording.of(link) or text(entry(link.dictionary, "/Alt"))
            placement = Placement(
                id=str(count),
                where=f"page {page}" if page else f"figure {count}",
                source=source_of(self._pdf, self._parts[element] or _referred(element), box_of(element)),
                alt=text(entry(element.dictionary, "/Alt")),
                caption=wording.of(captions.get(element)),
                heading=wording.of(heading),
                link_target=target,
                link_text=link_text,
                language=element.language,
                unwritable=self._refusal,
                unmarkable=NO_MARK,
            )
            yield _Found(page, placement, element.dictionary)

    def other_images(self) -> Iterator[_Found]:
        for page, order, drawn, lineage in self._others:
            is_artifact = drawn.mark == "artifact" or any(element.role == "/Artifact" for element in lineage)
            decorative = is_artifact and bool(self._elements)
            # A formula, say, has alt text of its own.
            alts = (text(entry(element.dictionary, "/Alt")) for element in lineage)
            placement = Placement(
                id=f"p{page}-{order}",
                where=f"page {page}",
                source=source_of(self._pdf, [drawn]),
                alt="" if decorative else next(filter(None, alts), ""),
                decorative=decorative,
                language=lineage[0].language if lineage else text(entry(self._pdf.Root, "/Lang")),
                unwritable=_ARTIFACT if decorative else _NOT_A_FIGURE if self._elements else _UNTAGGED,
                unmarkable=NO_MARK,
            )
            yield _Found(page, placement, None)


def _referred(figure: Element) -> list[Drawn]:
    """Images that the figure names, for when another figure has claimed their drawing."""
    targets = [kid.target for kid in figure.kids if isinstance(kid, Reference)]
    images = [each for each in targets if isinstance(each, Stream) and name(entry(each, "/Subtype")) == "/Image"]
    return [Drawn(image, Matrix(), None) for image in images]
