"""What can be counted in a caption. Changing a definition here means a new calibration and new weights."""

import re
import threading
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import Literal, get_args

Tense = Literal["none", "be", "ing", "simple", "ed"]
TENSES: tuple[Tense, ...] = get_args(Tense)

QUOTED = re.compile(r'(?<!\w)"[^"]*"|“[^”]*”')
_CONTRACTION = re.compile(r"(?<=\w)(?:n['’]t|['’](?:s|re|ve|ll|d|m))\b")
EMPTY_NOUNS = {"image", "picture", "photo", "photograph", "view", "background", "foreground", "scene", "shot"}
_BE = {"is", "are", "was", "were"}
_VERB_FORMS: dict[str, Tense] = {"VBG": "ing", "VBD": "ed", "VBN": "ed"}
_TYPICAL_RARITY = 3.3
_tagging = threading.Lock()  # the tagger loads its lexicon on first use, and a second thread would see half of it


@dataclass(frozen=True)
class Attributes:
    words: int
    descriptiveness: float
    """The share of words that are nouns or adjectives."""
    uniqueness: float
    """The mean rarity of the content words."""
    nouns: int
    tense: Tense


def tagged(text: str) -> list[tuple[str, str]]:
    """Words with their Penn part of speech. Quoted text is the picture's wording, not the writer's, and is left out."""
    from textblob.en import tag  # slow to import

    with _tagging:
        words = tag(_CONTRACTION.sub("", QUOTED.sub(" ", text).lower()))
    return [(word, pos) for word, pos in words if word[0].isalpha()]


@lru_cache(maxsize=4096)
def word_class(word: str) -> str:
    """The part of speech that a word most often has."""
    return next((pos for _, pos in tagged(word)), "")


@lru_cache(maxsize=4096)
def measure(text: str) -> Attributes:
    text = " ".join(text.split())
    words = tagged(text)
    descriptive = sum(pos[:2] in ("NN", "JJ") and word not in EMPTY_NOUNS for word, pos in words)
    rarities = [_rarity(word) for word, pos in words if pos[:2] in ("NN", "JJ", "VB", "RB") and word not in _BE]
    return Attributes(
        words=len(text.split()),
        descriptiveness=descriptive / max(len(words), 1),
        uniqueness=fmean(rarities or [_TYPICAL_RARITY]),
        nouns=sum(pos.startswith("NN") for _, pos in words),
        tense=_tense(text),
    )


def _rarity(word: str) -> float:
    """Log inverse frequency, capped so that a typo or a name does not outweigh the sentence."""
    from wordfreq import zipf_frequency  # slow to import

    return 8 - max(zipf_frequency(word, "en"), 2)


def _tense(text: str) -> Tense:
    """The form of the first sentence's first verb."""
    forms = (verb_form(word, pos) for word, pos in tagged(re.split(r"(?<=[.!?]) ", text)[0]))
    return next((form for form in forms if form != "none"), "none")


def verb_form(word: str, pos: str) -> Tense:
    if word in _BE:
        return "be"
    return _VERB_FORMS.get(pos, "simple") if pos.startswith("VB") else "none"
