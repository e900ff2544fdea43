"""The pixels behind a document's placements."""

import hashlib

from altsmith.errors import PictureError
from altsmith.formats.addresses import resolve
from altsmith.formats.document import Document
from altsmith.formats.format import FormatError
from altsmith.formats.placement import Embedded, Placement, Source, Unavailable
from altsmith.pictures import Picture, load_picture
from altsmith.pictures.signatures import NOT_A_PICTURE, is_raster, why_not_a_picture

_HEAD_BYTES = 256


class DocumentPictures:
    """Looks for each picture once, however often it is placed."""

    def __init__(self, document: Document) -> None:
        self._place = document.folder, document.tree, document.other_trees
        self._found: dict[Source, Embedded | Unavailable] = {}
        self._fingerprints: dict[str, bytes] = {}
        self._heads: dict[str, bytes] = {}

    def find(self, placement: Placement) -> Embedded | Unavailable:
        if placement.source not in self._found:
            self._found[placement.source] = resolve(placement.source, *self._place)
        return self._found[placement.source]

    def fingerprint(self, picture: Embedded) -> bytes:
        """The same for every copy of the picture. Raises PictureError with the cause alone."""
        if picture.key not in self._fingerprints:
            content = _content(picture)
            self._fingerprints[picture.key] = hashlib.sha256(content).digest()
            self._heads[picture.key] = content[:_HEAD_BYTES]
        return self._fingerprints[picture.key]

    def why_unsupported(self, picture: Embedded) -> str | None:
        """For a kind that Altsmith knows and cannot draw, such as Office's metafiles. Raises as `fingerprint` does."""
        self.fingerprint(picture)
        head = self._heads[picture.key]
        return None if is_raster(head) or (cause := why_not_a_picture(head)) == NOT_A_PICTURE else cause


def decode(picture: Embedded, **size: int) -> Picture:
    """Raises PictureError with the cause alone."""
    content = _content(picture)
    try:
        return load_picture(content, **size)
    except PictureError as error:
        raise PictureError(str(error).removeprefix("picture: ")) from error


def _content(picture: Embedded) -> bytes:
    try:
        return picture.read()
    except FormatError as error:
        raise PictureError(str(error)) from error
    except Exception as error:  # unpackers raise nearly every built-in type on damaged data
        raise PictureError("the picture could not be taken out of the document") from error
