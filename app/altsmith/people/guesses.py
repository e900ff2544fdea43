"""Finds the words of a text that are guesses about a person."""

import re

from altsmith.patterns import QUOTATION, any_of
from altsmith.people.words import AGE, ANIMAL, GROUP, NEUTRAL, NOUNS, PRONOUNS, SAID_OF_ANIMALS_TOO

_START, _END = r"(?<![\w-])", r"(?![\w-])"
_ANY_NOUN = any_of(" ".join(NOUNS))
_OF_A_BABY = any_of(
    """carrots greens potatoes tomatoes peas leaves strollers carriages bottles cribs blankets dolls slings changing
    clothes wipes toys seats shoes items things sized"""
)
_AFTER_A_NOUN = any_of(
    rf"""{_ANY_NOUN} {NEUTRAL} \w+(?:s|ing|ed|ly) an? the and or in on at to of by for from with without near next
    under over behind beside between inside outside into onto up down out off close against along around who whose
    that while are can sit stand hold look play lie pose smile walk ride eat watch share rest sleep asleep held
    together tennis baseball soccer"""
)
_NOT_A_PERSON = any_of(
    rf"""(?:snow|gingerbread|spider|iron|bat|pac|michelin)\sm[ae]n game\sboy our\slady man\smade lady\s(?:bug|bird)s?
    (?:cow|news)(?:boy|girl)\s(?:hat|boot|cap|shirt|outfit|costume)s? (?:boy|girl)\sscouts? guy\s(?:wire|rope|line)s?
    (?:m[ae]n|wom[ae]n|ladies|boys|girls)['’]?s?\s(?:rest|bath|wash)?rooms? mother\sof\spearl (?:to|they|people)\sgroom
    grooms?\s(?:an?|the|its|his|her|their|itself) (?:fe)?male\s(?:plug|connector|socket|flower|symbol)s?
    baby['’]s\sbreath beanie\sbab(?:y|ies) (?:baby|infant|adult)\s(?:{_OF_A_BABY}|(?!{_AFTER_A_NOUN}\b)(?=[a-z]))
    {SAID_OF_ANIMALS_TOO}(?:\sand(?:\s(?:an?|her|its))?\s{SAID_OF_ANIMALS_TOO})?(?:\s(?:polar|brown|black|grizzly))?(?=\s{ANIMAL}\b)
    (?:old|older)\s(?:(?:passenger|family)\s(?:train|plane|jet|car|bus|ship|boat|photo|photograph|portrait|home)s?|pitchers?)
    dr\.?\spepper santa\sclaus (?:mickey|minnie)\smouse hello\skitty"""
)
FIXED = re.compile(rf"{QUOTATION.pattern}|\b{_NOT_A_PERSON}\b", re.IGNORECASE)
"""What only looks like a guess: the picture's own words, and the names of things."""

