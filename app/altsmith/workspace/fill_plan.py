"""Which pictures `fill` drafts, what the model is told of each, and where the copies go."""

import os
from pathlib import Path

from altsmith.checks import check
from altsmith.formats import templates
from altsmith.formats.document import Document
from altsmith.formats.placement import Placement
from altsmith.workspace.audit import context_of

_NO_DESCRIPTION = {"unspeakable", "file-name", "placeholder", "url"}
_LONGEST_CONTEXT = 500


def wants_text(placement: Placement, document: Document, *, replace: bool) -> bool:
    """Only a person marks a picture as decorative, so the mark stays even with `replace`."""
    if placement.state != "described":
        return placement.state == "missing"
    return replace or not _describes(placement.alt, placement, document)


def why_left(placement: Placement, document: Document, *, replace: bool) -> str | None:
    """What a draft would destroy, for a picture that wants text."""
    if templates.CODE.search(placement.alt):
        return "its text is filled in by a template; `altsmith set` replaces it"
    for text in () if replace else placement.hidden_texts:
        if _describes(text, placement, document):
            return (
                f"it has text where screen readers do not look: “{' '.join(text.split())}”. "
                "Write that with `altsmith set`, or use --replace"
            )
    return None


def _describes(text: str, placement: Placement, document: Document) -> bool:
    findings = check(text, context_of(placement, document))
    return not any(found.rule in _NO_DESCRIPTION and found.severity == "error" for found in findings)


def surroundings(placement: Placement) -> str:
    """The words that are most likely to be about the picture."""
    nearest = placement.caption, placement.link_text, placement.heading
    return next(filter(None, (" ".join(words.split()) for words in nearest)), "")[:_LONGEST_CONTEXT]


def destinations(files: list[tuple[Path, Path]], out: Path) -> dict[Path, Path]:
    """For each file and its tree, the same place under `out`; under more folders if two files would share one."""
    copies = {file: out / file.relative_to(tree) for file, tree in files}
    if len({str(copy).casefold() for copy in copies.values()}) == len(copies):
        return copies
    if len({file.anchor for file in copies}) > 1:
        return {file: out / file.drive.strip(":\\") / file.relative_to(file.anchor) for file in copies}
    common = os.path.commonpath([tree for _, tree in files])
    return {file: out / file.relative_to(common) for file in copies}
