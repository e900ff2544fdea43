"""Descriptions made of what was read in a picture, with no words from a captioner."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from altsmith.engine.mentions import labelled
from altsmith.engine.phrases import labels
from altsmith.engine.sentences import surely_ends_sentence
from altsmith.pictures.seen_text import SeenText
from altsmith.style import Style

_GAP = "…"
_WORDS_A_LABEL = 3
_FIRST_LABELS, _FIRST_BOOST = 2, 1.3  # where a title is
_OVERRUN = 2  # the whole of a text is worth more than the length asked for


def transcript(seen: SeenText, kind: str | None, style: Style, mention: str | None) -> str:
    """Of a picture that is all text, or else of a graphic of this `kind`."""

    def fits(text: str) -> bool:
        return style.max_chars is None or len(labelled(text, mention)) <= style.max_chars

    fullest_first = _labels(seen, kind, style.words, fits) if kind else _quotations(seen, style.words)
    return labelled(next(filter(fits, fullest_first), ""), mention)


def _quotations(seen: SeenText, asked: int) -> Iterator[str]:
    lines = (line.text or _GAP for line in seen.lines)
    words = [
        word for is_gap, run in groupby(lines, _GAP.__eq__) for word in (_GAP if is_gap else " ".join(run)).split()
    ]
    if 2 * sum(line.area for line in seen.lines if line.text) < sum(line.area for line in seen.lines):
        yield "Text that could not be read."
    elif len(only := "".join(words)) == 1:  # OCR also reads an hourglass as 8, a ring as O and a cross as X
        yield f"Symbol that looks like {_closed(only)}"
        yield "Symbol."
    else:
        if len(words) <= _OVERRUN * asked:
            yield f"Text that reads {_closed(' '.join(words))}"
            yield f"Text: {_closed(' '.join(words))}"
        counts = range(min(max(asked - 3, 1), len(words) - 1), 0, -1)
        at_full_stops = [n for n in counts if 2 * n >= counts[0] and surely_ends_sentence(words[n - 1])]
        for count in *at_full_stops, *counts:
            yield f"Text that begins {_closed(' '.join(words[:count]))}"
    yield "Text."


def _closed(words: str) -> str:
    """Nothing is added inside the marks."""
    return f"“{words}”" + ("" if words.endswith((".", "!", "?")) else ".")


def _labels(seen: SeenText, kind: str, asked: int, fits: Callable[[str], bool]) -> Iterator[str]:
    """The most prominent that fit, in reading order. A bare number would be heard as a value, and is left out."""
    found = [phrase for phrase in labels(seen) if re.search(r"[^\W\d_]{3}", phrase.text)]
    in_order = list(dict.fromkeys(phrase.text for phrase in found))
    chosen: set[str] = set()

    def sentence(wanted: set[str]) -> str:
        *others, last = [label for label in in_order if label in wanted]
        listed = f"{', '.join(f'“{label}”' for label in others)} and " if others else ""
        return f"{kind} with text including {listed}{_closed(last)}"

    for phrase in sorted(found, key=lambda p: -p.prominence * (_FIRST_BOOST if p in found[:_FIRST_LABELS] else 1)):
        if len(chosen) * _WORDS_A_LABEL >= asked:
            break
        longer = sentence(chosen | {phrase.text})
        if fits(longer) and len(longer.split()) <= asked * (1 if chosen else _OVERRUN):
            chosen.add(phrase.text)
    if chosen:
        yield sentence(chosen)
    yield f"{kind}."
    yield "Graphic."
