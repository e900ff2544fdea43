"""What its file says about the picture in front: the text that is there now, and what stands around it."""

import textwrap

from altsmith.gui import wording
from altsmith.gui.services import Services
from altsmith.gui.widgets.text import Readout
from altsmith.gui.writing.library import Library
from altsmith.workspace.entry import Entry
from altsmith.workspace.files import printable

_LONGEST_SHOWN = 110


class Surroundings(Readout):
    def __init__(self, services: Services, library: Library) -> None:
        super().__init__()
        self._library, self._announcer, self._commands = library, services.announcer, services.commands
        services.commands.say_surroundings.triggered.connect(self._say)
        library.front_moved.connect(self._show)
        library.front_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        front = self._library.front
        lines = [_shortened(line) for line in self._lines(front)] if front else []
        self.setText(printable("\n".join(lines + self._obstacles(front))))
        if self.hasFocus() and not self.text():
            self._commands.go_alt_text.trigger()
        self.setVisible(bool(self.text()))

    def _say(self) -> None:
        if (front := self._library.front) is None:
            self._announcer.say(self.tr("No picture is open."))
            return
        lines = [*self._lines(front), *filter(None, [wording.unopened(front.unopened)]), *self._obstacles(front)]
        said = " ".join(map(wording.sentence, [front.name, *(lines or [self.tr("No text in the file")])]))
        self._announcer.say(said, about=front.id)

    def _lines(self, entry: Entry) -> list[str]:
        place = entry.place
        if place is None or not (place.in_document or place.alt or entry.other_long_description):
            return []
        if place.decorative:
            present = self.tr("In the file: marked as decorative")
        elif place.alt.strip():
            present = self.tr("In the file: “{text}”").format(text=place.alt.strip())
        else:
            present = self.tr("In the file: no alt text")
        link = self.tr("{text}, to {target}") if place.link_text and place.link_target else "{text}{target}"
        linked = link.format(text=place.link_text, target=place.link_target or "") or self.tr("with no address")
        labelled = [
            (self.tr("Unspoken text that saving replaces: {text}"), place.hidden_text),
            (self.tr("Long description that saving replaces: {text}"), entry.other_long_description),
            (self.tr("Caption: {text}"), place.caption),
            (self.tr("Heading: {text}"), place.heading),
            (self.tr("Link: {text}"), "" if place.link_target is None else linked),
        ]
        return [present] * (not place.is_gone) + [label.format(text=text) for label, text in labelled if text]

    def _obstacles(self, entry: Entry | None) -> list[str]:
        reason = entry.refusal if entry else None
        return [self.tr("Cannot be written: {reason}").format(reason=reason)] if reason else []


def _shortened(line: str) -> str:
    """A label cannot wrap inside a word, and a long address would widen the pane."""
    words = [word if len(word) <= 30 else f"{word[:14]}…{word[-15:]}" for word in line.split()]
    return textwrap.shorten(" ".join(words), _LONGEST_SHOWN, placeholder="…")
