"""Makes onnxruntime sessions, and finds out whether the GPU really works."""

import ctypes
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

import onnxruntime

from altsmith.engine.adapters import Floats
from altsmith.engine.results import Device
from altsmith.errors import ModelError

CUDA, CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
# The defaults round to 10 bits and pick kernels by timing them, so that the same request could give another text.
_CUDA_SETTINGS = {"use_tf32": "0", "cudnn_conv_algo_search": "HEURISTIC"}
_FATAL_ONLY = 4  # failures reach the user as exceptions; onnxruntime's log would say them twice


def why_not_cuda() -> str | None:
    """What is known without loading anything large. `open_session` has the last word."""
    if CUDA not in onnxruntime.get_available_providers():
        return "this build of onnxruntime has no CUDA"
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return "no NVIDIA driver was found"
    if status := driver.cuInit(0):
        return f"the NVIDIA driver found no usable GPU, error {status}"
    with redirect_stdout(sys.stderr):  # it prints its failures, and standard output is for results
        onnxruntime.preload_dlls()
    return None


@cache
def _share_memory() -> None:
    """The graphs take turns, so one pool of working memory serves them all."""
    pool = onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    )
    onnxruntime.create_and_register_allocator(pool, onnxruntime.OrtArenaCfg({}))


def open_session(
    graph: Path, device: Device, weights: Mapping[str, Floats], *, profile: Path | None = None
) -> onnxruntime.InferenceSession:
    """`weights` are the values of the tensors that the graph still leaves unbound. `profile` begins a trace's name."""
    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(_FATAL_ONLY)
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    # Shapes change at every decoder step, so a remembered memory plan is never used again.
    options.enable_mem_pattern = False
    # Idle threads of one graph would otherwise spin on the cores that the next graph needs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    _share_memory()
    options.add_session_config_entry("session.use_env_allocators", "1")
    if profile:
        options.enable_profiling, options.profile_file_prefix = True, str(profile)
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(tensor) for tensor in weights.values()]
    options.add_external_initializers(list(weights), values)
    providers = [CUDA, CPU] if device.name == "cuda" else [CPU]
    settings = [_CUDA_SETTINGS if provider == CUDA else {} for provider in providers]
    try:
        session = onnxruntime.InferenceSession(graph, options, providers, settings, enable_fallback=False)
    except Exception as error:  # onnxruntime's exceptions share no narrower base
        raise ModelError(f"{graph}: could not be loaded ({str(error).strip()})") from error
    if session.get_providers()[0] != providers[0]:
        raise ModelError("the CUDA libraries did not load; the `cuda` extra installs them")
    return session
