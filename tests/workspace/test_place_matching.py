from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from altsmith.workspace.place import Place
from altsmith.workspace.place_matching import match

few = st.sampled_from(["", "a", "b"])
places = st.lists(st.builds(Place, picture=few, heading=few, alt=few, where=few), max_size=6)


def listed(places):
    return {10 + order: replace(place, order=order) for order, place in enumerate(places)}


@given(places, places)
def test_text_never_crosses_to_another_picture(old, new):
    pairs = match(known := listed(old), new)
    assert len(set(pairs.values())) == len(pairs)
    assert all(known[key].picture == new[at].picture for at, key in pairs.items())


@given(places, few)
def test_a_change_of_text_alone_moves_nothing(old, alt):
    assert match(listed(old), [replace(place, alt=alt) for place in old]) == {at: 10 + at for at in range(len(old))}


def test_a_picture_used_twice_is_told_apart_by_its_surroundings():
    first, second = Place(picture="a", heading="One"), Place(picture="a", heading="Two")
    assert match(listed([first, second]), [second, first]) == {0: 11, 1: 10}
    assert match(listed([first, second]), [second]) == {0: 11}
    assert match(listed([first, first]), [first]) == {}


def test_a_picture_with_no_identity_must_keep_its_place():
    assert match(listed([Place(where="slide 1")]), [Place(where="slide 2")]) == {}
