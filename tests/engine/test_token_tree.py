from dataclasses import replace

import numpy as np
import pytest
from onnxruntime import OrtValue

import drawings
from altsmith.engine.network import Network
from altsmith.engine.prompt import Request, in_writing_order
from altsmith.engine.results import DIRECTIONS, Device
from altsmith.engine.token_tree import Shoot, TokenTree, log_softmax
from altsmith.paths import SHIPPED_MODEL
from altsmith.pictures import load_picture

ROUNDING = 0.01  # nats a token: int8 turns the last bit of a sum into a whole step


@pytest.fixture(scope="module")
def writer(captioner):
    return captioner._describer.writer


@pytest.fixture(scope="module")
def house(captioner):
    return captioner._describer.looks.at(load_picture(drawings.house()), lambda: None).encoded


def test_prompts_share_their_openings_and_get_their_own_answers(writer, house, monkeypatch):
    texts = (
        "Is there a house? Yes",
        "The roof is",
        "Is there a dog? No, but there is a",
        "The roof is",
        "The roof is red and",
    )
    network, prompts = writer.network, [writer.network.prompter.ids(text) for text in texts]
    alone = [TokenTree(network, house.prefix).ask([prompt])[0] for prompt in prompts]
    computed, decode = [], Network.decode
    monkeypatch.setattr(Network, "decode", lambda *a: computed.append(len(a[1]["seats"])) or decode(*a))
    together = TokenTree(network, house.prefix).ask(prompts)
    assert computed == [sum(map(len, prompts)) - 3 - 2 - 3]
    for one, other in zip(alone, together, strict=True):
        exact = log_softmax(one.logits)
        assert one.log_probabilities == pytest.approx(exact, abs=1e-4)
        assert (np.exp(exact) * (exact - other.log_probabilities)).sum() < 3 * ROUNDING


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_reading_from_a_kept_opening_is_like_reading_at_the_texts_own_length(writer, house, direction):
    request, text = Request(7, 0.5, 0.5, 1.0, mention="roof"), "A white house with a red roof."
    tokens = writer.network.prompter.ids(" " + in_writing_order(text, direction))
    (logits,) = writer.logits(house, [(request, direction, text)])
    expected = log_softmax(logits)[np.arange(len(tokens)), tokens]
    assert writer.read(house, request, direction, "A bus.", text)[1] == pytest.approx(expected, abs=0.4)
    # Another length in the opening moves single tokens, such as the full stop, but the test of grammar takes the mean.
    (asked_longer,) = writer.read(house, replace(request, words=9), direction, text)
    assert asked_longer.mean() == pytest.approx(expected.mean(), abs=0.1)


def test_with_many_threads_a_picture_still_gets_the_same_numbers_beside_others(installed_home, monkeypatch):
    """onnxruntime splits a product among spare threads, and then sums over a long cache in another order."""
    monkeypatch.setenv("ORT_INTRA_OP_NUM_THREADS", "16")
    network = Network(SHIPPED_MODEL, Device("cpu"), "int8")
    past = OrtValue.ortvalue_from_numpy(np.random.default_rng(0).normal(size=(1, 5, 400, 64)).astype(np.float32))

    def logits(pictures):
        tree = TokenTree(network, *[(past,) * len(network.empty_cache)] * pictures)
        shoots = [Shoot(tree.root, network.embed([500 + n]), "forward", picture=n) for n in range(pictures)]
        return tree.grow(shoots, room=8)[0].logits

    assert np.array_equal(logits(1), logits(4))
