"""A ZIP archive in memory: members are unpacked on demand, and replaced without repacking the others."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from functools import partial

from altsmith.formats import archive_records
from altsmith.formats.format import FormatError
from altsmith.formats.placement import Embedded, Unavailable

MAX_MEMBERS = 50_000
MAX_UNPACKED_BYTES = 2 * 2**30
MAX_MEMBER_BYTES = 256 * 2**20
"""For a member that is unpacked. A larger one, such as a film, is only ever copied."""

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)
_ENCRYPTED_FLAG = 1


def is_zip(data: bytes) -> bool:
    return data.startswith(archive_records.LOCAL_SIGNATURE)


class Archive:
    """Every failure is a FormatError."""

    def __init__(self, data: bytes) -> None:
        # Counted before parsing, since zipfile reads the whole directory whatever count the archive declares.
        if data.count(archive_records.CENTRAL_SIGNATURE) > MAX_MEMBERS:
            raise FormatError(f"it holds more than the limit of {MAX_MEMBERS:,} files")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            cause = "its ZIP archive is cut short or corrupt" if is_zip(data) else "it is not a ZIP archive"
            raise FormatError(f"it is damaged: {cause}") from error
        self._data = data
        members = self._zip.infolist()
        if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
            raise FormatError("it is encrypted with a password")
        if max(len(data), sum(member.file_size for member in members)) > MAX_UNPACKED_BYTES:
            raise FormatError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**30} GiB")
        self.names = tuple(member.filename for member in members)
        self._members = dict(zip(self.names, members, strict=True))

    def __contains__(self, name: str) -> bool:
        return name in self._members

    def size(self, name: str) -> int:
        """Unpacked."""
        return self._members[name].file_size

    def read(self, name: str) -> bytes:
        member = self._members.get(name)
        if member is None:
            raise FormatError(f"it is damaged: {name} is missing")
        if member.file_size > MAX_MEMBER_BYTES:
            raise FormatError(f"{name} unpacks to more than the limit of {MAX_MEMBER_BYTES // 2**20} MiB")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FormatError(f"{name} is packed by a method that documents may not use")
        try:
            with self._zip.open(member) as stream:
                # With a size given, a member that understates its own is never unpacked in full.
                return stream.read(member.file_size + 1)
        except _DAMAGE as error:
            raise FormatError(f"it is damaged: {name} cannot be unpacked") from error

    def picture(self, name: str) -> Embedded | Unavailable:
        """The member as a placement's source."""
        if name not in self:
            return Unavailable(f"{name} is missing from the file")
        return Embedded(name.rpartition("/")[2], name, partial(self.read, name))

    def replace(self, contents: Mapping[str, bytes]) -> bytes:
        """The archive with new contents for existing members. The rest keep their order and their packed bytes."""
        if missing := contents.keys() - self._members.keys():
            raise FormatError(f"it is damaged: {min(missing)} is missing")
        return archive_records.rewrite(self._data, self._zip, contents) if contents else self._data
