"""Runs the decoder: encodes a picture once, then writes or reads any number of captions for it."""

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
from altsmith.engine.token_tree import Shoot, TokenTree, TreePath, log_softmax

_Key = tuple[Request, Direction, tuple[int, ...]]


@dataclass(frozen=True)
class EncodedPicture:
    features: Floats
    prefix: Cache
    """Made with no adapter, so it serves both directions and every style."""


class Writer:
    def __init__(self, network: Network) -> None:
        self.network, self.rules = network, Rules(network.prompter)
        self._controls = {direction: Controls(network.model, direction) for direction in DIRECTIONS}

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
        tree = TokenTree(self.network, picture.prefix)
        paths: dict[_Key, TreePath] = {}
        while live := {_key(draft): draft for search in searches for draft in search.drafts if not draft.done}:
            each_step()
            growths = tree.grow([self._next_shoot(draft, tree.root, paths) for draft in live.values()])
            paths = {key: growth.path for key, growth in zip(live, growths, strict=True)}
            rows = {key: log_softmax(growth.logits[0]) for key, growth in zip(live, growths, strict=True)}
            for search in searches:
                if own := [rows[_key(draft)] for draft in search.drafts if not draft.done]:
                    search.advance(self.rules, own)

    def logits(self, picture: EncodedPicture, captions: Sequence[tuple[Request, Direction, str]]) -> list[Floats]:
        """For each given caption, the logits that predict each of its tokens, and then its end."""
        tree = TokenTree(self.network, picture.prefix)
        shoots = []
        for request, direction, text in captions:
            layout = self.network.prompter.lay_out(request, direction, text)
            shoots.append(self._shoot(tree.root, request, direction, layout))
        return [growth.logits for growth in tree.grow(shoots)]

    def read(self, picture: EncodedPicture, request: Request, direction: Direction, *texts: str) -> list[Floats]:
        """A captioner's log-probability for each token of each text, in writing order.

        Each is read at its own length, so that this tests its words and not their number.
        """
        read = []
        every = self.logits(picture, [(replace(request, words=len(text.split())), direction, text) for text in texts])
        for text, logits in zip(texts, every, strict=True):
            tokens = self.network.prompter.ids(" " + in_writing_order(text, direction))
            read.append(log_softmax(logits)[np.arange(len(tokens)), tokens])
        return read

    def _next_shoot(self, draft: Draft, root: TreePath, paths: dict[_Key, TreePath]) -> Shoot:
        request, direction = draft.request, draft.direction
        if not draft.tokens:
            return self._shoot(root, request, direction, self.network.prompter.lay_out(request, direction))
        reminder = self._controls[direction].reminders(request)[countdown_row(draft.words_left)]
        inputs = self.network.embed(draft.tokens[-1:]) + reminder
        return Shoot(paths[request, direction, draft.tokens[:-1]], inputs, direction)

    def _shoot(self, root: TreePath, request: Request, direction: Direction, layout: Layout) -> Shoot:
        inputs = self.network.embed(layout.tokens) + self._controls[direction].additions(request, layout)
        return Shoot(root, inputs, direction, int((layout.targets != NOTHING).sum()))


def _key(draft: Draft) -> _Key:
    return draft.request, draft.direction, draft.tokens
