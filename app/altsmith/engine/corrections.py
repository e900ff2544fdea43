"""Mends the model's slips: a quotation that nearly matches what was read, and "a" for "an"."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from altsmith.engine.doubts import gist, unconfirmed
from altsmith.engine.phrases import GAP
from altsmith.engine.segments import SPOKEN_VOWEL
from altsmith.patterns import QUOTATION, any_of

_ALIKE = 0.8
_SHORTEST = 5  # characters: shorter words are alike by chance
_FOLLOWS_A_LETTER = any_of("and are or of on in is at as above inside outside over under")
# Only before a plain word: "an mp3" and "an x-ray" go by how a letter is spoken.
_ARTICLE = re.compile(
    rf"{QUOTATION.pattern}|(?P<a>(?<= )a|(?:^|(?<=[.!?] ))A)n? (?!{_FOLLOWS_A_LETTER} )(?=[a-z]{{2}}[a-z-])"
)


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


def with_right_articles(text: str) -> str:
    def agreeing(found: re.Match[str]) -> str:
        return found["a"] + ("n " if SPOKEN_VOWEL.match(text, found.end()) else " ") if found["a"] else found[0]

    return _ARTICLE.sub(agreeing, text)


def _is_quotable(words: str) -> bool:
    return not set(words) & set('"“”')
