import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import drawings
from altsmith import Style
from altsmith.engine.axes import has_axes
from altsmith.engine.corrections import corrected
from altsmith.engine.doubts import REASONS, misread
from altsmith.engine.drafts import Rules
from altsmith.engine.phrases import hint, sure_texts
from altsmith.engine.transcripts import transcript
from altsmith.pictures.ocr import TextReader
from altsmith.pictures.seen_text import Line, SeenText


def stacked(*texts, unsure=(), **facts):
    lines = [
        Line(text, 10, 30 * row, 200, 28, tuple(set(unsure) & set(text.split()))) for row, text in enumerate(texts)
    ]
    return SeenText(tuple(lines), 300 * 300, **facts)


@pytest.mark.parametrize("size", [(480, 200), (1920, 1080)])
def test_a_screenshot_of_text_is_described_by_its_text(captioner, size):
    description = captioner.describe(drawings.text("hello world", size=size))
    assert [candidate.text for candidate in description.candidates] == ["Text that reads “hello world”."]
    assert (description.seen_text, description.doubts) == (("hello world",), ())


@pytest.mark.parametrize(
    ("read", "style", "expected"),
    [
        ("8", Style(), "Symbol that looks like “8”."),
        ("X", Style(max_chars=20), "Symbol."),
        ("42", Style(), "Text that reads “42”."),
    ],
)
def test_a_lone_character_is_not_claimed_to_be_text(read, style, expected):
    assert transcript(stacked(read), None, style, None) == expected


def test_a_chart_gets_its_type_and_labels_and_no_value(captioner):
    description = captioner.describe(drawings.bar_chart())
    labels = "“Rainfall by season”, “Spring”, “Summer”, “Autumn” and “Winter”"
    assert description.text == f"Bar chart with text including {labels}."
    assert "60" in description.seen_text
    capped = captioner.describe(drawings.bar_chart(), Style(max_chars=55))
    assert capped.text == "Bar chart with text including “Rainfall by season”."


def test_a_sign_is_read_once_and_reaches_the_caption(captioner, monkeypatch):
    readings, read = [], TextReader.read
    monkeypatch.setattr(TextReader, "read", lambda *arguments: readings.append(1) or read(*arguments))
    picture = drawings.house_with_sign("FOR SALE")
    description = captioner.describe(picture, Style(words=20))
    assert any('"FOR SALE' in candidate.text for candidate in description.candidates)
    assert re.search("house|home|building", description.text.lower())

    monkeypatch.setattr(Rules, "_words", lambda *_: 'A "FOR SALES" sign at number 12 today.'.split())  # noqa: SIM905
    description = captioner.describe(picture, Style(words=8), effort="fast")
    assert description.text == 'A "FOR SALE" sign at number 12 today.'
    assert [doubt.text for doubt in description.doubts if doubt.reason not in REASONS.values()] == ["12"]
    assert len(readings) == 1


@pytest.mark.parametrize(
    ("style", "mention", "expected"),
    [
        (Style(), None, "Text that reads “The man is out. Back at 3.30, or call 555 0100”."),
        (Style(max_chars=55), None, "Text: “The man is out. Back at 3.30, or call 555 0100”."),
        (Style(max_chars=40), None, "Text that begins “The man is out. Back”."),
        (Style(words=5), None, "Text that begins “The man”."),
        (Style(max_chars=10), None, "Text."),
        (Style(max_chars=35), "Ann", "Ann: Text that begins “The man is”."),
    ],
)
def test_text_is_quoted_exactly_and_a_part_is_called_a_part(style, mention, expected):
    assert transcript(stacked("The man is out. Back at", "3.30, or call 555 0100"), None, style, mention) == expected


def test_what_could_not_be_read_is_said():
    assert (
        transcript(stacked("Dear Jo", "", "Love, Al"), None, Style(), None) == "Text that reads “Dear Jo … Love, Al”."
    )
    assert transcript(stacked("", "", "Al"), None, Style(), None) == "Text that could not be read."
    seen = stacked("Take 17o mg", unsure=["17o"])
    assert [doubt.text for doubt in misread(transcript(seen, None, Style(), None), seen)] == ["17o"]
    assert transcript(seen, "Chart", Style(), None) == "Chart."


