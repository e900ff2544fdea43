import pytest

from altsmith.engine.context import context_terms, terms_used
from altsmith.engine.doubts import find_doubts
from altsmith.engine.mentions import labelled


@pytest.mark.parametrize(
    ("caption", "confirmed", "doubted"),
    [
        ('A sign reads "Open 24 hours."', [], ['"Open 24 hours."']),
        ('A sign reads "Open 24 hours."', ["WE ARE OPEN 24 HOURS"], []),
        ('A sign reads "No parking".', ["NO", "PARKING"], ['"No parking"']),
        ("A sign reads “Open”.", ["Reopening"], ["“Open”"]),
        ("A sign that says stop by a road.", [], ["stop"]),
        ("A box labelled Fresh Eggs on a shelf.", ["fresh"], ["Fresh Eggs"]),
        ("Bus 42, then bus 42 and an A380.", ["A380"], ["42"]),
        ("Bars at 5, 35 and 3.5.", ["3.5"], ["5", "35"]),
        ("It rose 12% to $1,200.", ["12", "$1,200"], ["12%"]),
        ("A person reads a book by the dogs' bowl and a child's 3D toy.", [], []),
    ],
)
def test_what_is_claimed_to_be_written_needs_confirming(caption, confirmed, doubted):
    assert [doubt.text for doubt in find_doubts(caption, confirmed)] == doubted


def test_only_the_contexts_common_nouns_are_terms():
    context = 'Jane Smith and her mother took 3 photos in Rose Park:\na red "kayak", two paddles and a woman.'
    assert context_terms(context) == {"kayak", "paddles"}
    assert terms_used("Kayaks and a paddle.", frozenset({"kayak", "paddle", "paddles", "lake"})) == 2


def test_only_the_missing_terms_go_before_a_caption():
    assert labelled("A kayak.", "Ann, kayak, Loch Ness") == "Ann, Loch Ness: A kayak."
    assert labelled("A kayak.", None) == "A kayak."
