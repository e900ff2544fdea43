"""XMP in tag 700. Nothing in the file moves, so every offset stays valid, a maker note's too."""

import struct

from altsmith.formats.format import FormatError
from altsmith.formats.picture_files import xmp
from altsmith.formats.picture_files.directory import Directory, Entry, Tiff
from altsmith.formats.picture_files.slot import DAMAGED, SIGNED, Slot

_SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_SUBFILE_TYPE, _PHOTOMETRIC, _MAKE, _SUBDIRECTORIES, _XMP, _CREDENTIALS = 254, 262, 271, 330, 700, 52545
_PIXEL_SPANS = ((273, 279), (324, 325))  # offsets and sizes, of strips and of tiles
_BYTE = 1

_RAW = "it is a camera raw file, which is never written in place"
_RAW_MARKS = (b"CR\x02", b"\xba\xb0\xac\xbb", b"IIII", b"MMMM")  # Canon's and Phase One's, after the header
_RAW_TAGS = {33421, 33422, 34310, 50706, 50740}  # the colour filter's size and pattern; Leaf, DNG and Sony data
_RAW_PHOTOMETRICS = {32803, 34892}
_SUBDIRECTORIES_SURVEYED = 8


def recognises(data: bytes) -> bool:
    """Most camera raw files are built like TIFF, but belong with a side file."""
    try:
        return data.startswith(_SIGNATURES) and not _is_raw(Tiff(data))
    except (FormatError, struct.error):
        return True  # reading it names the damage


def find_slot(data: bytes) -> Slot:
    if not data.startswith(_SIGNATURES):
        raise FormatError("it is not a TIFF file")
    tiff = Tiff(data)
    first = tiff.directory(tiff.first_offset)
    # New bytes at the end of a cut file would pass for its missing pixels.
    for tags in _PIXEL_SPANS:
        offsets, sizes = (tiff.integers(first.find(tag)) for tag in tags)
        if offsets and sizes and offsets[-1] + sizes[-1] > len(data):
            raise FormatError(DAMAGED)
    if first.next_offset >= len(data):
        raise FormatError(DAMAGED)
    unwritable = _RAW if _is_raw(tiff) else SIGNED if first.find(_CREDENTIALS) else None
    return Slot(tiff.value(first.find(_XMP)), lambda xml: _stored(tiff, first, xml), unwritable=unwritable)


def _stored(tiff: Tiff, first: Directory, xml: bytes) -> bytes:
    data, old = bytearray(tiff.data), first.find(_XMP)
    room = len(tiff.value(old))
    packet = xmp.wrapped(xml, size=room)
    if old and room > len(old.field):
        start = tiff.value_offset(old)
        # An outgrown packet is blanked, so that the old text does not linger.
        data[start : start + room] = packet if len(packet) == room else bytes(room)
        if len(packet) == room:
            return bytes(data)
    if len(data) + len(packet) + len(tiff.packed(first)) + 64 >= 256**tiff.offset.size:
        raise FormatError("the text would take it past TIFF's limit of 4 GB")
    entry = Entry(_XMP, _BYTE, len(packet), tiff.offset.pack(_append(data, packet)))
    entries = sorted([*(each for each in first.entries if each.tag != _XMP), entry], key=lambda each: each.tag)
    directory = tiff.packed(Directory(entries, first.next_offset))
    tiff.offset.pack_into(data, tiff.first_pointer, _append(data, directory))
    return bytes(data)


def _append(data: bytearray, block: bytes) -> int:
    """The block's offset, which TIFF wants even."""
    data += bytes(len(data) % 2) + block
    return len(data) - len(block)


def _is_raw(tiff: Tiff) -> bool:
    if tiff.data.startswith(_RAW_MARKS, 8):
        return True
    first = tiff.directory(tiff.first_offset)
    offsets = tiff.integers(first.find(_SUBDIRECTORIES))[:_SUBDIRECTORIES_SURVEYED]
    opens_with_preview = tiff.integers(first.find(_SUBFILE_TYPE)) == (1,) or not first.find(_PHOTOMETRIC)
    if offsets and first.find(_MAKE) and opens_with_preview:
        return True
    return any(
        _RAW_TAGS.intersection(entry.tag for entry in directory.entries)
        or _RAW_PHOTOMETRICS.intersection(tiff.integers(directory.find(_PHOTOMETRIC)))
        for directory in (first, *map(tiff.directory, offsets))
    )
