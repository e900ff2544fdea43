"""Asks the base model, with no adapter, what type of graphic a picture is."""

import numpy as np

from altsmith.engine.axes import has_axes
from altsmith.engine.network import Network
from altsmith.engine.token_tree import TokenTree
from altsmith.engine.writer import EncodedPicture
from altsmith.pictures.seen_text import SeenText

_FEWEST_LABELS, _FEWEST_LABELS_ON_A_PHOTO = 2, 8  # a desktop or a heat map has no flat colours
_QUESTION, _ANSWER = "What type of image is this?", "\nAssistant: This image is a"
# The words that the answer may go on with, and the probability that they need in all. The first to have it is taken.
_KINDS = {
    "Bar chart": ("bar", 0.6),
    "Line chart": ("line", 0.6),
    "Pie chart": ("pie", 0.6),
    "Scatter plot": ("scatter", 0.6),
    "Chart": ("bar line pie scatter chart graph plot histogram", 0.6),
    "Screenshot": ("screenshot screen web webpage pop spreadsheet", 0.5),
    "Diagram": ("diagram flow flowchart graphical network", 0.4),
}


def kind_of(network: Network, picture: EncodedPicture, seen: SeenText) -> str | None:
    """None for any other picture, and when the model is not sure and there are no axes."""
    if seen.is_all_text or len(seen.texts) < (_FEWEST_LABELS if seen.is_graphic else _FEWEST_LABELS_ON_A_PHOTO):
        return None
    prompter, tree = network.prompter, TokenTree(network, picture.prefix)
    asked = [*prompter.ids(_QUESTION), prompter.end, *prompter.ids(_ANSWER)]
    probabilities = np.exp(tree.ask([asked])[0].log_probabilities[0])
    for kind, (words, needed) in _KINDS.items():
        if probabilities[list({prompter.ids(f" {word}")[0] for word in words.split()})].sum() >= needed:
            return kind
    return "Chart" if has_axes(seen) else None
