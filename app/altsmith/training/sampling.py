"""Writes captions in training. Unlike the engine it forces no ending: a fault must show to be trained away."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from altsmith.engine import sentences
from altsmith.engine.prompt import NOTHING, Layout, Request, countdown_row
from altsmith.training.backbone import attention_bias
from altsmith.training.captioner import Captioner, pack


@dataclass(frozen=True)
class Sample:
    request: Request
    text: str
    ended: bool
    """The captioner stopped by itself."""
    tokens: tuple[int, ...] = ()

    @property
    def sound(self) -> bool:
        return self.ended and sentences.is_whole(self.text) and not sentences.loops(self.text)

    def layout(self, captioner: Captioner) -> Layout:
        """Of the very tokens that were drawn: the text, tokenised again, may give others that it never chose."""
        prompter = captioner.backbone.prompter
        lead, read = prompter.lay_out(self.request, captioner.direction), list(self.tokens[:-1])
        countdown = [countdown_row(self.request.words - int(n)) for n in np.cumsum(prompter.starts_word[read])]
        return Layout(
            tokens=np.array([*lead.tokens, *read]),
            slots=np.array([*lead.slots, *[NOTHING] * len(read)]),
            countdown=np.array([*lead.countdown, *countdown]),
            targets=np.array([*lead.targets[:-1], *self.tokens]),
        )


@torch.no_grad()
def write(
    captioner: Captioner, prefix: Sequence[Tensor], requests: Sequence[Request], temperatures: Sequence[float]
) -> list[list[Sample]]:
    """For each picture and its request, which has no mention, one caption a temperature. Zero is greedy.

    A picture's captions grow side by side in one row, so that they share its prefix and their controls.
    """
    backbone, adapter = captioner.backbone, captioner.adapter
    decoder, prompter, device = backbone.decoder, backbone.prompter, backbone.device
    rows = [[(request, prompter.lay_out(request, captioner.direction))] for request in requests]
    weights = captioner.control_weights(rows)
    hidden, past = captioner.run(prefix, pack(rows, device), weights)
    hidden = hidden[:, -1:].expand(-1, len(temperatures), -1)
    shared, update = past[0].shape[2], adapter.update(backbone.dtype)

    heat = torch.tensor(temperatures, device=device)[:, None]
    starts_word = torch.from_numpy(prompter.starts_word).to(device)
    own = torch.eye(len(temperatures), dtype=torch.bool, device=device)[None]
    asked = torch.tensor([[request.words] for request in requests], device=device)
    most_words = max(request.words for request in requests)
    countdown = torch.tensor([countdown_row(left) for left in range(most_words + 1)], device=device)
    left = asked.repeat(1, len(temperatures))
    stopped, written = torch.zeros_like(left).bool(), []
    for step in range(2 * most_words + 12):
        logits = decoder.logits(hidden)
        # The largest logit under Gumbel noise is a sample at that temperature.
        tokens = (logits - heat * torch.empty_like(logits).exponential_().clamp(min=1e-20).log()).argmax(-1)
        left = left - starts_word[tokens].long()
        written.append(tokens.masked_fill(stopped, NOTHING))
        stopped |= (tokens == prompter.end) | (left < -(asked // 4).clamp(min=4))
        if stopped.all():
            break
        no_slot = torch.full_like(tokens, NOTHING)
        inputs = adapter.embed(decoder.embeddings, tokens, no_slot, countdown[left.clamp(min=0)], weights[:, None])
        bias = attention_bias(own.repeat(1, 1, step + 1), shared)
        hidden, past = decoder(inputs, torch.full_like(tokens, shared + step), bias, past, update)

    def sample(request: Request, padded: list[int]) -> Sample:
        drawn = [token for token in padded if token != NOTHING]
        ended = drawn[-1] == prompter.end
        return Sample(request, prompter.text(drawn[:-1] if ended else drawn, captioner.direction), ended, tuple(drawn))

    table = torch.stack(written, -1).tolist()
    return [[sample(request, padded) for padded in row] for request, row in zip(requests, table, strict=True)]
