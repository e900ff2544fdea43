"""The same base model in other runtimes, writing one caption from one 512-pixel view. Nothing here is Altsmith's."""

import base64
import io
import json
import socket
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from multiprocessing.util import Finalize
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from PIL import Image

TOKENS = 26  # about 20 words
_BEFORE, _AFTER = "<|im_start|>User:", "Describe this picture.<end_of_utterance>\nAssistant:"
_PICTURE = f"<fake_token_around_image><global-img>{'<image>' * 64}<fake_token_around_image>"
_MOST_PROMPT_TOKENS = 100

Peer = Callable[[Path], str]


def _view(path: Path) -> Image.Image:
    return Image.open(path).convert("RGB").resize((512, 512), Image.Resampling.LANCZOS)


def faster_dtype(device: str) -> str:
    """bf16 is much the faster where the hardware has it, and many times slower elsewhere."""
    import torch

    side = 8192 if device == "cuda" else 768

    def seconds(name: str) -> float:
        matrix = torch.randn(side, side, device=device).to(getattr(torch, name))
        return min(timeit.repeat(lambda: (matrix @ matrix)[0, 0].item(), number=1, repeat=3))

    return min(("float32", "bfloat16"), key=seconds)


def transformers_peer(base: Path, dtype_name: str, device: str) -> Peer:
    import numpy as np
    import torch
    from tokenizers import Tokenizer
    from transformers import AutoModelForImageTextToText

    dtype, tokenizer = getattr(torch, dtype_name), Tokenizer.from_file(str(base / "tokenizer.json"))
    model = AutoModelForImageTextToText.from_pretrained(base, dtype=dtype, local_files_only=True).to(device)
    ids = torch.tensor([tokenizer.encode(_BEFORE + _PICTURE + _AFTER, add_special_tokens=False).ids], device=device)
    settings = {"min_new_tokens": TOKENS, "max_new_tokens": TOKENS, "do_sample": False}

    def caption(path: Path) -> str:
        pixels = (torch.tensor(np.asarray(_view(path))).permute(2, 0, 1)[None, None] / 127.5 - 1).to(device, dtype)
        written = model.generate(ids, attention_mask=torch.ones_like(ids), pixel_values=pixels, **settings)
        return tokenizer.decode(written[0, ids.shape[1] :].tolist())

    return caption


def llama_peer(gguf: Path) -> Peer:
    """`gguf` holds the model and its mmproj file. llama-server is started here, and ends with this process."""
    (projector,), (model,) = gguf.glob("mmproj*.gguf"), gguf.glob("Smol*.gguf")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    files = ["--model", model, "--mmproj", projector]
    command = ["llama-server", *files, "--port", str(port), "--ctx-size", "512", "--parallel", "1", "--cache-ram", "0"]
    server, direct = subprocess.Popen([*command, "--log-disable"]), build_opener(ProxyHandler({}))
    Finalize(None, server.terminate, exitpriority=0)  # atexit is not run in a pool's process

    def call(route: str, body: object = None) -> dict:
        sent = None if body is None else json.dumps(body).encode()
        request = Request(f"http://127.0.0.1:{port}/{route}", sent, {"Content-Type": "application/json"})
        with direct.open(request) as reply:
            return json.load(reply)

    while True:
        try:
            marker = call("props").get("media_marker", "<__media__>")
            break
        except OSError:
            if server.poll() is not None:
                raise
            time.sleep(0.2)

    def caption(path: Path) -> str:
        _view(path).save(saved := io.BytesIO(), "BMP")
        data = [base64.b64encode(saved.getvalue()).decode()]
        prompt = {"prompt_string": _BEFORE + marker + _AFTER, "multimodal_data": data}
        settings = {"n_predict": TOKENS, "ignore_eos": True, "temperature": 0, "cache_prompt": False}
        reply = call("completion", {"prompt": prompt, **settings})
        if (count := reply["timings"]["prompt_n"]) > _MOST_PROMPT_TOKENS:
            raise ValueError(f"llama.cpp read {count} tokens, so it took more than one view of the picture")
        return reply["content"]

    return caption


if __name__ == "__main__":  # for the time from a process's start
    folder, number_type, processor, picture = sys.argv[1:]
    print(transformers_peer(Path(folder), number_type, processor)(Path(picture)).replace("\n", " "), flush=True)
