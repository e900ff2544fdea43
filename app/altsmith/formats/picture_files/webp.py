"""XMP in a RIFF chunk, announced by a flag in the VP8X header."""

import struct
from collections.abc import Iterator

from altsmith.formats.format import FormatError
from altsmith.formats.picture_files import xmp
from altsmith.formats.picture_files.slot import DAMAGED, SIGNED, Slot

_XMP_KINDS = (b"XMP ", b"XMP\0")  # some writers end the name with a NUL
_HAS_XMP, _HAS_ALPHA = 0x04, 0x10


def recognises(data: bytes) -> bool:
    return data.startswith(b"RIFF") and data.startswith(b"WEBP", 8)


def find_slot(data: bytes) -> Slot:
    if not recognises(data):
        raise FormatError("it is not a WebP file")
    end = 8 + struct.unpack_from("<I", data, 4)[0]
    chunks = list(_chunks(data, end))
    if not chunks:
        raise FormatError(DAMAGED)
    header = _header(*chunks[0])
    chunks = [(kind, body) for kind, body in chunks if kind != b"VP8X"]
    place = next((index for index, (kind, _) in enumerate(chunks) if kind in _XMP_KINDS), len(chunks))
    packet = chunks[place][1] if place < len(chunks) else b""

    def store(xml: bytes) -> bytes:
        new = [(b"VP8X", header), *chunks[:place], (b"XMP ", xmp.wrapped(xml, size=len(packet))), *chunks[place + 1 :]]
        return _packed(b"RIFF", b"WEBP" + b"".join(_packed(*chunk) for chunk in new)) + data[end:]

    return Slot(packet, store, unwritable=SIGNED if any(kind == b"C2PA" for kind, _ in chunks) else None)


def _chunks(data: bytes, end: int) -> Iterator[tuple[bytes, bytes]]:
    position = 12
    while position < end:
        kind, length = struct.unpack_from("<4sI", data, position)
        position += 8
        if position + length > min(end, len(data)):
            raise FormatError(DAMAGED)
        yield kind, data[position : position + length]
        position += length + length % 2


def _packed(kind: bytes, body: bytes) -> bytes:
    return kind + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)


def _header(kind: bytes, body: bytes) -> bytes:
    """The VP8X body with the XMP flag. A simple file has none, so its bitstream gives the size."""
    if kind == b"VP8X" and body:
        return bytes([body[0] | _HAS_XMP]) + body[1:]
    if kind == b"VP8L":
        (bits,) = struct.unpack_from("<I", body, 1)
        width, height, has_alpha = (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1, bits >> 28 & 1
    elif kind == b"VP8 ":
        width, height = (side & 0x3FFF for side in struct.unpack_from("<HH", body, 6))
        has_alpha = False
    else:
        raise FormatError(DAMAGED)
    if not width or not height:
        raise FormatError(DAMAGED)
    flags = _HAS_XMP | (_HAS_ALPHA if has_alpha else 0)
    return struct.pack("<I", flags) + b"".join((side - 1).to_bytes(3, "little") for side in (width, height))
