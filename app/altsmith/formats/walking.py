"""The documents in the files and folders that a user gives. A folder is a site or a docs tree."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from altsmith.formats.addresses import OnDisk, is_within, resolve
from altsmith.formats.document import Document, open_document
from altsmith.formats.folders import Note, files_under
from altsmith.formats.placement import Linked
from altsmith.formats.reading import DocumentError, real
from altsmith.formats.registry import has_document_suffix, has_picture_suffix


def walk(names: Iterable[str], *, note: Note, leave_out: Path | None = None) -> Iterator[Document | DocumentError]:
    """One at a time, in the order given. `note` hears of what is passed over; `leave_out` is the command's output."""
    yield from _Walk(list(names), note, leave_out and real(leave_out)).documents()


class _Walk:
    """All the paths make one tree, so a page in one folder may show a picture from another."""

    def __init__(self, names: list[str], note: Note, leave_out: Path | None) -> None:
        self._pending, self._note, self._leave_out = deque(names), note, leave_out
        self._trees = frozenset(_tree_of(name) for name in names if os.path.lexists(name))
        self._sites: set[Path] = set()
        self._has_looked_ahead = False

    def documents(self) -> Iterator[Document | DocumentError]:
        while self._pending:
            name = self._pending.popleft()
            if os.path.isdir(name):  # noqa: PTH112  # never raises
                yield from self._folder(name)
            else:
                yield self._opened(name, None)

    def _folder(self, name: str) -> Iterator[Document | DocumentError]:
        """Documents, then the picture files that are no part of a site: a site's text belongs in its pages."""
        tree, pictures, is_empty = _tree_of(name), [], True
        for path in files_under(Path(name), self._note, self._leave_out):
            is_empty = False
            if isinstance(path, DocumentError):
                yield path
            elif has_picture_suffix(path):
                pictures.append(path)
            else:
                yield self._opened(str(path), tree)
        if self._loose(pictures):
            self._look_ahead()
        loose = self._loose(pictures)
        yield from (self._opened(str(path), tree) for path in loose)
        if count := len(pictures) - len(loose):
            self._note(
                f"{name}: {count:,} of its picture files belong to a site, and count only where a page shows them"
            )
        if is_empty:
            yield DocumentError(name, "the folder has no documents or pictures")

    def _loose(self, pictures: list[Path]) -> list[Path]:
        return [path for path in pictures if not is_within(real(path.parent), self._sites)]

    def _look_ahead(self) -> None:
        """The pages that show a folder's pictures may come later on the command line."""
        for name in () if self._has_looked_ahead else self._pending:
            is_folder = os.path.isdir(name)  # noqa: PTH112  # never raises
            for path in files_under(Path(name), lambda _: None, self._leave_out) if is_folder else [Path(name)]:
                if isinstance(path, Path) and has_document_suffix(path):
                    self._opened(str(path), _tree_of(name))
        self._has_looked_ahead = True

    def _opened(self, name: str, tree: Path | None) -> Document | DocumentError:
        try:
            document = open_document(name, tree, self._trees)
        except DocumentError as error:
            return error
        self._sites.update(_site_folders(document))
        return document


def _tree_of(name: str) -> Path:
    return real(Path(name) if os.path.isdir(name) else Path(name).parent)  # noqa: PTH112  # never raises


def _site_folders(document: Document) -> Iterator[Path]:
    """Whole folders, since a site also has icons, backgrounds and other sizes, which no placement names."""
    folder, linked = document.folder, {p.source for p in document.placements if isinstance(p.source, Linked)}
    if linked or ".html" in document.format.suffixes:
        yield folder
    for source in linked:
        if isinstance(picture := resolve(source, folder, document.tree, document.other_trees), OnDisk):
            file = Path(picture.key)
            yield file.parent
            if not file.is_relative_to(document.tree):  # that folder was given for the page's sake
                yield from document.other_trees.intersection(file.parents)
