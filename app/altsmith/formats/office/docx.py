"""Word: the body with its tables and text boxes, then headers, footers, notes and comments."""

from collections.abc import Iterator

from altsmith.formats.office.drawings import drawings, slot
from altsmith.formats.office.package import OfficePackage
from altsmith.formats.office.word_context import WordContext
from altsmith.formats.office.word_links import WordLinks
from altsmith.formats.office.word_styles import WordStyles
from altsmith.formats.placement import Placement
from altsmith.formats.xml_package import Slot
from altsmith.formats.xml_tree import XmlDocument

_CONTAINERS = {"w:txbxContent": "text box", "w:tbl": "table"}
_OTHER_PARTS = {
    "header": "header",
    "footer": "footer",
    "footnotes": "footnote",
    "endnotes": "endnote",
    "comments": "comment",
}


class WordPackage(OfficePackage):
    content_families = ("wordprocessingml", "ms-word")

    def slots(self) -> Iterator[Slot]:
        styles = WordStyles(self.parse_related(self.main_name, "styles"), self.main.root)
        yield from self._slots_in(self.main, "body", styles)
        for kind, where in _OTHER_PARTS.items():
            for name in self.related(self.main_name, kind):
                yield from self._slots_in(self.parse(name), where, styles)

    def _slots_in(self, part: XmlDocument, where: str, styles: WordStyles) -> Iterator[Slot]:
        found = drawings(self, part)
        if not found:
            return
        context, links = WordContext(part.root, styles), WordLinks(self, part)
        for drawing in found:
            picture = drawing.element
            paragraph = picture.ancestor("w:p") or picture
            link = links.around(picture)
            container = picture.ancestor(*_CONTAINERS)
            placement = Placement(
                id="",
                where=f"{where}, {_CONTAINERS[container.tag]}" if container else where,
                source=drawing.source,
                caption=context.caption(paragraph),
                heading=context.heading(picture),
                link_target=link.target if link else None,
                link_text=link.text if link else "",
                adjacent_link_text=links.text_beside(picture),
                language=context.language(paragraph) or self.language,
            )
            yield slot(self, part, drawing, placement)
