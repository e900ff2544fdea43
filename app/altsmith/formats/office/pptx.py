"""PowerPoint: slides in the order they are shown, each followed by its notes. Layouts and masters are left out."""

from collections.abc import Iterator
from functools import cache

from altsmith.formats.format import FormatError
from altsmith.formats.office.drawings import drawings, slot
from altsmith.formats.office.package import OfficePackage
from altsmith.formats.placement import Placement
from altsmith.formats.xml_package import Slot
from altsmith.formats.xml_tree import Element, XmlDocument

_PICTURE_WITH_CAPTION_LAYOUT = "picTx"


class PowerPointPackage(OfficePackage):
    content_families = ("presentationml", "ms-powerpoint")

    def slots(self) -> Iterator[Slot]:
        self._layout_type = cache(lambda name: self.parse(name).root.get("type") if name in self.archive else "")
        self._default_language = _language(self.main.root) or self.language
        seen = set()
        for number, entry in enumerate(self.main.root.descendants("p:sldId"), 1):
            name = self.target(self.main_name, entry.get("r:id"))
            if not name:
                raise FormatError(f"it is damaged: slide {number} is missing")
            for part_name in (name, *self.related(name, "notesslide")):
                if part_name in seen:
                    continue
                seen.add(part_name)
                where = f"slide {number}" if part_name == name else f"notes of slide {number}"
                yield from self._slots_in(self.parse(part_name), where)

    def _slots_in(self, slide: XmlDocument, where: str) -> Iterator[Slot]:
        title = _placeholder_text(slide.root, "title", "ctrTitle")
        language = _language(slide.root) or self._default_language
        found = drawings(self, slide)
        layouts = self.related(slide.name, "slidelayout") if found else []
        is_captioned = any(self._layout_type(name) == _PICTURE_WITH_CAPTION_LAYOUT for name in layouts)
        layout_caption = _placeholder_text(slide.root, "body") if is_captioned else ""
        for drawing in found:
            fills_placeholder = drawing.element.find("p:nvPicPr", "p:nvPr", "p:ph")
            caption = layout_caption if fills_placeholder else _grouped_caption(drawing.element)
            placement = Placement(
                id="", where=where, source=drawing.source, caption=caption, heading=title, language=language
            )
            yield slot(self, slide, drawing, placement)


def _words(shape: Element) -> str:
    pieces = shape.descendants("a:p", "a:br", "a:t")
    return " ".join("".join(piece.text if piece.tag == "a:t" else " " for piece in pieces).split())


def _placeholder_text(slide: Element, *types: str) -> str:
    shapes = (
        shape for shape in slide.descendants("p:sp") if shape.value("p:nvSpPr", "p:nvPr", "p:ph", "type") in types
    )
    return next(filter(None, map(_words, shapes)), "")


def _grouped_caption(picture: Element) -> str:
    """People caption a picture by grouping it with one text box."""
    group = picture.parent
    # Besides those two, a group has its two sets of properties and perhaps extensions.
    if not group or group.tag != "p:grpSp" or len(group.children) > 5:
        return ""
    shapes = group.all("p:sp")
    return _words(shapes[0]) if len(shapes) == len(group.all("p:pic")) == 1 else ""


def _language(root: Element) -> str:
    properties = (*root.descendants("a:rPr"), *root.descendants("a:endParaRPr", "a:defRPr"))
    return next((each.get("lang") for each in properties if each.get("lang")), "")
