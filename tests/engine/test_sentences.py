import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from altsmith.engine.sentences import is_whole, loops, sentences


@pytest.mark.parametrize(
    "text",
    [
        "A dog.",
        "A chart peaks at 3.5 in May. It then falls.",
        'A sign reads "Stop. Look and."',
        "Dr. Lee stands by St. Paul's church.",
        "3 ducks on a pond.",
        "A bottle of vitamin A.",
        "A poster of The Godfather.",
        "A shirt with the letter A on it.",
        "A child peels an orange.",
        "With one hand, a child waves.",
        "A bowl with a spoon in it.",
    ],
)
def test_whole_sentences(text):
    assert is_whole(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        ".",
        "A dog sits on",
        "A cat lying next to his.",
        "A man in a red.",
        "A sign that reads.",
        "A man was.",
        "The.",
        "With a racket.",
        "A cat on a court. Image.",
        "A tower on an island.No people there.",
        "A dog sits on a.",
        "A dog sits with.",
        "A dog runs. It has a",
        "A dog runs on a. It is brown.",
        "sits on a sofa.",
        "And a dog on a sofa.",
        "A red hat A man sits on a sofa.",
        'A sign reads "Stop.',
        "A dog (brown.",
        "A man stands by Dr.",
        "A dog,.",
        "A caf\ufffd.",
    ],
)
def test_cut_off_sentences(text):
    assert not is_whole(text)


@pytest.mark.parametrize(
    "text",
    [
        "A dog dog on a sofa.",
        "A cat and a cat.",
        "A man in a red shirt, a red shirt and a hat.",
        "A boat is on the water. A bird flies and a boat is on the water too.",
        "A red bus, a red car, a red van and a red door.",
        "A dog. A dog.",
        "A brick-brick storefront.",
        "A player on a clay-court court.",
    ],
)
def test_loops(text):
    assert loops(text)


@pytest.mark.parametrize(
    "text",
    [
        "Two dogs run side by side.",
        "A black and white cat on a black mat.",
        "A wheel goes round and round.",
        "A yo-yo.",
        "A tuk-tuk at a drive-in in town.",
    ],
)
def test_ordinary_repetition_is_no_loop(text):
    assert not loops(text)


@given(st.text(st.sampled_from('aA3 ."“”(),!\n')))
def test_splitting_into_sentences_loses_no_word(text):
    assert " ".join(sentences(text)).split() == text.split()
    assert not (is_whole(text) and text.count('"') % 2)


def test_well_written_captions_are_almost_never_refused(shared):
    rows = map(json.loads, (shared / "corpus/train.jsonl").read_text().splitlines())
    texts = [text for row in rows for text in row["model_labelled"].values()]
    assert sum(not is_whole(text) or loops(text) for text in texts) < 0.02 * len(texts)
