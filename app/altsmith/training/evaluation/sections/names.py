"""Whether a higher vocabulary brings out the names of breeds, dishes and species, and at what cost."""

import tomllib
from functools import cache
from importlib import resources
from itertools import pairwise

import numpy as np

from altsmith.training.cider import words_of
from altsmith.training.data import CaptionedPicture
from altsmith.training.evaluation.findings import Findings, Plot, Table, mean
from altsmith.training.evaluation.intervals import Interval
from altsmith.training.evaluation.listener import Listener
from altsmith.training.evaluation.sections.section import Section
from altsmith.training.evaluation.study import Ask, Study
from altsmith.training.evaluation.sweeps import RESTING, VOCABULARY


@cache
def _spellings() -> dict[str, str]:
    """Each name, by its singular, plural and possessive."""
    listing = resources.files("altsmith.training.evaluation") / "specific_names.toml"
    names = [name.strip() for kind in tomllib.loads(listing.read_text("utf-8")).values() for name in kind.split(",")]
    return {
        spelling: name
        for name in names
        for spelling in (name, f"{name}s", f"{name}es", f"{name}'s", f"{name.removesuffix('y')}ies")
    }


def names_in(*captions: str) -> set[str]:
    found = set()
    for words in map(words_of, captions):
        phrases = [*words, *map(" ".join, pairwise(words))]
        found |= {_spellings()[phrase] for phrase in phrases if phrase in _spellings()}
    return found


def _asks(_: Study, picture: CaptionedPicture) -> list[Ask]:
    return [Ask(style) for style in VOCABULARY.styles] if names_in(*picture.captions) else []


def _findings(study: Study, _: Listener) -> Findings:
    known = [names_in(*picture.captions) for picture in study.pictures]
    levels = []
    for style in VOCABULARY.styles:
        pairs = list(zip(map(names_in, study.captions(style)), known, strict=True))
        levels.append(
            {
                "Recall": np.array([bool(written & right) for written, right in pairs], float),
                "A name in no reference": np.array([bool(written - right) for written, right in pairs], float),
            }
        )
    rows = {
        str(value): {name: mean(shares, ".0%") for name, shares in level.items()}
        for value, level in zip(VOCABULARY.values, levels, strict=True)
    }
    rows["Change"] = {name: mean(levels[-1][name] - shares, "+.0%") for name, shares in levels[0].items()}
    series = {name: [Interval.of(level[name]) for level in levels] for name in levels[0]}
    plot = Plot("Vocabulary asked for", "Share of pictures", VOCABULARY.values, series, ".0%")
    labelled = sum(not names_in(*picture.human) for picture in study.pictures)
    notes = [f"Pictures whose names are only in model-labelled references: {labelled}."] if labelled else []
    return Findings([Table("Specific names", "Vocabulary", rows)], [plot], notes)


SECTION = Section(
    "Specific names",
    "Pictures whose references name a breed, dish or species from a fixed list. Recall is the share whose caption of "
    f"{RESTING.words} words has one of those names. A listed name that no reference has may be invented.",
    _asks,
    _findings,
    needs="a picture whose references name a breed, a dish or a species",
)
