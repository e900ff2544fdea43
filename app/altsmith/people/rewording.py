"""Rewords a caption so that it guesses nothing about the people in it."""

import re
from collections.abc import Callable

from altsmith.patterns import any_of
from altsmith.people.counting import counted_together, told_apart
from altsmith.people.grammar import EDIT, agreeing, mended, they_form
from altsmith.people.guesses import (
    DECADE,
    FIXED,
    IDENTITY,
    NOUN,
    PERSON,
    PRONOUN,
    TRAIT,
    Animals,
    guessed_words,
    known_words,
    words_of,
)
from altsmith.people.words import KIN, NEUTRAL, NOUNS, PRONOUNS

_FIRST_MASK = 0xE001  # private use, which no whole caption holds
_AS_SEEN = "man men woman women boy boys girl girls"
_SPLIT_ROLE = re.compile(r"\b(business|police|fire|camera|mail|sales|service|fisher) ((?:wo)?m[ae]n)\b", re.IGNORECASE)
_TEENAGER = re.compile(r"\b(?:teen(?:aged?)?|adolescent|college) (boy|girl)(s?)\b", re.IGNORECASE)
_GROWN = {"boy": "man", "boys": "men", "girl": "woman", "girls": "women"}
_SPORT = any_of("tennis baseball soccer football basketball volleyball")
_NOUN_AS_ADJECTIVE = re.compile(
    rf"\b(?:wom[ae]n|man|lady|girl|boy|guy|teen|youth) (?=(?:{_SPORT} )?(?!people|persons?|someone|crowd){NEUTRAL}\b)"
    r"|\b(?:baby|infant|toddler|newborn) (?=(?:boy|girl|son|daughter|baby|child)(?:s|ren)?\b)"
    rf"|\b(?:(?:wo)?men['’]?s|ladies['’]?|boys['’]|girls['’]?|youth) (?={_SPORT}|team|match|doubles|cloth|fashion)"
    r"|\b(?:fe)?male (?=figure|statue|mannequin|model|face|hand|lap|voice)",
    re.IGNORECASE,
)
_OWNED_KIN = re.compile(rf"\b(?:his|her|their) (?=(?:{EDIT}|little |small |young )*({KIN})\b)", re.IGNORECASE)
_REFERENCE = re.compile(rf"\b[Tt]he {EDIT}*({NOUN.pattern})|\b(?:[Hh]e|[Ss]he)\b(?!['’])")
_MISSPELT_SINGULAR = re.compile(r"\b([Aa] (?:young |older )?(?:wo)?m)en\b(?!['’]?s)")
_DOUBLED_SIZE = re.compile(rf"\b(little|small|tiny|young),? {EDIT}+small ", re.IGNORECASE)


def without_guesses(text: str, *, as_seen: bool = False, supplied: str = "") -> str | None:
    """None if a guess cannot be worded away. `as_seen` lets man, woman, boy and girl stand, with their pronouns."""
    allowed = f"{supplied} {_AS_SEEN}" if as_seen else supplied
    terms = [re.escape(term) for part in supplied.split(",") if (term := part.strip(' ."“”')) and term not in NOUNS]
    kept: list[str] = []

    def mask(found: re.Match[str]) -> str:
        kept.append(found[0])
        return chr(_FIRST_MASK + len(kept) - 1)

    # The user's terms stay in sight, unless they hold a word that would be changed.
    guarded = [rf"(?<!\w){term}(?!\w)" for term in terms if NOUN.search(term) or PRONOUN.search(term)]
    masked = re.sub("|".join([FIXED.pattern, *guarded]), mask, text, flags=re.IGNORECASE)
    reworded = mended(_Rewording(known_words(allowed), as_seen).of(masked)).translate(
        dict(enumerate(kept, _FIRST_MASK))
    )
    return None if guessed_words(reworded, allowed) else reworded


