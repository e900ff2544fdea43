"""Nudges each word towards the tense and the noun count asked for, which the learned controls barely move.

Detail and vocabulary are not steered: that buys range with false words, such as "ball" for a frisbee.
"""

from collections.abc import Sequence
from itertools import dropwhile

import numpy as np

from altsmith.engine.adapters import Floats
from altsmith.engine.prompt import Prompter, Request
from altsmith.engine.results import Direction
from altsmith.engine.sentences import is_closed, surely_ends_sentence
from altsmith.style import Tense, measure
from altsmith.style.attributes import verb_form, word_class

_SHORTLIST = 40
# In nats.
_CERTAIN = -0.1  # "bears" after "two teddy": anything else would be false
_WANTED_VERB, _OTHER_VERB = 2.0, 4.0
_FOR_EACH_NOUN, _MOST_FOR_NOUNS = 1.5, 2.0


def steer(scores: Floats, prompter: Prompter, request: Request, direction: Direction, words: Sequence[str]) -> None:
    """Changes `scores` in place, but not for names, quotations or the mention. `words` are those written so far."""
    tense, nouns = _tense_due(request, direction, words), _noun_push(request, words)
    if not (tense or nouns) or scores.max() > _CERTAIN or not is_closed(" ".join(words)):
        return
    tokens = np.argpartition(-scores, _SHORTLIST)[:_SHORTLIST]
    steered, mentioned = scores[tokens], prompter.ids(f" {request.mention}") if request.mention else []
    for place, token in enumerate(tokens.tolist()):
        word = prompter.pieces[token][1:]  # a word's first token is taken for all of it
        if not (prompter.starts_word[token] and word.isalpha() and word.islower()) or token in mentioned:
            continue
        if (form := _verb_after(words, word)) == "none":
            steered[place] += nouns * _may_be_noun(word)
        elif tense:
            steered[place] += _WANTED_VERB if form == tense else -_OTHER_VERB
    scores[:] = -np.inf
    scores[tokens] = steered


def _tense_due(request: Request, direction: Direction, words: Sequence[str]) -> Tense | None:
    """Tense is the first verb's, and a backward draft cannot know which of its verbs will be the first."""
    if request.tense is None or direction == "backward" or any(map(surely_ends_sentence, words)):
        return None
    has_verb = any(_verb_after(words[:place], word) != "none" for place, word in enumerate(words))
    return None if has_verb else request.tense


def _verb_after(words: Sequence[str], word: str) -> Tense:
    """The tagger alone takes "a bear" and "a rocking horse" to hold verbs, and "a man rides" to hold none."""
    pos = word_class(word)
    if (form := verb_form(word, pos)) == "be":
        return form
    if not (words and _may_be_noun(words[-1])):
        return "none"
    after_plural = word_class(words[-1]) == "NNS"
    if pos == "NNS":
        return "simple" if words[-1].isalpha() and (after_plural or _names_one_thing(words)) else "none"
    return form if after_plural or pos not in ("VB", "VBP") else "none"


def _names_one_thing(words: Sequence[str]) -> bool:
    """It ends as "a tall man" does, which no plural noun can go on."""
    before = dropwhile(lambda word: _may_be_noun(word) or word_class(word) == "JJ", reversed(words))
    return next(before, "").lower() in ("a", "an")


def _noun_push(request: Request, words: Sequence[str]) -> float:
    """For nouns while the draft is behind an even pace, and against them while it is ahead."""
    if request.nouns is None:
        return 0
    behind = request.nouns * min((len(words) + 1) / request.words, 1) - measure(" ".join(words)).nouns - 0.5
    return min(max(_FOR_EACH_NOUN * behind, -_MOST_FOR_NOUNS), _MOST_FOR_NOUNS)


def _may_be_noun(word: str) -> bool:
    """Many things are listed as bare verbs: bear, sink, stop."""
    return word_class(word) in ("NN", "NNS", "NNP", "NNPS", "VB")
