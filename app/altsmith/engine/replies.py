"""What the base model, with no adapter, replies about one picture, and with what probability."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from altsmith.engine.network import Network
from altsmith.engine.token_tree import Shoot, TokenTree, log_softmax
from altsmith.engine.writer import EncodedPicture

# The base was trained with these words. Its answer is then a word or two, whose probability is that of the fact.
BRIEFLY = "\nGive a very brief answer."
_MOST_TOKENS = 24


@dataclass(frozen=True)
class Reply:
    """The first sentence."""

    tokens: tuple[tuple[str, float], ...]
    """Each one's spelling and probability."""
    is_finished: bool = True

    @property
    def text(self) -> str:
        return " ".join("".join(piece for piece, _ in self.tokens).split())

    @property
    def words(self) -> list[tuple[str, float]]:
        """Each with the probability of its least likely token. Punctuation is a matter of form, and does not count."""
        words: list[tuple[str, float]] = []
        for piece, probability in self.tokens:
            word, least = words.pop() if words and not piece[:1].isspace() else ("", 1.0)
            words.append((word + piece.strip(), min(least, probability) if any(map(str.isalnum, piece)) else least))
        return words

    @property
    def confidence(self) -> float:
        return min((probability for _, probability in self.words), default=0) if self.is_finished else 0


class Replier:
    def __init__(self, network: Network, picture: EncodedPicture, each_step: Callable[[], None]) -> None:
        """`each_step` may raise to stop the work."""
        self._network, self._picture, self._each_step = network, picture, each_step

    def chances_of_yes(self, questions: Sequence[str]) -> list[float]:
        """Against "no". All the questions take one pass of the decoder."""
        if not questions:
            return []
        self._each_step()
        (yes,), (no,) = self._network.prompter.ids(" Yes"), self._network.prompter.ids(" No")
        tree = TokenTree(self._network, self._picture.prefix)
        growths = tree.grow([self._asking(tree, question + BRIEFLY) for question in questions])
        return [float(np.exp(log_softmax(growth.logits[0, [yes, no]]))[0]) for growth in growths]

    def replies(self, questions: Sequence[str]) -> list[Reply]:
        """Greedy, and written side by side."""
        prompter, tree = self._network.prompter, TokenTree(self._network, self._picture.prefix)
        live = {place: self._asking(tree, question) for place, question in enumerate(questions)}
        written: list[list[tuple[str, float]]] = [[] for _ in questions]
        for _ in range(_MOST_TOKENS):
            if not live:
                break
            self._each_step()
            growths, live = zip(live, tree.grow(list(live.values())), strict=True), {}
            for place, growth in growths:
                probabilities = np.exp(growth.log_probabilities[0])
                token, tokens = int(probabilities.argmax()), written[place]
                piece = prompter.tokenizer.decode([token])
                is_next_sentence = bool(tokens) and tokens[-1][0].endswith((".", '."', "!")) and piece[:1].isspace()
                if token != prompter.end and not is_next_sentence:
                    tokens.append((piece, float(probabilities[token])))
                    live[place] = Shoot(growth.path, self._network.embed([token]), adapter=None)
        return [Reply(tuple(tokens), place not in live) for place, tokens in enumerate(written)]

    def _asking(self, tree: TokenTree, question: str) -> Shoot:
        prompter = self._network.prompter
        asked = [*prompter.ids(question), prompter.end, *prompter.ids("\nAssistant:")]
        return Shoot(tree.root, self._network.embed(asked), adapter=None)
