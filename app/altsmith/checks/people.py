"""The rule against guesses about people. What the user wrote or supplied is theirs to know, and passes."""

import re

from altsmith.checks.context import Context
from altsmith.checks.finding import Finding
from altsmith.checks.text import any_of, one_line, quoted, without_quotations

_MOST_NAMED = 4
_GENDERED = any_of(
    r"""(?:business|police|fire|fisher|gentle|sales|service|work|sports|horse)?(?:wo)?m[ae]n lad(?:y|ies) guys? dudes?
    (?:school|cow)?(?:boy|girl)s? (?:wait|act)ress(?:es)? brides? (?:boy|girl)friends? husbands? wife wives
    grand(?:mother|father|ma|pa|parent)s? daughters? sons? sisters? brothers? moms? dads? nuns? monks?"""
)
_AGED = any_of(r"teens? teenagers? toddlers? pensioners? senior\scitizens? youths")
_NEUTRAL = any_of(
    r"""persons? people someone child children kids? couple family friends? folks? crowd individuals? students? workers?
    (?:skate|snow)boarders? players? surfers? skiers? skaters? riders? athletes? cyclists? chefs? doctors? nurses?
    officers? soldiers? tourists? passengers? singers? dancers? models? vendors? pedestrians? runners?"""
)
_PERSON = f"(?:{_GENDERED}|{_AGED}|{_NEUTRAL})"
_AGE = any_of(r"young(?:er)? old(?:er)? elderly teenaged? middle[-\s]aged senior adult \d+[-\s]years?[-\s]old")
_GROUP = any_of(
    r"""asian african(?:[-\s]american)? caucasian hispanic latin[oa] indian chinese japanese korean arab mexican
    middle[-\s]eastern (?:dark|light|fair)[-\s]skinned muslim jewish christian hindu sikh buddhist amish catholic
    disabled handicapped blind deaf autistic pregnant male female"""
)
_ANIMAL = any_of(
    r"""animals? elephants? giraffes? zebras? bears? cows? calf calves sheep lambs? goats? birds? ducks? horses? dogs?
    cats? lions? monkeys? deer cubs? foals?"""
)
_PART_OF_A_THING = any_of(r"made hats? boots? bugs? rooms? restrooms? bathrooms? bikes? bicycles?")
_GUESS = re.compile(
    r"(?<![\w-])(?:"
    + "|".join(
        [
            rf"(?:(?:{_AGE}|{_GROUP}),? ){{1,3}}(?:(?:tennis|baseball|soccer|football) )?"
            rf"(?!child|kid|models?\b){_PERSON}",
            rf"(?:{_GROUP}|(?<!and )(?:black|white)) (?:{_GENDERED}|{_AGED}|persons?|people|child(?:ren)?|kids?)",
            rf"(?<!snow )(?<!gingerbread )(?<!spider )(?<!iron ){_GENDERED}(?!(?:['’]s)? {_PART_OF_A_THING}\b)",
            rf"{_AGED}|in (?:his|her|their) (?:early |mid-?|late )?(?:[2-9]0s|(?:twen|thir|for|fif|six|seven)ties)",
        ]
    )
    + r")(?![\w-])",
    re.IGNORECASE,
)
# These are said of animals too, so they count only in a text without one.
_GUESS_UNLESS_ANIMAL = re.compile(
    r"\b(?:s?he|his|hers?|him(?:self)?|herself|mothers?|fathers?|infants?"
    r"|(?:baby|babies)(?! (?:blue|carrots?|corn|spinach|grand|stroller|carriage|bottle|crib))"
    r"|(?<=\ba )(?:fe)?male(?= (?:is|in|with|on|\w+ing)\b))\b",
    re.IGNORECASE,
)
_HAS_ANIMAL = re.compile(rf"\b(?:{_ANIMAL}|pupp(?:y|ies)|kittens?)\b", re.IGNORECASE)
_NAME = r"[A-Z][a-z]+"
_AS_A_PERSON_DOES = any_of("smiles smiling speaks speaking poses posing wears wearing waves waving sings singing")
_IDENTITY = re.compile(
    rf"\b(?:(?:Mrs?|Ms|Dr)\.?|President|Senator|Pope) {_NAME}(?: {_NAME})?"
    rf"|(?<=[Pp]ortrait of ){_NAME} {_NAME}"
    rf"|(?:(?<=person named )|(?<=man named )|(?<=child named )){_NAME}(?: {_NAME})?"
    rf"|\b(?!(?:An?|The|One|Two|Three|Some) ){_NAME} {_NAME}(?=,? (?:is )?{_AS_A_PERSON_DOES}\b)"
)


def person_guess(text: str, context: Context) -> Finding | None:
    generated = {word for draft in context.drafts for guess in _guesses(one_line(draft)) for word in _words(guess)}
    unsupported = generated - _words(context.supplied)
    if not unsupported:
        return None
    guesses = list({guess.casefold(): guess for guess in _guesses(text) if _words(guess) & unsupported}.values())
    if not guesses:
        return None
    named = ", ".join(map(quoted, guesses[:_MOST_NAMED]))
    message = f"The model guessed {named}. Keep a name, gender, age or race only if you know it."
    return Finding("person-guess", "warning", message, ", ".join(guesses))


def _guesses(text: str) -> list[str]:
    text = without_quotations(text)
    found = _IDENTITY.findall(text) + _GUESS.findall(text)
    return found if _HAS_ANIMAL.search(text) else found + _GUESS_UNLESS_ANIMAL.findall(text)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
