from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import quantiles

import pytest

pytest.importorskip("torch")

from pycocoevalcap.cider.cider import Cider as CocoCider

from altsmith.engine.prompt import Request
from altsmith.style.calibration import shipped_calibration
from altsmith.training.cider import Cider, words_of
from altsmith.training.data import CaptionedPicture
from altsmith.training.examples import MOST_WORDS_A_VISIT, Labeller, as_sentence
from altsmith.training.sampling import Sample
from altsmith.training.stages.self_critical import reward, style_penalty

REFERENCES = [
    ("A brown dog runs on the beach.", "A dog runs on the beach.", "A dog on the beach.", "Sand and sky."),
    ("A man rides a red bike.", "A man on a bike in the city.", "A cyclist."),
    ("Two cats sleep on the sofa.", "Cats on a sofa, asleep."),
]
PICTURES = [CaptionedPicture(str(n), Path(f"{n}.png"), "", "", human, {}) for n, human in enumerate(REFERENCES)]


@pytest.fixture(scope="module")
def labeller():
    return Labeller(PICTURES, shipped_calibration())


def test_cider_equals_cocos_own():
    texts = ["A dog runs and runs on the wet beach.", "A red bike.", "Zebras."]
    references = {n: [" ".join(words_of(text)) for text in group] for n, group in enumerate(REFERENCES)}
    _, expected = CocoCider().compute_score(references, {n: [" ".join(words_of(t))] for n, t in enumerate(texts)})
    assert list(map(Cider(REFERENCES).score, texts, REFERENCES)) == pytest.approx(100 * expected)


def test_quality_is_agreement_with_the_other_captions(labeller):
    ranks = labeller.ranks(PICTURES[0])
    assert ranks[3] < 0.3 < 0.8 < ranks[1]
    assert labeller.ranks(PICTURES[2]) == []


def test_quality_does_not_tell_unranked_captions_from_ranked_ones(labeller):
    picture, chance = replace(PICTURES[0], model_labelled={"rich": "A retriever bounds along."}), Random(0)
    examples = [example for _ in range(300) for example in labeller.examples(picture, chance)]
    qualities = [e.request.quality for e in examples if "retriever" in e.text and e.request.quality is not None]
    assert quantiles(qualities) == pytest.approx([0.25, 0.5, 0.75], abs=0.08)


def test_every_control_is_sometimes_set_and_sometimes_not(labeller):
    chance = Random(0)
    examples = [example for _ in range(60) for example in labeller.examples(PICTURES[1], chance)]
    for name in ("detail", "vocabulary", "quality", "nouns", "tense", "mention"):
        assert {getattr(example.request, name) is None for example in examples} == {True, False}
    for example in examples:
        assert example.request.words == len(example.text.split())
        assert all(part in example.text for part in (example.request.mention or "").split(", "))


def test_a_visit_takes_only_so_many_words(labeller):
    wordy = CaptionedPicture("", Path("a.png"), "", "", (), {str(n): "A dog " * 50 + "runs." for n in range(9)})
    assert 0 < sum(example.request.words for example in labeller.examples(wordy, Random(0))) <= MOST_WORDS_A_VISIT


@pytest.mark.parametrize(
    ("caption", "sentence"),
    [
        ("a dog , asleep .", "A dog, asleep."),
        ("A DOG", "A dog."),
        ("A dog,", "A dog."),
        ("A .22 rifle", "A .22 rifle."),
        ("A dog…", "A dog."),
        ("It reads ‘Stop!’", "It reads ‘Stop!’"),
        ("It reads “Stop!”", "It reads “Stop!”"),
    ],
)
def test_captions_become_sentences(caption, sentence):
    assert as_sentence(caption) == sentence


@pytest.mark.parametrize(
    ("text", "ended"),
    [("A dog runs on the beach with a.", True), ("A dog runs on the beach.", False), ("A dog runs runs runs.", True)],
)
def test_a_broken_caption_earns_less_than_an_irrelevant_one(labeller, text, ended):
    broken, irrelevant = Sample(Request(6), text, ended), Sample(Request(6), "Some zebras graze near tall trees.", True)
    assert reward(broken, REFERENCES[0], labeller) < reward(irrelevant, REFERENCES[0], labeller)


@pytest.mark.parametrize("miss", [{"words": 12}, {"detail": 0.9}, {"vocabulary": 0.1}, {"nouns": 5}, {"tense": "be"}])
def test_missing_a_control_costs_reward_only_if_it_was_set(miss):
    asked = {"words": 10, "detail": 0.5, "vocabulary": 0.5, "nouns": 3, "tense": "ing"}
    achieved = Request(**asked | miss)
    assert style_penalty(Request(**asked), achieved) > 0
    assert style_penalty(Request(achieved.words), achieved) == style_penalty(achieved, achieved) == 0
