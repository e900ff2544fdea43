"""What holds for every Office and OpenDocument format."""

import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from altsmith.formats.format import FormatError
from altsmith.formats.odf import ODP, ODT
from altsmith.formats.office import DOCX, PPTX, XLSX
from altsmith.formats.placement import Edit, Embedded
from formats.makers import docx, odp, odt, pptx, xlsx
from formats.packages import BLUE, HARD_TEXT, RED, members

MAKERS = {DOCX: docx, PPTX: pptx, XLSX: xlsx, ODT: odt, ODP: odp}
TEXT = st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"]) | st.sampled_from("\t\r\n<&'\"="))
EDITS = st.dictionaries(st.sampled_from("123"), st.builds(Edit, TEXT) | st.just(Edit(decorative=True)))

pytestmark = pytest.mark.parametrize("format", MAKERS, ids=lambda format: format.name)


def texts(format, data):
    return {placement.id: Edit(placement.alt, placement.decorative) for placement in format.read(data)}


def test_pictures_are_listed_with_their_data(format):
    placements = format.read(MAKERS[format].make([RED, BLUE]))
    assert [(each.state, each.source.read()) for each in placements] == [("missing", RED), ("missing", BLUE)]


def test_content_tells_the_formats_apart(format):
    for other, maker in MAKERS.items():
        assert format.recognises(maker.make([RED])) == (other is format)
        if other is not format:
            with pytest.raises(FormatError, match=f"not {format.name}"):
                format.read(maker.make([RED]))
    assert not format.recognises(RED)


@settings(max_examples=25)
@given(st.lists(EDITS, max_size=3))
def test_any_run_of_edits_reads_back(format, rounds):
    data = MAKERS[format].make([RED, BLUE, RED])
    expected = texts(format, data)
    for edits in rounds:
        data = format.write(data, edits)
        expected |= edits
        assert texts(format, data) == expected


def test_clearing_a_new_text_restores_every_member(format):
    data = MAKERS[format].make([RED, BLUE])
    assert members(format.write(format.write(data, {"2": Edit(HARD_TEXT)}), {"2": Edit()})) == members(data)


@pytest.mark.parametrize(
    ("edits", "cause"),
    [({"9": Edit("a")}, "no picture 9"), ({"1": Edit("a\x0b")}, r"U\+000B"), ({"1": Edit("a", False, "b")}, "long")],
)
def test_what_cannot_be_held_is_refused(format, edits, cause):
    with pytest.raises(FormatError, match=cause):
        format.write(MAKERS[format].make([RED]), edits)


def test_real_files_match_their_counts_and_take_text(format, shared):
    answers = json.loads((shared / "files/expected.json").read_bytes())["documents"]
    names = [name for name in answers if name.endswith(format.suffixes)]
    assert names
    for name in names:
        data, answer = (shared / "files" / name).read_bytes(), answers[name]
        placements = format.read(data)
        counts = Counter(described=answer["with_alt"], decorative=answer["decorative"], missing=answer["missing"])
        assert Counter(each.state for each in placements) == counts, name
        assert [each.alt for each in placements if each.state == "described"] == answer["alts"], name
        assert all(each.source.read() for each in placements if isinstance(each.source, Embedded))
        edits = {each.id: Edit(f"{HARD_TEXT} {each.id}") for each in placements} | {"2": Edit(decorative=True)}
        edits = {each.id: edits[each.id] for each in placements}
        assert texts(format, format.write(data, edits)) == edits, name
