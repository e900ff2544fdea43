"""Self-critical training: a sampled caption is made likelier by as much as its reward beats the greedy caption's.

CIDEr alone would teach one bland manner whatever the controls say, and endings such as "with a.". So the reward also
charges for a missed control or a broken sentence, and each step rehearses some real captions of every length.
"""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from torch import Tensor

from altsmith.engine.prompt import Request
from altsmith.engine.searches import TEMPERATURE
from altsmith.training.captioner import Captioner
from altsmith.training.data import CaptionedPicture
from altsmith.training.examples import Labeller, as_sentence, partly_unset
from altsmith.training.sampling import Sample, write
from altsmith.training.stages.captioners import adapter_optimizer
from altsmith.training.stages.phase import Phase, Workbench, clip_gradient

RATE_FACTOR = 0.1  # the paper's 5e-5 at a batch of 16
QUALITY = 1.0
SAMPLES = 4
REHEARSED_CAPTIONS, REHEARSAL_WEIGHT = 3, 0.5

# In CIDEr points.
BROKEN_PENALTY = 50
LENGTH_PENALTY = 150  # for missing by the whole length
SLIDER_PENALTY = 50  # for missing by the whole slider
TENSE_PENALTY, NOUN_PENALTY = 20, 10


def style_penalty(asked: Request, achieved: Request) -> float:
    sliders = (asked.detail, achieved.detail), (asked.vocabulary, achieved.vocabulary)
    penalty = LENGTH_PENALTY * abs(achieved.words - asked.words) / asked.words
    penalty += SLIDER_PENALTY * sum(abs(a - b) for a, b in sliders if a is not None and b is not None)
    if asked.nouns is not None and achieved.nouns is not None:
        penalty += NOUN_PENALTY * abs(achieved.nouns - asked.nouns)
    return penalty + TENSE_PENALTY * (asked.tense not in (None, achieved.tense))


def reward(sample: Sample, references: Sequence[str], labeller: Labeller) -> float:
    merit = labeller.cider.score(sample.text, references) if sample.sound else -BROKEN_PENALTY
    return merit - style_penalty(sample.request, labeller.request_for(sample.text))


class SelfCritical(Phase):
    name = "self-critical"
    time_share = 4
    lacking = "its reward needs pictures with two or more captions by people"

    def __init__(self, bench: Workbench) -> None:
        pictures = [picture for picture in bench.pictures if len(picture.human) >= 2]
        super().__init__(bench, pictures, bench.batch, bench.settings.epochs)
        self.optimizer = adapter_optimizer(bench, bench.rate * RATE_FACTOR)

    def step(self, pictures: Sequence[CaptionedPicture], chance: Random) -> dict[str, float]:
        pictures, features = self.bench.readable(pictures)
        if not pictures:
            return {}
        labeller, prefix = self.bench.labeller, self.bench.backbone.prefix(features)
        # A person's caption lends its style, so that the controls and the reward can both be met.
        styles = [labeller.request_for(as_sentence(chance.choice(picture.human)), QUALITY) for picture in pictures]
        requests = [partly_unset(style, chance, keep="quality") for style in styles]
        rehearsed = [labeller.examples(picture, chance)[:REHEARSED_CAPTIONS] for picture in pictures]
        measured: dict[str, float] = {}
        for captioner in self.bench.captioners:
            found = self._reinforce(captioner, prefix, pictures, requests)
            found["loss"] = captioner.learn(prefix, list(map(captioner.lay_out, rehearsed)), REHEARSAL_WEIGHT)
            measured |= {f"{captioner.direction} {name}": value for name, value in found.items()}
            clip_gradient(captioner.adapter, 1.0)
        return measured

    def _reinforce(
        self, captioner: Captioner, prefix: list[Tensor], pictures: list[CaptionedPicture], requests: list[Request]
    ) -> dict[str, float]:
        # At a temperature of 1, samples fall so far short of the greedy caption that all are merely pushed down.
        written = write(captioner, prefix, requests, [0.0] + [TEMPERATURE] * SAMPLES)
        rewards = [
            [reward(sample, picture.human, self.bench.labeller) for sample in samples]
            for picture, samples in zip(pictures, written, strict=True)
        ]
        rows = [[(sample.request, sample.layout(captioner)) for sample in samples[1:]] for samples in written]
        targets = sum(len(sample.tokens) for samples in written for sample in samples[1:])
        advantages = [(value - greedy) / 100 / targets for greedy, *sampled in rewards for value in sampled]
        captioner.add_gradient(prefix, rows, advantages, TEMPERATURE)
        return {
            "greedy reward": fmean(values[0] for values in rewards),
            "sampled reward": fmean(value for values in rewards for value in values[1:]),
        }
