"""Nothing is lost by a write, and a write can be taken back."""

import os
import signal
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from altsmith.formats.document import open_document
from altsmith.formats.placement import Edit
from altsmith.formats.reading import DocumentError
from altsmith.workspace import backups
from altsmith.workspace.backups import Backups, fingerprint
from altsmith.workspace.document_edits import save, undo
from documents import alts, circle, files_in, first_id, put

PAGE = b'<img src="a.png"><img src="b.png" alt="A pier">' + b"<p>Words</p>" * 2000
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and signals")


@pytest.fixture
def page(tmp_path):
    return put(tmp_path / "page.html", PAGE)


def write(path, text="A gull", **options):
    save(open_document(path), {first_id(path): Edit(text)}, **options)


def write_in_a_process(page, setup):
    command = ["set", str(page), "--id", first_id(page), "--text", "A gull", "--in-place"]
    script = f"import os, resource, signal\nfrom altsmith.cli import main\n{setup}\nraise SystemExit(main({command}))"
    return subprocess.run([sys.executable, "-B", "-c", script], capture_output=True, text=True, timeout=300)


@posix
def test_permissions_and_links_are_kept_and_the_time_moves_on(page):
    page.chmod(0o750)
    os.utime(page, (0, 0))
    (link := page.with_name("link.html")).symlink_to(page.name)
    write(link)
    assert (link.is_symlink(), page.stat().st_mode & 0o777, alts(page)) == (True, 0o750, ["A gull", "A pier"])
    assert page.stat().st_mtime > 0
    undo(page)
    assert (page.stat().st_mode & 0o777, files_in(page.parent)) == (0o750, {"page.html": PAGE, "link.html": PAGE})


@posix
def test_copies_and_backups_of_a_private_file_are_private(page, home):
    page.chmod(0o600)
    write(page, out=(copy := page.parent / "new" / "copy.html"))
    assert (page.read_bytes(), alts(copy)[0], copy.stat().st_mode & 0o777) == (PAGE, "A gull", 0o600)
    write(page)
    assert (home / "backups").stat().st_mode & 0o077 == 0


def test_a_read_only_file_is_refused_but_may_be_copied(page):
    page.chmod(0o444)
    with pytest.raises(DocumentError, match=r"page\.html: the file is read-only"):
        write(page)
    assert files_in(page.parent) == {"page.html": PAGE}
    write(page, out=page.with_name("copy.html"))
    write(page.with_name("copy.html"), "A tern")
    assert alts(page.with_name("copy.html"))[0] == "A tern"


def test_a_file_changed_since_it_was_read_keeps_that_change(page):
    document, times = open_document(page), page.stat()
    page.write_bytes(theirs := PAGE.replace(b"pier", b"quay"))
    os.utime(page, ns=(times.st_atime_ns, times.st_mtime_ns))
    with pytest.raises(DocumentError, match="changed since it was read"):
        save(document, {document.placements[0].id: Edit("A gull")})
    assert files_in(page.parent) == {"page.html": theirs}
    with pytest.raises(DocumentError, match="no write to undo"):
        undo(page)


def test_of_writers_that_read_the_same_file_one_wins_and_the_rest_are_told(page):
    document, saved, refused = open_document(page), [], []

    def attempt(text):
        try:
            save(document, {document.placements[0].id: Edit(text)})
            saved.append(text)
        except DocumentError as error:
            refused.append(error)

    threads = [threading.Thread(target=attempt, args=[f"Gull {number}"]) for number in range(4)]
    for step in "start", "join":
        for thread in threads:
            getattr(thread, step)()
    assert (saved, len(refused)) == (alts(page)[:1], 3)


def test_a_full_disk_leaves_the_original_alone(page, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(DocumentError, match=r"page\.html: the disk is full; nothing was changed"):
        write(page)
    assert files_in(page.parent) == {"page.html": PAGE}


@posix
def test_a_write_that_the_system_cuts_short_leaves_the_original_alone(page):
    result = write_in_a_process(page, "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))")
    assert (result.returncode, files_in(page.parent)) == (1, {"page.html": PAGE})
    assert "page.html: it could not be written (File too large); nothing was changed" in result.stderr


@posix
def test_a_kill_at_the_last_moment_leaves_the_file_whole_and_earlier_writes_undoable(page):
    write(page, "A tern")
    written = page.read_bytes()
    die = "os.kill(os.getpid(), signal.SIGKILL) if str(new).endswith('.html') else rename(old, new)"
    result = write_in_a_process(page, f"rename = os.replace\nos.replace = lambda old, new: {die}")
    assert (result.returncode, page.read_bytes()) == (-signal.SIGKILL, written)
    undo(page)
    assert page.read_bytes() == PAGE


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda data: data.replace(b"gull", b"gul"), "cannot hold this text"),
        (lambda data: data.replace(b"pier", b"quay"), "would also alter picture"),
        (lambda data: data.replace(b"a.png", b"c.png"), "would also alter picture"),
        (lambda data: data + b"<img src=c.png>", "would add or lose a picture"),
    ],
)
def test_a_writer_that_does_more_or_less_than_asked_is_caught(page, harm, cause):
    document = open_document(page)
    faulty = replace(document.format, write=lambda data, edits: harm(document.format.write(data, edits)))
    with pytest.raises(DocumentError, match=cause):
        save(replace(document, format=faulty), {document.placements[0].id: Edit("A gull")})
    assert files_in(page.parent) == {"page.html": PAGE}


