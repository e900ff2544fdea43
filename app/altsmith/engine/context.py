"""The text around a picture, as terms to prefer where the picture already suggests them.

The model never reads that text: told of a word, it claims to see the thing.
"""

import re
from functools import lru_cache

from altsmith.errors import StyleError
from altsmith.patterns import any_of
from altsmith.people import guessed_words
from altsmith.style.attributes import EMPTY_NOUNS, tagged

LONGEST_CONTEXT = 20_000

# Between two colours or two counts, the picture alone must choose.
_NOT_A_TERM = re.compile(
    any_of(
        """red orange yellow green blue purple pink brown black white gr[ae]y gold silver left right top bottom front
        back one two three four five six seven eight nine ten dozen couple pair person people child children"""
    )
)
_NAME = re.compile(r"(?<=[\w,;] )[A-Z]\w*(?: [A-Z]\w*)*|\b[A-Z]\w*(?: [A-Z]\w*)+")


def context_terms(context: str | None) -> frozenset[str]:
    """Its common nouns. Names, numbers and words for people are facts that a picture does not show."""
    if not context:
        return frozenset()
    if len(context) > LONGEST_CONTEXT:
        raise StyleError(f"the context may have at most {LONGEST_CONTEXT:,} characters")
    unquoted = re.sub(r'["“”]', " ", _NAME.sub(" ", " ".join(context.split())))
    nouns = {word for word, pos in tagged(unquoted) if pos in ("NN", "NNS") and word.isalpha() and len(word) > 2}
    return frozenset(
        noun for noun in nouns if not (forms(noun) & EMPTY_NOUNS or _NOT_A_TERM.fullmatch(noun) or guessed_words(noun))
    )


@lru_cache(maxsize=4096)
def forms(term: str) -> frozenset[str]:
    """Singular and plural alike, so that the context does not decide how many there are."""
    from textblob.en.inflect import pluralize, singularize  # slow to import

    singular = term if term.endswith(("ss", "us", "is")) or not term.endswith("s") else singularize(term)
    return frozenset({term, singular, pluralize(singular)})


def terms_used(text: str, terms: frozenset[str]) -> int:
    words = set(re.findall(r"\w+", text.casefold()))
    return len({min(own) for term in terms if (own := forms(term)) & words})
