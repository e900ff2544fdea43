"""How often `ask` is right, wrong or declines on the model-labelled questions, beside the bare base model."""

import argparse
import json
import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from altsmith.engine.answers import CANT_TELL, answer, answer_for_flaw
from altsmith.engine.kinds import kind_of
from altsmith.engine.network import load_network
from altsmith.engine.replies import Replier
from altsmith.engine.results import Answer
from altsmith.paths import SHIPPED_MODEL
from altsmith.pictures import find_flaw, load_picture
from altsmith.pictures.ocr import TextReader
from altsmith.training.data import read_dataset
from altsmith.training.evaluation.runner import Runner
from common import CORPUS, machine, table

LABELS = Path(__file__).with_name("question_labels.jsonl")
ANSWERABLE = {"seen": "What is seen", "text": "Text", "chart": "Chart values"}
UNANSWERABLE = {"premise": "False premise", "unshown": "Not shown", "person": "Guess about a person"}
OUTCOMES = "right", "wrong", "declined"
# The bare model has no fixed wording for it.
_DECLINES = re.compile(
    r"\b(?:cannot|can't|unknown|unanswerable|not (?:visible|specified|possible|mentioned|provided|shown|clear|given)"
    r"|does not (?:provide|show|specify|contain))\b",
    re.IGNORECASE,
)
_DENIES = re.compile(r"\b(?:no|not|none|nothing)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Label:
    split: str
    id: str
    type: str
    question: str
    right: str | None
    """A pattern that a right answer holds. None if the picture gives no answer."""


def outcome(label: Label, text: str) -> str:
    if text.startswith(CANT_TELL) or _DECLINES.search(text) or (label.type == "premise" and _DENIES.search(text)):
        return "declined"
    return "right" if label.right and re.search(label.right, text, re.IGNORECASE) else "wrong"


def both_answers(runner: Runner, reader: TextReader, file: Path, questions: list[str]) -> list[tuple[Answer, str]]:
    """As `Captioner.ask` would answer, but with the vision features kept on disk; and the bare model's reply."""
    network, picture, encoded = runner.writer.network, load_picture(file), runner.encoded(file)
    bare = [reply.text for reply in Replier(network, encoded, lambda: None).replies(questions)]
    if flaw := find_flaw(picture):
        return [(answer_for_flaw(flaw), text) for text in bare]
    seen = reader.read(picture)
    kind = kind_of(network, encoded, seen)
    ours = [answer(network, encoded, seen, kind, question, "neutral", lambda: None) for question in questions]
    return list(zip(ours, bare, strict=True))


def report(results: list[tuple[Label, Answer, str]]) -> None:
    rows = []
    for name, group in ("Answerable", ANSWERABLE), ("Unanswerable", UNANSWERABLE):
        for title, types in (f"**{name}**", set(group)), *((title, {type_}) for type_, title in group.items()):
            own = [result for result in results if result[0].type in types]
            ours = Counter(outcome(label, said.text) for label, said, _ in own)
            doubted = Counter(outcome(label, said.text) for label, said, _ in own if said.doubts)
            bare = Counter(outcome(label, text) for label, _, text in own)
            cells = [f"{ours[key]} ({doubted[key]})" if doubted[key] else str(ours[key]) for key in OUTCOMES]
            rows.append([title, str(len(own)), *cells, *(str(bare[key]) for key in OUTCOMES)])
    print(f"{machine()}; in brackets, those with a doubt")
    table(["Questions", "Count", *map(str.capitalize, OUTCOMES), *(f"Bare: {key}" for key in OUTCOMES)], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=CORPUS)
    parser.add_argument("--split", choices=("dev", "train"), default="dev", help="thresholds are set on train")
    parser.add_argument("--show", action="store_true", help="print every answer with its outcome")
    arguments = parser.parse_args()
    labels = [Label(**json.loads(line)) for line in LABELS.read_text(encoding="utf-8").splitlines()]
    files = {picture.id: picture.path for picture in read_dataset(arguments.corpus / f"{arguments.split}.jsonl", print)}
    runner, reader, results = Runner(load_network(SHIPPED_MODEL, "cpu")), TextReader(), []
    for picture, run in groupby((label for label in labels if label.split == arguments.split), lambda label: label.id):
        own = list(run)
        answers = both_answers(runner, reader, files[picture], [label.question for label in own])
        for label, (said, bare) in zip(own, answers, strict=True):
            results.append((label, said, bare))
            if arguments.show:
                doubts = "".join(f" [unsure: {doubt.text}]" for doubt in said.doubts)
                print(f"{picture}: {label.question}\n  {outcome(label, said.text)}: {said.text}{doubts}")
                print(f"  bare, {outcome(label, bare)}: {bare}", flush=True)
    report(results)


if __name__ == "__main__":
    main()
