"""The report's arithmetic, on hand-made trials whose right answers are known."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("pycocoevalcap")

from altsmith.engine.proposals import Proposal
from altsmith.engine.results import Candidate
from altsmith.errors import InferenceError
from altsmith.style import Style
from altsmith.style.calibration import shipped_calibration
from altsmith.training.data import CaptionedPicture
from altsmith.training.evaluation import judge, metrics
from altsmith.training.evaluation.bands import find_bands
from altsmith.training.evaluation.collect import collect, complete
from altsmith.training.evaluation.intervals import Interval
from altsmith.training.evaluation.listener import Listener
from altsmith.training.evaluation.runner import Trial
from altsmith.training.evaluation.sections import SECTIONS
from altsmith.training.evaluation.sections.examples import example_for
from altsmith.training.evaluation.sections.names import names_in
from altsmith.training.evaluation.settings import SECTION_NAMES
from altsmith.training.evaluation.study import Study

# They share no word, so a copy of one has CIDEr 1000 and WRONG has 0.
RIGHT = {"dog": "One beagle chases red balls.", "food": "Warm waffles lie under syrup."}
WRONG = "Nothing matches anywhere at all."
QUIET = Listener(print, print, lambda *_: None)


def picture(name, *human, **model_labelled):
    return CaptionedPicture(name, Path(name), "", "", human, model_labelled)


def words(count):
    return " ".join(["word"] * count)


class Scripted:
    """A runner whose `write(name, style, effort)` gives a caption, or proposals with the shown one first."""

    def __init__(self, write):
        self.write = write

    def trial(self, path, style, effort):
        written = self.write(path.name, style, effort)
        proposals = [Proposal(written, "forward", "greedy", 0, 0)] if isinstance(written, str) else written
        return Trial(style, proposals, [Candidate(p.text, p.direction, p.scan, 0) for p in proposals])

    def stock_caption(self, path, count):
        return words(count + 7)


def studied(section, write, listener=QUIET):
    data, calibration = [picture(name, text) for name, text in RIGHT.items()], shipped_calibration()
    study = Study("model", "", calibration, data, find_bands(data, calibration), data)
    collect(study, [SECTIONS[section]], Scripted(write), listener)
    return study


def means(section, study):
    """{table: {row: {column: mean}}}"""

    def plain(cell):
        value = getattr(cell, "value", cell)
        return value.mean if isinstance(value, Interval) else value

    tables = SECTIONS[section].findings(complete(study, SECTIONS[section]), QUIET).tables
    return {t.title: {label: {c: plain(v) for c, v in row.items()} for label, row in t.rows.items()} for t in tables}


def figures(section, write):
    return means(section, studied(section, write))


def column(table, name):
    return {label: row[name] for label, row in table.items()}


@pytest.fixture
def no_java(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def test_the_command_line_offers_every_section():
    assert tuple(SECTIONS) == SECTION_NAMES


def test_an_interval_is_about_two_standard_errors_each_way():
    interval = Interval.of([0, 1] * 200)
    assert (interval.low, interval.mean, interval.high) == pytest.approx((0.451, 0.5, 0.549), abs=0.006)


def test_bleu_and_rouge_of_a_caption_with_its_last_word_wrong():
    captions, references = ["A b c d X."], [["a b c d e"]]
    assert metrics.bleu_4(captions, references) == pytest.approx(100 * (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25)
    assert metrics.rouge_l(captions, references) == pytest.approx([80])


def test_caption_scores_with_one_right_and_one_wrong(no_java):
    scores = figures("captions", lambda name, *_: RIGHT[name] if name == "dog" else WRONG)["Scores"]
    expected = {"BLEU-4": 50, "METEOR": "not run", "ROUGE-L": 50, "CIDEr": 500, "Poor": 0.5, "Distinct words": 10}
    assert list(scores) == ["Short, default sliders", "Short, matched sliders"]
    assert scores["Short, default sliders"] == pytest.approx(expected)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for Java is a shell script")
def test_a_java_that_fails_is_quoted_and_does_not_hang(no_java, tmp_path):
    (tmp_path / "java").write_text("#!/bin/sh\necho no room for the heap >&2\n")
    (tmp_path / "java").chmod(0o755)
    with pytest.raises(metrics.MeteorError, match="no room for the heap"):
        metrics.meteor([(["a dog"], [["a dog"]])])


def test_bands_keep_a_set_whole_and_do_not_mix_origins():
    coco = picture("coco", words(9), words(10), words(17), terse=words(3), rich=words(16), long=words(36))
    house = picture("house", words(12), words(40))
    short, middle, long = find_bands([coco, house], shipped_calibration())
    assert short.references == {coco.path: list(coco.human), house.path: [words(12)]}
    assert (short.plain, short.model_labelled) == (Style(words=11), False)
    assert (middle.references, middle.model_labelled) == ({coco.path: [words(16)]}, True)
    assert (long.references, long.model_labelled) == ({house.path: [words(40)]}, False)


def test_length_errors_do_not_cancel():
    found = figures("length", lambda name, style, _: words(style.words + (3 if name == "dog" else -3)))
    row = found["Words: asked and achieved"]["30"]
    assert (row["Words"], row["Words off"], row["Share off"]) == pytest.approx((30, 3, 0.1))
    assert found["Movement and cross-talk"]["Words from 6 to 60"]["Words"] == 54


def test_cross_talk_is_charged_to_the_slider_that_moved():
    sparse, dense = "It is on top of it.", "Tall green trees, wide brown fields, old stone walls."
    moved = figures("sliders", lambda _, style, __: dense if style.detail > 0.5 else sparse)["Movement and cross-talk"]
    assert moved["Detail from 0.1 to 0.9"]["Words"] == 3
    assert moved["Detail from 0.1 to 0.9"]["Detail"] > 0.5
    assert set(moved["Vocabulary from 0.1 to 0.9"].values()) == {0}


def test_nouns_and_tense_count_only_what_was_asked():
    found = figures("grammar", lambda *_: "A dog is near a cat, a horse and a tree.")
    assert column(found["Nouns: asked and achieved"], "Within one") == {"3": 1, "5": 1, "7": 0}
    used = column(found["Tense: asked and achieved"], "Tense used")
    assert used == {"none": 0, "be": 1, "ing": 0, "simple": 0, "ed": 0}


def test_an_example_is_another_pictures_and_copying_it_is_a_match():
    other = {"dog": RIGHT["food"], "food": RIGHT["dog"]}
    study = studied("examples", lambda name, *_: other[name])
    assert {one.id: example_for(study, one) for one in study.pictures} == other
    row = means("examples", study)["Distance from the example"]["As the app shows"]
    assert list(row.values()) == pytest.approx([0, 0, 0, 0, 1, 1], abs=1e-3)
    longer = figures("examples", lambda *_: words(9))["Distance from the example"]["As the app shows"]
    assert longer["Words off"] == 4


def test_retrieval_asks_each_caption_for_its_picture(monkeypatch):
    class Judge:
        def __init__(self, folder):
            self.vectors = {"dog": [1, 0], "food": [0, 1], RIGHT["dog"]: [0.8, 0.6], RIGHT["food"]: [0, 1]}

        def picture(self, path):
            return np.array(self.vectors[path.name])

        def texts(self, texts):
            return np.array([self.vectors.get(text, [0.96, 0.28]) for text in texts])

    monkeypatch.setattr(judge, "Judge", Judge)
    monkeypatch.setattr(judge, "fetch", lambda say: None)
    fit = figures("retrieval", lambda name, style, _: RIGHT[name] if style.detail > 0.5 else WRONG)[
        "Fit to the picture"
    ]
    assert fit["Detail 0.1"] == pytest.approx({"R@1": 0.5, "Picture-text score": 62})
    assert fit["Change from 0.1 to 0.9"] == pytest.approx({"R@1": 0.5, "Picture-text score": 28})


def test_names_are_whole_words_in_any_number():
    assert names_in("Daisies by a Great Dane's bowl.", "Two PUGS, a photo, a gully.") == {"daisy", "great dane", "pug"}


def test_a_wrong_name_is_not_recall():
    found = figures("names", lambda _, style, __: "A beagle." if style.vocabulary > 0.5 else "A dog.")["Specific names"]
    assert found["0.1"] == {"Recall": 0, "A name in no reference": 0}
    assert found["0.9"] == found["Change"] == {"Recall": 0.5, "A name in no reference": 0.5}


def test_each_way_of_choosing_takes_its_own_candidate():
    def write(name, *_):
        extra = [Proposal(WRONG, "forward", "sample", 0, 0)] * 2 if name == "food" else []
        return [
            Proposal(RIGHT[name], "backward", "greedy", 0.5, 0),
            Proposal(WRONG, "forward", "greedy", 0.1, 0),
            Proposal(RIGHT[name], "forward", "sample", 0.2, 0),
            Proposal(WRONG, "backward", "sample", 0.9 if name == "dog" else 0, 0),
            *extra,
        ]

    found = figures("ranking", write)
    assert list(column(found["CIDEr"], "CIDEr").values()) == pytest.approx([0, 1000, 375, 500, 1000, 500, 1000])
    assert found["CIDEr"]["Mean forward candidate"]["Difference"] == pytest.approx(-625)
    assert column(found["Where the shown caption came from"], "Chosen") == {"Forward": 0, "Backward": 1}


def test_beams_are_read_from_the_thorough_trial():
    def write(name, _, effort):
        beams = [Proposal(RIGHT[name], "forward", "beam", 0.5, 0), Proposal(WRONG, "backward", "beam", 0.1, 0)]
        return [Proposal(WRONG, "forward", "greedy", 0.9, 0), *(beams if effort == "thorough" else [])]

    scores = column(figures("beam", write)["CIDEr"], "CIDEr")
    assert {label for label, score in scores.items() if score} == {"Forward beam alone", "Both beams, SCAN choosing"}


def test_quality_is_compared_with_the_default():
    found = figures("quality", lambda name, style, _: RIGHT[name] if style.quality else WRONG)["As the app shows"]
    assert column(found, "Difference") == pytest.approx({"0.0": -1000, "0.5": 0, "1.0": "baseline"})


def test_the_stock_model_is_held_to_the_same_lengths():
    lengths = figures("stock", lambda _, style, __: words(style.words - 1))["Words off the length asked for"]
    assert lengths["60"] == {"Stock model": 7, "As the app shows": 1, "Difference": 6}


def test_another_model_is_compared_picture_by_picture():
    other = replace(studied("compare", lambda *_: WRONG), name="bins")
    study = replace(studied("compare", lambda name, *_: RIGHT[name]), others=[other])
    row = means("compare", study)["Against bins"]["CIDEr, default sliders"]
    assert row == pytest.approx({"Evaluated model": 1000, "Other model": 0, "Other less evaluated": -1000})


def test_a_failed_request_takes_its_picture_out_of_every_row():
    def write(name, style, _):
        if (name, style.words) == ("dog", 60):
            raise InferenceError("no complete sentence")
        return words(style.words + (name == "dog"))

    problems = []
    study = studied("length", write, replace(QUIET, problem=problems.append))
    assert problems == ["dog, with model: no complete sentence"]
    assert set(column(means("length", study)["Words: asked and achieved"], "Words off").values()) == {0}