_LOOKS = any_of(
    r"""\w+-\w+ \w{3,}ed smiling laughing looking blonde? brunette bald barefoot shirtless tall little small tennis
    baseball soccer football basketball frisbee business police professional school"""
)
NOUN = re.compile(rf"{_START}{_ANY_NOUN}{_END}", re.IGNORECASE)
PERSON = re.compile(rf"{_START}(?:{_ANY_NOUN}|{NEUTRAL}){_END}", re.IGNORECASE)
PRONOUN = re.compile(rf"{_START}{any_of(' '.join(sum(PRONOUNS.values(), ())))}{_END}", re.IGNORECASE)
TRAIT = re.compile(
    rf"{_START}(?:(?!young(?:er)? (?:child|kid)|older (?:child|kid))(?:{AGE}|{GROUP})(?:,| and)? "
    rf"(?=(?:(?:{AGE}|{GROUP}|{_LOOKS}|black|white),? ){{0,3}}(?:{_ANY_NOUN}|{NEUTRAL}){_END})"
    rf"|(?<!and )(?<!in )(?:black|white) (?=(?:{_ANY_NOUN}|persons?|people|child(?:ren)?|kids?){_END}))",
    re.IGNORECASE,
)
"""An adjective, with what joins it to the next word."""
DECADE = re.compile(
    r",? ?\bin (?:his|her|their) (?:early |mid-?|late )?(?:[2-9]0s|(?:twen|thir|for|fif|six|seven|eigh)ties)\b",
    re.IGNORECASE,
)
_STATED = re.compile(
    rf"{PERSON.pattern},? (?:who |that )?(?:is|are|looks?|appears? to be) (?:very )?({AGE}|{GROUP})(?=[.,]| and |$)",
    re.IGNORECASE,
)
_NAME = r"[A-Z][a-z]+"
_AS_A_PERSON_DOES = any_of("smiles smiling speaks speaking poses posing wears wearing waves waving sings singing")
IDENTITY = re.compile(
    rf"\b(?:(?:Mrs?|Ms|Dr)\.?|President|Senator|Pope) {_NAME}(?: {_NAME})?"
    rf"|(?<=[Pp]ortrait of ){_NAME} {_NAME}"
    rf"|(?:(?<=person )|(?<=man )|(?<=child )|(?<=boy )|(?<=girl ))named {_NAME}(?: {_NAME})?"
    rf"|\b(?!(?:An?|The|One|Two|Three|Some) ){_NAME} (?!(?i:{PERSON.pattern})){_NAME}"
    rf"(?=,? (?:is )?{_AS_A_PERSON_DOES}\b)"
)
_ANIMAL = re.compile(rf"\b{ANIMAL}\b", re.IGNORECASE)
_EITHER = re.compile(SAID_OF_ANIMALS_TOO, re.IGNORECASE)


def guesses(text: str) -> list[str]:
    """Names first, then the rest in their order. Adjectives come with their noun."""
    text = FIXED.sub("…", text)
    names = [name.removeprefix("named ") for name in IDENTITY.findall(text)]
    text = IDENTITY.sub("…", text)
    animals = Animals(text)
    spans = [found.span() for pattern in (NOUN, PRONOUN) for found in pattern.finditer(text) if not animals.own(found)]
    spans += [found.span() for found in DECADE.finditer(text)] + [found.span(1) for found in _STATED.finditer(text)]
    for trait in TRAIT.finditer(text):
        if (noun := PERSON.search(text, trait.end())) and not animals.own(noun):
            spans.append((trait.start(), noun.end()))
    joined: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if joined and start < joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return names + [text[start:end].strip(", ") for start, end in joined]


class Animals:
    """Tells "an elephant and her baby" from "a man, his dog and a baby"."""

    def __init__(self, text: str) -> None:
        first = _ANIMAL.search(text)
        self._from = first.start() if first else len(text)
        self._has_person = any(
            found.start() < self._from or not _EITHER.fullmatch(found[0]) for found in PERSON.finditer(text)
        )

    def own(self, word: re.Match[str]) -> bool:
        if word.string.endswith(("its ", "Its "), 0, word.start()):
            return bool(_EITHER.fullmatch(word[0]))
        may_be_theirs = _EITHER.fullmatch(word[0]) or PRONOUN.fullmatch(word[0])
        return bool(may_be_theirs) and word.start() > self._from and not self._has_person


def guessed_words(text: str, supplied: str = "") -> set[str]:
    """The words of the guesses that the user did not supply. In "pregnant skier" only the first is a guess."""
    telling = (re.sub(rf"(?i)(?<= )(?:{_LOOKS} )*{NEUTRAL}$", "", guess) for guess in guesses(text))
    return words_of(" ".join(telling)) - known_words(supplied)


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def known_words(supplied: str) -> set[str]:
    """What the user said is no guess, and whoever says "my sister" has said "she"."""
    words = words_of(supplied)
    for gender, pronouns in PRONOUNS.items():
        if words & set(pronouns) or any(NOUNS[word].gender == gender for word in words & NOUNS.keys()):
            words |= set(pronouns)
    return words
