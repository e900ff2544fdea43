"""A tiny model goes through every stage, and each stage must teach it something."""

from itertools import permutations
from statistics import fmean

import pytest

pytest.importorskip("torch")

import torch

from altsmith.engine.prompt import Request
from altsmith.engine.results import DIRECTIONS
from altsmith.training.captioner import Captioner
from altsmith.training.cider import Cider
from altsmith.training.features import FeatureCache
from altsmith.training.sampling import Sample, write
from altsmith.training.settings import Settings
from altsmith.training.stages import scan as scan_stage
from altsmith.training.weights import Weights

LENGTHS = (3, 5, 7, 9)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALTSMITH_HOME", str(folder / "home"))
        patch.setattr(scan_stage, "RATE", 0.005)
        yield folder


@pytest.fixture(scope="module")
def taught(tiny, tiny_base, runs):
    # Model-labelled captions have no rank, so the quality control favours no wording.
    data = tiny.make_data(runs, human=(), model_labelled=tiny.WORDINGS)
    settings = Settings(stages=("captioners",), epochs=60, batch=4, rate=0.01)
    return tiny.run(tiny_base, data, runs / "taught", settings)


@pytest.fixture(scope="module")
def features(tiny, tiny_backbone, cards, runs):
    cache = FeatureCache(tiny_backbone, pytest.fail)
    return [cache.get(cards.parent / f"{colour}.png") for colour in tiny.COLOURS]


def written(backbone, run, direction, features, words, temperatures=(0.0,)):
    captioner = Captioner(backbone, Weights.load(run, backbone.decoder).adapters[direction], direction)
    return write(captioner, backbone.prefix(features), [Request(words, quality=1.0)] * len(features), temperatures)


def lengths_missed(backbone, run, direction, features):
    """A captioner that ignored the control would miss three in four."""
    rows = [row for words in LENGTHS for row in written(backbone, run, direction, features, words)]
    return fmean(not sample.sound or len(sample.text.split()) != sample.request.words for (sample,) in rows)


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_the_loss_falls(taught, direction):
    losses = taught.series("captioners", f"{direction} loss")
    assert fmean(losses[-10:]) < 0.3 < 3 < losses[0]


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_the_length_control_takes_hold(taught, tiny_backbone, runs, features, direction):
    assert lengths_missed(tiny_backbone, runs / "taught", direction, features) < 0.2


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_captions_come_from_the_picture(tiny, taught, tiny_backbone, runs, features, direction):
    texts = [sample.text for (sample,) in written(tiny_backbone, runs / "taught", direction, features, 5)]
    assert sum(colour in text for colour, text in zip(tiny.COLOURS, texts, strict=True)) >= 6


def test_self_critical_training_favours_the_rewarded_wording_and_keeps_lengths_and_endings(
    tiny, taught, tiny_base, tiny_backbone, runs, features, tmp_path
):
    """The two wordings of seven words measure the same, and are rehearsed equally: only CIDEr can part them."""
    three, five, rewarded, rival, nine = tiny.WORDINGS
    data = tiny.make_data(tmp_path, human=[rewarded] * 2, model_labelled=[three, five, rival, rival, nine])
    settings = Settings(stages=("self-critical",), epochs=12, batch=4, rate=0.01)
    tiny.run(tiny_base, data, runs / "critical", settings, start=runs / "taught")

    def share(run, direction):
        torch.manual_seed(0)
        rows = written(tiny_backbone, runs / run, direction, features, 7, [1.0] * 16)
        return fmean(sample.text.endswith("small table.") for row in rows for sample in row)

    for direction in DIRECTIONS:
        assert share("critical", direction) > share("taught", direction) + 0.15
        assert lengths_missed(tiny_backbone, runs / "critical", direction, features) < 0.2


@torch.no_grad()
def scan_leads(backbone, run, features, better, worse):
    scan = Weights.load(run, backbone.decoder).scan
    regions = scan.regions(backbone.stack(features))
    good, bad = (scan.score(regions, scan_stage.encode_words(scan, backbone, texts)) for texts in (better, worse))
    return good - bad


def test_scan_prefers_the_caption_with_the_right_colour(tiny, taught, tiny_base, tiny_backbone, cards, runs, features):
    settings = Settings(stages=("scan",), epochs=12)
    tiny.run(tiny_base, cards, runs / "scan", settings, start=runs / "taught")
    right = [f"A {colour} card lies flat." for colour in tiny.COLOURS]
    wrong = right[1:] + right[:1]
    assert not (scan_leads(tiny_backbone, runs / "taught", features, right, wrong) > 0.05).all()
    assert (scan_leads(tiny_backbone, runs / "scan", features, right, wrong) > 0.05).all()


def test_triplets_put_the_candidate_with_the_higher_cider_first(
    tiny, taught, tiny_base, tiny_backbone, cards, runs, features, monkeypatch
):
    """Neither wording tells one picture from another, so matching cannot teach this."""
    texts = {"forward": "A table.", "backward": "Today lies flat."}
    monkeypatch.setattr(
        scan_stage, "write", lambda c, _, asked, __: [[Sample(r, texts[c.direction], True)] for r in asked]
    )
    for better, worse in permutations(texts.values()):
        monkeypatch.setattr(Cider, "score", lambda _, text, __, better=better: 100.0 * (text == better))
        out = runs / f"triplets {better[0]}"
        tiny.run(tiny_base, cards, out, Settings(stages=("scan",), epochs=10), start=runs / "taught")
        assert scan_leads(tiny_backbone, out, features, [better] * 8, [worse] * 8).mean() > 0.1
