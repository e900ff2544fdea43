import ctypes
import shutil
from types import SimpleNamespace

import pytest

from altsmith import Captioner
from altsmith.engine import devices, network
from altsmith.engine.results import Device
from altsmith.errors import InferenceError, ModelError
from altsmith.paths import SHIPPED_MODEL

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


def test_the_trial_run_feeds_every_graph(captioner, monkeypatch):
    loaded, results = captioner._writer.network, []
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
