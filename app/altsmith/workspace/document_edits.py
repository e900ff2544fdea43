"""Saving edits to a document, and taking them back."""

import os
from collections.abc import Mapping
from pathlib import Path

from altsmith.formats.document import Document, edited
from altsmith.formats.format import FormatError
from altsmith.formats.placement import Edit
from altsmith.formats.reading import naming, read_file, read_if_present, real
from altsmith.formats.saving import explaining_write_errors, refuse_changed, refuse_unwritable, replacing
from altsmith.formats.side_files import own_side_file, side_file
from altsmith.workspace.backups import Backups, fingerprint


def save(
    document: Document, edits: Mapping[str, Edit], *, out: Path | None = None, backups: Backups | None = None
) -> bool:
    """In place, or as a copy at `out`. True if the copy replaced a different file, which `undo` also brings back."""
    backups = backups or Backups()
    content = edited(document, edits) if edits else document.content
    if out is None or real(out) == real(document.path):
        if content is not None:
            with naming(document.name):
                _overwrite(document.holder, document.content, content, backups, private_as=document.path)
        return False
    copies = {out: content}
    if document.holder != document.path:
        with naming(document.name):
            copies = {out: read_file(document.path), own_side_file(out): content}
    replaced = False
    for path, copy in copies.items():
        if copy is not None:
            with naming(str(path)):
                replaced |= _write_copy(path, copy, backups, private_as=document.path)
    return replaced


def undo(name: str | Path) -> None:
    """Takes back the last write to the file or to its side file. Again, it takes back the one before."""
    backups, path = Backups(), Path(name)
    with naming(str(name)), backups.locked():
        for holder in (side_file(path), path) if path.name else ():
            if backups.of(holder) and _undo_last(holder, backups):
                return
        if os.path.isdir(path):  # noqa: PTH112  # never raises
            raise FormatError("this is a folder; name the file whose last write is to be undone")
        raise FormatError("there is no write to undo" if os.path.lexists(path) else "no such file")


def _undo_last(holder: Path, backups: Backups) -> bool:
    content = read_if_present(holder)
    now = fingerprint(content)
    for record in reversed(backups.of(holder)):
        backup = backups.read(record)
        if content is not None and now == backup.after:
            if (restored := backup.restore(content)) is None:
                with explaining_write_errors():
                    real(holder).unlink()
            else:
                with replacing(holder, [restored]) as written:
                    _verify(written, restored)
                    refuse_changed(holder, content)
            backups.remove(record)
            return True
        if now != backup.before:
            raise FormatError("the file has changed since Altsmith wrote it, and undoing would lose that change")
        backups.remove(record)  # that write was stopped before it replaced the file
    return False


def _overwrite(path: Path, old: bytes | None, new: bytes, backups: Backups, *, private_as: Path) -> None:
    if new == old:
        refuse_changed(path, old)
        return
    with backups.locked(), replacing(path, [new], private_as=private_as) as written:
        _verify(written, new)
        # First, so that no moment leaves a new file without its backup.
        record = backups.add(path, old, new)
        try:
            refuse_changed(path, old)
        except FormatError:
            backups.remove(record)
            raise


def _write_copy(path: Path, content: bytes, backups: Backups, *, private_as: Path) -> bool:
    if os.path.exists(path):  # noqa: PTH110  # never raises
        refuse_unwritable(path)
        _overwrite(path, old := read_file(path), content, backups, private_as=private_as)
        return old != content
    with explaining_write_errors():
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, [content], private_as=private_as) as written:
        _verify(written, content)
    return False


def _verify(written: Path, content: bytes) -> None:
    if read_file(written) != content:
        raise FormatError("the disk gave back something other than what was written; nothing was changed")
