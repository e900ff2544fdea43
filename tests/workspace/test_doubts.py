import pytest
from hypothesis import given
from hypothesis import strategies as st

from altsmith.engine.doubts import find_doubts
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
