"""Flags that several commands share."""

import argparse
from dataclasses import replace
from pathlib import Path

from altsmith.engine.results import DEVICE_CHOICES, EFFORTS, PEOPLE
from altsmith.style import LONGEST, SHORTEST, TENSES, Calibration, Style


def add_model_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, metavar="FOLDER", help="a model made by `altsmith export`")


def add_device_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", choices=DEVICE_CHOICES, default="auto", help="auto: CUDA if it loads, else the CPU")


def add_style_flags(parser: argparse.ArgumentParser) -> None:
    usual = Style()
    add = parser.add_argument_group("style").add_argument
    add("--words", type=int, metavar="N", help=f"length, {SHORTEST} to {LONGEST} (default {usual.words})")
    add("--detail", type=float, metavar="0..1", help=f"sparse to dense (default {usual.detail})")
    add("--vocabulary", type=float, metavar="0..1", help=f"common to rare words (default {usual.vocabulary})")
    add("--like", action="append", metavar="TEXT", help="match this caption's style; other flags override it")
    add("--tense", choices=TENSES, help="the first verb's form; none means no verb")
    add("--nouns", type=int, metavar="N", help="how many nouns")
    add("--quality", type=float, metavar="0..1", help=f"the model's quality signal (default {usual.quality})")
    add("--max-chars", type=int, metavar="N", help="never write more characters than this")


def add_people_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--people",
        choices=PEOPLE,
        default="neutral",
        help="neutral: person or child; as-seen: also man, woman, boy, girl",
    )


def add_writing_flags(parser: argparse.ArgumentParser) -> None:
    """Each is a keyword of `Captioner.describe`, under the same name."""
    add_people_flag(parser)
    add = parser.add_argument
    add("--effort", choices=EFFORTS, default="standard", help="how many candidates to write")
    add("--seed", type=int, default=0, metavar="N", help="another seed gives other samples")


def calibration_from(arguments: argparse.Namespace) -> Calibration | None:
    return Calibration.load(arguments.model / "calibration.json") if arguments.model else None


def style_from(arguments: argparse.Namespace) -> Style:
    style = Style.like(*arguments.like, calibration=calibration_from(arguments)) if arguments.like else Style()
    if arguments.words is not None:
        style = style.resized(arguments.words)
    flags = {name: getattr(arguments, name) for name in vars(style)}
    return replace(style, **{name: value for name, value in flags.items() if value is not None})
