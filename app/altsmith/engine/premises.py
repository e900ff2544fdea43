"""The things that a question takes to be in the picture: "What colour is the dog?" takes a dog."""

import re
from itertools import takewhile

from altsmith.patterns import any_of
from altsmith.people.words import NOUNS
from altsmith.style.attributes import word_class

_MOST = 4
_POINTS = re.compile(any_of("the this that these those my his her their its our your 's"))
_SOMEONE = re.compile(any_of("he she him his her"))
_SORT = re.compile(any_of("kind type sort breed brand species"))
_NO_PART_OF_A_NAME = {"DT", "IN", "TO", "CC", "MD", "EX", "PRP", "PRP$", "WDT", "WP", "WP$", "WRB", ""}
_VERB = re.compile(any_of("is are was were be been do does did has have had say says look looks here there now"))
_NOUN_IN_ING = re.compile(
    any_of(r"building painting drawing ceiling railing clothing awning icing topping dressing \w{0,2}ing earring")
)
# Parts of any picture, and properties. The model cannot say whether there "is" one.
_NOT_A_THING = re.compile(
    any_of(
        """picture photo photograph image scene shot view camera background foreground left right middle cent(?:er|re)
        top bottom front back side corner edge distance weather day colou?r shape size kind type sort pattern material
        name number word letter text thing object item one area place setting mood expression position direction
        head hand face eye hair arm leg foot feet way main room lighting ground floor time season"""
    )
    + "s?"
)
_PLACING = re.compile(any_of("left right middle top bottom front nearest closest main first last other two three"))
_COLOUR = re.compile(any_of("orange silver gold cream tan navy pink"))  # the tagger may take these for nouns


def premises(question: str) -> list[str]:
    """Of a `plain` question. A man or a woman is only "person", so that nobody's gender is judged."""
    words = re.findall(r"'s\b|\w+(?:-\w+)*|[,.;?…]", question)
    found = ["person"] if any(map(_SOMEONE.fullmatch, words)) else []
    for place, word in enumerate(words):
        if _POINTS.fullmatch(word) or (word == "of" and place and _SORT.fullmatch(words[place - 1])):
            found.append(_thing(words[:place], words[place + 1 :]))
    return [thing for thing in dict.fromkeys(found) if thing][:_MOST]


def whether_there_is(thing: str) -> str:
    if word_class(thing.split()[-1]) == "NNS":
        return f"Are there any {thing} in the image?"
    return f"Is there {'an' if thing[0] in 'aeiou' else 'a'} {thing} in the image?"


def _thing(before: list[str], after: list[str]) -> str:
    if before in (["is"], ["are"], ["was"], ["were"]) or before[-1:] in (["do"], ["does"], ["did"], ["can"]):
        run = list(takewhile(_may_name, after))
        # "Is the car orange?", "Where does the road lead?": with nothing after it, the last word is the predicate.
        if after[len(run) : len(run) + 1] in ([], ["?"], ["or"]):
            after = run[:-1]
    run = []
    for word in takewhile(_may_name, after):
        is_participle = word.endswith("ing") and not _NOUN_IN_ING.fullmatch(word)
        if run and (is_participle or (_is_noun(run[-1]) and not _is_noun(word))):
            break
        run.append(word)
    if not run or _NOT_A_THING.fullmatch(run[-1]) or word_class(run[-1]) in ("VBN", "VBD", "RB"):
        return ""
    if noun := NOUNS.get(run[-1]):
        return noun.neutral
    return " ".join(word for word in run if not _PLACING.fullmatch(word))


def _may_name(word: str) -> bool:
    return word != "'s" and word_class(word) not in _NO_PART_OF_A_NAME and not _VERB.fullmatch(word)


def _is_noun(word: str) -> bool:
    return word_class(word) in ("NN", "NNS", "NNP", "VB") and not (_PLACING.fullmatch(word) or _COLOUR.fullmatch(word))
