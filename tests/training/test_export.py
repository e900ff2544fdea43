import shutil
import sys

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file

import drawings
from altsmith.engine import model_folder
from altsmith.engine.network import Network
from altsmith.engine.prompt import Request
from altsmith.engine.results import DIRECTIONS, Device
from altsmith.engine.token_tree import log_softmax
from altsmith.engine.writer import Writer
from altsmith.errors import ModelError
from altsmith.paths import SHIPPED_MODEL
from altsmith.pictures import load_picture, model_view
from altsmith.training.export.folder import export_model
from commands import altsmith, records


@pytest.fixture
def checkpoint(tmp_path):
    (tmp_path / "run").mkdir()
    for name in model_folder.CHECKPOINT_FILES:
        shutil.copyfile(SHIPPED_MODEL / name, tmp_path / "run" / name)
    return tmp_path / "run"


def test_export_traces_the_shipped_graphs_and_the_app_uses_the_new_weights(
    installed_home, checkpoint, tmp_path, captioner
):
    scan = load_file(checkpoint / "scan.safetensors")
    save_file(scan | {"region.weight": scan["region.weight"].flip(0).contiguous()}, checkpoint / "scan.safetensors")
    forward = checkpoint / "forward.safetensors"
    save_file({name: value.float() for name, value in load_file(forward).items()}, forward)  # as training leaves it
    shutil.copytree(SHIPPED_MODEL, tmp_path / "model")
    (tmp_path / "model/notes.txt").write_text("mine")
    (tmp_path / "model/decoder.onnx").write_text("outdated")
    result = altsmith("export", checkpoint, "--out", tmp_path / "model", "--json")
    assert result.returncode == 0, result.stderr
    assert max(records(result.stdout)[0]["parity"].values()) < 1e-3
    assert (tmp_path / "model/notes.txt").read_text() == "mine"
    assert (tmp_path / "model/forward.safetensors").stat().st_size < 20e6 < forward.stat().st_size
    for graph in *model_folder.BASE_GRAPHS, model_folder.SCAN_GRAPH:
        assert (tmp_path / "model" / graph).read_bytes() == (SHIPPED_MODEL / graph).read_bytes(), graph

    drawings.house().save(tmp_path / "house.png")
    described = altsmith(
        "describe", tmp_path / "house.png", "--model", tmp_path / "model", "--words", 20, "--effort", "fast", "--json"
    )
    scrambled = records(described.stdout)[0]["candidates"][0]["scan"]
    assert scrambled < captioner.describe(drawings.house(), effort="fast").candidates[0].scan - 0.1


def test_export_refuses_bad_input_before_it_starts(checkpoint, tmp_path):
    def refusal(out):
        with pytest.raises(ModelError) as raised:
            export_model(checkpoint, out, trace=True, report=pytest.fail)
        return str(raised.value)

    (tmp_path / "model.json").write_text('{"format": "layers-model"}')
    assert "holds other files" in refusal(tmp_path)
    (checkpoint / "forward.safetensors").write_bytes(b"junk")
    assert "forward.safetensors: not readable" in refusal(tmp_path / "model")
    (checkpoint / "forward.safetensors").unlink()
    assert "lacks forward.safetensors" in refusal(tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_reused_graphs_are_checked_too_and_a_failure_leaves_the_old_model(
    installed_home, checkpoint, tmp_path, monkeypatch
):
    shutil.copytree(SHIPPED_MODEL, model := tmp_path / "model")
    (model / "settings.json").write_text("old")
    monkeypatch.setattr("altsmith.training.export.parity.TOLERANCE", 0)
    with pytest.raises(ModelError, match="differ from torch"):
        export_model(checkpoint, model, trace=False, report=print)
    assert (model / "settings.json").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir() if path.name.startswith(".export")) == []


@pytest.fixture
def reference(shared, monkeypatch):
    monkeypatch.syspath_prepend(shared / "starter/reference")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    names = "attributes", "vlm", "captioner", "scan", "cider", "train"
    yield {name: __import__(name) for name in names}
    for name in names:
        del sys.modules[name]


@torch.no_grad()
def test_the_engine_matches_the_starter_reference(installed_home, base_folder, reference):
    """An oracle that shares no code with the engine, from pixels to scores."""

    def loaded(module, name):
        module.load_state_dict(load_file(SHIPPED_MODEL / f"{name}.safetensors"))
        return module.eval()

    vlm, picture, text = reference["vlm"], drawings.house(), "A white cottage with 2 windows under a red roof."
    request = Request(10, 0.3, 0.8, 1.0, 3, "none", "cottage")
    base = vlm.Base(base_folder, dtype=torch.float32)
    features, expected, logits_of = base.see(vlm.pixels(picture)[None]), [], base.logits
    base.logits = lambda hidden: expected.append(logits_of(hidden)) or expected[-1]
    for direction in DIRECTIONS:
        oracle = reference["captioner"].Captioner(base, loaded(vlm.Adapter(), direction), direction == "backward")
        oracle.log_likelihood(base.prefix(features)[0], [[(vars(request), text)]])
    scan, texts = loaded(reference["scan"].Scan(), "scan"), [text, "A bus."]
    expected_scores = scan.score(scan.regions(features), reference["train"].scan_words(scan, base, texts))

    def engine(precision):
        writer = Writer(Network(SHIPPED_MODEL, Device("cpu"), precision))
        encoded = writer.encode(model_view(load_picture(picture)))
        logits = writer.logits(encoded, [(request, direction, text) for direction in DIRECTIONS])
        return np.concatenate(logits), writer.network.scan(encoded.features, texts)

    logits, scores = engine("fp32")
    assert np.abs(logits - torch.cat(expected).numpy()).max() < 1e-3
    assert scores == pytest.approx(expected_scores.tolist(), abs=1e-3)
    exact, rounded = log_softmax(logits), log_softmax(engine("int8")[0])
    assert (np.exp(exact) * (exact - rounded)).sum(-1).mean() < 0.03  # nats of divergence a token
    assert np.abs(engine("fp16")[0] - logits).max() < 0.1  # the GPU's graphs, which the CPU runs with less rounding
