"""Rewrites a ZIP record by record, which zipfile cannot do without repacking every member.

Archive's limits keep every size and count within the classic fields, so ZIP64 is read but never needed.
"""

import struct
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from altsmith.formats.format import FormatError

LOCAL_SIGNATURE = b"PK\x03\x04"
CENTRAL_SIGNATURE = b"PK\x01\x02"
_END_SIGNATURE = b"PK\x05\x06"

_LOCAL = struct.Struct("<4s2sH6s3L2H")
_CENTRAL = struct.Struct("<4s2s2sH6s3L3H2s6sL")
_END = struct.Struct("<4s4H2LH")
_EXTRA_FIELD = struct.Struct("<2H")
_ZIP64_FIELD = 1
_SIZES_FOLLOW_FLAG = 8


@dataclass(frozen=True)
class _Entry:
    """A record of the central directory."""

    made_by: bytes
    needs: bytes
    flags: int
    method_and_time: bytes
    sums: tuple[int, int, int]
    """The CRC, the packed size and the unpacked size."""
    attributes: bytes
    name: bytes
    extra: bytes
    comment: bytes

    def local_header(self) -> bytes:
        fields = (self.needs, self.flags, self.method_and_time, *self.sums, len(self.name), 0)
        return _LOCAL.pack(LOCAL_SIGNATURE, *fields) + self.name

    def central_record(self, offset: int) -> bytes:
        tail = (self.name, self.extra, self.comment)
        fields = (self.made_by, self.needs, self.flags, self.method_and_time, *self.sums, *map(len, tail))
        return _CENTRAL.pack(CENTRAL_SIGNATURE, *fields, b"", self.attributes, offset) + b"".join(tail)


def rewrite(data: bytes, archive: zipfile.ZipFile, contents: Mapping[str, bytes]) -> bytes:
    members = archive.infolist()
    entries = list(_entries(data, archive))
    stored_order = sorted(range(len(members)), key=lambda index: members[index].header_offset)
    starts = [members[index].header_offset for index in stored_order]
    output = bytearray(data[: starts[0]])
    offsets = {}
    for index, start, end in zip(stored_order, starts, [*starts[1:], archive.start_dir], strict=True):
        member = members[index]
        if start < 0 or not data.startswith(LOCAL_SIGNATURE, start) or end - start < member.compress_size + _LOCAL.size:
            raise FormatError(f"it is damaged: {member.filename} is not where its ZIP directory says")
        offsets[index] = len(output)
        content = contents.get(member.filename)
        if content is None:
            output += memoryview(data)[start:end]
            continue
        is_stored = member.compress_type == zipfile.ZIP_STORED
        packed = content if is_stored else zlib.compress(content, wbits=-zlib.MAX_WBITS)
        sums = (zlib.crc32(content), len(packed), len(content))
        entries[index] = replace(entries[index], flags=entries[index].flags & ~_SIZES_FOLLOW_FLAG, sums=sums)
        output += entries[index].local_header() + packed
    directory = b"".join(entry.central_record(offsets[index]) for index, entry in enumerate(entries))
    end_record = _END.pack(
        _END_SIGNATURE, 0, 0, len(entries), len(entries), len(directory), len(output), len(archive.comment)
    )
    return b"".join((output, directory, end_record, archive.comment))


def _entries(data: bytes, archive: zipfile.ZipFile) -> Iterator[_Entry]:
    position = archive.start_dir
    for member in archive.infolist():
        _, made_by, needs, flags, method_and_time, *numbers, _, attributes, _ = _CENTRAL.unpack_from(data, position)
        name_length, extra_length, comment_length = numbers[3:]
        name_start = position + _CENTRAL.size
        name = data[name_start : name_start + name_length]
        position = name_start + name_length + extra_length + comment_length
        sums = (member.CRC, member.compress_size, member.file_size)
        extra = _without_zip64(member.extra)
        yield _Entry(made_by, needs, flags, method_and_time, sums, attributes, name, extra, member.comment)


def _without_zip64(extra: bytes) -> bytes:
    position = 0
    while position + _EXTRA_FIELD.size <= len(extra):
        kind, length = _EXTRA_FIELD.unpack_from(extra, position)
        end = position + _EXTRA_FIELD.size + length
        if kind == _ZIP64_FIELD:
            return extra[:position] + extra[end:]
        position = end
    return extra