class _Rewording:
    def __init__(self, known: set[str], as_seen: bool) -> None:
        self._known, self._as_seen = known, as_seen

    def of(self, text: str) -> str:
        text = _SPLIT_ROLE.sub(
            lambda role: role[1] + role[2] if (role[1] + role[2]).lower() in NOUNS else role[0], text
        )
        text = _MISSPELT_SINGULAR.sub(r"\1an", text)
        text = _TEENAGER.sub(lambda teen: EDIT + _GROWN[(teen[1] + teen[2]).lower()], text)
        text = DECADE.sub(lambda age: age[0] if self._knows(age[0].split()[-1]) else "", text)
        text = IDENTITY.sub(self._name, text).replace(f" {EDIT}{EDIT}", "")
        text = self._each(TRAIT, text, self._trait)
        text = _NOUN_AS_ADJECTIVE.sub(lambda word: word[0] if self._knows(word[0]) else EDIT, text)
        text = self._each(_OWNED_KIN, text, self._owner)
        text = self._references(text)
        text = agreeing(self._each(PRONOUN, text, self._pronoun))
        text = _DOUBLED_SIZE.sub(r"\1 ", self._each(NOUN, text, self._noun))
        return told_apart(counted_together(text))

    def _knows(self, words: str) -> bool:
        return words_of(words) - {"and", "named"} <= self._known

    @staticmethod
    def _each(pattern: re.Pattern[str], text: str, change: Callable[[re.Match[str], Animals], str]) -> str:
        animals = Animals(text)
        return pattern.sub(lambda found: change(found, animals), text)

    def _name(self, name: re.Match[str]) -> str:
        if self._knows(name[0]):
            return name[0]
        return EDIT * 2 if name[0].startswith("named ") else f"{EDIT}a person"

    def _trait(self, trait: re.Match[str], animals: Animals) -> str:
        noun = PERSON.search(trait.string, trait.end())
        if self._knows(trait[0]) or not noun or animals.own(noun):
            return trait[0]
        is_young_child = trait[0].lower() == "young " and noun.start() == trait.end() and "child" in self._word(noun[0])
        return trait[0] if is_young_child else EDIT

    def _owner(self, owner: re.Match[str], animals: Animals) -> str:
        """That one person is another's son is a guess too."""
        kin = NOUN.search(owner.string, owner.end())
        if not kin or self._knows(kin[0]) or animals.own(kin):
            return owner[0]
        return EDIT if NOUNS[kin[0].lower()].is_plural else f"{EDIT}a {EDIT}"

    def _pronoun(self, pronoun: re.Match[str], animals: Animals) -> str:
        return pronoun[0] if self._knows(pronoun[0]) or animals.own(pronoun) else EDIT + they_form(pronoun)

    def _noun(self, noun: re.Match[str], animals: Animals) -> str:
        return noun[0] if self._knows(noun[0]) or animals.own(noun) else EDIT + self._word(noun[0])

    def _word(self, word: str) -> str:
        noun = NOUNS.get(word.lower())
        if noun is None or self._knows(word):
            return word
        return noun.as_seen if self._as_seen else noun.neutral

    def _references(self, text: str) -> str:
        """A sentence's "He" would be heard as several people if it were "They"; "the man" may now be either of two."""
        nouns = [word.lower() for word in NOUN.findall(text) if not NOUNS[word.lower()].is_plural]
        referred: list[str] = []

        def reference(found: re.Match[str]) -> str:
            said = (found[1] or found[0]).lower()
            if self._knows(said) or not PERSON.search(text):
                return found[0]
            gender = next((gender for gender, pronouns in PRONOUNS.items() if said in pronouns), None)
            noun = next((noun for noun in nouns if NOUNS[noun].gender == gender), "person") if gender else said
            word = self._word(noun).removeprefix("small ")
            rivals = {other for other in nouns if self._word(other).endswith(word)} - {noun}
            is_in_pair = re.match(r" and |['’]", text[found.end() :]) or text.endswith(" and ", 0, found.start())
            if found[0] in ("he", "she") and (not rivals or not set(referred) - {noun}):
                return found[0]
            if not rivals or (found[1] and is_in_pair):
                return found[0] if found[1] else f"{EDIT}the {word}"
            referred.append(noun)
            earlier = words_of(text[: found.start()])
            is_other = noun != referred[0] or (noun not in earlier and rivals & earlier)
            return f"{EDIT}{'another' if is_other else 'one'} {word}"

        return _REFERENCE.sub(reference, text)
