"""Answers a question about a picture, or says that it can't."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from altsmith.engine import question_forms as forms
from altsmith.engine import quoting
from altsmith.engine.network import Network
from altsmith.engine.notices import Notice, notice_text
from altsmith.engine.phrases import sure_texts
from altsmith.engine.premises import premises, whether_there_is
from altsmith.engine.replies import BRIEFLY, Replier
from altsmith.engine.results import Answer, Doubt, People
from altsmith.engine.topics import Topic, personal, unseen
from altsmith.engine.verdicts import UNSURE, verdict
from altsmith.engine.writer import EncodedPicture
from altsmith.pictures.seen_text import SeenText

CANT_TELL = "I can't tell."
MAYBE_ABSENT = "what the question asks about may not be in the picture"
MAYBE_OTHER_TEXT = "these words are in the picture, but may not be the ones asked for"

# The chance of "yes" for a thing that the question takes to be there.
_ABSENT, _PRESENT = 0.5, 0.65
_COLOURLESS = 0.8
# The probability of a reply that picks out a phrase.
_POINTS, _SURELY_POINTS = 0.3, 0.8
_WORDS = r"[^\W\d]{3}"
_CHART = re.compile(r"\b(?:chart|graph|plot|histogram)s?\b", re.IGNORECASE)
_FEWEST_TICKS = 5
_VALUE = re.compile(r"\b(?:values?|numbers?|percent\w*|trends?|most|least|(?:high|low|larg|small|bigg)(?:er|est))\b")


def answer_for_flaw(flaw: Notice) -> Answer:
    return _declined(notice_text(flaw))


def answer(
    network: Network,
    picture: EncodedPicture,
    seen: SeenText,
    kind: str | None,
    question: str,
    people: People,
    each_step: Callable[[], None],
) -> Answer:
    """`each_step` may raise to stop the work."""
    return Inquiry(Replier(network, picture, each_step), seen, kind, question, people).answer()


def _declined(*reasons: str) -> Answer:
    return Answer(" ".join([CANT_TELL, *filter(None, reasons)]))


@dataclass(frozen=True)
class Inquiry:
    """One question about one picture."""

    replier: Replier
    seen: SeenText
    kind: str | None
    question: str
    people: People

    @property
    def _asked(self) -> str:
        return forms.plain(self.question)

    def answer(self) -> Answer:
        asked, seen = self._asked, self.seen
        if not forms.is_english(self.question):
            return _declined("I understand only questions in English.")
        is_reading, is_overview = bool(forms.READING.search(asked)), bool(forms.OVERVIEW.search(asked))
        if seen.texts and ((is_reading and forms.ALL_TEXT.search(asked)) or (is_overview and seen.is_all_text)):
            return quoting.all_text(seen)
        if is_overview and self.kind:
            return Answer(f"It is a {self.kind.lower()}. {self._can_read(_WORDS)}".strip())
        is_of_looks = bool(forms.APPEARANCE.search(asked))
        if self._is_chart() and not is_overview and (_VALUE.search(asked) or not (is_reading or is_of_looks)):
            return _declined("I can't read values or trends from a chart.")
        if topic := personal(self.question, asked, self.people) or unseen(asked):
            return self._on_topic(topic)
        is_about_wording = seen.is_all_text or (self.kind and not forms.YES_OR_NO.search(asked))
        return self._by_reading() if (is_reading or is_about_wording) and not is_of_looks else self._by_looking()

    def _is_chart(self) -> bool:
        if self.kind:
            return bool(_CHART.search(self.kind))
        ticks = sum(not re.search(_WORDS, text) for text in self.seen.texts)
        has_axes = self.seen.is_graphic and not self.seen.is_all_text and ticks >= _FEWEST_TICKS
        return has_axes or bool(_CHART.search(self._asked) and _VALUE.search(self._asked))

    def _on_topic(self, topic: Topic) -> Answer:
        can_read = self._can_read(topic.written) if topic.written else ""
        if not (can_read and topic.may_be_read):
            return _declined(topic.reason, can_read)
        # That a date is printed does not make it the one asked for.
        return self._pointing(topic.written or "", is_sure=False) or _declined(can_read)

    def _by_reading(self) -> Answer:
        if not self.seen.texts:
            return _declined("I can't read any text in the picture.")
        # On a chart it takes one axis's label for the other's, or for a title, and is sure of it.
        if not self._is_chart() and (found := self._pointing("", is_sure=True)):
            return found
        return _declined(self._can_read(r"\w" if "number" in self._asked else _WORDS) or "I can't read that surely.")

    def _pointing(self, written: str, *, is_sure: bool) -> Answer | None:
        """The model only chooses among the phrases that OCR read. None of its own words are passed on."""
        if forms.YES_OR_NO.search(self._asked):
            shared = quoting.sharing_words(self.question, self.seen)
            return Answer(quoting.quoted("I can read", shared)) if shared else None
        (reply,) = self.replier.replies([self.question + BRIEFLY])
        phrase = quoting.pointed_at(reply.text, self.seen, written)
        if phrase is None or reply.confidence < _POINTS:
            return None
        things = [] if self.seen.is_graphic or self.seen.is_all_text else premises(self._asked)
        chance = min(self.replier.chances_of_yes([*map(whether_there_is, things)]), default=1)
        if chance < _ABSENT:
            return None
        is_sure = is_sure and reply.confidence >= _SURELY_POINTS and chance >= _PRESENT
        return Answer(quoting.quoted("I can read", [phrase]), () if is_sure else (Doubt(phrase, MAYBE_OTHER_TEXT),))

    def _can_read(self, written: str) -> str:
        shared = quoting.sharing_words(self.question, self.seen)
        has_it = any(re.search(written, text, re.IGNORECASE) for text in shared)
        texts = shared if has_it else quoting.most_prominent(self.seen, written)
        return quoting.quoted("The picture's text includes", texts) if texts else ""

    def _by_looking(self) -> Answer:
        asked, things = self._asked, premises(self._asked)
        is_of_colour = bool(forms.COLOUR.search(asked)) and not self.seen.is_graphic
        checks = [*map(whether_there_is, things), *["Is this a black and white photo?"] * is_of_colour]
        chances = self.replier.chances_of_yes(checks)
        is_colourless = is_of_colour and chances.pop() >= _COLOURLESS
        chance, thing = min(zip(chances, things, strict=True), default=(1, ""))
        if chance < _ABSENT:
            return _declined(f"I can't find the {thing}.")
        if is_colourless:
            return _declined("The picture seems to be in black and white.")
        brief, free = self.replier.replies([self.question + BRIEFLY, self.question])
        found = verdict(brief, free, asked, sure_texts(self.seen), self.people)
        if found is None:
            # A label often says what a thing is.
            return _declined(self._can_read(_WORDS) if forms.WHAT_IT_IS.search(asked) else "")
        whole = found.text.rstrip(".")
        if chance < _PRESENT:
            return Answer(found.text, (Doubt(whole, MAYBE_ABSENT),))
        # The model's confidence means less on a graphic than on a photo.
        return Answer(found.text, (Doubt(whole, UNSURE),)) if self.kind and not found.doubts else found
