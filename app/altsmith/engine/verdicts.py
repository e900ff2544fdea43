"""Weighs the model's two replies to a question, a brief one and a free one, and words what can be said of them."""

import re

from altsmith.engine.corrections import corrected
from altsmith.engine.doubts import find_doubts, gist
from altsmith.engine.question_forms import COUNT
from altsmith.engine.replies import Reply
from altsmith.engine.results import Answer, Doubt, People
from altsmith.engine.sentences import FUNCTION_WORDS, is_whole, loops
from altsmith.people import without_guesses
from altsmith.people.guesses import PERSON
from altsmith.people.words import GROUP

UNSURE = "the model is not sure of this"

# The brief reply's probability: under the first it is withheld, and under the second it is doubted.
_OPEN, _OF_FEW_CHOICES = (0.4, 0.7), (0.65, 0.85)
_SURE_ASIDE = 0.7  # for a word that only the free reply has
_MOST_COUNTED = 3  # it is sure of larger counts that are wrong
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_FORM = FUNCTION_WORDS | {"this", "that", "these", "there", "they", "he", "she", "s", "color", "made", "located"}
_NEGATIONS = {"no", "not", "none", "nothing"}
_FILLER = re.compile(r"(?: (?:present|visible|shown|seen))?(?: in (?:the|this) (?:image|picture|photo))?(?=\.$)")
_NAME = re.compile(r"(?<=[\w,] )(?!(?:I|TV|T|Christmas|French fries)\b)[A-Z][a-z]+")
_NO_ANSWER = re.compile(r"\b(?:unanswerable|unknown|unclear|not (?:sure|specified|possible)|can(?:no|')t|don't know)\b")


def verdict(brief: Reply, free: Reply, asked: str, read: tuple[str, ...], people: People) -> Answer | None:
    """None if nothing can be said. `asked` is the `plain` question, and `read` what OCR is sure of."""
    is_count = bool(COUNT.search(asked))
    fact = _closed(_counted(brief.text) if is_count else brief.text)
    sentence = _FILLER.sub("", _closed(_counted(free.text) if is_count else free.text))
    has_few_choices = is_count or fact in ("Yes.", "No.")
    least, sure = _OF_FEW_CHOICES if has_few_choices else _OPEN
    agrees = _agrees(fact, sentence)
    if brief.confidence < (least if agrees else sure) or (not agrees and has_few_choices):
        return None
    if _NO_ANSWER.search(fact.lower()) or _names_unseen(fact, sentence, asked, read) or _is_guess(fact, asked):
        return None

    is_usable = agrees and free.is_finished and not _adds_unsure(free, sentence, fact, asked)
    for option in [sentence, fact] if is_usable and not _names_unseen(sentence, sentence, asked, read) else [fact]:
        text = without_guesses(corrected(option, read), as_seen=people == "as-seen")
        if text and is_whole(text) and not loops(text) and not find_doubts(text, read):
            is_many = is_count and not _stems(fact) & {"no", "none", *_NUMBERS[: _MOST_COUNTED + 1]}
            is_sure = agrees and brief.confidence >= sure and not is_many
            return Answer(text, () if is_sure else (Doubt(_span(fact, text), UNSURE),))
    return None


def _agrees(fact: str, sentence: str) -> bool:
    claimed, said = _stems(fact) - _FORM, _stems(sentence)
    return bool(claimed) and claimed <= said and bool(claimed & _NEGATIONS) == bool(said & _NEGATIONS)


def _closed(text: str) -> str:
    return text[:1].upper() + text[1:] + ("." if text[-1:].isalnum() else "")


def _counted(text: str) -> str:
    """A count in digits would be taken for something read. One too large for a word is a guess, and fails as that."""
    return re.sub(r"\b\d+\b(?![.,]\d)", lambda n: _NUMBERS[int(n[0])] if int(n[0]) < len(_NUMBERS) else n[0], text)


def _stems(text: str) -> set[str]:
    words = gist(text).replace("grey", "gray").replace("colour", "color").split()
    return {word if word in _FORM or word == "yes" else word.removesuffix("s") for word in words}


def _adds_unsure(free: Reply, sentence: str, fact: str, asked: str) -> bool:
    """`sentence` is `free` with its ending trimmed."""
    known = _stems(f"{fact} {asked}") | _FORM | ({"not"} if fact == "No." else set())
    pairs = zip(sentence.split(), free.words, strict=False)
    return any(probability < _SURE_ASIDE and not _stems(word) <= known for word, (_, probability) in pairs)


def _names_unseen(text: str, sentence: str, asked: str, read: tuple[str, ...]) -> bool:
    """Whether `text` has a name from the model's memory. A name is known by its capital in mid-sentence."""
    names = _stems(" ".join(_NAME.findall(f"{text}\n{sentence}")))
    return "breed" not in asked and bool(names & _stems(text) - _stems(" ".join([asked, *read])))


def _is_guess(fact: str, asked: str) -> bool:
    """A bare "Asian." or "Picasso." has no noun beside it by which `without_guesses` would know it."""
    if re.search(r"\bwho\b", asked):
        return not PERSON.search(fact)
    return bool(re.fullmatch(rf"{GROUP}\.", fact, re.IGNORECASE) and re.search(rf"{PERSON.pattern}|\bs?he\b", asked))


def _span(fact: str, text: str) -> str:
    found = re.search(rf"\b{re.escape(fact.rstrip('.'))}\w*", text, re.IGNORECASE)
    return found[0] if found else text.rstrip(".")
