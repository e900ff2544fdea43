"""Finds a part's pictures, in DrawingML or legacy VML, each with the copies kept for older applications."""

from collections import defaultdict, deque
from dataclasses import dataclass, replace
from functools import partial

from altsmith.formats.format import FormatError
from altsmith.formats.office import alt_text
from altsmith.formats.office.package import OfficePackage
from altsmith.formats.placement import Edit, Linked, Placement, Source, texts_other_than
from altsmith.formats.xml_package import Slot
from altsmith.formats.xml_tree import Element, XmlDocument

_PICTURES = ("pic:pic", "p:pic", "xdr:pic")
_NO_MARK = "a legacy (VML) picture has no decorative mark"


@dataclass(frozen=True)
class Drawing:
    element: Element
    source: Source
    holders: list[Element]
    """Every element that holds its alt text. Office reads the first."""


def drawings(package: OfficePackage, part: XmlDocument, inside: Element | None = None) -> list[Drawing]:
    found = []
    for element in (inside or part.root).children:
        if element.tag in _PICTURES:
            if holders := _holders(element):
                found.append(Drawing(element, _source(package, part, element), holders))
        elif element.tag == "v:imagedata" and element.parent and element.parent.tag != "v:shapetype":
            # Word leaves an empty v:imagedata in text boxes and lines.
            if source := _legacy_source(package, part, element):
                found.append(Drawing(element, source, [element.parent]))
        elif element.tag == "mc:AlternateContent" and element.children:
            shown, *others = (drawings(package, part, branch) for branch in element.children)
            for copies in others:
                _adopt(shown, copies)
            found += shown
        elif element.children:
            found += drawings(package, part, element)
    return found


def slot(package: OfficePackage, part: XmlDocument, drawing: Drawing, context: Placement) -> Slot:
    """Completes `context` with the drawing's own text and link."""
    holder = drawing.holders[0]
    placement = replace(
        context,
        alt=alt_text.text(holder),
        decorative=alt_text.is_decorative(holder),
        hidden_texts=texts_other_than(alt_text.text(holder), map(alt_text.text, drawing.holders)),
        unmarkable=_NO_MARK if alt_text.is_legacy(holder) else None,
    )
    if target := _link(package, part, holder):
        placement = replace(placement, link_target=target)
    return Slot(placement, partial(_write, package, part, drawing))


def _write(package: OfficePackage, part: XmlDocument, drawing: Drawing, edit: Edit) -> None:
    if edit.decorative and alt_text.is_legacy(drawing.holders[0]):
        raise FormatError(_NO_MARK)
    for holder in drawing.holders:
        alt_text.write(package.edits(part), holder, edit)


def _holders(picture: Element) -> list[Element]:
    """A picture alone in a frame is named by the frame; one in a group names itself."""
    prefix = picture.tag.partition(":")[0]
    holders = [picture.find(f"{prefix}:nvPicPr", f"{prefix}:cNvPr")]
    parent = picture.parent.tag if picture.parent else ""
    if parent == "a:graphicData" and (frame := picture.ancestor("wp:inline", "wp:anchor")):
        holders.insert(0, frame.find("wp:docPr"))
    elif parent == "p:oleObj" and (frame := picture.ancestor("p:graphicFrame")):
        holders.insert(0, frame.find("p:nvGraphicFramePr", "p:cNvPr"))
    return [holder for holder in holders if holder]


def _source(package: OfficePackage, part: XmlDocument, picture: Element) -> Source:
    """An SVG comes after its PNG copy, and a Mac's PDF after its fallback."""
    blips = [*picture.descendants("a:blip", skip=["mc:Choice"]), *picture.descendants("asvg:svgBlip", "a:blip")]
    return package.source(part.name, *(blip.get(name) for blip in blips for name in ("r:embed", "r:link")))


def _legacy_source(package: OfficePackage, part: XmlDocument, data: Element) -> Source | None:
    if ids := [data.get(name) for name in ("r:id", "o:relid", "r:pict", "r:href") if data.get(name)]:
        return package.source(part.name, *ids)
    return Linked(data.get("src")) if data.get("src") else None


def _link(package: OfficePackage, part: XmlDocument, holder: Element) -> str:
    click = holder.find("a:hlinkClick")
    if click is None:
        return holder.get("href")
    # A film's poster has a click action too, which only plays it.
    if click.get("action") in ("ppaction://media", "ppaction://noaction"):
        return ""
    return package.target(part.name, click.get("r:id")) or click.get("action")


def _adopt(shown: list[Drawing], copies: list[Drawing]) -> None:
    """Pairs in order; or by picture, where a branch has drawn some of its shapes as pictures."""
    if len(shown) == len(copies):
        pairs = list(zip(shown, copies, strict=True))
    else:
        waiting: defaultdict[Source, deque[Drawing]] = defaultdict(deque)
        for copy in copies:
            waiting[copy.source].append(copy)
        pairs = [(drawing, waiting[drawing.source].popleft()) for drawing in shown if waiting[drawing.source]]
    for drawing, copy in pairs:
        drawing.holders.extend([holder for holder in copy.holders if holder not in drawing.holders])
