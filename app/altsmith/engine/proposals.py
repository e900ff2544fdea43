"""The candidates for one request, each with the evidence that ranking needs."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from altsmith.engine.adapters import Floats
from altsmith.engine.brief import Brief
from altsmith.engine.context import forms
from altsmith.engine.drafts import Draft
from altsmith.engine.mentions import labelled, uses
from altsmith.engine.prompt import Prompter, Request
from altsmith.engine.results import DIRECTIONS, Direction, Effort
from altsmith.engine.searches import Beam, Method, Search, SinglePath
from altsmith.engine.signals import Reading, Signals, by_word, carried_over, first_signals
from altsmith.engine.writer import EncodedPicture, Writer
from altsmith.errors import InferenceError
from altsmith.style import SHORTEST, Style

# For each direction, beside the greedy candidate.
_SAMPLES: dict[Effort, int] = {"fast": 0, "standard": 3, "thorough": 3}
_BEAM_WIDTH = 3
_ATTEMPTS = 4


@dataclass(frozen=True)
class Proposal:
    """Whole sentences within the character cap. Two searches may propose the same text."""

    text: str
    direction: Direction
    method: Method
    scan: float
    fluency: float
    """The forward captioner's mean log-probability of its tokens."""
    signals: tuple[Signals, ...] = ()
    """For each of `claims(text)`, or none where nothing was measured."""
    written: str = ""
    """In the model's own words."""

    def reworded(self, text: str) -> Self:
        """Claims that it did not make before have no signals."""
        return replace(self, text=text, signals=carried_over(self.text, self.signals, text))


def gather(
    writer: Writer,
    picture: EncodedPicture,
    style: Style,
    *,
    effort: Effort = "standard",
    brief: Brief | None = None,
    seed: int = 0,
    each_step: Callable[[], None] = lambda: None,
    written: Sequence[Search] = (),
) -> tuple[Style, list[Proposal]]:
    """The style that was aimed at, which a character cap may shorten, and at least one proposal that uses the mention.

    Tries again, with new samples, while nothing is whole or nothing uses the mention.
    `written` are the `first_searches`, if they have been run already.
    """
    aim, brief = _within_cap(style), brief or Brief()
    mention, cap = brief.mention, style.max_chars or sys.maxsize
    proposals: list[Proposal] = []
    asked, told = None, mention or brief.hint
    for attempt in range(_ATTEMPTS):
        request = request_for(aim, told)
        if written and not attempt:
            searches = list(written)
        else:
            searches = _searches(writer, request, brief, effort, seed, attempt)
            if request == asked:  # only samples can differ
                searches = [search for search in searches if search.method == "sample"]
            writer.write(picture, searches, each_step)
        each_step()
        proposals += _judge(writer, picture, asked := request, searches, brief, style.max_chars)
        if any(uses(proposal.text, mention) for proposal in proposals):
            return aim, proposals
        with_label = [p.reworded(text) for p in proposals if len(text := labelled(p.text, mention)) <= cap]
        if with_label and attempt:
            return aim, with_label
        effort = "standard" if effort == "fast" else effort
        if style.max_chars and not with_label:
            aim = aim.resized(max(SHORTEST, aim.words * 2 // 3))
        told = mention  # the hint may be what does not fit
    if (alone := labelled("", mention)) and style.max_chars and len(alone) <= cap:
        return aim, [Proposal(alone, "forward", "greedy", writer.network.scan(picture.features, [alone])[0], 0)]
    advice = f" within {style.max_chars} characters; allow more" if style.max_chars else "; try another length"
    raise InferenceError(f"the model wrote no complete sentence{advice}")


def first_searches(writer: Writer, style: Style, effort: Effort, brief: Brief, seed: int) -> list[Search]:
    return _searches(writer, request_for(_within_cap(style), brief.mention or brief.hint), brief, effort, seed, 0)


def request_for(style: Style, mention: str | None = None) -> Request:
    return Request(style.words, style.detail, style.vocabulary, style.quality, style.nouns, style.tense, mention)


def _within_cap(style: Style) -> Style:
    """The style with no more words than are likely to fit."""
    if style.max_chars is None:
        return style
    characters_a_word = 4.8 + 1.5 * style.vocabulary  # with its space; rare words are longer
    return style.resized(min(style.words, max(SHORTEST, int(style.max_chars / characters_a_word))))


def _judge(
    writer: Writer,
    picture: EncodedPicture,
    request: Request,
    searches: list[Search],
    brief: Brief,
    max_chars: int | None,
) -> list[Proposal]:
    """SCAN and the test of grammar read the model's own words, which are what they were trained on."""
    written = [
        (text, draft, search.method)
        for search in searches
        for draft in search.drafts
        if (text := writer.rules.caption(draft, max_chars, brief.worded))
    ]
    if not written:
        return []
    texts = list(dict.fromkeys(text for text, _, _ in written))
    prompter = writer.network.prompter
    scans = dict(zip(texts, writer.network.scan_tokens(picture.features, texts), strict=True))
    forward = {text: _as_written(prompter, draft, text) for text, draft, _ in written if draft.direction == "forward"}
    if unread := [text for text in texts if text not in forward]:
        for text, values in zip(unread, writer.read(picture, request, "forward", *unread), strict=True):
            forward[text] = prompter.ids(" " + text), values
    shown = [(worded, *each) for each in written if (worded := brief.worded(each[0]))]
    proposals = []
    for place, (worded, text, draft, method) in enumerate(shown):
        tokens, values = forward[text]
        signals = first_signals(
            Reading(worded, text, by_word(prompter, tokens, values)),
            Reading(worded, text, by_word(prompter, prompter.scan_ids(text), scans[text])),
            draft.direction,
            others=[other for number, (other, *_) in enumerate(shown) if number != place],
        )
        scan, fluency = float(scans[text].mean()), float(values.mean())
        proposals.append(Proposal(worded, draft.direction, method, scan, fluency, signals, text))
    return proposals


def _searches(writer: Writer, request: Request, brief: Brief, effort: Effort, seed: int, attempt: int) -> list[Search]:
    favoured = frozenset(tuple(writer.network.prompter.ids(f" {form}")) for t in brief.terms for form in forms(t))
    searches: list[Search] = []
    for side, direction in enumerate(DIRECTIONS):
        start = Draft(request, direction, favoured=favoured)
        searches.append(SinglePath(start))
        seeds = ([side, number, int(seed) % 2**64, attempt] for number in range(_SAMPLES[effort]))
        searches += [SinglePath(start, np.random.default_rng(each)) for each in seeds]
        if effort == "thorough":
            searches.append(Beam(start, _BEAM_WIDTH))
    return searches


def _as_written(prompter: Prompter, draft: Draft, text: str) -> tuple[Sequence[int], Floats]:
    """A forward draft's tokens and their log-probabilities, as far as `text` keeps them."""
    kept = int((np.cumsum(prompter.starts_word[list(draft.tokens)]) <= len(text.split())).sum())
    return draft.tokens[:kept], np.array(draft.log_probabilities[:kept], np.float32)