@pytest.mark.parametrize(
    ("unsure", "expected", "doubts"),
    [(["2O24"], "Chart with text including “Rain in Leeds in 2O24”.", ["2O24"]), (["Leeds", "2O24"], "Chart.", [])],
)
def test_a_title_with_one_unsure_word_is_given_with_a_doubt(unsure, expected, doubts):
    seen = stacked("Rain in Leeds in 2O24", unsure=unsure, is_graphic=True)
    assert transcript(seen, "Chart", Style(), None) == expected
    assert [doubt.text for doubt in misread(expected, seen)] == doubts


@pytest.mark.parametrize(
    ("title", "unsure", "marked"),
    [("~5O mm of rain by month", "~5O", "5O"), ("Rain in “Leds” in 2024", "“Leds”", "Leds")],
)
def test_an_unsure_word_is_marked_without_its_symbols_too(title, unsure, marked):
    seen = stacked(title, unsure=[unsure], is_graphic=True)
    assert [doubt.text for doubt in misread(transcript(seen, "Chart", Style(), None), seen)] == [marked]


@given(
    st.lists(st.text("abc .…“1", max_size=30).map(lambda text: " ".join(text.split())), min_size=1, max_size=5),
    st.sampled_from([None, "Scatter plot"]),
    st.builds(Style, words=st.integers(2, 30), max_chars=st.integers(10, 90)),
    st.sampled_from([None, "Ann", "Rosalinda"]),
)
def test_a_transcript_always_fits_and_uses_the_mention(texts, kind, style, mention):
    text = transcript(stacked(*texts), kind, style, mention)
    assert 0 < len(text) <= style.max_chars
    assert (mention or "") in text


def test_only_neighbouring_sure_words_confirm_a_quotation():
    lines = *stacked("NO DOGS", "0R CATS", unsure=["0R"]).lines, Line("ARKING", 0, 200, 90, 28, is_cut_off=True)
    assert sure_texts(SeenText(lines)) == ("NO DOGS _ CATS", "ARKING _")


def test_a_hint_is_a_whole_sure_phrase_that_leaves_room():
    assert hint(stacked("NO", "PARKING"), 20) == '"NO PARKING"'
    assert hint(stacked("NO", "PARKING", unsure=["NO"]), 20) is None
    assert hint(stacked("NO", "PARKING"), 5) is None
    assert hint(SeenText((Line("Studio", 0, 0, 40, 10),), 300 * 300), 20) is None


@pytest.mark.parametrize(
    ("written", "read", "expected"),
    [
        ('A sign reads "Abby Road."', ["ABBEY ROAD NW8"], 'A sign reads "ABBEY ROAD."'),
        ('A sign reads "Main Street".', ["ABBEY ROAD"], 'A sign reads "Main Street".'),
        ('A "Parking only" sign.', ["ARKING", "ONLY"], 'A "Parking only" sign.'),
        ('A "Photographic" unit.', ["_ PHOTOSRAPHIC"], 'A "Photographic" unit.'),
    ],
)
def test_only_a_near_miss_of_a_sure_line_is_corrected(written, read, expected):
    assert corrected(written, read) == expected


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        ("1.5 . . . . | 1 . . . . | 0.5 . . . . | −0.5 . . . . | . 1990 2000 2010 2020", True),
        ("1 2 3 4 | 8 9 10 11 | 15 16 17 18 | 22 23 24 25", False),  # a calendar
        ("7 8 9 | 4 5 6 | 1 2 3 | 0 . .", False),  # a keypad
        ("13 14 15 16 | 9 10 11 12 | 5 6 7 8 | 1 2 3 4", False),  # a lift's buttons
        ("40 . | 30 . | 20 . | 10 . | 0 .", False),  # a thermometer
    ],
)
def test_axes_are_told_from_other_numbers_in_rows(grid, expected):
    cells = [(x, y, text) for y, row in enumerate(grid.split("|")) for x, text in enumerate(row.split()) if text != "."]
    assert has_axes(SeenText(tuple(Line(text, 80 * x, 60 * y, 30, 20) for x, y, text in cells))) == expected


def test_a_heat_map_is_a_chart_by_its_axes(captioner, shared):
    assert captioner.describe(shared / "files/images/chart.png").text.startswith("Chart with text including “2-Dim")
