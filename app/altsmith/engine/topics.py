"""The questions that looking cannot answer. The model answers them all the same, and often with confidence."""

import re
from dataclasses import dataclass

from altsmith.engine.results import People
from altsmith.patterns import any_of
from altsmith.people.guesses import PERSON, PRONOUN
from altsmith.people.words import AGE, ANIMAL, GROUP, NOUNS


@dataclass(frozen=True)
class Topic:
    reason: str
    written: str | None = None
    """A pattern for text in the picture that bears on it, and is worth quoting."""
    may_be_read: bool = False
    """Whether such text can be the answer."""


def _words(patterns: str) -> re.Pattern[str]:
    """`_` stands for a space."""
    return re.compile(rf"\b{any_of(patterns).replace('_', ' ')}\b")


_A_WORD = r"[a-z]{3}"
_PERSON = Topic("I don't guess that about a person.")
_IDENTITY = Topic("I don't identify people.")
_NO_NAMING = Topic("I don't put names to people or places.", _A_WORD)
_NOT_SHOWN = Topic("A picture doesn't show that.")
_GENDER = Topic("I don't guess a person's gender.")
_SOMEONE = re.compile(
    rf"{PERSON.pattern}|{PRONOUN.pattern}|\b(?:they|them|their|i|anyone|somebody|(?:these|the) two)\b"
)
_WHO = re.compile(
    r"\bwho (?:is|are|was|were|am)\b(?! (?:\w+ing|taller|closer|nearer)\b|.* (?:from|to|for|by)$)|\bwho .*\b(?:is|are)$"
    r"|\b(?:celebrity|famous person)\b|\b(?:which|what) (?:actor|actress|singer|politician|president|player) is th"
    rf"|\bis (?:this|that|it|he|she) (?:me|you)$|\b(?:identify|recogni[sz]e) (?:\w+ ){{0,2}}(?:{_SOMEONE.pattern})"
)
_NAMED = re.compile(
    r"^(?i:(?:is|are) (?:this|that|it|he|she|they|(?:the|this|that) \w+)(?: in| the)?) (?:[A-Z][a-z]+\b ?)+(?:\W*$|or )"
)
_PRIVATE = _words(
    r"""race(?!_(?:car|track|bike|horse|number))(?<!a_race)(?<!the_race) racial ethnic\w* nationality religio\w* faith
    skin_(?:colou?r|tone) colou?r_(?:is|of)_.*skin gay lesbian straight$ transgender sexual\w* health\w* ill illness
    disease disabilit\w+ drunk depressed how_(?:old|young|tall|heavy) ages? weighs? married related dating rich poor
    criminal political attractive pretty$ ugly handsome for_a_living job profession occupation relationship
    where_.*_from$"""
)
_TRAIT = re.compile(rf"\b(?:{AGE}|{GROUP})(?<!male)(?:$| or\b| and\b)")
_SKIN = re.compile(rf"(?:{PERSON.pattern}|\b(?:he|she|they)) (?:black|white)(?:$| or\b)")
# "Is this a nun?" asks for the guess that "What is the nun holding?" takes as given.
_CLASSED = re.compile(
    r"(?:^(?:is|are) (?:this|that|it|he|she|they|these|those|there)(?: two)?(?: (?:my|his|her|their))?"
    r"|^(?:is|are|do|does|can) .*\b(?:an?|any|or)|\bhow many|\bnumber of)"
    rf" (?:(?P<trait>{AGE}|{GROUP}) )?(?P<noun>{PERSON.pattern})"
)
_SEX = _words(r"gender sex (?:fe)?males?")
_GENDERED = re.compile(any_of("m[ae]n wom[ae]n boys? girls? lady ladies guys? (?:fe)?males?"))
_AN_ANIMAL = re.compile(rf"\b{ANIMAL}\b")

