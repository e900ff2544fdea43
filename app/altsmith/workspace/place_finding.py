"""The documents and pictures in what a user opens. It loads the parsers, so only jobs import it."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from altsmith.errors import AltsmithError
from altsmith.formats.folders import files_under
from altsmith.formats.reading import DocumentError, real
from altsmith.formats.registry import has_document_suffix
from altsmith.pictures import PICTURE_SUFFIXES, find_pictures, load_picture
from altsmith.workspace.file_jobs import Found
from altsmith.workspace.place import Reach, Reading
from altsmith.workspace.place_reading import linked_files, read

Refuse = Callable[[str], None]


def found_in(paths: Sequence[Path], refuse: Refuse) -> Iterator[Found]:
    """All the paths make one tree, as on the command line. Last come the folders' pictures that no document shows."""
    folders = dict.fromkeys(filter(os.path.isdir, paths))
    parents = {path if path in folders else path.parent for path in paths if os.path.lexists(path)}
    trees, shown = frozenset(map(real, parents)), set[Path]()
    for path in paths:
        try:
            if path in folders:
                yield from _documents_in(path, trees, shown, refuse)
            elif path.suffix.lower() in PICTURE_SUFFIXES and path.is_file():
                yield real(path)
            elif (found := _by_content(path, trees, shown)) is None:
                refuse(f"{path}: the document has no pictures")
            else:
                yield found
        except (AltsmithError, OSError) as error:
            refuse(str(error))
    for folder in folders:
        try:
            yield from (path for path in map(real, find_pictures([folder])) if path not in shown)
        except (AltsmithError, OSError) as error:
            refuse(str(error))


def with_own_text(found: Found) -> Found:
    try:
        return found if isinstance(found, Reading) else read(found, None)[1]
    except DocumentError:  # it is listed all the same, and showing it names the cause
        return found


def _by_content(path: Path, trees: frozenset[Path], shown: set[Path]) -> Found | None:
    """A picture or a document may have any name."""
    document, reading = read(real(path), Reach(real(path).parent, trees))
    if document.is_picture:
        load_picture(path, longest_side=64)
    shown |= linked_files(document)
    return reading if reading.places else None


def _documents_in(folder: Path, trees: frozenset[Path], shown: set[Path], refuse: Refuse) -> Iterator[Reading]:
    for path in files_under(folder, lambda _: None, None):
        if isinstance(path, Path) and has_document_suffix(path):
            try:
                document, reading = read(path, Reach(real(folder), trees))
            except DocumentError as error:
                refuse(str(error))
            else:
                shown |= linked_files(document)
                yield reading
