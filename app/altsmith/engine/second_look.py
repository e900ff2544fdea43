"""The signals that cost passes of the decoder: the backward captioner's reading, and yes or no from the base model."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from altsmith.engine.claims import claims
from altsmith.engine.prompt import Request, in_writing_order
from altsmith.engine.proposals import Proposal
from altsmith.engine.signals import Reading, by_word, question_for
from altsmith.engine.token_tree import TokenTree
from altsmith.engine.writer import EncodedPicture, Writer

_FIRMEST = 6.0  # log-odds


class SecondLook:
    """For one picture. Candidates share most of their claims, so each question is asked once."""

    def __init__(self, writer: Writer, picture: EncodedPicture, each_step: Callable[[], None] = lambda: None) -> None:
        self._writer, self._picture, self._each_step = writer, picture, each_step
        self._answers: dict[str, float] = {}

    def at(self, proposal: Proposal, request: Request) -> Proposal:
        if not proposal.signals:
            return proposal
        text, prompter = proposal.text, self._writer.network.prompter
        self._each_step()
        (values,) = self._writer.read(self._picture, request, "backward", proposal.written)
        tokens = prompter.ids(" " + in_writing_order(proposal.written, "backward"))
        backward = Reading(text, proposal.written, by_word(prompter, tokens, values)[::-1])
        questions = [question_for(text, claim) for claim in claims(text)]
        self._ask([question for question in dict.fromkeys(questions) if question and question not in self._answers])
        signals = []
        for claim, question, first in zip(claims(text), questions, proposal.signals, strict=True):
            answer = {f"yes_to_{claim.kind}": self._answers[question]} if question else {}
            signals.append(first and first | answer | {"backward": backward.surprise(claim)})
        return replace(proposal, signals=tuple(signals))

    def _ask(self, questions: Sequence[str]) -> None:
        if not questions:
            return
        self._each_step()
        network, prompter = self._writer.network, self._writer.network.prompter
        (yes,), (no,), ending = prompter.ids(" Yes"), prompter.ids(" No"), [prompter.end, *prompter.ids("\nAssistant:")]
        growths = TokenTree(network, self._picture.prefix).ask([prompter.ids(each) + ending for each in questions])
        for question, growth in zip(questions, growths, strict=True):
            self._answers[question] = float((growth.logits[0, yes] - growth.logits[0, no]).clip(-_FIRMEST, _FIRMEST))
