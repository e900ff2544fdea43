"""Caption scores from pycocoevalcap, times 100."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pycocoevalcap.cider.cider import Cider

from altsmith.training.cider import words_of


def tokenised(captions: Sequence[Sequence[str]]) -> dict[int, list[str]]:
    """Lower-cased words without punctuation, in the form that pycocoevalcap takes. Its own tokeniser needs Java."""
    return {number: [" ".join(words_of(caption)) for caption in group] for number, group in enumerate(captions)}


def cider(captions: Sequence[str], references: Sequence[Sequence[str]]) -> NDArray[np.float64]:
    """Each caption's CIDEr-D. Word weights come from these references, so compare only within one set of pictures."""
    _, scores = Cider().compute_score(tokenised(references), tokenised([[caption] for caption in captions]))
    return 100 * np.asarray(scores, np.float64)
