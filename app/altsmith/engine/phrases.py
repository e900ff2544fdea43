"""The lines that were surely read, joined into the phrases that are worth quoting."""

import re
from dataclasses import dataclass, replace

from altsmith.pictures.seen_text import Line, SeenText

GAP = "_"

_ICONS_AT_THE_EDGES = re.compile(r"^(?:[^\w\s]+ |[^\w\s\"“'(\[$€£#@<+.−/-]+)+|(?: [^\w\s%]+)+$")
_HINT_AREA, _HINT_WORDS = 0.015, 6
_FEWEST_WORDS_BESIDE_A_HINT = 6
_LONG_LABEL_WORDS = 5


@dataclass(frozen=True)
class Phrase:
    lines: tuple[Line, ...]

    @property
    def text(self) -> str:
        return _ICONS_AT_THE_EDGES.sub("", " ".join(line.text for line in self.lines))

    @property
    def prominence(self) -> float:
        """The size of its letters, and a little for its length, since a box's height is a rough measure."""
        size = max(min(line.height, line.width) for line in self.lines)
        return float(size * min(len(self.text), 24) ** 0.25)


def phrases(seen: SeenText) -> list[Phrase]:
    """A phrase is given whole or not at all: "NO" may be the line above "PARKING"."""
    return [Phrase(tuple(run)) for run in _runs(seen) if all(_is_whole(line, seen) for line in run)]


def labels(seen: SeenText) -> list[Phrase]:
    """A graphic's phrases. A long one, such as a title, is worth giving with a doubt on one word."""

    def is_nearly_sure(run: list[Line]) -> bool:
        is_long = sum(len(line.text.split()) for line in run) >= _LONG_LABEL_WORDS
        all_there = all(_is_whole(replace(line, unsure=()), seen) for line in run)
        return all_there and sum(len(line.unsure) for line in run) <= (1 if is_long else 0)

    return [Phrase(tuple(run)) for run in _runs(seen) if is_nearly_sure(run)]


def sure_texts(seen: SeenText) -> tuple[str, ...]:
    """One for each run of lines, with GAP for a word that may be misread, and after a line that may be cut off."""

    def sure(line: Line) -> str:
        words = [GAP if word in line.unsure else word for word in line.text.split()]
        return " ".join(words if line.unsure or _is_whole(line, seen) else [*words, GAP])

    return tuple(" ".join(map(sure, run)) for run in _runs(seen))


def _is_whole(line: Line, seen: SeenText) -> bool:
    return line.is_sure and (seen.is_graphic or not line.is_cut_off)


def _runs(seen: SeenText) -> list[list[Line]]:
    runs: list[list[Line]] = []
    for line in seen.lines:
        if run := next((run for run in reversed(runs) if _goes_on(run[-1], line, seen.is_graphic)), None):
            run.append(line)
        else:
            runs.append([line])
    return runs


def _goes_on(above: Line, line: Line, is_graphic: bool) -> bool:
    height = max(above.height, line.height)
    is_under = line.left < above.right and above.left < line.right and 0.4 < (line.middle - above.middle) / height < 1.4
    if is_graphic:  # legends and menus are stacked too
        return is_under and line.text[:1].islower() and bool(re.search(r" [a-z]+,?$", above.text))
    is_beside = abs(line.middle - above.middle) < height / 2 and abs(line.left - above.right) < height / 2
    return (is_under or is_beside) and min(above.height, line.height) > 0.55 * height


def hint(seen: SeenText, words: int) -> str | None:
    """The picture's most prominent phrase, in the form that the captioners learned quotations in."""
    best = max(phrases(seen), key=lambda phrase: phrase.prominence, default=None)
    if not best or sum(line.area for line in best.lines) < _HINT_AREA * seen.pixels:
        return None
    is_short = len(best.text.split()) <= min(_HINT_WORDS, words - _FEWEST_WORDS_BESIDE_A_HINT)
    is_quotable = re.search("[A-Za-z]{3}", best.text) and not re.search('["“”]', best.text)
    return f'"{best.text}"' if is_short and is_quotable else None
