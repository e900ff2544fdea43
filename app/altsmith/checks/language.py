"""The rule that a text is in its document's language. Alt text is short, so the rule speaks only on clear evidence."""

import re
import unicodedata
from collections import Counter

from altsmith.checks.context import Context
from altsmith.checks.finding import Finding
from altsmith.checks.text import without_quotations

_SAMPLE_CHARS = 1000
_FEWEST_LETTERS = 12
_FEWEST_SMALL_WORDS = 2
_SMALL_WORDS = {
    language: frozenset(words.split())
    for language, words in {
        "en": "a an the of and with on in at is are to by from its their two near over under next some while no as do",
        "de": "ein eine einer einem einen der die das dem den des und mit auf im in an am ist vor von zwei neben",
        "es": "un una el la los las de del y con en sobre es por al a dos que su junto",
        "fr": "un une le la les de des du et avec sur dans est au aux à a en deux devant qui sous",
        "it": "un una uno il la le lo gli di del della e con su sul sulla in nel è che a al due",
        "nl": "een de het en met op in van is aan voor twee naast bij over",
        "pt": "um uma o a os as de do da e com em no na é que ao sobre dois duas",
    }.items()
}
# By the first word of a letter's Unicode name.
_SCRIPTS = {
    language: frozenset(scripts.split())
    for scripts, languages in {
        "LATIN": "ca cs cy da de en es et eu fi fr ga gl hr hu id is it lt lv nb nl nn no pl pt ro sk sl sv sw tr vi",
        "CYRILLIC": "be bg mk ru uk",
        "GREEK": "el",
        "ARABIC": "ar fa ur",
        "HEBREW": "he yi",
        "DEVANAGARI": "hi mr ne",
        "BENGALI": "bn",
        "TAMIL": "ta",
        "THAI": "th",
        "CJK": "zh",
        "CJK HIRAGANA KATAKANA": "ja",
        "CJK HANGUL": "ko",
    }.items()
    for language in languages.split()
}


def other_language(text: str, context: Context) -> Finding | None:
    language, *subtags = re.split("[-_]", context.language.strip().lower())
    if language not in _SCRIPTS or "latn" in subtags:
        return None
    sample = without_quotations(text[:_SAMPLE_CHARS])
    if not (_is_in_another_script(sample, language) or _has_foreign_small_words(sample, language)):
        return None
    message = f"This seems not to be in the document's language ({context.language}), so it may be mispronounced."
    return Finding("language", "note", message)


def _is_in_another_script(text: str, language: str) -> bool:
    if text.isascii() and not any(word.islower() for word in text.split()):  # a brand's name suits any language
        return False
    letters = unicodedata.normalize("NFKC", text)
    scripts = Counter(unicodedata.name(letter, "").partition(" ")[0] for letter in letters if letter.isalpha())
    fewest = _FEWEST_LETTERS if "LATIN" in scripts else _FEWEST_LETTERS // 3
    return scripts.total() >= fewest and not scripts.keys() & _SCRIPTS[language]


def _has_foreign_small_words(text: str, language: str) -> bool:
    # A capital inside the text marks a name, as in "Los Angeles".
    words = set(re.findall(r"\w+", text[:1].lower() + text[1:]))
    if "LATIN" not in _SCRIPTS[language]:
        return False
    if language not in _SMALL_WORDS:  # it may share any short word with English, but not these
        return len(words & {"the", "with", "and", "of", "their", "two", "while"}) >= _FEWEST_SMALL_WORDS
    own = len(words & _SMALL_WORDS[language])
    return any(
        len(words & small) > 2 * own and len(words & small - _SMALL_WORDS[language]) >= _FEWEST_SMALL_WORDS
        for small in _SMALL_WORDS.values()
    )
