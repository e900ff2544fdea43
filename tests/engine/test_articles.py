import json

import pytest

from altsmith.engine.brief import Brief
from altsmith.engine.corrections import with_right_articles


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("A elephant under a azure sky.", "An elephant under an azure sky."),
        ("A cow. An high-angle view of an field.", "A cow. A high-angle view of a field."),
        ("A urban road and an utility pole.", "An urban road and a utility pole."),
        ("A unidentified bird and an unicycle.", "An unidentified bird and a unicycle."),
    ],
)
def test_an_article_agrees_with_the_sound_after_it(written, shown):
    assert Brief().worded(written) == shown


@pytest.mark.parametrize(
    "text",
    [
        "An mp3 player, an x-ray, an LED, an hourglass and a ewe by a one-way sign.",
        "A and B on a card, with a letter a inside and vitamin A above.",
        'A sign reads "I want a apple".',
    ],
)
def test_what_is_right_or_quoted_stays(text):
    assert with_right_articles(text) == text


def test_well_written_captions_are_almost_never_changed(shared):
    rows = map(json.loads, (shared / "corpus/train.jsonl").read_text().splitlines())
    texts = [text for row in rows for text in row["model_labelled"].values()]
    assert sum(with_right_articles(text) != text for text in texts) < 0.001 * len(texts)
