"""The files in a folder that are the user's own documents and pictures."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from altsmith.formats.reading import DocumentError, real, why_unreadable
from altsmith.formats.registry import has_document_suffix, has_picture_suffix
from altsmith.pictures.finding import shown_entries

_OTHER_PEOPLES = {"node_modules", "bower_components", "site-packages", "__pycache__"}
_OFFICE_LOCK = "~$"

Note = Callable[[str], None]


def files_under(top: Path, note: Note, leave_out: Path | None) -> Iterator[Path | DocumentError]:
    """A folder's files, then its folders. Links are not followed: what they lead to is walked anyway, or is outside."""
    tree = real(top)
    pending = [top]
    while pending:
        folder, below = pending.pop(), []
        try:
            entries = shown_entries(folder)
        except OSError as error:
            yield DocumentError(str(folder), why_unreadable(error))
            continue
        for entry in entries:
            path = folder / entry.name
            is_folder = os.path.isdir(path)  # noqa: PTH112  # never raises
            if not (_is_users_own(path) if is_folder else _is_wanted(path)) or (target := real(path)) == leave_out:
                continue
            if not target.is_relative_to(tree):
                note(f"{path}: this link leads outside the folder that was given, and is not followed")
            elif target != tree / path.relative_to(top):
                note(f"{path}: this link is not followed; it leads to {top / target.relative_to(tree)}")
            elif is_folder:
                below.append(path)
            else:
                yield path
        pending += reversed(below)


def _is_users_own(folder: Path) -> bool:
    return folder.name not in _OTHER_PEOPLES and not os.path.exists(folder / "pyvenv.cfg")  # noqa: PTH110


def _is_wanted(file: Path) -> bool:
    return not file.name.startswith(_OFFICE_LOCK) and (has_document_suffix(file) or has_picture_suffix(file))
