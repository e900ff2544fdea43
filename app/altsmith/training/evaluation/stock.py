"""The base model with no adapter, asked in plain words: what training has to beat."""

from altsmith.engine.network import Network
from altsmith.engine.token_tree import Shoot, TokenTree
from altsmith.engine.writer import EncodedPicture

_SPARE_TOKENS = 100  # it often ignores the length, and may never stop


def prompt(words: int) -> str:
    return f"Describe this image in {words} words."


def caption(network: Network, picture: EncodedPicture, words: int) -> str:
    """Greedy, in the base's own chat layout, and with none of the engine's rules."""
    prompter, tree = network.prompter, TokenTree(network, picture.prefix)
    path, new = tree.root, [*prompter.ids(prompt(words)), prompter.end, *prompter.ids("\nAssistant:")]
    written: list[int] = []
    for _ in range(2 * words + _SPARE_TOKENS):
        (growth,) = tree.grow([Shoot(path, network.embed(new), adapter=None)])
        path, new = growth.path, [int(growth.logits[0].argmax())]
        if new == [prompter.end]:
            break
        written += new
    return prompter.text(written, "forward")
