"""The checker, applied to every placement of a document."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from altsmith.checks import SEVERITIES, Context, Finding, Link, check
from altsmith.checks.text import gist, quoted
from altsmith.errors import PictureError
from altsmith.formats.addresses import file_name
from altsmith.formats.document import Document
from altsmith.formats.placement import Embedded, Placement, Unavailable
from altsmith.workspace.document_pictures import DocumentPictures

_SHOWN_ON_GITHUB = {"readme.md", "contributing.md"}


@dataclass(frozen=True)
class Audited:
    placement: Placement
    picture: Embedded | Unavailable
    findings: list[Finding]

    @property
    def place(self) -> str:
        """A text document has no lines or pages to go by, so there the heading is added."""
        where, heading = self.placement.where, self.placement.heading
        if not (heading and where.startswith("body")):
            return where
        return f"{where}, under {quoted(heading)}"

    @property
    def remarks(self) -> list[str]:
        """What stands in the way of `fill`."""
        unopened = self.picture.reason if isinstance(self.picture, Unavailable) else None
        hidden = self.placement.hidden_texts if self.placement.state == "missing" else ()
        labelled = {
            "Not opened": unopened,
            "Cannot be given text": self.placement.unwritable,
            "Text where screen readers do not look": " ".join(" / ".join(hidden).split()),
        }
        return [f"{label}: {reason}" for label, reason in labelled.items() if reason]


@dataclass
class Totals:
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, rows: list[Audited]) -> None:
        self.counts.update(file=1, picture=len(rows))
        self.counts.update(row.placement.state for row in rows)
        self.counts.update(finding.severity for row in rows for finding in row.findings)

    def add_failure(self) -> None:
        self.counts["failed"] += 1

    @property
    def passes(self) -> bool:
        return not (self.counts["error"] or self.counts["failed"])

    @property
    def breakdown(self) -> str:
        states = ", ".join(f"{self.counts[state]:,} {state}" for state in ("described", "decorative", "missing"))
        return f"{states}. {', '.join(counted(self.counts[severity], severity) for severity in SEVERITIES)}."

    def __str__(self) -> str:
        failed = f" {counted(self.counts['failed'], 'file')} could not be read." if self.counts["failed"] else ""
        pictures, files = (counted(self.counts[noun], noun) for noun in ("picture", "file"))
        return f"{pictures} in {files}: {self.breakdown}{failed}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def audit(document: Document) -> list[Audited]:
    pictures = DocumentPictures(document)
    shared = _shared_texts(document.placements, pictures)
    rows = []
    for placement in document.placements:
        # Handing over every other text would take quadratic time.
        others = [placement.alt] if gist(placement.alt) in shared else []
        findings = check(placement.alt, context_of(placement, document, other_texts=others))
        rows.append(Audited(placement, pictures.find(placement), findings))
    return rows


def context_of(placement: Placement, document: Document, *, other_texts: Iterable[str] = ()) -> Context:
    return Context(
        decorative=placement.decorative,
        file_name=file_name(placement.source),
        caption=placement.caption,
        long_description=placement.long_description,
        link=None if placement.link_target is None else Link(placement.link_target, placement.link_text),
        adjacent_link_text=placement.adjacent_link_text,
        for_github=document.path.name.lower() in _SHOWN_ON_GITHUB,
        language=placement.language,
        other_texts=tuple(other_texts),
    )


def _shared_texts(placements: list[Placement], pictures: DocumentPictures) -> set[str]:
    """The gist of each text that stands for more than one picture."""
    by_text = defaultdict(list)
    for placement in placements:
        if placement.state == "described":
            by_text[gist(placement.alt)].append(placement)
    return {
        text
        for text, group in by_text.items()
        if len({placement.source for placement in group}) > 1
        and len({_identity(placement, pictures) for placement in group}) > 1
    }


def _identity(placement: Placement, pictures: DocumentPictures) -> object:
    if isinstance(picture := pictures.find(placement), Embedded):
        with suppress(PictureError):
            return pictures.fingerprint(picture)
    return placement.source
