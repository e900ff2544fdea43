"""The grammar that changing a word for a person disturbs: articles, capitals, pronouns and their verbs."""

import re

from altsmith.patterns import any_of

EDIT = "\ue000"
"""Stands before a changed word until `mended` has fitted its article and capital."""

_VERBS = any_of(
    """is has does was wears holds looks stands sits leans bends carries reaches smiles gets walks hits rests grips
    takes throws turns lifts raises keeps stretches watches rides plays eats talks prepares appears seems rises lies
    hangs runs kneels crouches gazes peers laughs pulls pushes catches makes goes waits tries swings points"""
)
_ADVERBS = r"(?:(?:\w+ly|also|just|still|then|now) )*"
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go", "lies": "lie", "ties": "tie"}
_NO_NOUN_PHRASE = any_of(
    """a an the and or but as while with without in on at to from of for by into onto over under up down out off near
    behind beside against across along around through toward towards there that who are were stand sit lie hang some
    another several his her their its"""
)
_HER_ALONE = re.compile(
    rf"\s*(?:[^\w\s{EDIT}\ue001-\uf8ff]|$)| (?:{_NO_NOUN_PHRASE}|(?!looks|swings|points){_VERBS})(?![\w-])"
    rf"| (?!(?:ear|st|sp)?ring|s?wing|clothing|wedding|painting|drawing|knitting)\w+ing(?:[.,]| {_NO_NOUN_PHRASE}\b)"
)
_OPENS_WITH_A_PLACE = re.compile(r"(?:^|[.;] )(?:Behind|Beside|Beyond|Near|Next to|In front of|Above|Below) $", re.I)
_OWN = re.compile(r" (?:back|head|feet|face|hands?|left|right|shoulders?)\b")
_VOWEL_SOUND = re.compile(r"(?!uni|use|eu|one\b)[aeiou]|hour|8|1[18]\b", re.IGNORECASE)
_THEY = {"him": "them", "hers": "theirs", "himself": "themselves", "herself": "themselves"}


def they_form(pronoun: re.Match[str]) -> str:
    word, before, after = pronoun[0].lower(), pronoun.string[: pronoun.start()], pronoun.string[pronoun.end() :]
    if word == "her":
        is_object = _HER_ALONE.match(after) or (_OPENS_WITH_A_PLACE.search(before) and not _OWN.match(after))
        return "them" if is_object else "their"
    if word == "his":
        return "theirs" if re.match(r"[.,;]|$", after) else "their"
    return _THEY.get(word, "they")


def agreeing(text: str) -> str:
    """With the verbs of each new "they" in the plural."""

    def clause(found: re.Match[str]) -> str:
        rest = re.sub(rf"((?:,| and| but) {_ADVERBS})({_VERBS})\b", lambda v: v[1] + _plural_verb(v[2]), found[3])
        return found[1] + _plural_verb(found[2]) + rest

    text = re.sub(rf"({EDIT}they['’])s\b", r"\1re", text)
    up_to_another_subject = r"(?:(?!\b(?:while|as|who|which|that)\b|(?:,|\band) (?:an?|the|another) \w+ \w+s\b)[^.;])*"
    return re.sub(rf"({EDIT}they {_ADVERBS})(\w+)({up_to_another_subject})", clause, text)


def _plural_verb(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    return re.sub(r"(?:(?<=ch|sh|ss|zz)|(?<=x))es$|(?<!s)s$", "", re.sub(r"ies$", "y", verb))


def mended(text: str) -> str:
    def article(found: re.Match[str]) -> str:
        return found[1] + ("n " if _VOWEL_SOUND.match(text, found.end()) else " ")

    text = re.sub(rf"({EDIT}(?:small )?(?:people|children|(?:wo)?men)['’])(?!s)", r"\1s", text)
    text = re.sub(rf"({EDIT}(?:\w+ )?\w+s['’])s\b", r"\1", text)
    text = re.sub(rf"\b([Aa])n? {EDIT}+", article, text)
    return re.sub(rf"(^|[.!?] ){EDIT}+(\w)", lambda found: found[1] + found[2].upper(), text).replace(EDIT, "")
