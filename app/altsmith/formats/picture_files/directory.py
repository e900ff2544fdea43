"""TIFF's directories of tags, which a JPEG's multi-picture index uses too."""

import struct
from typing import NamedTuple

from altsmith.formats.format import FormatError
from altsmith.formats.picture_files.slot import DAMAGED

_INTEGER_CODES = {1: "B", 3: "H", 4: "I", 13: "I", 16: "Q", 18: "Q"}


class Entry(NamedTuple):
    tag: int
    type: int
    length: int
    field: bytes
    """The value if it fits here, or else its offset."""


class Directory(NamedTuple):
    entries: list[Entry]
    next_offset: int

    def find(self, tag: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.tag == tag), None)


class Tiff:
    """Classic or BigTIFF, in either byte order."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.order = "<" if data.startswith(b"II") else ">"
        is_big = b"+" in data[2:4]
        self.offset = struct.Struct(self.order + ("Q" if is_big else "I"))
        self.count = struct.Struct(self.order + ("Q" if is_big else "H"))
        self.entry = struct.Struct(self.order + ("HHQ8s" if is_big else "HHI4s"))
        self.first_pointer = self.offset.size
        self.first_offset: int = self.offset.unpack_from(data, self.first_pointer)[0]

    def directory(self, offset: int) -> Directory:
        (count,) = self.count.unpack(self._span(offset, self.count.size))
        table = self._span(offset + self.count.size, count * self.entry.size)
        (next_offset,) = self.offset.unpack_from(self.data, offset + self.count.size + len(table))
        return Directory([Entry(*values) for values in self.entry.iter_unpack(table)], next_offset)

    def packed(self, directory: Directory) -> bytes:
        table = b"".join(self.entry.pack(*entry) for entry in directory.entries)
        return self.count.pack(len(directory.entries)) + table + self.offset.pack(directory.next_offset)

    def value_offset(self, entry: Entry) -> int:
        return int(self.offset.unpack(entry.field)[0])

    def value(self, entry: Entry | None) -> bytes:
        if entry is None:
            return b""
        size = entry.length * struct.calcsize(self.order + _INTEGER_CODES.get(entry.type, "B"))
        return entry.field[:size] if size <= len(entry.field) else self._span(self.value_offset(entry), size)

    def integers(self, entry: Entry | None) -> tuple[int, ...]:
        if entry is None or entry.type not in _INTEGER_CODES:
            return ()
        return struct.unpack(f"{self.order}{entry.length}{_INTEGER_CODES[entry.type]}", self.value(entry))

    def _span(self, offset: int, size: int) -> bytes:
        if offset < 8 or offset + size > len(self.data):
            raise FormatError(DAMAGED)
        return self.data[offset : offset + size]
