import numpy as np
import pytest

from altsmith.engine.prompt import Prompter, Request
from altsmith.engine.steering import steer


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
    assert next_word("at a desk.", VERBS, "backward", tense="ed") == "sits"


def test_an_implausible_verb_is_not_forced(next_word):
    assert next_word("A girl", {"with": -0.5, "parked": -5}, tense="ed") == "with"


def test_a_verb_that_the_tagger_takes_for_a_noun_is_no_way_out(next_word):
    assert next_word("A man", {"pulls": -0.5, "rides": -1, "with": -2}, tense="none") == "with"
    assert next_word("A man with two", {"horses": -1, "big": -2}, tense="none") == "horses"


def test_nouns_are_favoured_behind_their_pace_and_avoided_ahead_of_it(next_word):
    assert next_word("A dog on a", {"big": -1, "beach": -2}, nouns=7) == "beach"
    assert next_word("A dog on a", {"big": -2, "beach": -1}, nouns=1) == "big"
    assert next_word("A dog on a", {"big": -1, "beach": -6}, nouns=7) == "big"
