"""Caption scores from pycocoevalcap, times 100."""

import shutil
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray
from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.meteor.meteor import Meteor
from pycocoevalcap.rouge.rouge import Rouge

from altsmith.errors import AltsmithError
from altsmith.training.cider import words_of

POOR_CIDER = 90
FEWEST_FOR_CIDER = 2  # with one picture every word's weight is zero

References = Sequence[Sequence[str]]


class MeteorError(AltsmithError):
    """METEOR could not be run."""


def tokenised(captions: Sequence[Sequence[str]]) -> dict[int, list[str]]:
    """Lower-cased words without punctuation, in the form that pycocoevalcap takes. Its own tokeniser needs Java."""
    return {number: [" ".join(words_of(caption)) for caption in group] for number, group in enumerate(captions)}


def cider(captions: Sequence[str], references: References) -> NDArray[np.float64]:
    """Each caption's CIDEr-D. Word weights come from these references, so compare only within one set of pictures."""
    _, scores = Cider().compute_score(*_pair(captions, references))
    return 100 * np.asarray(scores, np.float64)


def rouge_l(captions: Sequence[str], references: References) -> NDArray[np.float64]:
    _, scores = Rouge().compute_score(*_pair(captions, references))
    return 100 * np.asarray(scores, np.float64)


def bleu_4(captions: Sequence[str], references: References) -> float:
    """Of the whole set: it is not a mean over pictures."""
    scores, _ = Bleu(4).compute_score(*_pair(captions, references), verbose=0)
    return 100 * float(scores[3])


def meteor(sets: Sequence[tuple[Sequence[str], References]]) -> list[float]:
    """One score for each set of captions and references. They go together because Java is slow to start."""
    if not shutil.which("java"):
        raise MeteorError("it needs Java, which was not found")
    scorer = Meteor()
    try:
        return [100 * float(scorer.compute_score(*_pair(*pair))[0]) for pair in sets]
    except (OSError, ValueError) as error:
        scorer.lock.release()  # it fails with the lock held, and its destructor would wait for that for ever
        scorer.meteor_p.kill()
        with suppress(OSError):
            scorer.meteor_p.stdin.close()
        said = scorer.meteor_p.stderr.read().decode(errors="replace").strip().partition("\n")[0]
        raise MeteorError(f"Java failed ({said or error})") from None


def distinct_words(captions: Sequence[str]) -> int:
    return len({word for caption in captions for word in words_of(caption)})


def _pair(captions: Sequence[str], references: References) -> tuple[dict[int, list[str]], dict[int, list[str]]]:
    return tokenised(references), tokenised([[caption] for caption in captions])
