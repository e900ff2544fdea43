"""The three graphs, loaded on one device."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnxruntime import OrtValue

from altsmith.engine import base_files, devices
from altsmith.engine.adapters import Floats, low_rank_weights, read_weights
from altsmith.engine.install import EMBEDDINGS, Progress, base_folder, bound_folder
from altsmith.engine.model_folder import SCAN_GRAPH, check_model_folder
from altsmith.engine.prompt import NOTHING, Prompter
from altsmith.engine.results import DEVICE_CHOICES, Device, DeviceChoice, Precision
from altsmith.errors import DeviceError, InferenceError, ModelError

Cache = tuple[OrtValue, ...]
"""Each layer's keys and values. They stay on the device, and are never changed once made."""


class Network:
    def __init__(self, model: Path, device: Device, precision: Precision, progress: Progress | None = None) -> None:
        check_model_folder(model)
        self.model, self.device, self.precision = model, device, precision
        base = base_folder(progress)
        # The smallest graph goes first: if CUDA is going to fail, no weights have been prepared for it yet.
        scan_weights = {f"scan.{name}": tensor for name, tensor in read_weights(model / "scan.safetensors").items()}
        self._scan = devices.open_session(model / SCAN_GRAPH, device, scan_weights)
        bound = bound_folder(model, precision, progress)
        self._vision = devices.open_session(bound / "vision.onnx", device, {})
        self._decoder = devices.open_session(bound / "decoder.onnx", device, low_rank_weights(model))
        self._embeddings = np.load(bound / EMBEDDINGS, mmap_mode="r")
        self.prompter = Prompter(base / base_files.TOKENIZER)
        config = json.loads((base / base_files.CONFIG).read_bytes())["text_config"]
        nothing = np.zeros((1, config["num_key_value_heads"], 0, config["head_dim"]), np.float32)
        self.empty_cache: Cache = (OrtValue.ortvalue_from_numpy(nothing),) * 2 * config["num_hidden_layers"]

    def embed(self, tokens: Sequence[int] | NDArray[np.int64]) -> Floats:
        """Zeros where a token is NOTHING."""
        ids = np.asarray(tokens)
        widened = self._embeddings[ids].astype(np.uint32) << 16  # bfloat16 is the upper half of a float32
        embedded: Floats = widened.view(np.float32) * (ids != NOTHING)[..., None]
        return embedded

    def see(self, view: NDArray[np.uint8]) -> Floats:
        """The region features [regions, width] of `pictures.model_view`."""
        with self._running():
            features: Floats = self._vision.run(None, {"pixels": view[None]})[0][0]
        return features

    def decode(self, feeds: dict[str, NDArray[Any]], past: Cache) -> tuple[Floats, Floats, Cache]:
        """The wanted logits, the log of the sum of each row's exponentials, and the cache with the new tokens."""
        with self._running():
            binding = self._decoder.io_binding()
            for name, value in feeds.items():
                binding.bind_cpu_input(name, value)
            binding.bind_output("logits", "cpu")
            binding.bind_output("log_totals", "cpu")
            for number, tensor in enumerate(past):
                binding.bind_ortvalue_input(f"past.{number}", tensor)
                binding.bind_output(f"present.{number}", self.device.name)
            self._decoder.run_with_iobinding(binding)
            binding.clear_binding_inputs()  # the outputs keep the binding, which would keep the old cache
            logits, log_totals, *present = binding.get_outputs()
            return logits.numpy()[0], log_totals.numpy()[0], tuple(present)

    def joined(self, caches: Sequence[Cache]) -> Cache:
        """Several pictures' caches of one length, as the decoder takes them together."""
        if len(caches) == 1:
            return caches[0]
        with self._running():
            layers = (np.concatenate([tensor.numpy() for tensor in each], 1) for each in zip(*caches, strict=True))
            return tuple(OrtValue.ortvalue_from_numpy(layer, self.device.name) for layer in layers)

    def scan(self, features: Floats, texts: Sequence[str]) -> list[float]:
        """How well each text matches the picture: the mean of its tokens' scores."""
        return [float(scores.mean()) for scores in self.scan_tokens(features, texts)]

    def scan_tokens(self, features: Floats, texts: Sequence[str]) -> list[Floats]:
        ids = [self.prompter.scan_ids(text) for text in texts]
        lengths = np.array([len(row) for row in ids], np.int64)
        padded = np.array([row + [NOTHING] * (lengths.max() - len(row)) for row in ids])
        with self._running():
            scores = self._scan.run(None, {"features": features, "embeddings": self.embed(padded), "lengths": lengths})
        return [row[:length] for row, length in zip(scores[0], lengths, strict=True)]

    def try_out(self) -> None:
        """Run each graph once. CUDA can load a graph and still fail to run it, as it does without cuDNN."""
        features = self.see(np.zeros(self._vision.get_inputs()[0].shape[1:], np.uint8))
        self.scan(features, ["A test."])
        one = np.zeros((1, 1), np.int64)
        token = {"inputs": features[None, :1], "positions": one, "seats": one[0], "seated": one, "wanted": one[0]}
        self.decode(
            token | {"gates": np.zeros((1, 1, 2), np.float32), "bias": np.zeros((1, 1, 1), np.float32)},
            self.empty_cache,
        )

    @contextmanager
    def _running(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # onnxruntime's exceptions share no narrower base
            raise DeviceError(f"the model failed on {self.device}: {str(error).strip()}") from error


def load_network(model: Path, choice: DeviceChoice, progress: Progress | None = None) -> Network:
    """On the GPU if that loads, else on the CPU. The int8 operators are the CPU's alone, so the GPU takes fp16."""
    if choice not in DEVICE_CHOICES:
        raise ValueError(f"device must be one of {', '.join(DEVICE_CHOICES)}, not {choice!r}")
    if choice == "cpu":
        return Network(model, Device("cpu"), "int8", progress)
    if (reason := devices.why_not_cuda()) is None:
        # Failures that are not the GPU's must not be blamed on it.
        check_model_folder(model)
        base_folder(progress)
        try:
            network = Network(model, Device("cuda"), "fp16", progress)
            network.try_out()
            return network
        except (ModelError, InferenceError) as error:
            reason = str(error)
    if choice == "cuda":
        raise ModelError(f"CUDA cannot be used: {reason}")
    return Network(model, Device("cpu", reason), "int8", progress)
