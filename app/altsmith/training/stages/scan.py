"""SCAN, in three phases: encode the pictures, have both captioners write candidates, and learn to choose."""

from collections.abc import Sequence
from itertools import permutations
from random import Random
from statistics import fmean

import torch
from torch import Tensor, nn
from torch.nn import functional

from altsmith.engine.searches import TEMPERATURE
from altsmith.training.backbone import Backbone
from altsmith.training.data import CaptionedPicture
from altsmith.training.examples import as_sentence
from altsmith.training.network.scan import Scan
from altsmith.training.sampling import write
from altsmith.training.stages.phase import Phase, Workbench, clip_gradient

TEMPERATURES = (0.0, TEMPERATURE, TEMPERATURE)
RATE, BATCH = 5e-4, 64
MARGIN, TRIPLET_WEIGHT = 0.2, 10
SMALLEST_CIDER_GAP = 10
MATCHING_SHARPNESS = 30
CAPTIONS_A_PASS = 16

Candidates = dict[int, dict[str, float]]
"""By the picture's number in the run, each candidate's CIDEr."""


def _candidates(bench: Workbench) -> Candidates:
    candidates: Candidates = bench.checkpoint.notes.setdefault("candidates", {})
    return candidates


def encode_words(scan: Scan, backbone: Backbone, texts: Sequence[str]) -> Tensor:
    ids = [torch.tensor(backbone.prompter.scan_ids(text)) for text in texts]
    padded = nn.utils.rnn.pad_sequence(ids, batch_first=True).to(backbone.device)
    return scan.words(backbone.decoder.embeddings[padded], torch.tensor([len(row) for row in ids]))


class EncodePictures(Phase):
    """A phase of its own so that a time limit can cut it short: SCAN then learns from the pictures in the cache."""

    name = "scan-pictures"
    time_share = 1

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, bench.pictures, bench.batch, 1)

    def step(self, pictures: Sequence[CaptionedPicture], chance: Random) -> dict[str, float]:
        self.bench.readable(pictures)
        return {}


class WriteCandidates(Phase):
    name = "scan-candidates"
    time_share = 1.5

    def __init__(self, bench: Workbench) -> None:
        # CIDEr orders candidates far better against several captions, so those pictures are used if there are any.
        pictures = [picture for picture in bench.pictures if len(picture.human) >= 2] or bench.pictures
        super().__init__(bench, pictures, bench.batch, 1)

    def step(self, pictures: Sequence[CaptionedPicture], chance: Random) -> dict[str, float]:
        bench = self.bench
        pictures, features = bench.readable(pictures)
        if not pictures:
            return {}
        references = [sorted(picture.human or picture.captions, key=len) for picture in pictures]
        requests = [bench.labeller.request_for(as_sentence(texts[(len(texts) - 1) // 2]), 1.0) for texts in references]
        prefix, measured = bench.backbone.prefix(features), {}
        for captioner in bench.captioners:
            written = write(captioner, prefix, requests, TEMPERATURES)
            scores = [
                [bench.labeller.cider.score(s.text, r) for s in row] for row, r in zip(written, references, strict=True)
            ]
            for picture, samples, values in zip(pictures, written, scores, strict=True):
                # The engine drops broken captions before SCAN sees them.
                sound = {sample.text: value for sample, value in zip(samples, values, strict=True) if sample.sound}
                _candidates(bench).setdefault(bench.numbers[picture.path], {}).update(sound)
            measured[f"{captioner.direction} CIDEr"] = fmean(values[0] for values in scores)
        return measured


class FitScan(Phase):
    """Matching tells a caption's picture from the batch's others; triplets put the better candidate ahead."""

    name = "scan"
    time_share = 1.5
    lacking = "it needs two or more pictures"

    def __init__(self, bench: Workbench) -> None:
        notes = bench.checkpoint.notes
        if "encoded" not in notes:
            notes["encoded"] = [n for n, p in enumerate(bench.pictures) if bench.cache.stored(p.path) is not None]
        pictures = [bench.pictures[number] for number in notes["encoded"]] if len(notes["encoded"]) > 1 else []
        # A step takes one caption of each picture, and an epoch every caption about once.
        passes = bench.settings.epochs * fmean([len(picture.captions) for picture in pictures] or [0])
        super().__init__(bench, pictures, BATCH, passes)
        self.scan = bench.checkpoint.weights.scan
        self.optimizer = torch.optim.AdamW(self.scan.parameters(), RATE, weight_decay=0.1)

    def step(self, pictures: Sequence[CaptionedPicture], chance: Random) -> dict[str, float]:
        pictures, features = self.bench.readable(list({picture.path: picture for picture in pictures}.values()))
        if not pictures:
            return {}
        self.scan.train()
        regions = self.scan.regions(self.bench.backbone.stack(features))
        loss = self._matching_loss(regions, [as_sentence(chance.choice(picture.captions)) for picture in pictures])
        measured = {"matching loss": loss.item()}
        if triplets := [(row, *chance.choice(pairs)) for row, p in enumerate(pictures) if (pairs := self._pairs(p))]:
            rows, better, worse = zip(*triplets, strict=True)
            lead = self._scores(regions[list(rows)], better) - self._scores(regions[list(rows)], worse)
            hinges = (MARGIN - lead).relu()
            # Over the whole batch, so that a few pictures with candidates do not outweigh the rest.
            loss = loss + TRIPLET_WEIGHT * hinges.sum() / len(pictures)
            measured |= {"triplet loss": hinges.mean().item(), "better first": (lead > 0).float().mean().item()}
        loss.backward()
        clip_gradient(self.scan, 2.0)
        return measured

    def _pairs(self, picture: CaptionedPicture) -> list[tuple[str, str]]:
        cider = _candidates(self.bench).get(self.bench.numbers[picture.path], {})
        return [(a, b) for a, b in permutations(cider, 2) if cider[a] - cider[b] >= SMALLEST_CIDER_GAP]

    def _scores(self, regions: Tensor, texts: Sequence[str]) -> Tensor:
        return self.scan.score(regions, encode_words(self.scan, self.bench.backbone, texts))

    def _matching_loss(self, regions: Tensor, texts: list[str]) -> Tensor:
        # Captions of like length go together, so that long ones are read whole and short ones are not padded.
        order = sorted(range(len(texts)), key=lambda row: len(texts[row]))
        groups = [order[start : start + CAPTIONS_A_PASS] for start in range(0, len(order), CAPTIONS_A_PASS)]
        pictures = regions[order][:, None]
        scores = MATCHING_SHARPNESS * torch.cat(
            [self._scores(pictures, [texts[r] for r in rows]) for rows in groups], 1
        )
        own = torch.arange(len(texts), device=scores.device)
        return functional.cross_entropy(scores, own) + functional.cross_entropy(scores.T, own)
