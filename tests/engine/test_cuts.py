import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from altsmith.engine.claims import claims
from altsmith.engine.cuts import cut, removed


def claim_of(text, words):
    return next(claim for claim in claims(text) if text[claim.start : claim.end] == words)


def test_each_word_that_says_something_is_a_claim_of_its_kind():
    text = "Two small dogs sit behind a red and white fire hydrant. The wall is blue."
    assert [(claim.kind, text[claim.start : claim.end], claim.thing) for claim in claims(text)] == [
        ("count", "Two", "dogs"),
        ("detail", "small", "dogs"),
        ("thing", "dogs", "dogs"),
        ("action", "sit", "dogs"),
        ("position", "behind", "dogs"),
        ("colour", "red", "fire hydrant"),
        ("colour", "white", "fire hydrant"),
        ("thing", "fire hydrant", "fire hydrant"),
        ("thing", "wall", "wall"),
        ("colour", "blue", "wall"),
    ]


@pytest.mark.parametrize(
    ("text", "words", "left"),
    [
        ("A dog in a red scarf.", "red", "A dog in a scarf."),
        ("A green apple.", "green", "An apple."),
        ("An orange kite.", "orange", "A kite."),
        ("Three dogs run.", "Three", "Dogs run."),
        ("A skier with one pole.", "one", "A skier with a pole."),
        ("A big, round pizza.", "big", "A round pizza."),
        ("A black and white photo.", "white", "A photo."),
        ("A dark green door.", "green", "A door."),
        ("A child with a hot dog sits.", "hot", "A child sits."),
        ("A child with a stuffed bear sits.", "stuffed", "A child sits."),
        ("A child with blond hair sits.", "blond", "A child sits."),
        ("Two cats sit, with a third one behind.", "third", "Two cats sit."),
        ("A person in a hat and gloves waits.", "gloves", "A person in a hat waits."),
        ("A person in a hat and gloves waits.", "hat", "A person in gloves waits."),
        ("A person in a black jacket and helmet stands.", "jacket", "A person in a helmet stands."),
        ("A person with a dog on a leash walks.", "dog", "A person walks."),
        ("A person in a red coat riding a horse.", "coat", "A person riding a horse."),
        ("A child stands on a wall, with one hand on a rail.", "rail", "A child stands on a wall."),
        ("A person sits at a desk, looking at a laptop.", "laptop", "A person sits at a desk."),
        ("A person sits on a bench, and a dog walks past.", "walks", "A person sits on a bench."),
        ("A street with no parked cars.", "no", "A street."),
        ("A street with no red cars.", "red", "A street."),
        ("A rider is not wearing a red helmet.", "red", None),
        ("A person stands beside a bus, and it is red.", "bus", "A person stands."),
        ("A cat sits by a box, with a lamp behind it.", "box", "A cat sits."),
        ("A dog sits by a cat. It is black.", "cat", None),
        ("A cat sits on a mat and a dog on a bed.", "mat", "A cat sits."),
        ("A cat sits between a box and a lamp.", "lamp", "A cat sits."),
        ("A child sits on a wooden horse.", "wooden", "A child sits."),
        ("A taxi waits in New York.", "New", "A taxi waits."),
        ("Two hundred people wait.", "Two", None),
        ("Rex: A person holds a pizza.", "pizza", None),
        ("Dr. Smith holds a pizza.", "pizza", None),
        ("A cat sleeps. A lamp is on the desk. The wall is red.", "lamp", "A cat sleeps. The wall is red."),
        ("A cat sleeps. A dog sits. It is brown.", "dog", "A cat sleeps."),
    ],
)
def test_a_claim_goes_with_what_leans_on_it(text, words, left):
    assert cut(text, claim_of(text, words)) == left


@pytest.mark.parametrize(
    ("text", "words", "left"),
    [
        ("A person holds a pizza.", "pizza", "A person holds something."),
        ("A bus is on a road.", "bus", "Something is on a road."),
        ("A child is on a swing.", "child", "Someone is on a swing."),
        ("A person holds a pizza.", "holds", "A person with a pizza."),
        ("A person is standing on a board.", "standing", "A person on a board."),
    ],
)
def test_what_the_first_sentence_needs_is_not_cut_but_left_vague(text, words, left):
    assert (cut(text, claim_of(text, words)), removed(text, claim_of(text, words))) == (None, left)


WORDS = ["a", "the", "two", "red", "big", "dog", "hats", "is", "holds", "sitting", "on", "with", "behind", "of", "and"]


@given(st.lists(st.sampled_from([*WORDS, "it", "left", '"Go"', "dog,", "red,", "hat.", "12", "é"]), max_size=14))
def test_no_word_order_makes_a_cut_fail_or_add_a_word(words):
    text = " ".join(words)
    allowed = {*re.findall(r"\w+", text.lower()), "a", "an"}
    for claim in claims(text):
        assert set(re.findall(r"\w+", (cut(text, claim) or "").lower())) <= allowed
        assert set(re.findall(r"\w+", removed(text, claim).lower())) <= {*allowed, "with", "something", "things"}
