"""Answers a question about a picture, or says that it can't."""

from collections.abc import Callable

from altsmith.engine.doubts import find_doubts
from altsmith.engine.network import Network
from altsmith.engine.notices import Notice, notice_text
from altsmith.engine.phrases import sure_texts
from altsmith.engine.results import Answer, People
from altsmith.engine.token_tree import Shoot, TokenTree
from altsmith.engine.writer import EncodedPicture
from altsmith.people import without_guesses
from altsmith.pictures.seen_text import SeenText

CANT_TELL = "I can't tell."
_MOST_TOKENS = 40


def answer_for_flaw(flaw: Notice) -> Answer:
    return Answer(f"{CANT_TELL} {notice_text(flaw)}")


def answer(
    network: Network,
    picture: EncodedPicture,
    seen: SeenText,
    kind: str | None,
    question: str,
    people: People,
    each_step: Callable[[], None],
) -> Answer:
    """`each_step` may raise to stop the work."""
    prompter, tree = network.prompter, TokenTree(network, picture.prefix)
    path, new = tree.root, [*prompter.ids(question), prompter.end, *prompter.ids("\nAssistant:")]
    tokens: list[int] = []
    while len(tokens) < _MOST_TOKENS:
        each_step()
        (growth,) = tree.grow([Shoot(path, network.embed(new), adapter=None)])
        path, new = growth.path, [int(growth.logits[0].argmax())]
        if new == [prompter.end]:
            text = without_guesses(prompter.text(tokens, "forward"), as_seen=people == "as-seen")
            return Answer(text, find_doubts(text, sure_texts(seen))) if text else Answer(CANT_TELL)
        tokens += new
    return Answer(CANT_TELL)
