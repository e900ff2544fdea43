"""SigLIP, which training never sees, as the judge of how well a caption fits a picture."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from huggingface_hub import snapshot_download, try_to_load_from_cache

from altsmith.engine.adapters import Floats
from altsmith.engine.hub_token import read_token
from altsmith.errors import ModelError
from altsmith.pictures import load_picture

NAME = "google/siglip-base-patch16-224"
REVISION = "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"
_FILES = (
    *("config.json", "model.safetensors", "preprocessor_config.json"),
    *("special_tokens_map.json", "spiece.model", "tokenizer_config.json"),
)
_BATCH = 16


def fetch(say: Callable[[str], None]) -> Path:
    """The judge's folder in the hub's cache. Opens a connection only while a file is missing."""
    cached = [try_to_load_from_cache(NAME, name, revision=REVISION) for name in _FILES]
    if all(isinstance(file, str) for file in cached):
        return Path(str(cached[0])).parent
    say(f"Downloading {NAME} (0.8 GB, once). Only the retrieval section of evaluate uses it.")
    try:
        return Path(snapshot_download(NAME, revision=REVISION, allow_patterns=list(_FILES), token=read_token()))
    except (OSError, RuntimeError) as error:
        raise ModelError(f"{NAME} could not be downloaded ({type(error).__name__})") from error


class Judge:
    """Gives unit vectors, so that a product of a picture's and a text's is their cosine."""

    def __init__(self, folder: Path) -> None:
        from transformers import SiglipImageProcessor, SiglipModel, SiglipTokenizer  # slow to import

        try:
            self._model = SiglipModel.from_pretrained(folder).requires_grad_(False)
            self._tokenizer = SiglipTokenizer.from_pretrained(folder)
            self._processor = SiglipImageProcessor.from_pretrained(folder)
        except Exception as error:  # transformers, safetensors and sentencepiece share no narrower base
            raise ModelError(f"{folder}: {NAME} could not be loaded ({error})") from error

    def picture(self, path: Path) -> Floats:
        inputs = self._processor(load_picture(path).image, input_data_format="channels_last", return_tensors="pt")
        vector: Floats = _unit(self._model.get_image_features(**inputs).numpy())[0]
        return vector

    def texts(self, texts: Sequence[str]) -> Floats:
        # It reads the last of 64 positions, so it must be padded as it was in training.
        ids = self._tokenizer(list(texts), padding="max_length", truncation=True, return_tensors="pt").input_ids
        return _unit(np.concatenate([self._model.get_text_features(batch).numpy() for batch in ids.split(_BATCH)]))


def _unit(rows: Floats) -> Floats:
    scaled: Floats = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return scaled
