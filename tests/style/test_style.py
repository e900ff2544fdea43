import importlib.util
import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from altsmith import Style
from altsmith.errors import ModelError, StyleError
from altsmith.style import Attributes, Calibration, measure
from altsmith.style.calibration import shipped_calibration
from altsmith.style.scales import length_value

PLAIN = "A dog is on the grass and it has a ball."
RICH = "Speckled dalmatian clutching frayed crimson tennis ball amid dewy meadow clover."


@pytest.mark.parametrize(
    ("text", "tense"),
    [
        ("A red bus on a street.", "none"),
        ("A child is eating cake.", "be"),
        ("A child eating cake.", "ing"),
        ("A child eats cake.", "simple"),
        ("A bus parked on a street.", "ed"),
        ("A red bus. It is old.", "none"),
        ('A sign: "We are open".', "none"),
    ],
)
def test_tense_is_the_first_sentences_first_verb(text, tense):
    assert measure(text).tense == tense


def test_counts():
    found = measure("A photo of a small dog on a red sofa.")
    assert (found.words, found.nouns) == (10, 3)
    assert found.descriptiveness == pytest.approx(4 / 10)  # "photo" describes nothing


def test_a_dense_rare_caption_sets_both_sliders_higher():
    plain, rich = Style.like(PLAIN), Style.like(RICH)
    assert plain.words == rich.words == 11
    assert rich.vocabulary > plain.vocabulary + 0.5
    assert measure(RICH).descriptiveness > measure(PLAIN).descriptiveness + 0.3


def test_several_examples_are_averaged():
    both = Style.like("A red bus.", PLAIN)
    assert both.words == 7
    assert both.vocabulary == pytest.approx(
        (Style.like("A red bus.").vocabulary + Style.like(PLAIN).vocabulary) / 2, abs=2e-3
    )


@pytest.mark.parametrize(
    "pasted",
    [
        f"  {PLAIN}\r\n",
        f'"{PLAIN}"',
        f"“{PLAIN}”",
        f'"{PLAIN}".',
        f'alt="{PLAIN}"',
        f"<IMG src='a.png' ALT='{PLAIN}'>",
        f"![{PLAIN}](a.png)",
        PLAIN.replace(" ", "\u00a0"),
        PLAIN.replace(" the ", "\nthe "),
        f"\ufeff{PLAIN}",
    ],
)
def test_an_example_reads_the_same_however_it_was_pasted(pasted):
    assert Style.like(pasted) == Style.like(PLAIN)


@pytest.mark.parametrize("example", ["", "  ", "...", "123", "word " * 5000])
def test_an_example_with_nothing_to_measure_is_refused(example):
    with pytest.raises(StyleError, match="example"):
        Style.like(example)


@given(st.text(max_size=200))
def test_any_text_with_a_letter_gives_a_style_of_its_length(text):
    example = f"cat {text}"
    assert Style.like(example).words == min(max(len(example.split()), 2), 120)


@pytest.mark.parametrize(
    "wrong",
    [
        {"words": 1},
        {"words": 121},
        {"words": 10.5},
        {"detail": -0.1},
        {"vocabulary": math.nan},
        {"quality": "1"},
        {"nouns": -1},
        {"tense": "future"},
        {"max_chars": 3},
    ],
)
def test_values_out_of_range_are_refused(wrong):
    with pytest.raises(StyleError, match="must be"):
        Style(**wrong)


def test_the_noun_count_follows_a_new_length():
    assert Style(words=10, nouns=3).resized(30) == Style(words=30, nouns=9)
    assert Style(words=10).resized(30) == Style(words=30)


def test_fitted_sliders_are_uncorrelated_and_fill_their_range():
    random = np.random.default_rng(0)
    captions = []
    for words in random.integers(3, 80, 2000):
        uniqueness = 3 + length_value(words) + random.normal(0, 0.2)
        captions.append(Attributes(words, 0.1 * uniqueness + random.normal(0, 0.02), uniqueness, 1, "none"))

    def sliders(calibration):
        return np.array(
            [(length_value(c.words), calibration.detail_of(c), calibration.vocabulary_of(c)) for c in captions]
        ).T

    fitted = sliders(Calibration.fit(captions))
    assert np.abs(np.corrcoef(fitted) - np.eye(3)).max() < 0.02
    assert (fitted[1:].min(), fitted[1:].max()) == (0, 1)
    assert np.corrcoef(sliders(Calibration.fit(captions, decorrelate=False))).min() > 0.4


def test_a_calibration_survives_saving_and_a_damaged_one_is_named(tmp_path):
    path = tmp_path / "calibration.json"
    shipped_calibration().save(path)
    assert Calibration.load(path) == shipped_calibration()
    path.write_text("{}")
    with pytest.raises(ModelError, match=r"calibration\.json"):
        Calibration.load(path)


def test_sliders_equal_the_reference_on_real_captions(shared):
    spec = importlib.util.spec_from_file_location("attributes", shared / "starter/reference/attributes.py")
    reference = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(reference)
    fit, calibration = shared / "starter/calibration.json", Calibration.load(shared / "starter/calibration.json")
    rows = map(json.loads, (shared / "corpus/dev.jsonl").read_text().splitlines()[::5])
    for text in (text for row in rows for text in row["model_labelled"].values()):
        found = measure(text)
        ours = vars(found) | {"detail": calibration.detail_of(found), "vocabulary": calibration.vocabulary_of(found)}
        expected = reference.sliders(reference.measure(text), json.loads(fit.read_text()))
        assert {name: ours[name] for name in expected} == pytest.approx(expected)
