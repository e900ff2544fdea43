from dataclasses import replace

import pytest

from altsmith import Style
from altsmith.engine.mentions import uses
from altsmith.engine.proposals import Proposal
from altsmith.engine.ranking import Misses, Ranking
from altsmith.style.calibration import shipped_calibration

RANKING = Ranking(Misses(words=0.3, detail=0, vocabulary=0, nouns=0, tense=0.1), fluency_margin=1.0)


def proposal(text, scan, fluency=-1.0, direction="forward"):
    return Proposal(text, direction, "sample", scan, fluency)


def order(*proposals, style=None, mention=None):
    return [c.text for c in RANKING.rank(proposals, style or Style(words=3), shipped_calibration(), mention)]


def test_scan_decides_between_equally_styled_captions():
    assert order(proposal("A red bus.", 0.4), proposal("A red van.", 0.5)) == ["A red van.", "A red bus."]


def test_the_score_is_scan_less_the_weighted_misses():
    (candidate,) = RANKING.rank([proposal("A red bus.", 0.5)], Style(words=15, tense="be"), shipped_calibration())
    assert candidate.score == pytest.approx(0.5 - 0.3 * 12 / 15 - 0.1)


@pytest.mark.parametrize("slider", ["detail", "vocabulary"])
@pytest.mark.parametrize(("asked", "weight"), [(0.1, 1.0), (0.5, 0.2), (0.9, 1.0)])
def test_a_slider_counts_for_more_away_from_the_middle(slider, asked, weight):
    ranking = Ranking(replace(Misses(0, 0, 0, 0, 0), **{slider: 0.2}), fluency_margin=1.0)
    style, text = Style(**{slider: asked}), "A bus is on the road."
    miss = getattr(Misses.of(text, style, shipped_calibration()), slider)
    (candidate,) = ranking.rank([proposal(text, 0.5)], style, shipped_calibration())
    assert miss > 0.01
    assert candidate.score == pytest.approx(0.5 - weight * miss)


def test_an_unlikely_caption_and_a_lone_claim_are_marked_down():
    ranking = replace(RANKING, unlikeliness=0.1, disagreement=0.2)
    proposals = proposal("A red bus.", 0.5), proposal("A red tram.", 0.5, -1.5), proposal("The red bus.", 0.5)
    scores = {c.text: c.score for c in ranking.rank(proposals, Style(words=3), shipped_calibration())}
    assert scores == pytest.approx({"A red bus.": 0.45, "The red bus.": 0.45, "A red tram.": 0.35})


def test_doubles_and_unlikely_captions_are_dropped():
    double, garbled = proposal("A red bus.", 0.4, direction="backward"), proposal("Bus a red.", 0.9, fluency=-2.5)
    assert order(proposal("A red bus.", 0.4), double, garbled) == ["A red bus."]


def test_a_caption_that_uses_the_mention_wins():
    named = proposal("Rex sits down.", 0.1, fluency=-4)
    assert order(proposal("A dog sits.", 0.9), named, mention="rex") == ["Rex sits down.", "A dog sits."]


@pytest.mark.parametrize(
    ("mention", "used"),
    [
        ("Sam", True),
        ("sam, dog", True),
        ('"Sam"', True),
        ("Sam, cat", False),
        ("Same", False),
        ("Sa", False),
        ("am", False),
        ("Sam’s", True),
        ("Sam.", True),
        ("Dog", False),
    ],
)
def test_a_mention_counts_as_whole_words(mention, used):
    assert uses("Sam's two dogs.", mention) is used
