import numpy as np
import pytest

from altsmith.engine.prompt import Prompter, Request
from altsmith.engine.steering import steer
from altsmith.style import TENSES


@pytest.fixture(scope="module")
def next_word(base_folder):
    prompter = Prompter(base_folder / "tokenizer.json")

    def choose(so_far, odds, direction="forward", **controls):
        scores = np.full(len(prompter.pieces), -30, np.float32)
        for word, score in odds.items():
            (token,) = prompter.ids(f" {word}")
            scores[token] = score
        steer(scores, prompter, Request(10, **controls), direction, so_far.split())
        return prompter.tokenizer.decode([int(scores.argmax())]).strip()

    return choose


VERBS = {"sits": -1, "is": -2, "sitting": -2, "with": -2, "seated": -3}


@pytest.mark.parametrize(
    ("tense", "word"),
    [(None, "sits"), ("simple", "sits"), ("be", "is"), ("ing", "sitting"), ("ed", "seated"), ("none", "with")],
)
def test_the_first_verb_takes_the_form_asked_for(next_word, tense, word):
    assert next_word("A girl", VERBS, tense=tense) == word


@pytest.mark.parametrize("so_far", ["A girl is here and", "A desk. A girl", "A girl jumps and"])
def test_later_verbs_are_left_to_the_model(next_word, so_far):
    assert next_word(so_far, VERBS, tense="ed") == "sits"


def test_a_backward_draft_keeps_its_verbs(next_word):
    assert next_word("girl", VERBS, "backward", tense="ed") == "sits"


def test_an_implausible_verb_is_not_forced(next_word):
    assert next_word("A girl", {"with": -0.5, "parked": -5}, tense="ed") == "with"


def test_a_verb_that_the_tagger_takes_for_a_noun_is_no_way_out(next_word):
    assert next_word("A man", {"pulls": -0.5, "rides": -1, "with": -2}, tense="none") == "with"
    assert next_word("A man with two", {"horses": -1, "big": -2}, tense="none") == "horses"


@pytest.mark.parametrize("tense", TENSES)
@pytest.mark.parametrize(
    ("so_far", "right", "wrong"),
    [
        ("A", "bear", "dog"),
        ("A", "dog", "bear"),
        ("A", "stuffed", "brown"),
        ("A kitchen", "sink", "table"),
        ("Two tennis", "players", "player"),
        ("A brick", "building", "wall"),
        ("A friend", "Rose", "with"),
        ('A sign "Shop', "open", "closed"),
    ],
)
def test_no_tense_changes_what_a_thing_is_called(next_word, tense, so_far, right, wrong):
    assert next_word(so_far, {right: -0.5, wrong: -1.5}, tense=tense) == right


def test_a_certain_word_and_the_mention_are_left_alone(next_word):
    assert next_word("Two teddy", {"bears": -0.05, "bear": -3.5}, tense="be") == "bears"
    assert next_word("A girl", {"sitting": -0.5, "with": -2}, tense="none", mention="sitting") == "sitting"


@pytest.mark.parametrize("so_far", ["A bear", "Two tennis players", "A smiling woman"])
def test_a_subject_is_not_taken_for_the_verb(next_word, so_far):
    assert next_word(so_far, VERBS, tense="be") == "is"


def test_nouns_are_favoured_behind_their_pace_and_avoided_ahead_of_it(next_word):
    assert next_word("A dog on a", {"big": -1, "beach": -2}, nouns=7) == "beach"
    assert next_word("A dog on a", {"big": -2, "beach": -1}, nouns=1) == "big"
    assert next_word("A dog on a", {"big": -1, "beach": -6}, nouns=7) == "big"
    assert next_word("A big brown", {"bear": -1, "dog": -2}, nouns=7) == "bear"
