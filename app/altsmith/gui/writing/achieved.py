"""The style asked for, against that of the text in the editor."""

from functools import partial

from altsmith.gui import wording
from altsmith.gui.operations import Operation
from altsmith.gui.services import Services
from altsmith.gui.timing import delayed
from altsmith.gui.widgets.text import Readout
from altsmith.gui.wording import percent_of
from altsmith.gui.writing.library import Library
from altsmith.gui.writing.style_state import StyleState
from altsmith.style import Style
from altsmith.workspace import other_jobs


class Achieved(Readout):
    def __init__(self, services: Services, library: Library, state: StyleState) -> None:
        super().__init__()
        self._services, self._library, self._state = services, library, state
        self._text = ""
        self._measured: Style | None = None
        self._measuring: Operation | None = None
        self._typing_pause = delayed(self, 300, self._measure)
        library.front_moved.connect(self._on_front_moved)
        library.front_changed.connect(self._follow_text)
        state.changed.connect(self._show)
        self._on_front_moved()

    def _on_front_moved(self) -> None:
        self._text = ""
        self._on_measured(None)
        self._follow_text()

    def _follow_text(self) -> None:
        text = self._library.front.alt_text if self._library.front else ""
        if text != self._text or not text:
            self._text = text
            self._services.chores.cancel(self._measuring)
            self._typing_pause.start()

    def _measure(self) -> None:
        if not any(map(str.isalpha, self._text)):
            self._on_measured(None)
            return
        model = self._services.workspace.settings.current.model
        job = partial(other_jobs.measure_style, captions=[self._text], model=model)
        self._measuring = self._services.chores.run(job, self._on_measured, failed=lambda _: self._on_measured(None))

    def _on_measured(self, measured: Style | None) -> None:
        self._measured = measured
        self._show()

    def _show(self) -> None:
        asked, got = self._state.style, self._measured
        lines = [
            (self.tr("Words"), str(asked.words), got and str(len(self._text.split()))),
            (self.tr("Detail"), *(each and wording.detail(percent_of(each.detail)) for each in (asked, got))),
            (
                self.tr("Vocabulary"),
                *(each and wording.vocabulary(percent_of(each.vocabulary)) for each in (asked, got)),
            ),
        ]
        line = self.tr("{name}: asked {asked}, got {got}.") if got else self.tr("{name}: asked {asked}.")
        self.setText("\n".join(line.format(name=name, asked=wanted, got=achieved) for name, wanted, achieved in lines))
