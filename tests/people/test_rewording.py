import json

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from altsmith.checks import Context, check
from altsmith.people import guesses, without_guesses

NEUTRAL = """
A man ties his boat. | A person ties their boat.
An elderly Asian woman on a bench. | A person on a bench.
An old, bearded man. | A bearded person.
A young athlete and a female tennis player. | An athlete and a tennis player.
Young skier in a parka. | Skier in a parka.
A little girl and a young boy. | A little child and a young child.
A teenage boy in his twenties. | A person.
A baby girl sleeps. | A child sleeps.
An infant with a dog. | A small child with a dog.
The boys' kites and a woman's hat. | The children's kites and a person's hat.
A man and a woman sit down. | Two people sit down.
Bride and groom cut a cake. | Two people cut a cake.
Two men and a woman at a table. | Three people at a table.
A man, a woman and a boy. | A person, another person and a child.
The firemen's truck. | The firefighters' truck.
A group of boys and girls. | A group of children.
A man and a woman in a red dress. | A person and another person in a red dress.
A bearded man and woman. | A bearded person and another person.
A man looks at a woman. | A person looks at another person.
A boy and a girl. He sits and she stands. | Two children. One child sits and another child stands.
A boy runs. He wears a cap and holds a bat. | A child runs. The child wears a cap and holds a bat.
A man grins as he carries a box and watches us. | A person grins as they carry a box and watch us.
A woman waits, and she's wet. | A person waits, and they're wet.
A woman with a dog beside her. | A person with a dog beside them.
A woman sits. Behind her stands a tree. | A person sits. Behind them stands a tree.
A woman hides her ring behind her back. | A person hides their ring behind their back.
A man photographs himself. | A person photographs themselves.
A mother holds her baby. | A person holds a small child.
A man and his wife. | Two people.
A policewoman, a business man and an actress. | A police officer, a person and an actor.
Firemen on a ladder. | Firefighters on a ladder.
A women's tennis match. | A tennis match.
A pregnant woman and a blind skier. | A person and a skier.
Jane Doe smiles at a crowd. | A person smiles at a crowd.
A man named John Smith. | A person.
A man under a sign reading "Old men, his way". | A person under a sign reading "Old men, his way".
"""
UNTOUCHED = """
A man-made lake with a snowman in a cowboy hat.
A male lion with his cubs.
A mother and baby elephant.
A giraffe licks her baby.
Baby kale and baby carrots by a Game Boy.
An old passenger train by the men's room.
A young child in a black coat.
A black and white person-shaped kite.
A can of Dr Pepper.
A door marked “Women”.
"""


@pytest.mark.parametrize("row", NEUTRAL.strip().splitlines())
def test_neutral_wording(row):
    caption, expected = row.split(" | ")
    assert without_guesses(caption) == expected
    assert check(expected, Context(drafts=[expected])) == []


@pytest.mark.parametrize("caption", UNTOUCHED.strip().splitlines())
def test_what_is_no_guess_about_a_person_stays(caption):
    assert (without_guesses(caption), guesses(caption)) == (caption, [])


@pytest.mark.parametrize(
    ("caption", "expected"),
    [
        ("A man and a girl. She holds his hand.", "A man and a girl. She holds his hand."),
        ("An elderly Asian lady. She wears a hat.", "A woman. She wears a hat."),
        ("A mother holds her son.", "A woman holds a boy."),
        ("A policewoman and a female skier.", "A police officer and a skier."),
    ],
)
def test_as_seen_allows_four_words_and_their_pronouns(caption, expected):
    assert without_guesses(caption, as_seen=True) == expected


@pytest.mark.parametrize(
    ("supplied", "caption", "expected"),
    [
        ("my sister", "My sister hands her hat to a man.", "My sister hands her hat to a person."),
        ("woman", "An old woman.", "A woman."),
        ("Jane Doe", "Jane Doe smiles at her dog.", "Jane Doe smiles at their dog."),
        ("pregnant", "A pregnant woman.", "A pregnant person."),
        ("pregnant", "A young pregnant skier.", "A pregnant skier."),
    ],
)
def test_what_the_user_supplied_stays(supplied, caption, expected):
    assert without_guesses(caption, supplied=supplied) == expected
    assert check(expected, Context(drafts=[expected], supplied=supplied)) == []


def test_a_guess_that_cannot_be_worded_away_is_refused():
    assert without_guesses("A woman who is pregnant.") is None


WORDS = 'A a the man women girl He she her his and , . " young old Asian baby dog is holds named Jo smiles son İ ſhe'


@hypothesis_settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=10).map(" ".join))
def test_any_text_comes_out_free_of_guesses_and_marks(text):
    reworded = without_guesses(text)
    assert reworded is None or (reworded.isprintable() and not guesses(reworded))


def test_real_captions_can_all_be_reworded(shared):
    lines = (shared / "corpus" / "train.jsonl").read_text(encoding="utf-8").splitlines()[::25]
    pictures = [json.loads(line) for line in lines]
    captions = [text for picture in pictures for text in (*picture["human"], *picture["model_labelled"].values())]
    assert sum(bool(guesses(caption)) for caption in captions) > 200
    assert [caption for caption in captions if guesses(without_guesses(caption))] == []
