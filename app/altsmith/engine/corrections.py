"""Puts what was read in place of a quotation that nearly matches it."""

from collections.abc import Sequence
from difflib import get_close_matches

from altsmith.engine.doubts import gist, unconfirmed
from altsmith.engine.phrases import GAP

_ALIKE = 0.8
_SHORTEST = 5  # characters: shorter words are alike by chance


def corrected(text: str, read: Sequence[str], trusted: str = "") -> str:
    phrases = [words for phrase in read if GAP not in (words := phrase.split())]
    for kind, claim in reversed(list(unconfirmed(text, [*read, trusted]))):
        quoted = claim[0][1:-1].rstrip(".,")
        if kind != "quotation" or len(quoted) < _SHORTEST:
            continue
        length = len(quoted.split())
        lengths = range(max(length - 1, 1), length + 2)
        runs = (" ".join(words[start : start + n]) for words in phrases for n in lengths for start in range(len(words)))
        options = {gist(run): run for run in runs if _is_quotable(run)}
        for closest in get_close_matches(gist(quoted), options, 1, _ALIKE):
            start = claim.start() + 1
            text = text[:start] + options[closest].rstrip(".,") + text[start + len(quoted) :]
    return text


def _is_quotable(words: str) -> bool:
    return not set(words) & set('"“”')
