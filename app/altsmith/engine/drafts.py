"""A caption while it is being written, and the rules for which token may come next."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from altsmith.engine import sentences
from altsmith.engine.adapters import Floats
from altsmith.engine.prompt import Prompter, Request
from altsmith.engine.results import Direction
from altsmith.engine.steering import steer

_REPEAT_PENALTY = 0.7
_FAVOURED_WITHIN = 0.7  # nats below the best token, which is half as likely
_RUNNING_ON = -3.0  # as a log-probability
# As shares of the words asked for.
_MAY_END_WITHIN, _MUST_END_WITHIN, _OVERRUN = 0.15, 0.08, 0.25


@dataclass(frozen=True)
class Draft:
    request: Request
    direction: Direction
    tokens: tuple[int, ...] = ()
    log_probabilities: tuple[float, ...] = ()
    words: int = 0
    done: bool = False
    favoured: frozenset[tuple[int, ...]] = frozenset()
    """The tokens of words to prefer, where the model finds them nearly as likely as its first choice."""

    @property
    def words_left(self) -> int:
        return self.request.words - self.words

    def finished(self) -> Self:
        return replace(self, done=True)


class Rules:
    def __init__(self, prompter: Prompter) -> None:
        self._prompter, pieces = prompter, prompter.pieces
        self._never = np.array(["Ċ" in piece or piece.startswith("<") or not piece.strip("Ġ") for piece in pieces])
        self._never[prompter.end] = False
        self._is_content = [
            p[0] == "Ġ" and p[1:].isalpha() and p[1:].lower() not in sentences.FUNCTION_WORDS for p in pieces
        ]
        self._space = pieces.index("Ġ")
        self._never[self._space] = False  # a number's first token

    def scores(self, draft: Draft, log_probabilities: Floats) -> Floats:
        """The model's preferences, less what would repeat, or end too early or in mid-sentence."""
        scores, tokens = np.where(self._never, np.float32(-np.inf), log_probabilities), draft.tokens
        for token in tokens:
            scores[token] -= _REPEAT_PENALTY * self._is_content[token]
        for start in range(len(tokens) - 3):  # no four tokens twice
            if tokens[start : start + 3] == tokens[-3:]:
                scores[tokens[start + 3]] = -np.inf
        words = self._words(draft)
        if not tokens:
            scores[~self._prompter.starts_word] = -np.inf
        elif tokens[-1] == self._space or (draft.direction == "backward" and not sentences.ends_sentence(words[-1])):
            scores[self._prompter.starts_word] = -np.inf
        if not (words and draft.words_left <= _MAY_END_WITHIN * draft.request.words and self._may_end(draft, words)):
            scores[self._prompter.end] = -np.inf
        steer(scores, self._prompter, draft.request, draft.direction, words)
        if draft.favoured:
            self._favour(draft, scores)
        return scores

    def _favour(self, draft: Draft, scores: Floats) -> None:
        starts = np.flatnonzero(self._prompter.starts_word[list(draft.tokens)])
        word = draft.tokens[starts[-1] :] if len(starts) else ()
        tokens = {term[0] for term in draft.favoured} - set(draft.tokens)
        tokens |= {term[len(word)] for term in draft.favoured if len(term) > len(word) and term[: len(word)] == word}
        floor = scores.max() - _FAVOURED_WITHIN
        scores[[token for token in tokens if scores[token] >= floor]] += _FAVOURED_WITHIN

    def extend(self, draft: Draft, token: int, log_probability: float) -> Draft:
        goal, starts_word = draft.request.words, bool(self._prompter.starts_word[token])
        overran = starts_word and draft.words_left <= -max(4, _OVERRUN * goal)
        if token == self._prompter.end or overran or len(draft.tokens) >= 2 * goal + 24:
            return draft.finished()
        # Only the next word shows that a dot was a full stop, and not that of "5 p.m." or "example.com".
        if starts_word and draft.words_left <= _MUST_END_WITHIN * goal and self._after_full_stop(draft):
            return draft.finished()
        # A model with no more to say, denied its end, runs on from the full stop into an address or markup.
        if not starts_word and log_probability < _RUNNING_ON and self._after_full_stop(draft):
            return draft.finished()
        return replace(
            draft,
            tokens=(*draft.tokens, token),
            log_probabilities=(*draft.log_probabilities, log_probability),
            words=draft.words + starts_word,
        )

    def caption(self, draft: Draft, max_chars: int | None, worded: Callable[[str], str | None] = str) -> str | None:
        """The draft's whole sentences that, once `worded`, come nearest to the length asked for, if it has any."""
        parts = sentences.sentences(" ".join(self._words(draft)))
        # What a backward draft lacks is its opening, and the rest would lean on that: "It has a ball."
        counts = range(1, len(parts) + 1) if draft.direction == "forward" else [len(parts)]
        cuts = [" ".join(parts[:count]) for count in counts]
        sound = [cut for cut in cuts if sentences.is_whole(cut) and not sentences.loops(cut)]
        fitting = {cut: text for cut in sound if (text := worded(cut)) and len(text) <= (max_chars or len(text))}
        return min(fitting, key=lambda cut: abs(len(fitting[cut].split()) - draft.request.words), default=None)

    def _after_full_stop(self, draft: Draft) -> bool:
        words = self._words(draft) if draft.direction == "forward" else []
        return bool(words) and sentences.surely_ends_sentence(words[-1]) and self._may_end(draft, words)

    def _words(self, draft: Draft) -> list[str]:
        """In reading order."""
        return self._prompter.text(list(draft.tokens), draft.direction).split()

    @staticmethod
    def _may_end(draft: Draft, words: list[str]) -> bool:
        forward = draft.direction == "forward"
        at_edge = sentences.ends_sentence(words[-1]) if forward else sentences.opens_sentence(words[0])
        return at_edge and sentences.is_closed(" ".join(words))
