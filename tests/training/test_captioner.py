"""The shortcuts that make training fast must not change what it computes."""

from dataclasses import astuple

import numpy as np
import pytest

pytest.importorskip("torch")

import torch

from altsmith.engine.prompt import Request
from altsmith.training import cpu_products
from altsmith.training.backbone import Backbone
from altsmith.training.captioner import Captioner
from altsmith.training.examples import Example
from altsmith.training.network.adapter import Adapter
from altsmith.training.sampling import Sample, write

EXAMPLES = [
    [Example(Request(3, 0.2), "A red card."), Example(Request(5, mention="flat", tense="be"), "A red card lies flat.")],
    [Example(Request(7, quality=1.0), "A blue card on a small table.")],
]


def random_captioner(backbone):
    torch.manual_seed(0)
    adapter = Adapter(backbone.decoder)
    for parameter in adapter.parameters():
        torch.nn.init.normal_(parameter, std=0.1)
    return Captioner(backbone, adapter, "backward")


def features(backbone):
    return [backbone.encode(np.full((512, 512, 3), grey, np.uint8)) for grey in (0, 200)]


def gradient(backbone):
    captioner = random_captioner(backbone)
    rows = list(map(captioner.lay_out, EXAMPLES))
    captioner.add_gradient(backbone.prefix(features(backbone)), rows, [1.0, -2.0, 0.5])
    return torch.cat([parameter.grad.flatten() for parameter in captioner.adapter.parameters()])


def test_packed_and_padded_captions_score_as_they_do_alone(tiny_backbone):
    captioner, both = random_captioner(tiny_backbone), features(tiny_backbone)
    together, _ = captioner.surprise(tiny_backbone.prefix(both), list(map(captioner.lay_out, EXAMPLES)))
    alone = [
        captioner.surprise(tiny_backbone.prefix([picture]), [captioner.lay_out([example])])[0]
        for picture, group in zip(both, EXAMPLES, strict=True)
        for example in group
    ]
    torch.testing.assert_close(together, torch.cat(alone), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(("dtype", "least"), [(torch.float32, 0.9999), (torch.bfloat16, 0.99)])
def test_a_gpus_way_gives_the_cpus_gradient(tiny_backbone, tiny_base, monkeypatch, dtype, least):
    """Padded batches, torch's own products and bf16, though here on the CPU."""
    monkeypatch.setattr("altsmith.training.cpu_products.available", lambda device: False)
    monkeypatch.setattr("altsmith.training.backbone.number_type", lambda device: dtype)
    other = Backbone(tiny_base, torch.device("cpu"))
    other.rows_a_pass = 8
    assert torch.cosine_similarity(gradient(other), gradient(tiny_backbone), 0) > least
    assert write(random_captioner(other), other.prefix(features(other)), [Request(2)] * 2, [1.0])[1][0].tokens


def test_attention_head_by_head_gives_the_same_features(tiny_base, monkeypatch):
    monkeypatch.setattr("altsmith.training.backbone.number_type", lambda device: torch.float32)
    backbone = Backbone(tiny_base, torch.device("cpu"))
    for name, parameter in backbone._vision.named_parameters():
        if "self_attn" in name:  # as initialised, attention is nearly even and adds little
            parameter.normal_(std=0.3, generator=torch.Generator().manual_seed(len(name)))
    view = np.random.default_rng(0).integers(0, 256, (512, 512, 3), np.uint8)
    fused = backbone.encode(view)
    cpu_products.replace_attention(backbone._vision)
    np.testing.assert_allclose(backbone.encode(view), fused, atol=2e-3 * np.abs(fused).max())


def test_surprise_is_of_the_distribution_that_was_sampled(tiny_backbone, monkeypatch):
    captioner, prefix = random_captioner(tiny_backbone), tiny_backbone.prefix(features(tiny_backbone))
    rows, logits = list(map(captioner.lay_out, EXAMPLES)), tiny_backbone.decoder.logits
    cooled, _ = captioner.surprise(prefix, rows, 0.5)
    monkeypatch.setattr(tiny_backbone.decoder, "logits", lambda hidden: logits(hidden) / 0.5)
    torch.testing.assert_close(cooled, captioner.surprise(prefix, rows)[0])


def test_greedy_writing_picks_what_scoring_finds_likeliest(tiny_backbone, monkeypatch):
    captioner, prefix = random_captioner(tiny_backbone), tiny_backbone.prefix(features(tiny_backbone))
    written = write(captioner, prefix, [Request(3, 0.1), Request(14, 0.9)], [1.0, 0.0, 1.0])
    rows = [[(greedy.request, greedy.layout(captioner))] for _, greedy, _ in written]
    monkeypatch.setattr(torch.nn.functional, "cross_entropy", lambda logits, *_, **__: logits.argmax(-1))
    likeliest, _ = captioner.surprise(prefix, rows)
    assert likeliest.tolist() == [token for _, greedy, _ in written for token in greedy.tokens]


def test_a_sample_is_laid_out_as_the_engine_lays_out_its_text(tiny_backbone):
    prompter, request, text = tiny_backbone.prompter, Request(4), "A crimson card lies flat."
    expected = prompter.lay_out(request, "backward", text)
    sample = Sample(request, text, True, tuple(expected.targets[expected.targets >= 0]))
    np.testing.assert_array_equal(astuple(sample.layout(random_captioner(tiny_backbone))), astuple(expected))
