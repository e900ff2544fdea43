import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from altsmith.engine.doubts import REASONS, find_doubts, in_brief
from altsmith.engine.results import Doubt
from altsmith.workspace.doubts import spans, without


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ('A sign that says "Open daily" on a door.', "A sign on a door."),
        ('A red sign reading "Stop."', "A red sign."),
        ('A mug with the words "Best Dad" written on it.', "A mug."),
        ('A shirt with "Hello" on it, on a chair.', "A shirt, on a chair."),
        ("A bus with the number 42 on a street.", "A bus on a street."),
        ("A clock at 3:15.", "A clock."),
        ("3 dogs run. 2 cats watch.", "Dogs run. Cats watch."),
        ("A field with 12 cows.", "A field with cows."),
        ('A jar labeled "Jam" and a tin labeled "Tea".', "A jar and a tin."),
        ("A 3-storey house.", "A house."),
        ("A 10-year-old dog and a COVID-19 poster.", "A dog and a poster."),
        ("A board with 1-2-3 in chalk.", "A board in chalk."),
        ('"Open"', ""),
    ],
)
def test_the_doubted_words_go_with_what_only_introduces_them(text, left):
    assert without(text, find_doubts(text)) == left


@pytest.mark.parametrize(
    ("text", "words", "kind", "left"),
    [
        ("A person walks. A dog sniffs another dog. A bus waits.", "dog", "thing", "A person walks. A bus waits."),
        ("A child holds a round brown ball.", "round brown ball", "detail", "A child holds a ball."),
        ("A large polar bear stands.", "large polar bear", "detail", "A polar bear stands."),
        ("A dark green door on a wall.", "dark green door", "detail", "A door on a wall."),
        ("Rex sits on a bench in Hyde Park.", "bench", "thing", "Rex sits on something in Hyde Park."),
        ("A dog sits on a bench\nphoto by me", "bench", "thing", "A dog sits\nphoto by me"),
    ],
)
def test_a_doubted_phrase_goes_and_the_users_own_words_stay(text, words, kind, left):
    assert without(text, [Doubt(words, REASONS[kind])]) == left


@given(
    st.lists(
        st.sampled_from(["a", "red", "dog", "dog.", "Dog", "is", "on", "and", "no", "It", "\n", ","]), max_size=14
    ),
    st.sampled_from(["dog", "red dog", "on", "is on a"]),
    st.sampled_from(list(REASONS.values())),
)
def test_no_edit_makes_removal_fail_or_add_a_claim(words, doubted, reason):
    left = without(" ".join(words), [Doubt(doubted, reason)])
    vague = {"an", "with", "something", "things"}
    assert set(re.findall(r"\w+", left.lower())) <= set(re.findall(r"\w+", " ".join(words).lower())) | vague


def test_a_word_inside_a_quotation_leaves_a_gap():
    assert without("Text: “Do nof enter”", [Doubt("nof", "")]) == "Text: “Do … enter”"


def test_a_doubt_is_of_whole_words_and_numbers():
    assert spans("15, 3.5, 5.5 or 5.", [Doubt("5", "")]) == [(16, 17)]


@given(st.lists(st.sampled_from(["a", "sign", "says", '"Go"', '"Go."', "12", "on it", "with", ".", "cat"]), max_size=9))
def test_removal_leaves_no_doubted_number_and_adds_no_word(words):
    text = " ".join(words)
    left = without(text, find_doubts(text))
    assert "12" not in left
    assert set(left.lower().replace(".", " ").split()) <= set(text.lower().replace(".", " ").split())


def test_a_number_inside_a_doubtful_phrase_is_said_once():
    doubts = Doubt("number 12 bus", REASONS["thing"]), *find_doubts("A number 12 bus at stop 2.")
    assert [doubt.text for doubt in doubts] == ["number 12 bus", "12", "2"]
    assert in_brief(doubts) == ["number 12 bus", "2"]
    beside_a_comma = Doubt("number 12, red bus", REASONS["thing"]), *doubts[1:]
    assert in_brief(beside_a_comma) == ["number 12, red bus", "2"]
