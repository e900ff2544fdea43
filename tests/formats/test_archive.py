import io
import struct
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from altsmith.formats import archive
from altsmith.formats.archive import Archive
from altsmith.formats.format import FormatError
from formats.packages import members, zipped

CONTENTS = {"mimetype": b"application/epub+zip", "a.xml": b"<a/>" * 50, "東京/b.png": bytes(range(256)), "empty": b""}
FLAGS, METHOD, UNPACKED_SIZE = 8, 10, 24


class Pipe(io.BytesIO):
    """Makes zipfile put each member's sizes after its data."""

    def seek(self, *_):
        raise OSError


def streamed(zip64=False):
    output = Pipe()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.comment = b"kept"
        for name, content in CONTENTS.items():
            with file.open(name, "w", force_zip64=zip64) as member:
                member.write(content)
    return output.getvalue()


def with_last_entry(data, offset, layout, value):
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def records(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        starts = [member.header_offset for member in file.infolist()]
        ends = [*starts[1:], file.start_dir]
        return {name: data[start:end] for name, start, end in zip(file.namelist(), starts, ends, strict=True)}


@pytest.mark.parametrize("data", [zipped(CONTENTS), streamed(), streamed(zip64=True)], ids=["plain", "piped", "zip64"])
def test_other_members_keep_their_order_and_packed_bytes(data):
    written = Archive(data).replace({"a.xml": b"<b/>"})
    assert list(members(written).items()) == list((CONTENTS | {"a.xml": b"<b/>"}).items())
    assert records(written) | {"a.xml": b""} == records(data) | {"a.xml": b""}
    assert written.endswith(b"kept") == data.endswith(b"kept")


def test_a_zip64_directory_is_rewritten(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(zipfile, "ZIP64_LIMIT", 10)
        data = zipped(CONTENTS)
    assert b"PK\x06\x06" in data
    assert members(Archive(data).replace({"a.xml": b"1"})) == CONTENTS | {"a.xml": b"1"}


def test_mimetype_stays_first_stored_and_bare():
    assert Archive(zipped(CONTENTS)).replace({"a.xml": b""})[28:58] == b"\0\0mimetypeapplication/epub+zip"


@given(st.dictionaries(st.sampled_from(list(CONTENTS)), st.binary()))
def test_any_replacement_reads_back_and_can_be_reversed(changes):
    data = zipped(CONTENTS)
    written = Archive(data).replace(changes)
    assert members(written) == CONTENTS | changes
    assert members(Archive(written).replace(CONTENTS)) == CONTENTS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"hello", "not a ZIP"),
        (zipped(CONTENTS)[:-30], "cut short"),
        (with_last_entry(zipped(CONTENTS), FLAGS, "<H", 1), "encrypted"),
        (with_last_entry(zipped(CONTENTS), UNPACKED_SIZE, "<L", 3 * 2**30), "limit of 2 GiB"),
    ],
    ids=["text", "cut", "encrypted", "huge"],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        Archive(data)


def test_too_many_members_are_refused(monkeypatch):
    monkeypatch.setattr(archive, "MAX_MEMBERS", 3)
    with pytest.raises(FormatError, match="limit of 3 files"):
        Archive(zipped(CONTENTS))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ((UNPACKED_SIZE, "<L", 2**29), "limit of 256 MiB"),
        ((UNPACKED_SIZE, "<L", 10), "cannot be unpacked"),
        ((METHOD, "<H", zipfile.ZIP_BZIP2), "method"),
    ],
)
def test_a_bad_member_fails_only_when_it_is_read(change, cause):
    opened = Archive(with_last_entry(zipped({"good": b"1", "bad": bytes(5000)}), *change))
    assert opened.read("good") == b"1"
    with pytest.raises(FormatError, match=cause):
        opened.read("bad")


def test_any_damaged_byte_gives_a_refusal_or_the_right_content():
    data = zipped({"mimetype": b"kind", "a.xml": b"<a/>" * 9})
    for position in range(len(data)):
        for byte in (0, 0x20, 0x40, 0xFF):
            with suppress(FormatError):
                opened = Archive(data[:position] + bytes([byte]) + data[position + 1 :])
                assert opened.read("a.xml") == b"<a/>" * 9
                assert Archive(opened.replace({"a.xml": b"new"})).read("a.xml") == b"new"