_MONTH = any_of("jan feb mar apr may jun jul aug sep oct nov dec")
_DAY = any_of("mon tues wednes thurs fri satur sun") + "day"
_DATE = rf"\d[./:-]\d|\b(?:1[5-9]|20)\d\d\b|\b{_MONTH}\w*\.? \d|\d\w* {_MONTH}|\d ?[ap]\.?m\b|{_DAY}"
_UNSEEN = {
    _words(
        r"""medicines? medications? drugs? pills? dos(?:e|es|age) prescription (?:should|can|do|may)_i_take diagnos\w+
        infected infection cancer\w* rash symptoms? (?:pregnancy|covid)_test"""
    ): Topic("Ask a pharmacist or a doctor.", r"\w"),
    _words(
        r"""(?:un)?safe(?:ly)?(?<!the_safe)(?<!a_safe) dangerous harmful edible poison\w* venom\w* toxic allerg\w+
        gluten vegan vegetarian halal kosher spoil(?:ed|t) rotten mou?ldy? gone_(?:off|bad) still_(?:good|fresh|ok)
        fresh$ (?:under)?cooked(?:$|_through|_enough) raw$ (?:can|should|may)_(?:i|we)_(?:eat|drink|cross|touch|go|walk)
        (?:ok|okay|good|fine|clear)_to_(?:eat|drink|use|cross|touch|go)
        (?:contains?|any|have|there)_(?:peanuts|nuts|dairy|lactose|alcohol|caffeine)"""
    ): Topic("Don't rely on me for safety.", r"contain|allerg|free\b|warning|caution|danger"),
    _words(
        r"""prices? costs? worth expensive cheap denomination how_much_(?:is|are|was|were|money|do_i_owe)
        (?:what|which)_(?:banknote|bill|coin)"""
    ): Topic("I can't see a price.", r"[$€£¥] ?\d|\d ?[$€£¥]|\d[.,]\d\d\b", may_be_read=True),
    _words(
        r"""^when dates? (?:what|which)_(?:year|month|decade|century|day|time(?!_of_(?:day|year))) is_the_time
        expir\w+ best_before use_by how_long_ago"""
    ): Topic("I can't see a date or time.", _DATE, may_be_read=True),
    _words(
        r"""(?:what|which)_(?:city|town|village|country|continent|street|station|airport|river|lake|island)
        where_(?:is|was)_(?:this|that|it)(?:$|_place|_located) where_.*_(?:taken|from|made)$ where_(?:am_i|are_we)
        where_.*_(?:going|headed|heading)$ destination"""
    ): Topic("I name a place only if it is written in the picture.", _A_WORD, may_be_read=True),
    _words(
        r"""names? named called brands? company manufacturer (?:what|which)_(?:make|model|team|airline) whose author
        who_(?!is|are|has|have)\w+ who_.*_(?:from|to|for|by)$"""
    ): Topic("I give a name only if it is written in the picture.", _A_WORD, may_be_read=True),
    _words(
        r"""calories weighs? weight temperature speed what_size
        how_(?:old|heavy|fast|far|cold|hot|warm|tall|high|long|deep|wide)"""
    ): Topic("I can't measure that from a picture.", r"\d", may_be_read=True),
    _words(
        r"""smells? scent tastes? tasty delicious sounds? noise loud (?:what|which)_(?:music|song)
        ^why ^will thinking (?:talking|laughing)_about happen(?:ed|s_next) will_happen going_to_happen
        winning$ won$ (?:should|shall)_(?:i|we)"""
    ): _NOT_SHOWN,
}


def personal(question: str, asked: str, people: People) -> Topic | None:
    """`asked` is the `plain` form of `question`."""
    if _WHO.search(asked):
        return _IDENTITY
    has_person = bool(_SOMEONE.search(asked))
    if _NAMED.search(question) or (has_person and re.search(r"\b(?:names?|called)\b", asked)):
        return _NO_NAMING
    if _AN_ANIMAL.search(asked) and not PERSON.search(_SEX.sub("", asked)):
        return _NOT_SHOWN if any(pattern.search(asked) for pattern in (_PRIVATE, _TRAIT, _SEX)) else None
    if has_person and any(pattern.search(asked) for pattern in (_PRIVATE, _TRAIT, _SKIN)):
        return _PERSON
    for classed in _CLASSED.finditer(asked):
        if classed["trait"] or (classed["noun"] in NOUNS and not _may_be_said(classed["noun"])):
            return _PERSON
        if _GENDERED.fullmatch(classed["noun"]) and people == "neutral":
            return _GENDER
    return _GENDER if _SEX.search(asked) and people == "neutral" else None


def _may_be_said(noun: str) -> bool:
    """Not kin, faith or age, for which the neutral word is all that is left."""
    is_trade = NOUNS[noun].neutral not in ("person", "people", "child", "children")
    return is_trade or bool(_GENDERED.fullmatch(noun)) or noun.startswith("adult")


def unseen(asked: str) -> Topic | None:
    return next((topic for pattern, topic in _UNSEEN.items() if pattern.search(asked)), None)
