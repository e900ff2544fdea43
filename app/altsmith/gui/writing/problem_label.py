"""What is wrong with the picture in front, or with keeping the user's text."""

from altsmith.gui import wording
from altsmith.gui.services import Services
from altsmith.gui.widgets.picture_view import PictureView
from altsmith.gui.widgets.text import Label
from altsmith.gui.writing.library import Library
from altsmith.workspace.files import printable


class ProblemLabel(Label):
    def __init__(self, services: Services, library: Library, view: PictureView) -> None:
        """A problem that `view` shows in place of the picture is not repeated."""
        super().__init__(wrap=True, bold=True)
        self._announcer, self._library, self._view = services.announcer, library, view
        library.unsaved.refused.connect(self._on_save_refused)
        library.unsaved.recovered.connect(self._on_saved_at_last)

    def refresh(self) -> None:
        self.setText(printable("\n".join(self._problems())))
        self.setVisible(bool(self.text()))

    def _problems(self) -> list[str]:
        front, unsaved, problems = self._library.front, self._library.unsaved, []
        if unsaved.reason and unsaved.pictures:
            problems.append(self._not_saved(unsaved.reason))
        if front and front.is_outdated:
            problems.append(wording.outdated(front))
        if front and front.in_document and front.unopened and front.path in self._library.unreadable:
            problems.append(self._library.unreadable[front.path])
        if front and front.id in self._library.problems and not self._view.text():
            problems.append(self._library.problems[front.id])
        return problems

    def _not_saved(self, reason: str) -> str:
        return self.tr("Not saved: {reason}. Your text is held while Altsmith keeps trying.").format(reason=reason)

    def _on_save_refused(self, reason: str) -> None:
        self._announcer.fail(self._not_saved(reason))

    def _on_saved_at_last(self) -> None:
        self._announcer.say(self.tr("Your text is saved now."))
        self.refresh()
