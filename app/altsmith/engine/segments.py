"""Cuts a caption into the things and actions that it claims, and the small words between them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from altsmith.patterns import QUOTATION, any_of
from altsmith.style.attributes import word_class

Role = Literal["thing", "action", "adverb", "link", "and", "be", "pause", "stop", "quotation", "other"]

_DETERMINER = any_of("an? the its his her their another some several many each both other more few any this these")
NUMBER = any_of("one two three four five six seven eight nine ten eleven twelve")
_SINGULAR = {"a", "an", "one", "another", "each", "this"}
_NOUNS_TOO = {"top", "front", "back", "light", "square", "net", "shed", "bed", "sled", "t-shirt", "side"}
_PLACE = any_of(
    """about above across against ahead along alongside amid among around at atop away before behind below beneath
    beside between beyond by down during for from in inside into like near nearby of off on onto out outside over
    overhead past through to towards? under underneath up upon with within without"""
)
_SIDE = r"(?:in|on|at|to) (?:the |its |their |his |her )?(?:far )?(?:front|back|top|left|right|middle|cent(?:er|re))"
_CLOSED: dict[Role, str] = {
    "quotation": QUOTATION.pattern,
    "stop": r"(?<!\b(?:Dr|Mr|Ms|St|Mt))(?<!\bMrs)[.!?;:]+(?=\s|$)|\n",
    "pause": ",(?= )",
    "adverb": r"(?:side by side|upside down|(?:high|low|far|back|close|forward|upright|downhill|outdoors|indoors|apart"
    r"|alone)(?= (?:in|on|at|over|above|to|by|with|across|through|beside|against|behind|below|and|as)\b|[,.]))",
    "link": rf"(?:{_SIDE}(?: of|(?=[,.]| (?:an?|the|is|are|and)\b))|in the (?:back|fore)ground|in the distance"
    rf"|next to|close to|full of|{_PLACE})(?![\w'’-])",
    "and": r"(?:and|or|but|while|as)(?![\w'’-])",
    "be": r"(?:is|are|was|were|be|being|been)(?![\w'’-])",
    "other": any_of(
        "it they them he she him her(?! \\w) there that which who whose where when all together also too not"
    )
    + r"(?![\w'’-])|(?:each other|one another|can)\b(?<!trash can)(?<!soda can)",
}
_TOKEN = re.compile(
    "|".join(f"(?P<{role}>{pattern})" for role, pattern in _CLOSED.items())
    + rf"|(?P<determiner>{_DETERMINER})(?= )|(?P<word>\w+(?:[-'’./:,]\w+)*(?:(?<=s)['’])?)",
    re.IGNORECASE,
)
# The tagger takes most of these for nouns.
_VERBS = re.compile(
    any_of(
        """stand sit hold ride walk wear lie hang rest lean look smile swing play eat carry carries run fly flies grow
        rise jump leap graze wait pose watche? reache? crosse? passe? fill cover show lead pull pushe?
        drive talk cut throw catche? hit grip gaze crouche? kneel float perche? have has"""
    )
    + "s?"
)
_NOUNS_IN_ING = re.compile(
    any_of(
        """building ceiling painting railing clothing lettering awning frosting icing siding lighting writing
        drawing topping seating bedding fencing netting flooring wiring sibling evening morning pudding
        string spring ring earring wing king thing something setting opening clearing dressing scaffolding"""
    )
)
COLOUR = any_of(
    "red orange yellow green blue purple pink brown black white gr[ae]y beige tan silver gold(?:en)? navy teal maroon"
)
# The u of "utility" and "uniform" is spoken as "you"; that of "urban" and "unidentified" is not.
SPOKEN_VOWEL = re.compile(r"(?!u[bfkrstv][aeiou]|uni(?![dmn])|eu|ewe|onc?e\b)[aeiou]|hour|hono|honest|heir", re.I)


@dataclass(frozen=True)
class Segment:
    role: Role
    start: int
    end: int
    core: int
    """Where a thing's own words start, after "a" or "their"."""


