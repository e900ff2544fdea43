"""Questions put to the real model."""

import pytest

import drawings
from altsmith import Cancelled
from altsmith.engine.answers import CANT_TELL
from altsmith.engine.network import Network
from altsmith.engine.sentences import is_whole


def test_answers_come_from_the_cached_picture_with_the_adapters_off(captioner, monkeypatch):
    house = drawings.house()
    first = captioner.ask(house, "What colour is the roof?")
    assert "red" in first.text.lower()
    assert is_whole(first.text)

    gates, decode = [], Network.decode
    monkeypatch.setattr(Network, "see", lambda *_: pytest.fail("the picture was encoded again"))
    monkeypatch.setattr(Network, "decode", lambda *a: gates.append(a[1]["gates"].any()) or decode(*a))
    assert captioner.ask(house, "What colour is the roof?") == first
    assert gates
    assert not any(gates)


def test_a_thing_that_is_not_there_is_not_described(captioner):
    assert captioner.ask(drawings.house(), "What colour is the dog?").text == f"{CANT_TELL} I can't find the dog."
    assert captioner.ask(drawings.house(), "Is there a dog?").text.startswith("No")


def test_a_grey_picture_is_given_no_colours(captioner, shared):
    plane = next((shared / "corpus" / "pictures").rglob("coco-205401.*"))
    assert captioner.ask(plane, "What colour is the plane?").text.endswith("black and white.")


def test_a_sign_is_quoted_as_it_was_read(captioner):
    picture = drawings.house_with_sign("FOR SALE")
    assert captioner.ask(picture, "What does the sign say?").text == "I can read “FOR SALE”."
    assert captioner.ask(picture, "How much is the house?").text == f"{CANT_TELL} I can't see a price."


def test_a_chart_gives_its_labels_and_no_value(captioner):
    chart = drawings.bar_chart()
    assert "“Rainfall by season”" in captioner.ask(chart, "What is the title?").text
    assert captioner.ask(chart, "How much rain fell in winter?").text.startswith(CANT_TELL)


def test_a_dark_picture_gets_no_answer(captioner):
    dark = drawings.house().point(lambda value: value // 40)
    assert captioner.ask(dark, "What colour is the roof?").text.startswith(f"{CANT_TELL} The picture is")


def test_a_question_can_be_cancelled_while_it_is_answered(captioner, monkeypatch):
    house, passes, decode = drawings.house(), [], Network.decode
    captioner.ask(house, "Who is this?")
    monkeypatch.setattr(Network, "decode", lambda *arguments: passes.append(1) or decode(*arguments))
    with pytest.raises(Cancelled):
        captioner.ask(house, "What colour is the roof?", cancelled=lambda: len(passes) >= 2)
    assert len(passes) == 2
