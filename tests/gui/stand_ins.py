"""Workers whose jobs end only when a test says so, which makes a race repeatable."""

import itertools
from dataclasses import replace

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from altsmith.engine.doubts import find_doubts
from altsmith.engine.results import Answer, Candidate
from altsmith.workspace import model_jobs
from altsmith.workspace.picture_jobs import fingerprint_of, opened
from altsmith.workspace.place import Placed
from altsmith.workspace.worker import Control


class HeldWorker:
    def __init__(self):
        self._tickets = itertools.count()
        self._held = {}

    def submit(self, job, listener):
        ticket = next(self._tickets)
        self._held[ticket] = job, listener
        return ticket

    def cancel(self, ticket):
        self._held.pop(ticket, None)

    def held(self, function):
        return [ticket for ticket, (job, _) in self._held.items() if getattr(job, "func", job) is function]

    def run(self, function):
        """Really does the oldest job of this kind."""
        job, listener = self._held.pop(self.held(function)[0])
        listener("done", job(Control(lambda: False, lambda value: listener("progress", value))))
        _deliver()

    def send(self, function, result):
        """The job ends, but the window has not heard yet."""
        self._held.pop(self.held(function)[0])[1]("done", result)

    def fail(self, function, error):
        self._held.pop(self.held(function)[0])[1]("failed", error)
        _deliver()


class StandInModel(HeldWorker):
    def submit(self, job, listener):
        if getattr(job, "func", job) in (model_jobs.describe, model_jobs.ask):
            return super().submit(job, listener)
        listener("done", True if job is model_jobs.check_installed else None)
        return -1

    @property
    def is_asked(self):
        return bool(self._held)

    @property
    def asked(self):
        [(job, _)] = self._held.values()
        return job.keywords

    def finish_with(self, *texts, **more):
        """These candidates. A bare text has the doubts that the engine has of quotations and numbers."""
        source = self.asked["source"]
        _, listener = self._held.popitem()[1]
        candidates = [
            each if isinstance(each, Candidate) else Candidate(each, "forward", 0.5, 0.5, find_doubts(each))
            for each in texts
        ]
        listener("done", replace(draft_of(source, *candidates), **more))
        _deliver()

    def answer(self, text, *doubts):
        asked = self.asked
        fingerprint = fingerprint_of(opened(asked["source"]))
        self.send(model_jobs.ask, model_jobs.Reply(asked["question"], Answer(text, doubts), fingerprint))
        _deliver()

    def finish(self):
        """Describes the picture in hand by its name and the words asked for."""
        [ticket] = self._held
        job, listener = self._held.pop(ticket)
        source, style = job.keywords["source"], job.keywords["style"]
        name = f"picture {source.id}" if isinstance(source, Placed) else source.stem
        candidate = Candidate(f"{name} in {style.words}.", "forward", 0.5, 0.5)
        listener("done", draft_of(source, candidate))
        _deliver()


def draft_of(source, *candidates):
    best = candidates[0]
    return model_jobs.Draft(best.text, candidates, None, fingerprint_of(opened(source)), 1.0, best.doubts)


def _deliver():
    """Without running timers, so that nothing is spoken yet."""
    QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)
