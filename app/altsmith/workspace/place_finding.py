"""The documents and pictures in what a user opens. It loads the parsers, so only jobs import it."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from altsmith.errors import AltsmithError
from altsmith.formats.document import Document
from altsmith.formats.reading import DocumentError, real
from altsmith.formats.registry import has_document_suffix, has_picture_suffix
from altsmith.formats.walking import walk
from altsmith.pictures import PICTURE_SUFFIXES, find_pictures, load_picture
from altsmith.workspace.file_jobs import Found
from altsmith.workspace.place import Reading
from altsmith.workspace.place_reading import linked_files, read, reading_of

Refuse = Callable[[str], None]


def found_in(paths: Sequence[Path], refuse: Refuse) -> Iterator[Found]:
    for path in paths:
        try:
            if path.is_dir():
                yield from _in_folder(path, refuse)
            elif path.suffix.lower() in PICTURE_SUFFIXES and path.is_file():
                yield real(path)
            elif (found := _by_content(path)) is None:
                refuse(f"{path}: the document has no pictures")
            else:
                yield found
        except (AltsmithError, OSError) as error:
            refuse(str(error))


def with_own_text(found: Found) -> Found:
    try:
        return found if isinstance(found, Reading) else read(found, None)[1]
    except DocumentError:  # it is listed all the same, and showing it names the cause
        return found


def _by_content(path: Path) -> Found | None:
    """A picture or a document may have any name."""
    document, reading = read(real(path), None)
    if document.is_picture:
        load_picture(path, longest_side=64)
    return reading if reading.places else None


def _in_folder(folder: Path, refuse: Refuse) -> Iterator[Found]:
    """The documents, then the picture files that none of them shows."""
    shown: set[Path] = set()
    moment = time.monotonic()
    for document in walk([str(folder)], note=lambda _: None):
        if isinstance(document, Document) and not document.is_picture:
            shown |= linked_files(document)
            yield reading_of(document, moment=moment)
        elif isinstance(document, Document) or has_picture_suffix(Path(document.name)):
            break  # the walk has come to the picture files, and would read every one
        elif has_document_suffix(Path(document.name)):
            refuse(str(document))
    yield from (path for path in map(real, find_pictures([folder])) if path not in shown)