def test_without_a_backup_nothing_is_written(page, home):
    put(home / "backups", "in the way")
    with pytest.raises(DocumentError, match="no backup could be kept"):
        write(page)
    assert files_in(page.parent) == {"page.html": PAGE}


def test_undo_goes_back_a_write_at_a_time_as_far_as_is_kept(page, monkeypatch):
    monkeypatch.setattr(backups, "WRITES_KEPT", 3)
    for text in "One", "Two", "Three", "Four":
        write(page, text)
    for text in "Three", "Two", "One":
        undo(page)
        assert alts(page)[0] == text
    with pytest.raises(DocumentError, match="no write to undo"):
        undo(page)


def test_undo_refuses_a_file_that_has_changed_until_it_is_changed_back(page):
    write(page)
    written = page.read_bytes()
    page.write_bytes(written + b"More")
    with pytest.raises(DocumentError, match="changed since Altsmith wrote it"):
        undo(page)
    assert page.read_bytes() == written + b"More"
    page.write_bytes(written)
    undo(page)
    assert page.read_bytes() == PAGE


def test_a_file_that_a_copy_overwrote_can_be_had_back(page):
    write(page, out=(other := put(page.with_name("other.html"), "Mine")))
    assert alts(other)[0] == "A gull"
    undo(other)
    assert other.read_text() == "Mine"


def test_a_copy_of_a_picture_takes_its_side_file_along(tmp_path):
    write(put(tmp_path / "a.gif", circle(kind="GIF")), out=tmp_path / "b.gif")
    assert sorted(files_in(tmp_path)) == ["a.gif", "b.gif", "b.gif.xmp"]
    assert (alts(tmp_path / "b.gif"), (tmp_path / "b.gif").read_bytes()) == (["A gull"], circle(kind="GIF"))


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda record: record.replace(b'"version": 1', b'"version": 2'), "newer Altsmith"),
        (lambda record: record[:-1], "damaged"),
        (lambda record: record[:20], "damaged"),
    ],
)
def test_a_backup_that_cannot_be_trusted_is_not_used(page, harm, cause):
    write(page)
    (record,) = Backups().of(page)
    record.write_bytes(harm(record.read_bytes()))
    with pytest.raises(DocumentError, match=cause):
        undo(page)
    assert (alts(page)[0], record.exists()) == ("A gull", True)


def test_a_backup_of_version_1_is_read(page, home):
    page.write_bytes(b"<new>")
    heading = (
        f'{{"format": "altsmith-backup", "version": 1, "path": "page.html", "before": "{fingerprint(b"<older>")}", '
        f'"after": "{fingerprint(b"<new>")}", "head": 1, "tail": 1}}'
    )
    put(
        home / "backups" / fingerprint(os.fsencode(os.path.normcase(page.resolve())))[:32] / "1.backup",
        f"{heading}\nolder",
    )
    undo(page)
    assert page.read_bytes() == b"<older>"


def test_old_and_surplus_backups_go_but_never_those_of_the_running_batch(tmp_path, monkeypatch):
    stale, *batch, last = (put(tmp_path / f"{number}.html", PAGE) for number in range(5))
    write(stale)
    os.utime(Backups().of(stale)[0], (0, 0))
    monkeypatch.setattr(backups, "BYTES_KEPT", 2 * Backups().of(stale)[0].stat().st_size)
    kept = Backups()
    for age, page in zip((30, 20, 10), batch, strict=True):
        write(page, backups=kept)
        os.utime(kept.of(page)[0], (page.stat().st_mtime - age,) * 2)
    assert [len(kept.of(page)) for page in (stale, *batch)] == [0, 1, 1, 1]
    write(last)
    assert [len(kept.of(page)) for page in (*batch, last)] == [0, 1, 1, 1]


BLOCKS = st.lists(st.sampled_from([b"a" * 4096, b"b" * 4095, b"a", b"\n"]), max_size=6).map(b"".join)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(BLOCKS, BLOCKS)
def test_a_backup_restores_any_content(page, before, after):
    kept = Backups()
    with kept.locked():
        assert kept.read(kept.add(page, before, after)).restore(after) == before


def test_a_backup_holds_little_more_than_what_changed(page):
    write(page)
    assert Backups().of(page)[0].stat().st_size < len(PAGE) / 4
