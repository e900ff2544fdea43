"""Whether a text is made of whole sentences, and does not go round in circles."""

import re
from collections import Counter

from altsmith.style.attributes import QUOTED

FUNCTION_WORDS = frozenset(
    "a an the of in on at to and with is are it its by from his her their has have".split()  # noqa: SIM905
)
_TERMINAL = re.compile(r"[^\s.,;:!?][\"”’')]*[.!?][\"”’')]*$")
_TITLE = re.compile(r"(?:Mr|Mrs|Ms|Dr|Prof|Gen|Sen|Rep|Gov|Rev|Capt|Col|Lt|Sgt|Mt|vs|e\.g|i\.e)\.")
# The dot of "3.5", "J. Smith", "U.S." or "St. Paul" may or may not be a full stop.
_UNCERTAIN_STOP = re.compile(r"(?:\d|\b[A-Z]|\.[a-z]|\b(?:St|No|Jr|Sr|Inc|Co|Ave|www))\.$")
_NEEDS_MORE = re.compile(
    r"(?<![\w-])(?:a|an|the|and|or|but|of|with|at|to|from|into|onto|for|as|its|their|whose|which|that|while|is|are|has"
    r"|was|were|have|his|my|your|our|than|near|between|very|wearing|holding|reads|says|saying|label?led"
    r"|an? (?:red|blue|green|yellow|black|white|brown|gr[ae]y|pink|purple|dark|big|large|small|little|tall|old))[.!?]$"
)
_CANNOT_OPEN = re.compile(r"(?:And|Or|But|Of|Is|Are|Has|Which|Whose)\b|With [^,]*$|(?:A|An|The)\W*$")
_OPENER_IN_MID_SENTENCE = re.compile(
    r"\b(?!(?:an|the|letter|capital|vitamin|grade|type|size) A )[a-z]+,? (?:A|An|The|There) [a-z]"
    r"|[a-z]{2}\.[A-Z][a-z]* "
)
_STUTTER = re.compile(r"\b([a-z]+(?: [a-z]+){0,3})(?:,? and|,)? \1\b")
_STUTTER_IN_A_COMPOUND = re.compile(r"\b([a-z]{5,})-\1\b|-([a-z]{4,}) \2s?\b")  # shorter ones are words: "yo-yo"
_IDIOMS = re.compile(r"\b(more|over|round|again|on|bye|very|polka|tuk)(?: and)? \1\b")


def is_closed(text: str) -> bool:
    """No quotation or bracket is left open."""
    return text.count('"') % 2 == 0 and text.count("“") == text.count("”") and text.count("(") == text.count(")")


def ends_sentence(word: str) -> bool:
    return bool(_TERMINAL.search(word)) and not _TITLE.fullmatch(word)


def surely_ends_sentence(word: str) -> bool:
    return ends_sentence(word) and not _UNCERTAIN_STOP.search(word)


def opens_sentence(word: str) -> bool:
    first = word.lstrip("\"“'(")[:1]
    return first.isalnum() and not first.islower()


def sentences(text: str) -> list[str]:
    """The last one may be unfinished, and the first may lack its beginning."""
    found: list[list[str]] = []
    for word in text.split():
        if not found or (surely_ends_sentence(found[-1][-1]) and is_closed(" ".join(found[-1]))):
            found.append([])
        found[-1].append(word)
    return [" ".join(words) for words in found]


def is_whole(text: str) -> bool:
    """Every sentence has its beginning and its end."""
    has_words = any(character.isalpha() for character in text)
    parts = sentences(text)
    has_filler = len(parts) > 1 and any(" " not in part for part in parts)
    return (
        not has_filler
        and has_words
        and "\ufffd" not in text
        and text.isprintable()
        and all(map(_is_whole_sentence, parts))
    )


def _is_whole_sentence(sentence: str) -> bool:
    words, own_wording = sentence.split(), QUOTED.sub("…", sentence)
    return (
        opens_sentence(words[0])
        and ends_sentence(words[-1])
        and is_closed(sentence)
        and not _NEEDS_MORE.search(own_wording)
        and not _CANNOT_OPEN.match(own_wording)
        and not _OPENER_IN_MID_SENTENCE.search(own_wording)
    )


def loops(text: str) -> bool:
    """A phrase comes straight back, five words come twice, or one word takes over."""
    words = re.findall(r"\w+(?:['’-]\w+)*", text.lower())
    runs = Counter(zip(*(words[offset:] for offset in range(5)), strict=False))
    uses = Counter(word for word in words if word not in FUNCTION_WORDS)
    said = [sentence.lower() for sentence in sentences(text)]
    return (
        bool(_STUTTER.search(_IDIOMS.sub("…", text.lower().replace("-", "_"))))
        or bool(_STUTTER_IN_A_COMPOUND.search(text))
        or len(set(said)) < len(said)
        or max(runs.values(), default=0) > 1
        or max(uses.values(), default=0) > max(3, len(words) // 10)
    )
