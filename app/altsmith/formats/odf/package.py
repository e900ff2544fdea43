"""An OpenDocument file: where its pictures are, and what stands around them."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar

from altsmith.formats.format import FormatError
from altsmith.formats.odf import frames
from altsmith.formats.odf.context import Context, slide_title
from altsmith.formats.odf.styles import Styles
from altsmith.formats.placement import Edit, Placement
from altsmith.formats.xml_package import Slot, XmlPackage
from altsmith.formats.xml_tree import Element, XmlDocument

_MANIFEST, _SIGNATURES = "META-INF/manifest.xml", "META-INF/documentsignatures.xml"
# Searched for, since OpenOffice left the manifest's namespace to a DTD, and it cannot be parsed without.
_ENCRYPTED_ENTRY = re.compile(rb"<(?:[\w.-]+:)?encryption-data\b")
_STANDARD = {
    "draw": "drawing",
    "fo": "xsl-fo-compatible",
    "svg": "svg-compatible",
    **{name: name for name in ("manifest", "office", "presentation", "style", "table", "text")},
}
_PREFIXES = {
    **{f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0": prefix for prefix, name in _STANDARD.items()},
    "http://purl.org/dc/elements/1.1/": "dc",
    "http://www.w3.org/1999/xlink": "xlink",
    "urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0": "loext",
}
_PLACES = {
    **{
        f"{prefix}:{edge}{pages}": edge
        for edge in ("header", "footer")
        for prefix in ("style", "loext")
        for pages in ("", "-left", "-first")
    },
    "office:annotation": "comment",
    "text:note": "note",
}


class OpenDocumentPackage(XmlPackage):
    prefixes = _PREFIXES
    kind: ClassVar[str]

    def is_right_kind(self) -> bool:
        if "mimetype" in self.archive:
            media_type = self.archive.read("mimetype").decode("latin-1").strip()
        else:
            entries = self.parse(_MANIFEST).root.children if _MANIFEST in self.archive else []
            media_type = next((e.get("manifest:media-type") for e in entries if e.get("manifest:full-path") == "/"), "")
        return media_type.removesuffix("-template") == f"application/vnd.oasis.opendocument.{self.kind}"

    def is_signed(self) -> bool:
        return _SIGNATURES in self.archive and bool(self.parse(_SIGNATURES).root.children)

    @cached_property
    def _language(self) -> str:
        language = (
            self.parse("meta.xml").root.find("office:meta", "dc:language") if "meta.xml" in self.archive else None
        )
        return language.text.strip() if language else ""

    def _open_parts(self) -> tuple[XmlDocument, XmlDocument | None]:
        """The content, and the styles that it shares with the page layout."""
        if _MANIFEST in self.archive and _ENCRYPTED_ENTRY.search(self.archive.read(_MANIFEST)):
            raise FormatError("it is encrypted with a password; save a copy without one")
        return self.parse("content.xml"), self.parse("styles.xml") if "styles.xml" in self.archive else None

    def _slot(self, frame: Element, styles: Styles, context: Context, where: str, heading: str) -> Slot:
        target, link_text = context.link(frame)
        placement = Placement(
            id="",
            where=where,
            source=frames.source(self.archive, frame),
            alt=frames.text(frame),
            decorative=styles.is_decorative(frame),
            caption=context.caption(frame),
            heading=heading,
            link_target=target,
            link_text=link_text,
            adjacent_link_text=context.adjacent_link_text(frame),
            language=context.language(frame) or self._language,
        )

        def write(edit: Edit) -> None:
            edits = self.edits(styles.part)
            frames.write_text(edits, frame, edit.alt)
            styles.mark(edits, frame, edit.decorative)

        return Slot(placement, write)


class TextPackage(OpenDocumentPackage):
    kind = "text"

    def slots(self) -> Iterator[Slot]:
        content, shared = self._open_parts()
        for part in filter(None, (content, shared)):
            styles = Styles(part, shared)
            context = Context(part.root, styles)
            for frame in frames.pictures(part.root):
                place = frame.ancestor(*_PLACES)
                where = _PLACES[place.tag] if place else "body" if part is content else "page style"
                yield self._slot(frame, styles, context, where, context.heading(frame))


class PresentationPackage(OpenDocumentPackage):
    """Master pages are left out."""

    kind = "presentation"

    def slots(self) -> Iterator[Slot]:
        content, shared = self._open_parts()
        styles = Styles(content, shared)
        context = Context(content.root, styles)
        for number, slide in enumerate(content.root.descendants("draw:page"), 1):
            title = slide_title(slide)
            for frame in frames.pictures(slide):
                where = f"notes of slide {number}" if frame.ancestor("presentation:notes") else f"slide {number}"
                yield self._slot(frame, styles, context, where, title)
