"""How a request and a caption are laid out for the decoder. Training and inference both use this."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from altsmith.engine.results import Direction
from altsmith.style import TENSES, Tense
from altsmith.style.scales import length_value, nouns_value

BEFORE_PICTURE = "<|im_start|>User:<fake_token_around_image><global-img>"
AFTER_PICTURE = "<fake_token_around_image>"
CONTROL_SLOTS = 6
COUNTDOWN_ROWS = 28
NOTHING = -1


@dataclass(frozen=True)
class Request:
    """The controls as the model sees them. `None` selects a control's "unset" vector."""

    words: int
    detail: float | None = None
    vocabulary: float | None = None
    quality: float | None = None
    nouns: int | None = None
    tense: Tense | None = None
    mention: str | None = None


def control_weights(request: Request, bins: int = 0) -> NDArray[np.float32]:
    """[slot, learned vector]: how much of each vector goes into each of the six control tokens.

    Five scalars have (low end, high end, unset), or with `bins` one vector a bin and unset; tense has (unset, five).
    """
    nouns = None if request.nouns is None else nouns_value(request.nouns)
    scalars = length_value(request.words), request.detail, request.vocabulary, request.quality, nouns
    span = (bins or 2) + 1
    weights = np.zeros((CONTROL_SLOTS, len(scalars) * span + 1 + len(TENSES)), np.float32)
    for slot, value in enumerate(scalars):
        own = weights[slot, slot * span : (slot + 1) * span]
        if value is None:
            own[-1] = 1
        elif bins:
            own[min(int(value * bins), bins - 1)] = 1
        else:
            own[:2] = 1 - value, value
    weights[-1, len(scalars) * span + (None, *TENSES).index(request.tense)] = 1
    return weights


def bins_of(control_vectors: int) -> int:
    """The `bins` that an adapter with this many control vectors was trained with. Two ends mean interpolation."""
    span = (control_vectors - 1 - len(TENSES)) // (CONTROL_SLOTS - 1)
    return 0 if span == 3 else span - 1


def countdown_row(words_left: int) -> int:
    """Exact for the last twelve words, then four rows per doubling."""
    if words_left <= 12:
        return max(words_left, 0)
    return min(12 + round(4 * math.log2(words_left / 12)), COUNTDOWN_ROWS - 1)


def in_writing_order(text: str, direction: Direction) -> str:
    """Backward is the words in reverse, each spelled as usual. Applying it twice gives the text back."""
    return " ".join(text.split()[:: -1 if direction == "backward" else 1])


@dataclass(frozen=True)
class Layout:
    """One entry a position after the picture's prefix; NOTHING where a column does not apply."""

    tokens: NDArray[np.int64]
    slots: NDArray[np.int64]
    countdown: NDArray[np.int64]
    targets: NDArray[np.int64]


class Prompter:
    def __init__(self, tokenizer_file: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self.end: int = self.tokenizer.token_to_id("<end_of_utterance>")
        self.before_picture, self.after_picture = self.ids(BEFORE_PICTURE), self.ids(AFTER_PICTURE)
        # From here on the text is users', in which a special token's spelling is only text.
        self.tokenizer.encode_special_tokens = True
        self.pieces: list[str] = [self.tokenizer.id_to_token(i) for i in range(self.tokenizer.get_vocab_size())]
        self.starts_word = np.array([piece.startswith("Ġ") for piece in self.pieces])
        self._opening = self.ids("\nAssistant:")

    def ids(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, tokens: list[int], direction: Direction) -> str:
        return in_writing_order(self.tokenizer.decode(tokens), direction)

    def scan_ids(self, text: str) -> list[int]:
        return self.ids(" " + text.lower())

    def lay_out(self, request: Request, direction: Direction, text: str = "") -> Layout:
        """The hint, the six controls, the opening, and then `text` if it is to be scored or learned."""
        hint = self.ids(f"Mention: {request.mention}.") if request.mention else []
        caption = self.ids(" " + in_writing_order(text, direction)) if text else []
        silent = [NOTHING] * (len(hint) + CONTROL_SLOTS + len(self._opening) - 1)
        written = np.cumsum([0, *self.starts_word[caption]])
        after_slots = len(self._opening) + len(caption)
        return Layout(
            tokens=np.array(hint + [NOTHING] * CONTROL_SLOTS + self._opening + caption),
            slots=np.array([NOTHING] * len(hint) + list(range(CONTROL_SLOTS)) + [NOTHING] * after_slots),
            countdown=np.array(silent + [countdown_row(request.words - int(count)) for count in written]),
            targets=np.array([*silent, *caption, self.end]),
        )
