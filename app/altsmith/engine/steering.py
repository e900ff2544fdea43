"""Nudges each word towards the tense and the noun count asked for, which the learned controls barely move.

Detail and vocabulary are not steered: that buys range with false words, such as "ball" for a frisbee.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from altsmith.engine.adapters import Floats
from altsmith.engine.prompt import Prompter, Request
from altsmith.engine.results import Direction
from altsmith.engine.sentences import surely_ends_sentence
from altsmith.style import Tense, measure
from altsmith.style.attributes import verb_form, word_class

_SHORTLIST = 40
# In nats.
_WANTED_VERB, _OTHER_VERB = 2.0, 4.0
_FOR_EACH_NOUN, _MOST_FOR_NOUNS = 1.5, 2.0


def steer(scores: Floats, prompter: Prompter, request: Request, direction: Direction, words: Sequence[str]) -> None:
    """Changes `scores` in place. `words` are those written so far."""
    tense, nouns = _tense_due(request, direction, words), _noun_push(request, words)
    if not (tense or nouns):
        return
    tokens = np.argpartition(-scores, _SHORTLIST)[:_SHORTLIST]
    steered = scores[tokens]
    for place, token in enumerate(tokens.tolist()):
        # A token that starts a word is taken for the whole word.
        if prompter.starts_word[token] and (word := prompter.pieces[token][1:].lower()).isalpha():
            steered[place] += nouns * _is_noun(word) + (_verb_push(tense, words[-1:], word) if tense else 0)
    scores[:] = -np.inf
    scores[tokens] = steered


def _tense_due(request: Request, direction: Direction, words: Sequence[str]) -> Tense | None:
    """Tense is the first verb's, and a backward draft cannot know which of its verbs will be the first."""
    if request.tense is None or direction == "backward" or any(map(surely_ends_sentence, words)):
        return None
    has_verb = measure(" ".join(words)).tense != "none" or any(_hidden_verb(*pair) for pair in pairwise(words))
    return None if has_verb else request.tense


def _verb_push(tense: Tense, last: Sequence[str], word: str) -> float:
    if (form := verb_form(word, word_class(word))) != "none":
        return _WANTED_VERB if form == tense else -_OTHER_VERB
    return -_OTHER_VERB if last and _hidden_verb(last[0], word) not in (None, tense) else 0


def _hidden_verb(before: str, word: str) -> Tense | None:
    """The tagger takes "a man rides" and "a girl typing" for nouns, and drafts would be herded towards such verbs."""
    if not (before.isalpha() and _is_noun(before) and _is_noun(word)):
        return None
    return "ing" if word.endswith("ing") else "simple" if word_class(word) == "NNS" else None


def _noun_push(request: Request, words: Sequence[str]) -> float:
    """For nouns while the draft is behind an even pace, and against them while it is ahead."""
    if request.nouns is None:
        return 0
    behind = request.nouns * min((len(words) + 1) / request.words, 1) - measure(" ".join(words)).nouns - 0.5
    return min(max(_FOR_EACH_NOUN * behind, -_MOST_FOR_NOUNS), _MOST_FOR_NOUNS)


def _is_noun(word: str) -> bool:
    return word_class(word).startswith("NN")
