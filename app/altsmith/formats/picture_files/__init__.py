"""IPTC alt text in a picture's XMP. Only the XMP, and the offsets that depend on it, are rewritten."""

import struct
from collections.abc import Callable, Mapping

from altsmith.formats.format import Format, FormatError
from altsmith.formats.picture_files import jpeg, png, tiff, webp, xmp
from altsmith.formats.picture_files.slot import DAMAGED, Slot
from altsmith.formats.placement import Edit, Embedded, Placement

_ID = "1"
_IPTC_MAX_CHARS = 250
_NO_MARK = "a picture file has no decorative mark; mark it in the document that uses it"


def _picture_format(
    name: str, suffixes: str, find_slot: Callable[[bytes], Slot], recognises: Callable[[bytes], bool] | None
) -> Format:
    def slot_of(data: bytes) -> Slot:
        try:
            return find_slot(data)
        except struct.error as error:  # a length or an offset points past the end
            raise FormatError(DAMAGED) from error

    def read(data: bytes) -> list[Placement]:
        slot = slot_of(data)
        texts = xmp.read(slot.extension) | xmp.read(slot.packet)
        placement = Placement(
            id=_ID,
            where="the picture",
            source=Embedded(name, _ID, lambda: data),
            alt=texts.get(xmp.ALT, ""),
            long_description=texts.get(xmp.LONG, ""),
            unwritable=_refusal(slot, {xmp.ALT}),
            unmarkable=_NO_MARK,
        )
        return [placement]

    def write(data: bytes, edits: Mapping[str, Edit]) -> bytes:
        if unknown := edits.keys() - {_ID}:
            raise FormatError(f"it has no picture with the id {min(unknown)}")
        if not edits:
            return data
        edit, slot = edits[_ID], slot_of(data)
        if edit.decorative:
            raise FormatError(_NO_MARK)
        present = xmp.read(slot.extension) | xmp.read(slot.packet)
        wanted = {xmp.ALT: edit.alt, xmp.LONG: edit.long_description}
        changes = {field: text for field, text in wanted.items() if text is not None and text != present.get(field, "")}
        if not changes:
            return data
        if refusal := _refusal(slot, set(changes)):
            raise FormatError(refusal)
        return slot.store(xmp.write(slot.packet, changes))

    return Format(
        name=name,
        suffixes=tuple(suffixes.split()),
        read=read,
        write=write,
        recognises=recognises,
        holds_decorative=False,
        holds_long_description=True,
        max_chars=_IPTC_MAX_CHARS,
    )


def _refusal(slot: Slot, fields: set[str]) -> str | None:
    if fields & xmp.read(slot.extension).keys():
        return "its present text is in extended XMP, which Altsmith does not rewrite"
    return slot.unwritable or xmp.why_unwritable(slot.packet)


JPEG = _picture_format("JPEG", ".jpg .jpeg .jpe .jfif .mpo", jpeg.find_slot, jpeg.recognises)
PNG = _picture_format("PNG", ".png .apng", png.find_slot, png.recognises)
WEBP = _picture_format("WebP", ".webp", webp.find_slot, webp.recognises)
TIFF = _picture_format("TIFF", ".tif .tiff", tiff.find_slot, tiff.recognises)
SIDECAR = _picture_format(
    "XMP side file",
    ".avif .bmp .gif .heic .heif .hif .ico .jp2 .svg .svgz",
    lambda data: Slot(data, lambda xml: xmp.wrapped(xml, size=0)),
    recognises=None,
)
"""Its bytes are the side file's, and empty when there is none yet. Its suffixes are the pictures'."""
