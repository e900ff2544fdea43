import math
from dataclasses import replace

import numpy as np
import pytest

import drawings
from altsmith import Doubt, Style
from altsmith.engine.claims import claims
from altsmith.engine.doubts import REASONS
from altsmith.engine.drafts import Rules
from altsmith.engine.model_folder import RANKING
from altsmith.engine.proposals import Proposal
from altsmith.engine.ranking import Misses, Ranking
from altsmith.engine.risk import Risk
from altsmith.engine.sentences import is_whole
from altsmith.engine.signals import Reading
from altsmith.paths import SHIPPED_MODEL
from altsmith.style.calibration import shipped_calibration
from altsmith.workspace.doubts import spans, without

RISK = Risk(first={"odds": 1}, marked_from=0.4)


def signals(text, **chances):
    """A word's chance goes to its last occurrence."""
    words = [text[claim.start : claim.end] for claim in claims(text)]
    each = [0.01 if word in words[place + 1 :] else chances.get(word, 0.01) for place, word in enumerate(words)]
    return tuple({"odds": math.log(chance / (1 - chance))} for chance in each)


@pytest.mark.parametrize(
    ("chances", "kind", "left"),
    [
        ({"red": 0.6}, "colour", "A dog in a long scarf sits."),
        ({"scarf": 0.6}, "thing", "A dog sits."),
        ({"red": 0.3, "long": 0.3}, "detail", "A dog in a scarf sits."),
        ({"red": 0.6, "scarf": 0.4}, "thing", "A dog sits."),
    ],
)
def test_a_phrase_is_marked_for_its_doubtful_claims_and_removal_takes_those(chances, kind, left):
    text = "A dog in a long red scarf sits."
    doubts = RISK.doubts(text, signals(text, **chances))
    assert (doubts, without(text, doubts)) == ((Doubt("long red scarf", REASONS[kind]),), left)


def test_a_doubt_is_told_from_the_same_words_elsewhere():
    text = "A dog sits on a rug, beside a dog."
    doubts = RISK.doubts(text, signals(text, dog=0.9))
    assert (spans(text, doubts), without(text, doubts)) == ([(28, 33)], "A dog sits on a rug.")


def test_what_the_user_supplied_is_not_doubted():
    text = "A dog in a scarf."
    assert RISK.doubts(text, signals(text, scarf=0.9), "a wool scarf") == ()


def test_a_word_on_a_sign_does_not_confirm_the_thing():
    text = "A dog sits."
    assert [doubt.text for doubt in RISK.doubts(text, signals(text, dog=0.9), confirmed=["NO DOG ALLOWED"])] == ["dog"]


def test_a_number_does_not_hide_the_doubt_of_its_phrase():
    text = "A person in a red number 7 shirt runs."
    assert without(text, RISK.doubts(text, signals(text, red=0.6))) == "A person in a shirt runs."


def test_the_less_doubtful_caption_wins():
    ranking = Ranking(Misses(0, 0, 0, 0, 0), 1.0, wrongness=0.2, risk=RISK)
    proposals = [
        Proposal(text, "forward", "sample", scan, -1, signals(text, scarf=0.7))
        for text, scan in [("A dog in a scarf.", 0.5), ("A dog on a rug.", 0.45)]
    ]
    ranked = [each.rank(proposals, Style(), shipped_calibration()) for each in (ranking, replace(ranking, wrongness=0))]
    assert [candidates[0].text for candidates in ranked] == ["A dog on a rug.", "A dog in a scarf."]
    assert [len(candidate.doubts) for candidate in ranked[0]] == [0, 1]


@pytest.mark.parametrize(("chance", "best"), [(0.4, "A dog in a scarf."), (0.7, "A dog on a rug.")])
def test_a_caption_that_would_be_shortened_gives_way_to_a_sound_one(chance, best):
    ranking = Ranking(Misses(0, 0, 0, 0, 0), 1.0, wrongness=0.2, risk=RISK)
    proposals = [
        Proposal(text, "forward", "sample", scan, -1, signals(text, scarf=chance))
        for text, scan in [("A dog in a scarf.", 0.6), ("A dog on a rug.", 0.4)]
    ]
    assert ranking.rank(proposals, Style(words=5), shipped_calibration())[0].text == best


def test_a_reworded_claim_keeps_the_values_of_the_words_it_replaces():
    written, shown = "A man and a woman hold hats.", "Two people hold hats."
    reading = Reading(shown, written, [np.array([place], np.float32) for place in range(7)])
    assert [reading.of(claim).tolist() for claim in claims(shown)][1:] == [[0, 1, 2, 3, 4], [5], [6]]


def test_the_shipped_weights_survive_saving(tmp_path):
    shipped = Ranking.load(SHIPPED_MODEL / RANKING)
    shipped.save(tmp_path / RANKING)
    assert shipped.risk.second
    assert Ranking.load(tmp_path / RANKING) == shipped


@pytest.fixture
def describe_as(captioner, monkeypatch):
    """The real model judges the drawing of a house as if it had written the caption."""

    def describe(text, words, **options):
        monkeypatch.setattr(Rules, "_words", lambda *_: text.split())
        # With no forward draft, whose probabilities would be of other words, the forward captioner reads the text.
        monkeypatch.setattr("altsmith.engine.proposals.DIRECTIONS", ("backward",))
        return captioner.describe(drawings.house(), Style(words=words), effort="fast", **options)

    return describe


def test_an_invented_thing_is_marked_and_a_true_one_is_not(describe_as):
    assert [doubt.text for doubt in describe_as("A house with a giraffe.", 5).doubts] == ["giraffe"]


def test_an_invented_thing_is_cut_where_the_length_can_spare_it(describe_as):
    description = describe_as("A house with a red roof stands on green grass under a blue sky and a giraffe.", 15)
    assert (description.text, description.notice) == (
        "A house with a red roof stands on green grass under a blue sky.",
        None,
    )


def test_a_length_that_the_picture_does_not_hold_is_not_padded(describe_as):
    text = "A house stands under a blue sky, with a purple giraffe, three buses, a piano and a broken umbrella."
    description = describe_as(text, 19)
    assert (description.notice, description.flaw, description.style.words) == ("shortened", None, 19)
    assert description.text.startswith("A house stands") and is_whole(description.text)
    assert "giraffe" not in description.text


def test_a_mention_is_never_cut(describe_as):
    text = "A house with a red roof stands on green grass under a blue sky and a giraffe."
    assert describe_as(text, 15, mention="giraffe").text == text
