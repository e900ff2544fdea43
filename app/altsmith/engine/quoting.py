"""Chooses what to quote, in answer to a question, from the text that OCR read."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from altsmith.engine.doubts import MAYBE_MISREAD, gist
from altsmith.engine.phrases import Phrase, phrases
from altsmith.engine.results import Answer, Doubt
from altsmith.engine.sentences import FUNCTION_WORDS
from altsmith.pictures.seen_text import SeenText

_ALIKE, _SHORTEST = 0.8, 5  # shorter words are alike by chance
_MOST_WORDS, _MOST_PHRASES = 60, 5
_ASKING = FUNCTION_WORDS | set(
    """what which who where when how does do did this that there say says read text word words written mention any
    much many you me my can was for or""".split()  # noqa: SIM905
)


def all_text(seen: SeenText) -> Answer:
    """In reading order, with … for a line that could not be read."""
    words = re.sub("…( …)+", "…", " ".join(line.text or "…" for line in seen.lines)).split()
    opening = "The text reads" if len(words) <= _MOST_WORDS else "The text begins"
    said = words[:_MOST_WORDS]
    unsure = dict.fromkeys(word for line in seen.lines for word in line.unsure if word in said)
    return Answer(quoted(opening, [" ".join(said)]), tuple(Doubt(word, MAYBE_MISREAD) for word in unsure))


def pointed_at(reply: str, seen: SeenText, written: str = "") -> str | None:
    """The phrase that the model's `reply` was trying to read. It is whole, since "PARKING" may follow "NO"."""
    wanted, found = gist(reply), phrases(seen)
    options = [phrase for phrase in found if re.search(written, phrase.text, re.IGNORECASE)]
    best = max(options, key=lambda phrase: (_likeness(wanted, gist(phrase.text)), -len(phrase.text)), default=None)
    if not best or _likeness(wanted, gist(best.text)) < _ALIKE or len(best.text.split()) > _MOST_WORDS:
        return None
    if re.search(r"[^\W\d]{3}", best.text):
        return best.text
    # An amount comes with what stands before it, so that the milk's price is not heard as the cheese's.
    row = _row(best, found)
    return " ".join(phrase.text for phrase in row[: row.index(best) + 1][-2:])


def _likeness(wanted: str, text: str) -> float:
    """To the nearest run of the text's words. One digit makes another number, so numbers must match."""
    if not set(wanted.split()) - _ASKING - {"yes", "no"}:
        return 0
    if f" {wanted} " in f" {text} ":
        return 1
    words, length = text.split(), len(wanted.split())
    runs = (" ".join(words[start : start + n]) for n in (length - 1, length, length + 1) for start in range(len(words)))
    near = (run for run in runs if len(run) >= _SHORTEST and re.findall(r"\d+", run) == re.findall(r"\d+", wanted))
    return max((SequenceMatcher(None, wanted, run).ratio() for run in near), default=0)


def sharing_words(question: str, seen: SeenText) -> list[str]:
    """The phrases with most words of the question, each with the next on its row: "Total" and its amount."""
    wanted, found = set(gist(question).split()) - _ASKING, phrases(seen)
    shared = {phrase: len(wanted & set(gist(phrase.text).split())) for phrase in found}
    best = [phrase for phrase in found if 0 < shared[phrase] == max(shared.values())]
    rows = ((phrase, _row(phrase, found)) for phrase in best)
    return _few([near for phrase, row in rows for near in row[row.index(phrase) :][:2]])


def _row(phrase: Phrase, found: Sequence[Phrase]) -> list[Phrase]:
    """Those that start level with `phrase`, and itself, from left to right."""
    line = phrase.lines[0]
    row = [other for other in found if abs(other.lines[0].middle - line.middle) <= line.height / 2]
    return sorted(row, key=lambda other: other.lines[0].left)


def most_prominent(seen: SeenText, written: str) -> list[str]:
    """Of the phrases that match `written`, in reading order."""
    found = [phrase for phrase in phrases(seen) if re.search(written, phrase.text, re.IGNORECASE)]
    chosen = _few(sorted(found, key=lambda phrase: -phrase.prominence))
    return [text for text in dict.fromkeys(phrase.text for phrase in found) if text in chosen]


def _few(found: Sequence[Phrase]) -> list[str]:
    kept: list[str] = []
    for text in dict.fromkeys(phrase.text for phrase in found):
        if len(" ".join([*kept, text]).split()) <= _MOST_WORDS:
            kept.append(text)
    return kept[:_MOST_PHRASES]


def quoted(opening: str, texts: Sequence[str]) -> str:
    """A sentence. Nothing is added inside the marks."""
    *others, last = (f"“{text}”" for text in texts)
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"{opening} {listed}" + ("" if texts[-1].endswith((".", "!", "?")) else ".")
