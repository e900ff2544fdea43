"""XMP in an iTXt chunk, before the pixels."""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from altsmith.formats.format import FormatError
from altsmith.formats.picture_files import xmp
from altsmith.formats.picture_files.slot import DAMAGED, SIGNED, Slot

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_KEYWORD = b"XML:com.adobe.xmp\0"
_HEX_KEYWORD = b"Raw profile type xmp\0"  # ImageMagick's
_TEXT_KINDS = (b"iTXt", b"tEXt", b"zTXt")
_PIXEL_KINDS = (b"IDAT", b"fcTL", b"iDOT")  # Apple's iDOT holds offsets from itself to the pixels


class _Chunk(NamedTuple):
    kind: bytes
    start: int
    end: int


def recognises(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def find_slot(data: bytes) -> Slot:
    if not recognises(data):
        raise FormatError("it is not a PNG file")
    chunks = list(_chunks(data))
    pixels = next((chunk.start for chunk in chunks if chunk.kind in _PIXEL_KINDS), None)
    if pixels is None:
        raise FormatError(DAMAGED)
    packets = {
        chunk: _packet(chunk.kind, data[chunk.start + 8 : chunk.end - 4])
        for keyword in (_KEYWORD, _HEX_KEYWORD)
        for chunk in chunks
        if chunk.kind in _TEXT_KINDS and data.startswith(keyword, chunk.start + 8)
    }
    old = max(packets, key=lambda chunk: xmp.mentions_fields(packets[chunk]), default=None)
    packet = packets[old] if old else b""
    start, end = (old.start, old.end) if old else (pixels, pixels)

    def store(xml: bytes) -> bytes:
        content = b"iTXt" + _KEYWORD + bytes(4) + xmp.wrapped(xml, size=len(packet))
        chunk = struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))
        place = min(start, pixels)  # some readers stop at the pixels
        return data[:place] + chunk + data[place:start] + data[end:]

    return Slot(packet, store, unwritable=SIGNED if any(chunk.kind == b"caBX" for chunk in chunks) else None)


def _chunks(data: bytes) -> Iterator[_Chunk]:
    position, kind = len(_SIGNATURE), b""
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, position)
        yield _Chunk(kind, position, position := position + 12 + length)


def _packet(kind: bytes, body: bytes) -> bytes:
    text = body.partition(b"\0")[2]
    try:
        if kind == b"zTXt":
            text = _inflated(text[1:])
        elif kind == b"iTXt":
            _language, _translated_keyword, content = text[2:].split(b"\0", 2)
            text = _inflated(content) if text[0] else content
        if body.startswith(_HEX_KEYWORD):
            _name, _length, *digits = text.split()
            return bytes.fromhex(b"".join(digits).decode())
    except (ValueError, zlib.error) as error:
        raise FormatError(xmp.DAMAGED) from error
    return text


def _inflated(packed: bytes) -> bytes:
    text = zlib.decompressobj().decompress(packed, xmp.MAX_BYTES + 1)
    if len(text) > xmp.MAX_BYTES:
        raise FormatError(xmp.TOO_LARGE)
    return text
