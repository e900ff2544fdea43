"""rapidocr's detector and recogniser, on the models inside its wheel."""

import re
from collections.abc import Iterator
from functools import cached_property
from importlib.resources import files
from statistics import fmean
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from omegaconf import OmegaConf
from PIL import Image
from rapidocr import EngineType
from rapidocr.ch_ppocr_det import TextDetector
from rapidocr.ch_ppocr_rec import TextRecInput, TextRecognizer
from rapidocr.utils.log import logger
from rapidocr.utils.process_img import get_rotate_crop_image

Quad = NDArray[np.float32]
"""[4, 2]: a line's corners, clockwise from the top left."""

_STRIDE = 32  # the detector's sides are multiples of this
_READABLE = 0.88  # the mean confidence of a line's characters
_SURE = 0.8  # the least confidence of a word's


class OcrModels:
    """Each part is handed its session. Left to find its own model, rapidocr downloads one that is missing."""

    def __init__(self) -> None:
        logger.disabled = True
        self._detector = TextDetector(_settings("det", limit_type="max", limit_side_len=10**6))

    def detect(self, image: Image.Image, scale: float) -> list[Quad]:
        """In the image's own pixels, though it is looked at `scale` times its size."""
        width, height = (max(1, round(side * scale / _STRIDE)) * _STRIDE for side in image.size)
        boxes = self._detector(_bgr(image.resize((width, height), Image.Resampling.BILINEAR))).boxes
        stretch = np.array([image.width / width, image.height / height], np.float32)
        return [] if boxes is None else list(boxes.astype(np.float32) * stretch)

    def recognise(self, image: Image.Image, quads: list[Quad]) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each line's text, empty if it cannot be read, and its words that may be misread."""
        if not quads:
            return
        pixels = _bgr(image)
        for quad in quads:
            crop = get_rotate_crop_image(pixels, quad)
            text, confidences = self._read(crop)
            width, height = np.ptp(quad, axis=0)
            if height > width:  # it may run up, as on a chart's axis, or down
                text, confidences = max((text, confidences), self._read(crop[::-1, ::-1]), key=lambda r: fmean(r[1]))
            # An icon or a logo often reads as one character, with full confidence.
            is_icon = sum(map(str.isalnum, text)) < 2 and not (text.strip().isascii() and text.strip().isdigit())
            if is_icon or fmean(confidences) < _READABLE:
                yield "", ()
            else:
                words = re.finditer(r"\S*\w\S*", text)
                unsure = (word[0] for word in words if min(confidences[word.start() : word.end()], default=0) < _SURE)
                yield " ".join(text.split()), tuple(unsure)

    def _read(self, crop: NDArray[np.uint8]) -> tuple[str, list[float]]:
        read = self._recogniser(TextRecInput(np.ascontiguousarray(crop), return_word_box=True))
        characters: Any = read.word_results[0]
        return (read.txts or ("",))[0], characters.confs

    @cached_property
    def _recogniser(self) -> TextRecognizer:
        # Unpadded: by default the shortest word costs as much as a line.
        return TextRecognizer(
            _settings("rec", lang_type="en", font_path=None, rec_batch_num=1, rec_img_shape=[3, 48, 48])
        )


def _settings(part: str, **settings: object) -> Any:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # failures arrive as exceptions
    # Sizes differ from picture to picture, and the memory is wanted back for the captioner.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.add_session_config_entry("session.force_spinning_stop", "1")
    model = files("rapidocr") / "models" / f"PP-OCRv6_{part}_small.onnx"
    session = onnxruntime.InferenceSession(str(model), options, ["CPUExecutionProvider"])
    given = {"engine_type": EngineType.ONNXRUNTIME, "session": session, **settings}
    return OmegaConf.create(given, flags={"allow_objects": True})


def _bgr(image: Image.Image) -> NDArray[np.uint8]:
    return np.ascontiguousarray(np.asarray(image)[..., ::-1])