@lru_cache(maxsize=1024)
def segments(text: str) -> tuple[Segment, ...]:
    tokens, found = list(_TOKEN.finditer(text)), []
    run: list[re.Match[str]] = []
    for place, token in enumerate(tokens):
        role, after = token.lastgroup, tokens[place + 1] if place + 1 < len(tokens) else None
        if role == "determiner" and any(word.lastgroup == "word" for word in run):
            found += _thing(run)
            run = []
        if role == "word" and _is_action(token[0].lower(), run, found[-1] if found else None, after):
            found += [*_thing(run), Segment("action", *token.span(), token.start())]
            run = []
        elif role in ("word", "determiner") or _joins_modifiers(token, run, after):
            run.append(token)
        else:
            found += [*_thing(run), Segment(role, *token.span(), token.start())]  # type: ignore[arg-type]
            run = []
    return *found, *_thing(run)


def _thing(run: list[re.Match[str]]) -> list[Segment]:
    if not run:
        return []
    core = next((token.start() for token in run if token.lastgroup == "word"), None)
    return [Segment("other" if core is None else "thing", run[0].start(), run[-1].end(), core or run[0].start())]


def _joins_modifiers(token: re.Match[str], run: list[re.Match[str]], after: re.Match[str] | None) -> bool:
    """As in "a red and white bus" or "a small, round table"."""
    if not (run and after and after.lastgroup == "word" and token[0] in ("and", ",")):
        return False
    words = [word[0] for word in run if word.lastgroup == "word"]
    is_open = bool(words) and all(map(is_modifier, words))
    return is_open and (is_modifier(after[0]) or (token[0] == "," and not after[0].endswith("ing")))


def is_plural(noun: str) -> bool:
    return bool(re.search(r"(?:[^sui'’]s|\b(?:people|men|women|children|sheep|cattle|geese|feet|skis))$", noun))


def is_modifier(word: str) -> bool:
    if word.lower() in _NOUNS_TOO:
        return False
    return bool(re.fullmatch(f"{COLOUR}|{NUMBER}|.*-.*ed", word, re.I)) or word_class(word).startswith(("JJ", "VBN"))


def _is_action(word: str, run: list[re.Match[str]], before: Segment | None, after: re.Match[str] | None) -> bool:
    if "-" in word or _NOUNS_IN_ING.fullmatch(word):
        return False
    tag, goes_on = word_class(word), bool(after and after.lastgroup == "word")
    takes_object = bool(after and after.lastgroup == "determiner")
    is_participle = word.endswith("ing") or tag in ("VBN", "VBD")
    if not run:
        if before is None or before.role in ("stop", "action"):
            return is_participle and not goes_on
        if before.role == "link":
            return takes_object
        if before.role == "be":
            return is_participle
        if word.endswith("ing"):
            return not goes_on or word in ("wearing", "holding", "carrying")
        return takes_object or (is_participle and not goes_on) or tag == "VBZ" or bool(_VERBS.fullmatch(word))
    last = run[-1][0].lower()
    is_many = is_plural(last)
    needs_noun = is_modifier(last) or word_class(last) == "RB" or re.search("['’]s?$", last)
    if run[-1].lastgroup != "word" or (needs_noun and not takes_object):
        return False
    if is_participle:
        return not goes_on or is_many or bool(re.match("(?:wear|hold|carry|play|rid|eat|fly|us|show)ing", word))
    if word.endswith("s") and not word.endswith("ss"):
        is_one = run[0][0].lower() in _SINGULAR and not is_many and run[-1][0] != "few"
        return takes_object or is_one or tag == "VBZ" or bool(_VERBS.fullmatch(word))
    return takes_object or (is_many and (tag.startswith("VB") or not goes_on or bool(_VERBS.fullmatch(word))))
