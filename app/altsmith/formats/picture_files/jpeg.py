"""XMP in an APP1 segment."""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from altsmith.formats.format import FormatError
from altsmith.formats.picture_files import xmp
from altsmith.formats.picture_files.directory import Tiff
from altsmith.formats.picture_files.slot import DAMAGED, SIGNED, Slot

_APP0, _APP1, _APP2, _APP11, _SCAN = 0xE0, 0xE1, 0xE2, 0xEB, 0xDA
_MARKER = re.compile(rb"\xff[\xc0-\xcf\xda-\xfe]")  # searched for: decoders skip stray bytes between segments
_XMP = b"http://ns.adobe.com/xap/1.0/\0"
_EXTENSION = b"http://ns.adobe.com/xmp/extension/\0"
_INDEX = b"MPF\0"
_INDEX_ENTRIES = 0xB002
_MAX_PACKET = 65_504


class _Segment(NamedTuple):
    marker: int
    start: int
    body: bytes

    @property
    def end(self) -> int:
        return self.start + 4 + len(self.body)

    def is_a(self, marker: int, signature: bytes) -> bool:
        return self.marker == marker and self.body.startswith(signature)


def recognises(data: bytes) -> bool:
    return data.startswith(b"\xff\xd8\xff")


def find_slot(data: bytes) -> Slot:
    if not recognises(data):
        raise FormatError("it is not a JPEG file")
    segments = list(_segments(data))
    candidates = [segment for segment in segments if segment.is_a(_APP1, _XMP)]
    if old := max(candidates, key=lambda segment: xmp.mentions_fields(segment.body), default=None):
        start, end, packet = old.start, old.end, old.body.removeprefix(_XMP)
    else:
        # JFIF and Exif must stay first.
        later = (each for each in segments if each.marker != _APP0 and not each.is_a(_APP1, b"Exif"))
        start = end = next(later).start
        packet = b""

    def store(xml: bytes) -> bytes:
        new = xmp.wrapped(xml, size=len(packet), limit=_MAX_PACKET)
        if len(new) > _MAX_PACKET:
            raise FormatError(f"the text would take its XMP metadata past JPEG's limit of {_MAX_PACKET:,} bytes")
        segment = struct.pack(">BBH", 0xFF, _APP1, 2 + len(_XMP) + len(new)) + _XMP + new
        changed = bytearray(data)
        for index in (each for each in segments if each.is_a(_APP2, _INDEX)):
            growth = len(segment) - (end - start)
            changed[index.start + 4 : index.end] = _reindexed(index.body, growth, grows_after=start > index.start)
        changed[start:end] = segment
        return bytes(changed)

    is_signed = any(each.is_a(_APP11, b"JP") and b"c2pa" in each.body[:64] for each in segments)
    return Slot(packet, store, _extension(segments, packet), SIGNED if is_signed else None)


def _segments(data: bytes) -> Iterator[_Segment]:
    """Up to and including the header of the first scan."""
    position = 2
    while found := _MARKER.search(data, position):
        (length,) = struct.unpack_from(">H", data, found.end())
        position = found.end() + length
        if length < 2 or position > len(data):
            break
        yield _Segment(found[0][1], found.start(), data[found.end() + 2 : position])
        if found[0][1] == _SCAN:
            return
    raise FormatError(DAMAGED)


def _extension(segments: list[_Segment], packet: bytes) -> bytes:
    """The extended XMP, if it bears on alt text. A part is a digest that the packet names, a size, an offset, XML."""
    parts = [each.body.removeprefix(_EXTENSION) for each in segments if each.is_a(_APP1, _EXTENSION)]
    xml = b"".join(part[40:] for part in sorted(parts, key=lambda part: part[36:40]) if part[:32] in packet)
    return xml if xmp.mentions_fields(xml) else b""


def _reindexed(body: bytes, growth: int, *, grows_after: bool) -> bytes:
    """The index of stereo views and gain maps. Its offsets count from itself, and the first picture's is 0."""
    try:
        tiff = Tiff(body.removeprefix(_INDEX))
        index = bytearray(tiff.data)
        if entries := tiff.directory(tiff.first_offset).find(_INDEX_ENTRIES):
            span = struct.Struct(tiff.order + "II")
            for number in range(entries.length // 16):
                position = tiff.value_offset(entries) + 16 * number + 4
                size, offset = span.unpack_from(index, position)
                if number == 0 and size:
                    size = max(size + growth, 0)
                if offset and grows_after:
                    offset += growth
                span.pack_into(index, position, size, offset)
    except struct.error as error:
        raise FormatError("its index of further pictures is damaged") from error
    return _INDEX + index
