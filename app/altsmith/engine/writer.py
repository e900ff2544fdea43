"""Runs the decoder: encodes a picture once, then writes or reads any number of captions for it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from altsmith.engine.adapters import Controls, Floats
from altsmith.engine.drafts import Draft, Rules
from altsmith.engine.network import Cache, Network
from altsmith.engine.prompt import NOTHING, Layout, Request, countdown_row, in_writing_order
from altsmith.engine.results import DIRECTIONS, Direction
from altsmith.engine.searches import Search
from altsmith.engine.token_tree import Growth, Shoot, TokenTree, TreePath

PICTURES_TOGETHER = 3
_WORDS_TOGETHER = 600  # over all the candidates of all the pictures; each takes about half a megabyte

_Key = tuple[int, Direction, tuple[int, ...]]
"""A draft's picture, direction and tokens."""


@dataclass(frozen=True, eq=False)
class EncodedPicture:
    features: Floats
    prefix: Cache
    """Made with no adapter, so it serves both directions and every style."""


@dataclass(frozen=True)
class _Opening:
    """A picture's prefix, and each direction's controls up to the first word."""

    cache: Cache
    growths: dict[Direction, Growth]


Task = tuple[EncodedPicture, Sequence[Search]]
"""The searches all start on one request."""


class Writer:
    def __init__(self, network: Network) -> None:
        self.network, self.rules = network, Rules(network.prompter)
        self._controls = {direction: Controls(network.model, direction) for direction in DIRECTIONS}
        self._openings: dict[tuple[EncodedPicture, Request], _Opening] = {}

    def encode(self, view: NDArray[np.uint8]) -> EncodedPicture:
        """From `pictures.model_view`."""
        return self.encode_features(self.network.see(view))

    def encode_features(self, features: Floats) -> EncodedPicture:
        embed, prompter = self.network.embed, self.network.prompter
        tree = TokenTree(self.network, self.network.empty_cache)
        inputs = np.concatenate([embed(prompter.before_picture), features, embed(prompter.after_picture)])
        tree.grow([Shoot(tree.root, inputs, adapter=None)])
        return EncodedPicture(features, tree.cache)

    def write(self, picture: EncodedPicture, searches: Sequence[Search], each_step: Callable[[], None]) -> None:
        """Take every search to its end, all of them together. `each_step` may raise to stop them."""
        self.write_together([(picture, searches)], each_step)

    def write_together(self, tasks: Sequence[Task], each_step: Callable[[], None]) -> None:
        """Several pictures share each pass over the weights, and each gets exactly what it would alone."""
        alike: defaultdict[tuple[int, int, int], list[tuple[_Opening, Sequence[Search]]]] = defaultdict(list)
        for picture, searches in tasks:
            each_step()
            opening = self._opening(picture, request := searches[0].drafts[0].request)
            room = sum(search.width for search in searches)
            alike[opening.cache[0].shape()[2], room, request.words].append((opening, searches))
        for (_, room, words), group in alike.items():
            size = max(1, _WORDS_TOGETHER // (room * words))
            for start in range(0, len(group), size):
                self._grow(group[start : start + size], room, each_step)

    def _grow(
        self, group: Sequence[tuple[_Opening, Sequence[Search]]], room: int, each_step: Callable[[], None]
    ) -> None:
        tree = TokenTree(self.network, *(opening.cache for opening, _ in group))
        growths: dict[_Key, Growth] = {
            (place, direction, ()): growth
            for place, (opening, _) in enumerate(group)
            for direction, growth in opening.growths.items()
        }
        while True:
            live: dict[_Key, Draft] = {}
            for place, (_, searches) in enumerate(group):
                for search in searches:
                    if going := [growths[_key(place, draft)] for draft in search.drafts if not draft.done]:
                        search.advance(self.rules, [growth.log_probabilities[0] for growth in going])
                live |= {_key(place, draft): draft for search in searches for draft in search.drafts if not draft.done}
            if not live:
                return
            each_step()
            shoots = [
                self._next_shoot(draft, place, growths[place, direction, tokens[:-1]].path)
                for (place, direction, tokens), draft in live.items()
            ]
            growths = dict(zip(live, tree.grow(shoots, room), strict=True))

    def logits(self, picture: EncodedPicture, captions: Sequence[tuple[Request, Direction, str]]) -> list[Floats]:
        """For each given caption, the logits that predict each of its tokens, and then its end."""
        tree, lay_out = TokenTree(self.network, picture.prefix), self.network.prompter.lay_out
        shoots = [self._shoot(tree.root, *caption[:2], lay_out(*caption)) for caption in captions]
        return [growth.logits for growth in tree.grow(shoots)]

    def read(self, picture: EncodedPicture, request: Request, direction: Direction, *texts: str) -> list[Floats]:
        """A captioner's log-probability for each token of each text, in writing order.

        All follow the request's opening, but each counts down its own words: this tests them, and not their number.
        """
        opening, prompter, shoots = self._opening(picture, request), self.network.prompter, []
        stem, tokens = opening.growths[direction].path[:-1], []
        for text in texts:
            own = replace(request, words=len(text.split()))
            whole = self._shoot(stem, own, direction, prompter.lay_out(own, direction, text))
            tokens.append(prompter.ids(" " + in_writing_order(text, direction)))
            shoots.append(Shoot(stem, whole.inputs[-whole.predictions : -1], direction, len(tokens[-1])))
        growths = TokenTree(self.network, opening.cache).grow(shoots)
        pairs = zip(growths, tokens, strict=True)
        return [growth.logits[np.arange(len(ids)), ids] - growth.log_totals[:, 0] for growth, ids in pairs]

    def _opening(self, picture: EncodedPicture, request: Request) -> _Opening:
        """The latest few are kept, since reading follows writing."""
        if (picture, request) not in self._openings:
            tree, lay_out = TokenTree(self.network, picture.prefix), self.network.prompter.lay_out
            growths = tree.grow([self._shoot(tree.root, request, d, lay_out(request, d)) for d in DIRECTIONS])
            self._openings[picture, request] = _Opening(tree.cache, dict(zip(DIRECTIONS, growths, strict=True)))
            self._openings = dict(list(self._openings.items())[-PICTURES_TOGETHER:])
        return self._openings[picture, request]

    def _next_shoot(self, draft: Draft, picture: int, path: TreePath) -> Shoot:
        reminder = self._controls[draft.direction].reminders(draft.request)[countdown_row(draft.words_left)]
        return Shoot(path, self.network.embed(draft.tokens[-1:]) + reminder, draft.direction, picture=picture)

    def _shoot(self, root: TreePath, request: Request, direction: Direction, layout: Layout) -> Shoot:
        inputs = self.network.embed(layout.tokens) + self._controls[direction].additions(request, layout)
        return Shoot(root, inputs, direction, int((layout.targets != NOTHING).sum()))


def _key(picture: int, draft: Draft) -> _Key:
    return picture, draft.direction, draft.tokens
