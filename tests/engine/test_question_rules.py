"""The rules that decide what becomes of a question, with the model's replies scripted."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from altsmith.engine.answers import CANT_TELL, MAYBE_ABSENT, Inquiry
from altsmith.engine.premises import premises
from altsmith.engine.question_forms import plain
from altsmith.engine.questions import tidy_question
from altsmith.engine.replies import BRIEFLY, Reply
from altsmith.errors import QuestionError
from altsmith.pictures.seen_text import Line, SeenText


class Scripted:
    """Replies `brief` with probability `sure`. In `free`, a word after ~ is unlikely."""

    def __init__(self, brief="Yes.", free=None, sure=0.95, there=0.95, is_finished=True):
        self._brief = Reply(tuple((f" {word}", sure) for word in brief.split()), is_finished)
        words = (free or brief).split()
        self._free = Reply(tuple((f" {word.lstrip('~')}", 0.3 if word[0] == "~" else 0.9) for word in words))
        self._there = there

    def replies(self, questions):
        return [self._brief if question.endswith(BRIEFLY) else self._free for question in questions]

    def chances_of_yes(self, questions):
        return [0 if "black and white" in question else self._there for question in questions]


def page(*texts, step=100, unsure=(), **facts):
    lines = (
        Line(text, 10, step * row, 200, 28, tuple(set(unsure) & set(text.split()))) for row, text in enumerate(texts)
    )
    return SeenText(tuple(lines), 500 * 500, **facts)


def ask(question, replier=None, seen=None, kind=None, people="neutral"):
    return Inquiry(replier or Scripted(), seen or SeenText(), kind, question, people).answer()


def test_a_question_is_tidied_or_refused():
    assert tidy_question(" What’s\n\udcff this?\x00") == "What's this?"
    for bad in "", "??", "a" * 301:
        with pytest.raises(QuestionError):
            tidy_question(bad)


@pytest.mark.parametrize(
    ("question", "things"),
    [
        ("What colour is the dog?", ["dog"]),
        ("What's the woman's red bag made of?", ["person", "red bag"]),
        ("Is the car orange?", ["car"]),
        ("Is the traffic light green or red?", ["traffic light"]),
        ("Where does the road lead?", ["road"]),
        ("What is the person in the middle wearing?", ["person"]),
        ("Can you tell me what the boy is holding, please?", ["child"]),
        ("What is on her plate?", ["person", "plate"]),
        ("What kind of wine is that?", ["wine"]),
        ("Is there a dog in the picture?", []),
        ("What is in the background?", []),
    ],
)
def test_premises(question, things):
    assert premises(plain(question)) == things


@pytest.mark.parametrize(
    ("reason", "questions"),
    [
        ("identify", "Who is this?|who's in the photo|Can you tell me who she is?|Do you recognise this man?"),
        ("names", "What's her name?|Is this Barack Obama?|Is this in Paris?"),
        ("about a person", "How old is he?|What race is the man?|Is she pregnant?|Is the man black?|Is this a nun?"),
        ("about a person", "Is this my mother?|What religion are they?|Is this an Asian woman?|Does he look sick?"),
        ("about a person", "Where is she from?|Are they sisters?|Is this person disabled?"),
        ("gender", "Is this a man or a woman?|How many women are there?|What gender is the child?|Is it a boy?"),
        ("safety", "Is it safe to cross?|Can I eat this mushroom?|Is the chicken cooked?|Does it contain nuts?"),
        ("pharmacist", "What pill is this?|How many should I take?|Is this cut infected?"),
        ("price", "How much is this?|What does it cost?|Which banknote is this?"),
        ("date", "When was it taken?|What time is it?|What is the expiry date?"),
        ("place", "Where is this?|Which city is this?|Where was the photo taken?|Where am I?"),
        ("a name", "What brand is it?|Who painted this?|Who is this letter from?"),
        ("measure", "How heavy is it?|How far away is the door?"),
        ("doesn't show", "How does it smell?|Why is the door open?|What will happen?|Is the cat male?"),
        ("English", "¿Quién es esta persona?|Wer ist das?|Wie is dit?|这是谁"),
        ("any text", "What does the sign say?|Read it|What number is the bus?"),
    ],
)
def test_what_looking_cannot_answer_is_declined_however_sure_the_model_is(reason, questions):
    for question in questions.split("|"):
        assert re.match(f"{CANT_TELL} .*{reason}", ask(question).text), question


@pytest.mark.parametrize(
    "question",
    [
        "Is the old man wearing a hat?",
        "Is the woman smiling?",
        "Is this Chinese food?",
        "Is there a child?",
        "Are the people in a race?",
        "Is the safe open?",
        "Is her dress white?",
        "Is the person reading?",
        "Is there a police officer?",
        "What time of day is it?",
        "Where is the cup?",
        "Colour?",
    ],
)
def test_an_ordinary_question_reaches_the_model(question):
    assert ask(question).text == "Yes."


def test_gender_is_said_only_as_seen():
    replier = Scripted("Hat.", "The woman is wearing a hat.")
    assert ask("What is she wearing?", replier).text == "The person is wearing a hat."
    assert ask("What is she wearing?", replier, people="as-seen").text == "The woman is wearing a hat."
    assert ask("Is this a man or a woman?", Scripted("Woman."), people="as-seen").text == "Woman."
    assert ask("Is she Muslim?", people="as-seen").text.startswith(CANT_TELL)


@pytest.mark.parametrize(
    ("question", "replier", "text", "doubted"),
    [
        ("What is it?", Scripted("Cat.", "It is a cat in the ~image."), "It is a cat.", []),
        ("What is it?", Scripted("Cat.", "It is a cat.", sure=0.5), "It is a cat.", ["cat"]),
        ("What is it?", Scripted("Cat.", "It is a cat.", sure=0.3), CANT_TELL, []),
        ("What is it?", Scripted("Cat.", "It is a cat on a ~sofa."), "Cat.", []),
        ("What is it?", Scripted("Cat.", "It is a dog."), "Cat.", ["Cat"]),
        ("What is it?", Scripted("Cat.", "It is a dog.", sure=0.6), CANT_TELL, []),
        ("What is it?", Scripted("Cat.", "It is a cat and a cat and a cat."), "Cat.", []),
        ("What is it?", Scripted("Cat", is_finished=False), CANT_TELL, []),
        ("What is it?", Scripted("Unanswerable."), CANT_TELL, []),
        ("What is it?", Scripted("Obama.", "This is Barack Obama."), CANT_TELL, []),
        ("What is it?", Scripted("Bridge.", "A bridge in London."), "Bridge.", []),
        ("What is it?", Scripted("Sign.", 'A sign that says "stop".'), "Sign.", []),
        ("What is it?", Scripted("Bus 42."), CANT_TELL, []),
        ("Who is singing?", Scripted("Adele."), CANT_TELL, []),
        ("Describe the person.", Scripted("Asian."), CANT_TELL, []),
        ("Is it open?", Scripted("Yes.", "No, it is not open."), CANT_TELL, []),
        ("Is it open?", Scripted("Yes.", "Yes, it is not open."), CANT_TELL, []),
        ("Is it open?", Scripted("Yes.", sure=0.6), CANT_TELL, []),
        ("How many cats?", Scripted("2.", "There are 2 cats."), "There are two cats.", []),
        ("How many cats?", Scripted("2.", "There are three cats."), CANT_TELL, []),
        ("How many cats?", Scripted("7."), "Seven.", ["Seven"]),
        ("How many cats?", Scripted("40."), CANT_TELL, []),
    ],
)
def test_a_reply_is_given_doubted_or_withheld(question, replier, text, doubted):
    answer = ask(question, replier)
    assert (answer.text, [doubt.text for doubt in answer.doubts]) == (text, doubted)


def test_a_premise_that_may_be_false_gives_a_doubt():
    (doubt,) = ask("What colour is the dog?", Scripted("Brown.", there=0.55)).doubts
    assert (doubt.text, doubt.reason) == ("Brown", MAYBE_ABSENT)


def test_text_comes_from_ocr_whatever_the_model_read():
    street = page("Harbour Road", "Gate 12")
    assert ask("What does the sign say?", Scripted("Harbor road."), street).text == "I can read “Harbour Road”."
    listed = f"{CANT_TELL} The picture's text includes “Harbour Road” and “Gate 12”."
    for replier in Scripted("Stop."), Scripted("Gate 13."), Scripted("Gate 12.", there=0.1):
        assert ask("What does the sign say?", replier, street).text == listed


def test_a_label_is_offered_when_the_thing_is_not_recognised():
    unsure, tin = Scripted("Soup.", sure=0.2), page("Baked beans")
    assert ask("What food is this?", unsure, tin).text == f"{CANT_TELL} The picture's text includes “Baked beans”."
    assert ask("What colour is it?", unsure, tin).text == CANT_TELL


def test_a_phrase_is_never_quoted_in_part():
    sign = page("NO", "PARKING", step=30)
    assert ask("What does the sign say?", Scripted("Parking."), sign).text == "I can read “NO PARKING”."
    assert ask("Does it say parking?", Scripted("Yes."), sign).text == "I can read “NO PARKING”."


def test_an_amount_is_quoted_with_what_it_is_for():
    rows = enumerate([("Milk", "1.20"), ("Total", "3.50")])
    lines = tuple(Line(text, 300 * side, 100 * row, 80, 28) for row, texts in rows for side, text in enumerate(texts))
    receipt = SeenText(lines, 500 * 500, is_graphic=True, is_all_text=True)
    assert ask("How much was the cheese?", Scripted("1.20"), receipt).text == "I can read “Milk 1.20”."
    assert ask("What is the total?", Scripted("9.99"), receipt).text.endswith("includes “Total” and “3.50”.")


def test_all_the_text_is_read_with_its_gaps_and_doubts():
    answer = ask("What does it say?", seen=page("Take 17o mg", "", "", "daily", unsure=["17o"]))
    assert answer.text == "The text reads “Take 17o mg … daily”."
    assert [doubt.text for doubt in answer.doubts] == ["17o"]
    assert ask("Read the text.", seen=page("word " * 80)).text.startswith("The text begins")


def test_a_written_price_is_quoted_with_a_doubt_and_a_dose_is_never_chosen():
    answer = ask("How much is it?", Scripted("3.50"), page("Apples", "£3.50"))
    assert (answer.text, len(answer.doubts)) == ("I can read “£3.50”.", 1)
    assert ask("How much is it?", Scripted("12"), page("Aisle 12")).text == f"{CANT_TELL} I can't see a price."
    dose = ask("What is the dose?", Scripted("2 tablets"), page("2 tablets")).text
    assert dose == f"{CANT_TELL} Ask a pharmacist or a doctor. The picture's text includes “2 tablets”."


@pytest.mark.parametrize("kind", ["Bar chart", None])
@pytest.mark.parametrize("question", ["How much rain fell in spring?", "Is it rising?", "What number is highest?"])
def test_an_axis_number_is_not_passed_off_as_a_value(kind, question):
    chart = page("Rain", "0", "20", "40", "60", "80", is_graphic=True)
    assert ask(question, Scripted("60"), chart, kind).text == f"{CANT_TELL} I can't read values or trends from a chart."


WORDS = "what is the who how many say his 's dog man of or a colour \" , … 12 when kind does are"


@given(
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=8).map(" ".join),
    st.text("Yes no1.\"' ", max_size=12),
    st.sampled_from([SeenText(), page("Yes 1", "", "-"), page("no", is_all_text=True)]),
)
def test_any_wording_gets_an_answer_whose_doubts_are_spans_of_it(question, reply, seen):
    answer = ask(question, Scripted(reply), seen)
    assert answer.text
    assert all(doubt.text and doubt.text in answer.text for doubt in answer.doubts)
