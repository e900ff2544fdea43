"""Drafts what a batch of documents lacks, and saves each document as soon as it is done."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from altsmith.formats.document import Document, edited, open_document
from altsmith.formats.placement import Edit, Placement
from altsmith.formats.reading import DocumentError, naming, real
from altsmith.formats.saving import refuse_unwritable
from altsmith.workspace.backups import Backups
from altsmith.workspace.document_drafts import Draft, Drafter
from altsmith.workspace.document_edits import save
from altsmith.workspace.fill_plan import destinations


@dataclass(frozen=True)
class Filled:
    name: str
    out: Path | None
    drafts: list[tuple[Placement, Draft]]
    replaced: bool = False
    """Whether the copy took the place of a different file."""


@dataclass(frozen=True)
class _Planned:
    """Without the document's content, which is read again in its turn."""

    name: str
    file: Path
    tree: Path
    other_trees: frozenset[Path]
    wanted: int


def fill(
    documents: Iterable[Document | DocumentError],
    drafter: Drafter,
    *,
    out: Path | None,
    dry_run: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Iterator[Filled | DocumentError]:
    """In place, unless `out` is a folder for copies."""
    steps = [_plan(document, drafter, in_place=out is None and not dry_run) for document in documents]
    planned = [step for step in steps if isinstance(step, _Planned)]
    copies = destinations([(step.file, step.tree) for step in planned], out) if out else {}
    inputs = {real(step.file) for step in planned}
    backups, done, total = Backups(), 0, sum(step.wanted for step in planned)
    for step in steps:
        if isinstance(step, DocumentError):
            yield step
            continue
        copy, replaced = copies.get(step.file), False
        if copy and real(copy) != real(step.file) and real(copy) in inputs:
            yield DocumentError(step.name, f"its copy would replace {copy}, which was also given; choose another --out")
            continue
        try:
            document, drafts = open_document(step.name, step.tree, step.other_trees), []
            for placement, draft in drafter.drafts(document):
                drafts.append((placement, draft))
                if draft.outcome != "kept":
                    progress(done := min(done + 1, total), total)
            edits = {placement.id: Edit(draft.text) for placement, draft in drafts if draft.outcome == "drafted"}
            if dry_run and edits:
                edited(document, edits)  # what the real run would refuse, this refuses too
            elif not dry_run and (edits or out):
                replaced = save(document, edits, out=copy, backups=backups)
        except DocumentError as error:
            yield error if error.name == step.name else DocumentError(step.name, str(error))
        else:
            yield Filled(step.name, copy, drafts, replaced)


def _plan(document: Document | DocumentError, drafter: Drafter, *, in_place: bool) -> _Planned | DocumentError:
    if isinstance(document, DocumentError):
        return document
    wanted = drafter.expect(document)
    if wanted and in_place and document.content is not None:
        try:
            with naming(document.name):
                refuse_unwritable(document.holder)  # before minutes are spent on its drafts
        except DocumentError as error:
            return error
    return _Planned(document.name, document.folder / document.path.name, document.tree, document.other_trees, wanted)
