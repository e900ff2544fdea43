"""A run's folder, limits and resumption, through the command where a user would meet them."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

pytest.importorskip("torch")

import torch
from PIL import Image
from safetensors.torch import load_file

from altsmith.cli import main
from altsmith.engine.prompt import Request, control_weights
from altsmith.paths import SHIPPED_MODEL
from altsmith.training import loop
from altsmith.training.features import FeatureCache
from altsmith.training.run_folder import MODEL_FILES, RunFolder
from altsmith.training.settings import Settings
from altsmith.training.stages.captioners import CrossEntropy
from altsmith.training.weights import WEIGHT_FILES

BRIEF = ("--stage", "captioners", "--epochs", "0.5")
EVERY_STAGE = Settings(epochs=1, pictures=4, batch=2)


@pytest.fixture
def train(tiny_base, monkeypatch):
    monkeypatch.setattr("altsmith.engine.install.base_folder", lambda progress=None: tiny_base)

    return lambda *arguments: main(["train", *map(str, arguments), "--device", "cpu"])


@pytest.fixture
def first(train, cards, tmp_path):
    assert train(cards, "--out", tmp_path / "first", "--from-scratch", *BRIEF) == 0
    return tmp_path / "first"


def record(run):
    return json.loads((run / "settings.json").read_bytes())


def model(run):
    return {name: (run / name).read_bytes() for name in MODEL_FILES}


def test_a_run_is_a_whole_model_and_names_no_folder_of_this_machine(train, cards, first, tmp_path, capsys):
    capsys.readouterr()
    assert train(cards, "--out", tmp_path / "next", "--start", first, *BRIEF) == 0
    assert capsys.readouterr().out == f"{tmp_path / 'next'}\n"
    assert {file.name for file in (tmp_path / "next").glob("[!.]*")} == {*MODEL_FILES, "settings.json"}
    for name in WEIGHT_FILES:
        assert load_file(first / name).keys() == load_file(SHIPPED_MODEL / name).keys()
    assert record(tmp_path / "next")["start"]["record"] == record(first)
    assert tmp_path.parent.name not in (tmp_path / "next" / "settings.json").read_text()


class Killed(BaseException):
    pass


def test_a_run_stopped_after_every_step_ends_as_an_unbroken_one(tiny, tiny_base, cards, tmp_path, monkeypatch):
    tiny.run(tiny_base, cards, tmp_path / "whole", EVERY_STAGE)
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    stopped_in = set()

    def stop(step):
        stopped_in.add(step.phase)
        raise Killed

    for _ in range(30):
        with contextlib.suppress(Killed):
            tiny.run(tiny_base, cards, tmp_path / "broken", EVERY_STAGE, notes=tiny.Notes(stop))
    assert stopped_in == {"captioners", "self-critical", "scan-pictures", "scan-candidates", "scan"}
    assert model(tmp_path / "broken") == model(tmp_path / "whole")


KILLED_WHILE_REPLACING = """
import os, sys, torch
from pathlib import Path
from altsmith.training import loop
from altsmith.training.settings import Settings
from training import tiny

def replace(source, target, replace=Path.replace):
    if Path(target).name == "backward.safetensors" and Path(target).exists():
        os.kill(os.getpid(), 9)
    return replace(source, target)

