import copy
import ctypes
import itertools
import re
import shutil
from types import SimpleNamespace

import pytest

import drawings
from altsmith import Captioner, Style
from altsmith.cli import main
from altsmith.engine import devices, network
from altsmith.engine.results import Device
from altsmith.errors import InferenceError, ModelError
from altsmith.paths import SHIPPED_MODEL
from commands import records

without_gpu = pytest.mark.skipif(devices.why_not_cuda() is None, reason="this machine has a GPU")


@without_gpu
def test_cuda_that_is_listed_but_does_not_load_falls_back_and_says_why(installed_home, monkeypatch, capfd):
    monkeypatch.setattr(devices, "why_not_cuda", lambda: None)
    device = Captioner().device
    assert device.name == "cpu"
    assert "CUDA" in device.reason
    assert capfd.readouterr().out == ""


@without_gpu
def test_asking_for_cuda_fails_with_the_cause_before_any_download(home):
    with pytest.raises(ModelError, match=r"CUDA cannot be used: .*(driver|build)"):
        Captioner(device="cuda")
    assert not any(home.iterdir())


def test_cuda_that_loads_but_cannot_run_falls_back(installed_home, monkeypatch):
    class Broken(network.Network):
        def __init__(self, model, device, precision, progress):
            self.device = device

        def try_out(self):
            raise InferenceError("cuDNN is missing")

    monkeypatch.setattr(devices, "why_not_cuda", lambda: None)
    monkeypatch.setattr(network, "Network", Broken)
    assert network.load_network(SHIPPED_MODEL, "auto").device == Device("cpu", "cuDNN is missing")


@pytest.fixture
def gpu_that_fills_up(captioner, monkeypatch):
    """The loaded graphs stand in for both devices. The GPU's decoder fails in mid-caption."""
    real, passes = captioner._describer.writer.network, itertools.count()

    def decode(*arguments):
        with gpu._running():
            if next(passes) >= 4:
                raise RuntimeError("Failed to allocate memory for requested buffer of size 9437184")
        return real.decode(*arguments)

    gpu = copy.copy(real)
    gpu.device, gpu.decode, gpu.joined = Device("cuda"), decode, real.joined

    def on_cpu(model, device, precision, progress):
        cpu = copy.copy(real)
        cpu.device = device
        return cpu

    monkeypatch.setattr("altsmith.engine.captioner.load_network", lambda *_: gpu)
    monkeypatch.setattr("altsmith.engine.captioner.Network", on_cpu)


@pytest.fixture
def two_files(tmp_path):
    drawings.house().save(tmp_path / "house.png")
    drawings.circle().save(tmp_path / "circle.png")
    return [str(tmp_path / "house.png"), str(tmp_path / "circle.png")]


def test_a_gpu_that_runs_out_of_memory_leaves_the_job_to_the_cpu(
    installed_home, captioner, gpu_that_fills_up, two_files, capsys
):
    assert main(["describe", *two_files, "--words", "4", "--effort", "fast", "--json"]) == 0
    out, err = capsys.readouterr()
    expected = [captioner.describe(file, Style(words=4), effort="fast").text for file in two_files]
    assert [line["text"] for line in records(out)] == expected
    assert "Running on the GPU" in err
    assert len(re.findall(r"Going on with the CPU \(.*Failed to allocate memory", err)) == 1


def test_with_cuda_asked_for_running_out_of_memory_is_an_error(installed_home, gpu_that_fills_up, two_files, capsys):
    assert main(["describe", two_files[0], "--device", "cuda", "--json"]) == 1
    out, err = capsys.readouterr()
    assert "Failed to allocate memory" in records(out)[0]["error"]
    assert "Going on" not in err


def test_a_model_folder_of_the_first_format_is_run_on_the_shipped_graphs(installed_home, captioner, tmp_path):
    model = shutil.copytree(SHIPPED_MODEL, tmp_path / "model")
    (model / "model.json").write_text('{"format": 1}')
    (model / "decoder.onnx").write_bytes(b"with other inputs")
    old, new = (
        each.describe(drawings.circle(), Style(words=4), effort="fast")
        for each in (Captioner(device="cpu", model=model), captioner)
    )
    assert old.candidates == new.candidates


def test_the_trial_run_feeds_every_graph(captioner, monkeypatch):
    loaded, results = captioner._describer.writer.network, []
    decode = loaded.decode
    monkeypatch.setattr(loaded, "decode", lambda *arguments: results.append(decode(*arguments)))
    loaded.try_out()
    assert results[0][0].shape == (1, len(loaded.prompter.pieces))


def test_a_driver_with_no_card_is_told_from_no_driver(monkeypatch):
    monkeypatch.setattr(devices.onnxruntime, "get_available_providers", lambda: [devices.CUDA])
    monkeypatch.setattr(ctypes, "CDLL", lambda _: SimpleNamespace(cuInit=lambda _: 100))
    assert "no usable GPU" in devices.why_not_cuda()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.onnx", None, "lacks scan.onnx"),
        ("scan.onnx", b"junk", "scan.onnx: could not be loaded"),
        ("decoder.onnx", b"junk", "decoder.onnx"),
        ("scan.safetensors", b"junk", "scan.safetensors: not readable"),
        ("model.json", b'{"format": 99}', "newer Altsmith"),
    ],
)
def test_a_damaged_model_folder_is_named(installed_home, tmp_path, name, content, cause):
    model = shutil.copytree(SHIPPED_MODEL, tmp_path / "model")
    (model / name).unlink()
    if content:
        (model / name).write_bytes(content)
    with pytest.raises(ModelError, match=cause):
        Captioner(device="cpu", model=model)
