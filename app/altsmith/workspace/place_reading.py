"""From files to places, and from a place back to its picture. It loads the parsers, so only jobs import it."""

import hashlib
import threading
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from altsmith.errors import PictureError
from altsmith.formats import templates
from altsmith.formats.addresses import OnDisk, resolve
from altsmith.formats.document import Document, open_document
from altsmith.formats.format import FormatError
from altsmith.formats.placement import Embedded, Linked, Placement, Unavailable
from altsmith.formats.reading import DocumentError, naming, real
from altsmith.workspace.audit import Audited, context_of
from altsmith.workspace.document_pictures import DocumentPictures
from altsmith.workspace.entry import GONE
from altsmith.workspace.files import stamp_of
from altsmith.workspace.fill_plan import surroundings, wants_text
from altsmith.workspace.place import Place, Placed, Reach, Reading

_one_at_a_time = threading.Lock()  # an open PDF or archive is not for two threads


def read(path: Path, reach: Reach | None) -> tuple[Document, Reading]:
    moment, stamp = time.monotonic(), stamp_of(path)
    document = open_document(path, reach.tree, reach.others) if reach else open_document(path)
    return document, _reading_of(document, moment=moment, stamp=stamp)


def _reading_of(document: Document, *, moment: float, stamp: object) -> Reading:
    """`moment` and `stamp` are from before it was opened, so that a change meanwhile is not taken as seen."""
    pictures = DocumentPictures(document)
    fingerprints = tuple(_fingerprint(pictures, placement) for placement in document.placements)
    others = _other_trees_used(document)
    places = tuple(_place(document, order, pictures, each, others) for order, each in enumerate(fingerprints))
    if not document.is_picture:
        version = sha256(document.content)
    elif document.holder == document.path:
        version = fingerprints[0] or ""
    else:
        version = f"{fingerprints[0]} {sha256(document.content)}"
    return Reading(real(document.path), places, fingerprints, version, stamp, moment)


def picture_bytes(placed: Placed) -> bytes:
    """Of that very picture, wherever an edit has moved it since."""
    with _one_at_a_time:
        try:
            with naming(str(placed.document)):
                return _find(placed, *_opened(placed.document, placed.reach, stamp_of(placed.document))).read()
        except DocumentError as error:
            raise PictureError(str(error)) from error


def linked_files(document: Document) -> set[Path]:
    pictures = DocumentPictures(document)
    return {Path(found.key) for each in document.placements if isinstance(found := pictures.find(each), OnDisk)}


def sha256(content: bytes | None) -> str:
    return hashlib.sha256(content or b"").hexdigest()


@lru_cache(maxsize=2)
def _opened(path: Path, reach: Reach, stamp: object) -> tuple[Document, DocumentPictures]:
    document = open_document(path, reach.tree, reach.others)
    return document, DocumentPictures(document)


def _find(placed: Placed, document: Document, pictures: DocumentPictures) -> Embedded:
    for placement in sorted(document.placements, key=lambda each: each.id != placed.id):
        if (_address(placement) or f"sha256:{_fingerprint(pictures, placement)}") == placed.picture:
            # Afresh, since a linked file may have come or gone.
            picture = resolve(placement.source, document.folder, document.tree, document.other_trees)
            if isinstance(picture, Unavailable):
                raise FormatError(picture.reason)
            return picture
    raise FormatError(GONE)


def _other_trees_used(document: Document) -> tuple[str, ...]:
    if not (others := document.other_trees - {document.tree}):
        return ()
    outside = (file for file in linked_files(document) if not file.is_relative_to(document.tree))
    return tuple(sorted({str(tree) for file in outside for tree in others.intersection(file.parents)}))


def _fingerprint(pictures: DocumentPictures, placement: Placement) -> str | None:
    if isinstance(picture := pictures.find(placement), Embedded):
        with suppress(PictureError):
            return pictures.fingerprint(picture).hex()
    return None


def _address(placement: Placement) -> str | None:
    match placement.source:
        case Linked(address) if address.lstrip()[:5].lower() != "data:":
            return f"address:{address}"
    return None


def _place(
    document: Document, order: int, pictures: DocumentPictures, fingerprint: str | None, other_trees: tuple[str, ...]
) -> Place:
    placement, in_document = document.placements[order], not document.is_picture
    picture, context = pictures.find(placement), context_of(placement, document)
    if isinstance(picture, Unavailable):
        unopened: str | None = picture.reason
    elif fingerprint is None:
        unopened = "the picture could not be read"
    else:
        unopened = pictures.why_unsupported(picture) if in_document else None
    is_kept = bool(templates.CODE.search(placement.alt)) or not wants_text(placement, document, replace=False)
    return Place(
        in_document=in_document,
        id=placement.id,
        order=order,
        tree=str(document.tree),
        other_trees=other_trees,
        picture=_address(placement) or (f"sha256:{fingerprint}" if fingerprint and in_document else ""),
        file_name=context.file_name,
        where=Audited(placement, picture, []).place,
        alt=placement.alt,
        is_description=placement.state == "described" and is_kept,
        decorative=placement.decorative,
        long_description=placement.long_description,
        caption=placement.caption,
        heading=placement.heading,
        link_target=placement.link_target,
        link_text=placement.link_text,
        adjacent_link_text=placement.adjacent_link_text,
        language=placement.language,
        for_github=context.for_github,
        context=surroundings(placement) if in_document else "",
        unopened=unopened,
        unwritable=placement.unwritable,
        unmarkable=placement.unmarkable,
        hidden_text=" / ".join(placement.hidden_texts),
    )
