"""The documents in the files and folders that a user gives. A folder is a site or a docs tree."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from altsmith.formats.addresses import OnDisk, resolve
from altsmith.formats.document import Document, open_document
from altsmith.formats.placement import Linked
from altsmith.formats.reading import DocumentError, real, why_unreadable
from altsmith.formats.registry import has_document_suffix, has_picture_suffix
from altsmith.pictures.finding import shown_entries

_OTHER_PEOPLES = {"node_modules", "bower_components", "site-packages", "__pycache__"}
_OFFICE_LOCK = "~$"

Note = Callable[[str], None]


def walk(names: Iterable[str], *, note: Note, leave_out: Path | None = None) -> Iterator[Document | DocumentError]:
    """One at a time, in the order given. `note` hears of what is passed over; `leave_out` is the command's output."""
    for name in names:
        if os.path.isdir(name):  # noqa: PTH112  # never raises
            yield from _folder(name, note, leave_out and real(leave_out))
        else:
            yield _opened(name, None)


def _folder(name: str, note: Note, leave_out: Path | None) -> Iterator[Document | DocumentError]:
    """Documents, then the picture files that are no part of a site: a site's text belongs in its pages."""
    tree, sites, pictures, is_empty = real(Path(name)), set[Path](), [], True
    for path in _files(Path(name), note, leave_out):
        is_empty = False
        if isinstance(path, DocumentError):
            yield path
        elif has_picture_suffix(path):
            pictures.append(path)
        else:
            document = _opened(str(path), tree)
            if isinstance(document, Document):
                sites.update(_site_folders(document))
            yield document
    loose = [path for path in pictures if sites.isdisjoint((real(path.parent) / path.name).parents)]
    yield from (_opened(str(path), tree) for path in loose)
    if count := len(pictures) - len(loose):
        note(f"{name}: picture files that belong to a site count only where a page shows them ({count:,} of them)")
    if is_empty:
        yield DocumentError(name, "the folder has no documents or pictures")


def _site_folders(document: Document) -> Iterator[Path]:
    """Whole folders, since a site also has icons, backgrounds and other sizes, which no placement names."""
    folder, linked = document.folder, {p.source for p in document.placements if isinstance(p.source, Linked)}
    if linked or ".html" in document.format.suffixes:
        yield folder
    for source in linked:
        if isinstance(picture := resolve(source, folder, document.tree), OnDisk):
            yield Path(picture.key).parent


def _files(top: Path, note: Note, leave_out: Path | None) -> Iterator[Path | DocumentError]:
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


def _opened(name: str, tree: Path | None) -> Document | DocumentError:
    try:
        return open_document(name, tree)
    except DocumentError as error:
        return error