torch.set_num_threads(1)
loop.CHECKPOINT_SECONDS, Path.replace = 0, replace
tiny.run(*map(Path, sys.argv[1:]), Settings(stages=("captioners",), epochs=2))
"""


def test_a_kill_in_the_middle_of_a_checkpoint_loses_nothing(tiny, tiny_base, cards, tmp_path):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    arguments = [sys.executable, "-c", KILLED_WHILE_REPLACING, tiny_base, cards, tmp_path / "killed"]
    assert abs(subprocess.run(arguments, env=environment, check=False).returncode) == 9
    assert all(load_file(tmp_path / "killed" / name) for name in WEIGHT_FILES)
    settings = Settings(stages=("captioners",), epochs=2)
    assert len(tiny.run(tiny_base, cards, tmp_path / "killed", settings).steps) == 3
    tiny.run(tiny_base, cards, tmp_path / "whole", settings)
    assert model(tmp_path / "killed") == model(tmp_path / "whole")


def test_a_full_disk_keeps_the_last_checkpoint(train, cards, first, tmp_path, monkeypatch, capsys):
    def save(content, stream, save=torch.save):
        if (tmp_path / "run" / "settings.json").exists():
            raise OSError("No space left on device")
        save(content, stream)

    command = cards, "--out", tmp_path / "run", "--start", first, *BRIEF
    with monkeypatch.context() as patch:
        patch.setattr(torch, "save", save)
        assert train(*command) == 1
    assert "No space left" in capsys.readouterr().err
    assert model(tmp_path / "run") == model(first)
    assert train(*command) == 0


def test_a_time_limit_is_shared_out_and_drives_the_schedule(tiny, tiny_base, cards, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "time", SimpleNamespace(monotonic=count(0, 100).__next__))
    settings = Settings(stages=("captioners", "self-critical"), epochs=1000, batch=1, minutes=13)
    notes = tiny.run(tiny_base, cards, tmp_path / "run", settings)
    assert [step.phase for step in notes.steps] == ["captioners"] * 6 + ["self-critical"] * 2
    factors = [loop.rate_factor(number, step.done) for number, step in enumerate(notes.steps[:6])]
    assert factors == sorted(factors, reverse=True)
    assert factors[-1] < 0.05 < 0.9 < factors[0]


def test_pieces_of_a_long_run_repeat_no_picture(tiny, tiny_base, cards, tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(CrossEntropy, "step", lambda _, pictures, __: seen.extend(p.id for p in pictures) or {})
    piece = Settings(stages=("captioners",), epochs=0.5)
    tiny.run(tiny_base, cards, tmp_path / "1", piece)
    tiny.run(tiny_base, cards, tmp_path / "2", replace(piece, stages=("scan",)), start=tmp_path / "1")
    tiny.run(tiny_base, cards, tmp_path / "3", piece, start=tmp_path / "2")
    assert sorted(seen) == sorted(tiny.COLOURS)


def test_going_on_keeps_the_calibration_unless_the_ablation_asks(tiny, train, first, tmp_path):
    house = tiny.make_data(tmp_path, ["Swatch: {}.", "Swatch in vivid {}."])
    train(house, "--out", tmp_path / "kept", "--start", first, *BRIEF)
    train(house, "--out", tmp_path / "plain", "--start", first, "--no-decorrelation", *BRIEF)
    assert model(tmp_path / "kept")["calibration.json"] == model(first)["calibration.json"]
    assert len(json.loads(model(tmp_path / "plain")["calibration.json"])["detail"]["coefficients"]) == 1


def test_bins_begin_where_the_interpolation_was(train, cards, first, tmp_path):
    assert train(cards, "--out", tmp_path / "bins", "--start", first, "--bins", 5, "--rate", 1e-8, *BRIEF) == 0
    request = Request(15, detail=0.3, vocabulary=0.9, tense="ed")
    smooth, binned = (
        torch.from_numpy(control_weights(request, bins)[1:]) @ load_file(run / "forward.safetensors")["controls"]
        for run, bins in ((first, 0), (tmp_path / "bins", 5))
    )
    torch.testing.assert_close(binned, smooth)
    assert train(cards, "--out", tmp_path / "other", "--start", tmp_path / "bins", "--bins", 4) == 2


def test_a_house_style_with_bad_rows_trains_on_the_rest(tiny, train, first, tmp_path, capsys):
    house = tiny.make_data(tmp_path, ["Swatch: {}."])
    (tmp_path / "red.png").write_bytes(b"not a picture")
    (tmp_path / "blue.png").unlink()
    assert train(house, "--out", tmp_path / "run", "--start", first, "--epochs", 1) == 1
    messages = capsys.readouterr().err
    assert messages.count("red.png") == messages.count("blue.png") == messages.count("Skipping self-critical") == 1
    assert messages.count("raise --epochs") == 1
    assert record(tmp_path / "run")["finished"]


def test_nothing_that_is_there_is_overwritten(train, cards, first, capsys):
    before = model(first)
    assert train(cards, "--out", first, "--from-scratch", *BRIEF) == 0
    assert train(cards, "--out", first, "--from-scratch", "--seed", 1, *BRIEF) == 2
    assert train(cards, "--out", cards.parent, "--from-scratch") == 2
    assert train(cards, "--out", cards, "--from-scratch") == 2
    with RunFolder(first).claimed():
        assert train(cards, "--out", first, "--from-scratch", *BRIEF) == 1
    messages = capsys.readouterr().err
    for cause in ("already finished", "seed 0, not 1", "holds other files", "is a file", "another process"):
        assert cause in messages
    assert model(first) == before


def test_a_start_that_does_not_fit_is_named(train, cards, tmp_path, capsys):
    assert train(cards, "--out", tmp_path / "run") == 1
    assert train(cards, "--out", tmp_path / "run", "--start", tmp_path) == 1
    messages = capsys.readouterr().err
    assert f"{SHIPPED_MODEL}: not weights for this base" in messages
    assert f"{tmp_path}: not a checkpoint" in messages


@pytest.mark.parametrize("flags", ["--bins 2", "--epochs nan", "--batch 0", "--stage all", "--start x --from-scratch"])
def test_wrong_usage(train, cards, tmp_path, flags):
    with pytest.raises(SystemExit, match="2"):
        train(cards, "--out", tmp_path, *flags.split())


def test_features_follow_a_pictures_content_and_mend_themselves(tiny_backbone, cards, tmp_path, home):
    def fresh():
        return FeatureCache(tiny_backbone, pytest.fail)

    red = fresh().get(cards.parent / "red.png")
    moved = Path(shutil.copy(cards.parent / "red.png", tmp_path / "moved.png"))
    assert (fresh().stored(moved) == red).all()
    (file,) = home.rglob("*.npy")
    file.write_bytes(file.read_bytes()[:150])
    assert (fresh().get(moved) == red).all()
    Image.new("RGB", (32, 32), "blue").save(moved)
    assert fresh().stored(moved) is None
