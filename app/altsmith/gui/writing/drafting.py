"""Drafts for the picture in front: on meeting one without text, on a change of style, and on request."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from altsmith.engine.notices import notice_with_hint
from altsmith.engine.results import Doubt
from altsmith.errors import AltsmithError
from altsmith.gui import wording
from altsmith.gui.describer import Order, order_for
from altsmith.gui.services import Services
from altsmith.gui.timing import delayed
from altsmith.gui.writing.library import Library
from altsmith.workspace.entry import Entry
from altsmith.workspace.model_jobs import Draft
from altsmith.workspace.presets import BUILT_IN

_PAUSE_MS = 250  # a held key or a dragged slider asks once


class Drafting(QObject):
    text_read = Signal(list)
    """The lines in the picture in front, which the user asked for."""

    def __init__(self, services: Services, library: Library) -> None:
        super().__init__(library)
        self._services, self._library, self._announcer = services, library, services.announcer
        self._order: Order | None = None
        self._long_orders: dict[int, Order] = {}
        """By picture. They give way to the alt text in front, and go on after it."""
        self._seeds = itertools.count(1)
        self._is_in_use = self._is_text_wanted = False
        self._pause = delayed(self, _PAUSE_MS, self._draft)
        self._pause_on_meeting = delayed(self, _PAUSE_MS, self._draft_if_missing)
        library.front_moved.connect(self._on_front_moved)
        library.front_reread.connect(self._pause_on_meeting.start)
        services.describer.idle.connect(self._resume_long)
        services.commands.redraft.triggered.connect(self._draft_again)
        services.commands.draft_long.triggered.connect(self._draft_long)
        services.commands.read_text.triggered.connect(self._read_text)

    def set_in_use(self, is_in_use: bool) -> None:
        """In listening mode nothing is drafted unasked."""
        if is_in_use != self._is_in_use:
            self._is_in_use = is_in_use
            self._on_front_moved()

    def redraft(self) -> None:
        """What was asked for before is out of date, so it is dropped at once."""
        self._withdraw()
        if self._is_in_use and (front := self._library.front) and front.state != "decorative":
            self._pause.start()

    def announce(self, picture: int, is_used: bool) -> None:
        front = self._library.front
        if not (self._is_in_use and front and front.id == picture):
            return
        was_for_text, self._is_text_wanted = self._is_text_wanted, False
        if was_for_text:
            self._tell_text(front)
        if front.state == "decorative" or (was_for_text and (front.notice or not is_used)):
            return
        if front.notice:
            notice = notice_with_hint(front.notice)
            said = notice if is_used else self.tr("{notice} Your text is kept.").format(notice=notice)
            self._announcer.say(said, about=picture)
            return
        if is_used:
            said = self.tr("Draft: {text}").format(text=self._in_words(front.alt_text, front.standing_doubts))
        elif candidates := self._library.candidates():
            best = self._in_words(candidates[0].text, candidates[0].doubts)
            said = self.tr("Your text is kept. Best candidate: {text}").format(text=best)
        else:
            said = self.tr("Your text is kept.")
        self._announcer.say(said, about=picture)

    def _in_words(self, text: str, doubts: Sequence[Doubt]) -> str:
        return wording.draft(text, doubts, is_shortened=self._library.is_shortened(text))

    def _on_front_moved(self) -> None:
        self._is_text_wanted = False
        if self._is_in_use:
            self._announcer.turn_to(self._library.front_id)
        self._withdraw()
        self._pause_on_meeting.start()

    def _draft_if_missing(self) -> None:
        if self._is_in_use and (front := self._library.front) and front.state == "missing":
            self._draft()

    def _stop_pauses(self) -> None:
        self._pause.stop()
        self._pause_on_meeting.stop()

    def _withdraw(self) -> None:
        self._stop_pauses()
        self._services.describer.withdraw(self._order)

    def _ask(self, order: Order) -> None:
        self._stop_pauses()
        self._order = order
        self._services.describer.ask(order)

    def _draft(self, seed: int = 0) -> None:
        if (front := self._library.front) and not front.unopened:
            style = self._services.workspace.settings.current.style
            done, failed = partial(self._on_drafted, front), partial(self._on_failed, front)
            self._ask(order_for(front, style, done, failed, seed))

    def _draft_again(self) -> None:
        if self._library.front is None:
            self._announcer.say(self.tr("No picture is open."))
        elif self._library.front.state == "decorative":
            self._announcer.say(self.tr("A decorative picture needs no draft."), about=self._library.front_id)
        elif self._library.front.unopened:
            self._announcer.say(wording.unopened(self._library.front.unopened), about=self._library.front_id)
        elif self._services.require_model():
            self._announcer.say(self.tr("Drafting."), about=self._library.front_id)
            in_hand = self._order if self._order is self._services.describer.order else None
            # Pressed twice, it is one job. Otherwise a new seed gives new candidates.
            self._draft(in_hand.seed if in_hand else next(self._seeds))

    def _read_text(self) -> None:
        """The text is read along with a draft, so a picture that has had none gets one."""
        if (front := self._library.front) is None:
            self._announcer.say(self.tr("No picture is open."))
        elif front.unopened:
            self._announcer.say(wording.unopened(front.unopened), about=front.id)
        elif self._library.seen_text() is not None:
            self._tell_text(front)
        elif self._services.require_model():
            self._is_text_wanted = True
            self._announcer.say(self.tr("Reading."), about=front.id)
            self._draft()

    def _tell_text(self, front: Entry) -> None:
        if front.notice:  # it was never read, so "no text" might be false
            self._announcer.say(notice_with_hint(front.notice), about=front.id)
        else:
            self.text_read.emit(self._library.seen_text() or [])

    def _draft_long(self) -> None:
        front = self._library.front
        if front is None:
            self._announcer.say(self.tr("No picture is open."))
        elif front.unopened:
            self._announcer.say(wording.unopened(front.unopened), about=front.id)
        elif front.long_description.strip():
            self._announcer.say(self.tr("There is a long description already. Delete it to get a draft."))
        elif self._services.require_model():
            self._announcer.say(self.tr("Drafting the long description."))
            style = replace(BUILT_IN["long"], vocabulary=self._services.workspace.settings.current.style.vocabulary)
            done, failed = partial(self._on_long_drafted, front), partial(self._on_long_failed, front)
            self._long_orders[front.id] = order_for(front, style, done, failed)
            if self._order is None or self._order is not self._services.describer.order:
                self._resume_long()

    def _resume_long(self) -> None:
        if self._long_orders:
            self._services.describer.ask(next(iter(self._long_orders.values())))

    def _on_drafted(self, asked_for: Entry, draft: Draft) -> None:
        is_used = self._library.save_draft(asked_for.id, draft, replaces=asked_for.replaceable_text)
        self.announce(asked_for.id, is_used)

    def _on_long_drafted(self, asked_for: Entry, draft: Draft) -> None:
        del self._long_orders[asked_for.id]
        if (entry := self._library.entries.get(asked_for.id)) is None:
            return
        if entry.long_description.strip():
            self._announcer.say(
                self.tr("Your long description is kept."), about=entry.id if self._is_front(entry) else None
            )
            return
        if draft.notice:
            notice = notice_with_hint(draft.notice)
            if self._is_front(entry):
                self._announcer.say(notice, about=entry.id)
            else:
                self._announcer.say(f"{entry.name}: {notice}")
            return
        if not self._library.is_of_picture(draft, entry):
            self._announcer.say(self.tr("{name} has changed, and got no long description.").format(name=entry.name))
            return
        if self._library.set_drafted_long_description(entry.id, draft.text):
            self._announcer.say(self.tr("Approve {name} again when you have read it.").format(name=entry.name))
        text = wording.draft(draft.text, draft.doubts, is_shortened=draft.is_shortened)
        if self._is_front(entry):
            self._announcer.say(self.tr("Long description, to be checked: {text}").format(text=text), about=entry.id)
        else:
            self._announcer.say(self.tr("{name} has a long description to be checked.").format(name=entry.name))

    def _is_front(self, entry: Entry) -> bool:
        return self._is_in_use and entry.id == self._library.front_id

    def _on_long_failed(self, asked_for: Entry, error: AltsmithError) -> None:
        del self._long_orders[asked_for.id]
        self._announcer.fail(error)

    def _on_failed(self, asked_for: Entry, error: AltsmithError) -> None:
        is_news = self._library.problems.get(asked_for.id) != str(error)  # the preview meets a bad file first
        self._library.set_problem(asked_for.id, str(error))
        was_for_text, self._is_text_wanted = self._is_text_wanted, False
        if is_news or was_for_text or (self._order and self._order.seed):
            self._announcer.fail(error)
