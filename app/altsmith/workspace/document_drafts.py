"""Drafts for the pictures of many documents, in which each picture is encoded once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from altsmith.checks import check
from altsmith.engine.notices import SHORTENED, notice_text
from altsmith.engine.results import Description
from altsmith.errors import InferenceError, PictureError
from altsmith.formats.addresses import Broken
from altsmith.formats.document import Document
from altsmith.formats.placement import Embedded, Placement, Unavailable
from altsmith.pictures import Picture
from altsmith.style import Style
from altsmith.workspace.audit import context_of
from altsmith.workspace.document_pictures import DocumentPictures, decode
from altsmith.workspace.fill_plan import surroundings, wants_text, why_left

_THINNEST = 8

Describe = Callable[[Picture, Style, str], Description]
"""The last argument is the words around the picture."""


@dataclass(frozen=True)
class Draft:
    outcome: Literal["drafted", "kept", "left", "failed"]
    """A picture is left when it is for a person to describe, and fails when something is wrong with it."""
    text: str = ""
    review: tuple[str, ...] = ()
    """What to check in the text, or why there is none."""


class _Request(NamedTuple):
    style: Style
    context: str


class Drafter:
    """`expect` every document first. The captioner keeps only a few pictures encoded, so when one first comes up,
    it is described for each place that it has in the whole batch, and only those texts wait for their turn."""

    def __init__(self, describe: Describe, style: Style, *, replace: bool = False, supplied: str = "") -> None:
        self._describe, self._style, self._replace, self._supplied = describe, style, replace, supplied
        self._expected: defaultdict[bytes, Counter[_Request]] = defaultdict(Counter)
        self._ready: dict[tuple[bytes, _Request], Draft] = {}

    def expect(self, document: Document) -> int:
        """How many of its pictures want text."""
        pictures = DocumentPictures(document)
        wanted = [p for p in document.placements if wants_text(p, document, replace=self._replace)]
        for placement in wanted:
            if not self._obstacle(placement, document) and isinstance(picture := pictures.find(placement), Embedded):
                with suppress(PictureError):  # reported in its turn
                    self._expected[pictures.fingerprint(picture)][self._request(placement, document)] += 1
        return len(wanted)

    def drafts(self, document: Document) -> Iterator[tuple[Placement, Draft]]:
        pictures = DocumentPictures(document)
        for placement in document.placements:
            is_wanted = wants_text(placement, document, replace=self._replace)
            yield placement, self._draft(placement, document, pictures) if is_wanted else Draft("kept")

    def _request(self, placement: Placement, document: Document) -> _Request:
        cap = min(filter(None, [self._style.max_chars, document.format.max_chars]), default=None)
        return _Request(replace(self._style, max_chars=cap), surroundings(placement))

    def _obstacle(self, placement: Placement, document: Document) -> Draft | None:
        if placement.unwritable:
            return Draft("failed", review=(placement.unwritable,))
        if reason := why_left(placement, document, replace=self._replace):
            return Draft("left", review=(reason,))
        return None

    def _draft(self, placement: Placement, document: Document, pictures: DocumentPictures) -> Draft:
        if obstacle := self._obstacle(placement, document):
            return obstacle
        if isinstance(picture := pictures.find(placement), Unavailable):
            return Draft("failed" if isinstance(picture, Broken) else "left", review=(picture.reason,))
        request = self._request(placement, document)
        try:
            draft = self._take(pictures.fingerprint(picture), picture, request)
        except PictureError as error:
            return Draft("failed", review=(str(error),))
        if draft.outcome != "drafted":
            return draft
        context = replace(context_of(placement, document), drafts=[draft.text], supplied=self._supplied)
        return replace(draft, review=draft.review + tuple(found.message for found in check(draft.text, context)))

    def _take(self, fingerprint: bytes, picture: Embedded, request: _Request) -> Draft:
        expected = self._expected[fingerprint]
        if (fingerprint, request) not in self._ready:
            pixels = decode(picture)
            for each in dict.fromkeys([request, *expected]):
                if (fingerprint, each) not in self._ready:
                    self._ready[fingerprint, each] = self._written(pixels, each)
        draft = self._ready[fingerprint, request]
        expected[request] -= 1
        if expected[request] <= 0:
            del expected[request], self._ready[fingerprint, request]
        if not expected:
            del self._expected[fingerprint]
        return draft

    def _written(self, picture: Picture, request: _Request) -> Draft:
        if min(picture.width, picture.height) < _THINNEST:
            return Draft("left", review=("the picture is too small to describe; it may be a spacer or a border",))
        try:
            description = self._describe(picture, request.style, request.context)
        except InferenceError as error:
            return Draft("failed", review=(str(error),))
        if description.flaw:
            # As alt text this would pass every audit, and tell a reader nothing.
            return Draft("left", review=(notice_text(description.flaw),))
        doubts = tuple(f"{doubt.text}: {doubt.reason}" for doubt in description.doubts)
        shortened = (SHORTENED,) if description.notice == "shortened" else ()
        return Draft("drafted", description.text, doubts + shortened)
