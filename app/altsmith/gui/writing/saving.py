"""Save, which writes the approved and decorative pictures into their files, and its undoing."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from altsmith.errors import AltsmithError
from altsmith.formats.placement import Edit
from altsmith.gui.commands import key_of
from altsmith.gui.services import Services
from altsmith.gui.writing.file_follower import FileFollower
from altsmith.gui.writing.library import Library
from altsmith.workspace import file_jobs
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.file_jobs import Rewriting, Trees, Written
from altsmith.workspace.place import Reading, Unreadable
from altsmith.workspace.worker import Control


class Saving(QObject):
    """Each file is read again first, so that the texts go to the pictures where they are now."""

    def __init__(self, services: Services, library: Library, follower: FileFollower) -> None:
        super().__init__(library)
        self._services, self._library, self._follower = services, library, follower
        self._announcer, self._places = services.announcer, services.workspace.places
        self._is_busy = False
        self._turn = 0
        self._refused_turn: int | None = None
        self._wanted: set[int] = set()
        self._present: set[int] = set()
        self._versions: dict[Path, str] = {}
        self._written: dict[Path, int] = {}
        services.commands.save.triggered.connect(self._save)
        services.commands.undo_save.triggered.connect(self._undo)

    def _save(self) -> None:
        if not self._is_free():
            return
        entries = self._library.entries.values()
        self._wanted = {entry.id for entry in entries if self._library.edit_of(entry)}
        # A document may have lost what was saved: a word processor that had it open writes its own copy over it.
        trees = {each.path: each.reach for each in entries if each.id in self._wanted or (each.mark and each.reach)}
        if trees:
            self._turn = self._places.last_save()[0] + 1
            self._refused_turn = None
            self._start(self.tr("Saving."))
            self._run(partial(file_jobs.reread, trees=trees), self._on_read, partial(self._write, trees))
        else:
            self._say_saved()

    def _on_read(self, outcomes: list[Reading | Unreadable]) -> None:
        self._present.update(self._library.take_outcomes(outcomes))
        for outcome in outcomes:
            if isinstance(outcome, Reading):
                self._versions[outcome.path] = outcome.version
            elif any(self._library.entries[each].path == outcome.path for each in self._listed(self._wanted)):
                self._refuse(outcome.reason)

    def _write(self, trees: Trees) -> None:
        edits: dict[Path, dict[str, Edit]] = defaultdict(dict)
        refusals: dict[str, None] = {}
        for entry in map(self._library.entries.__getitem__, self._listed(self._present)):
            if entry.place and (edit := self._library.edit_of(entry)):
                if entry.refusal:
                    refusals[f"{entry.path.name if entry.place.unwritable else entry.name}: {entry.refusal}"] = None
                else:
                    edits[entry.path][entry.place.id] = edit
        for refusal in refusals:
            self._refuse(refusal)
        job = partial(file_jobs.write, trees=trees, versions=self._versions, edits=dict(edits))
        self._run(job, self._on_saved, self._end_save)

    def _on_saved(self, report: Rewriting | Written | str) -> None:
        if isinstance(report, Rewriting):
            self._services.workspace.fingerprints.note_rewritten(report.before, report.after)
        elif isinstance(report, Written):
            path, version = report.reading.path, report.reading.version
            self._written[path] = report.count
            if version != self._versions[path]:
                self._places.record_save(path, version, turn=self._turn)
            self._library.take([report.reading], is_own_write=True)
        else:
            self._refuse(report)

    def _end_save(self) -> None:
        self._end()
        wanted = [self._library.entries[picture] for picture in self._listed(self._wanted)]
        if held_back := sum(entry.is_gone or entry.is_outdated for entry in wanted):
            advice = self.tr(
                "%n picture(s) changed in the file, and had no text written: choose the filter “With a problem”.",
                None,
                held_back,
            )
            self._announcer.fail(advice)
        self._say_saved()

    def _say_saved(self) -> None:
        entries = self._library.entries.values()
        if self._written:
            saved = self.tr("Saved %n picture(s) in {files}. {key} undoes it.", None, sum(self._written.values()))
            self._announcer.say(saved.format(files=self._files(), key=key_of(self._services.commands.undo_save)))
        elif self._wanted:
            self._announcer.say(self.tr("No file was changed."))
        elif any(entry.mark == "approved" and entry.is_as_in_file for entry in entries):
            self._announcer.say(self.tr("Nothing to save. The approved texts are in their files."))
        elif not any(entry.mark == "approved" for entry in entries):
            self._announcer.say(self.tr("Nothing to save. Approve a picture's text first."))
            return
        else:
            self._announcer.say(self.tr("Nothing to save."))
        left_out = []
        if homeless := sum(entry.mark == "approved" and not self._library.has_file(entry) for entry in entries):
            left_out.append(self.tr("Approved, with no file to be saved in: {count}.").format(count=homeless))
        if drafts := sum(entry.state == "draft" and not entry.is_gone for entry in entries):
            left_out.append(self.tr("Drafts, which need approving first: {count}.").format(count=drafts))
        if left_out:
            self._announcer.say(" ".join(left_out))

    def _undo(self) -> None:
        if not self._is_free():
            return
        self._turn, versions = self._places.last_save()
        if versions:
            trees = {entry.path: entry.reach for entry in self._library.entries.values() if entry.path in versions}
            self._start(self.tr("Undoing the last save."))
            self._run(partial(file_jobs.take_back, trees=trees, versions=versions), self._on_undone, self._end_undo)
        else:
            self._announcer.say(self.tr("There is no save to undo."))

    def _on_undone(self, report: Reading | Written | str) -> None:
        if isinstance(report, Reading):
            self._library.take([report])
        elif isinstance(report, Written):
            self._written[report.reading.path] = report.count
            self._library.take([report.reading], is_own_write=True)
        else:
            self._announcer.fail(self.tr("Not undone: {reason}").format(reason=report))

    def _end_undo(self) -> None:
        self._end()
        left = self._places.last_save()[1].keys() - self._written.keys()
        is_retry, self._refused_turn = self._refused_turn == self._turn, self._turn if left else None
        # The user may clear the cause and press again, which must not undo an earlier save instead.
        self._places.forget_save(self._turn, [*self._written, *(left if is_retry else ())])
        if self._written:
            undone = self.tr("Undid the save in {files}. Your text is still in the list.")
            self._announcer.say(undone.format(files=self._files()))
        if left:
            advice = (
                self.tr("{key} now undoes the save before that one.") if is_retry else self.tr("{key} tries again.")
            )
            self._announcer.say(advice.format(key=key_of(self._services.commands.undo_save)))

    def _is_free(self) -> bool:
        if self._is_busy:
            self._announcer.say(self.tr("Still writing the files."))
            return False
        self._library.unsaved.save()
        self._present, self._versions, self._written = set(), {}, {}
        return True

    def _start(self, message: str) -> None:
        self._is_busy = True
        self._follower.set_paused(True)
        self._announcer.report_progress(message)

    def _end(self) -> None:
        self._is_busy = False
        self._announcer.end_progress()
        self._follower.set_paused(False)

    def _run(self, job: Callable[[Control], None], on_report: Callable[..., None], then: Callable[[], None]) -> None:
        def guarded(report: object) -> None:
            try:
                on_report(report)
            except WorkspaceError as error:
                self._announcer.fail(error)

        self._services.chores.run(job, lambda _: then(), progress=guarded, failed=self._on_failed, must_finish=True)

    def _on_failed(self, error: AltsmithError) -> None:
        self._end()
        self._announcer.fail(error)

    def _refuse(self, reason: str) -> None:
        self._announcer.fail(self.tr("Not written: {reason}").format(reason=reason))

    def _listed(self, pictures: set[int]) -> list[int]:
        return sorted(pictures & self._library.entries.keys())

    def _files(self) -> str:
        count = len(self._written)
        return next(iter(self._written)).name if count == 1 else self.tr("%n file(s)", None, count)
