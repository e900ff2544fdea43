"""What is worked out once a picture, and kept for the latest few."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

from altsmith.engine.kinds import kind_of
from altsmith.engine.notices import Notice
from altsmith.engine.writer import EncodedPicture, Writer
from altsmith.pictures import Picture, find_flaw, model_view
from altsmith.pictures.seen_text import SeenText

_PICTURES_KEPT = 8


@dataclass(frozen=True)
class Look:
    encoded: EncodedPicture
    seen: SeenText
    kind: str | None

    @property
    def is_for_reading(self) -> bool:
        """Text, charts and screenshots are described from their words."""
        return bool(self.kind) or self.seen.is_all_text


class Looks:
    def __init__(self, writer: Writer) -> None:
        from altsmith.pictures.ocr import TextReader  # slow: see Captioner

        self._writer, self._reader = writer, TextReader()
        self._kept: OrderedDict[object, Look] = OrderedDict()

    def at(self, picture: Picture, each_step: Callable[[], None]) -> Look | Notice:
        """A flaw, where there is nothing to see. `each_step` may raise to stop the work."""
        key = picture.image.size, hashlib.sha256(picture.image.tobytes()).digest()
        if key not in self._kept:
            if flaw := find_flaw(picture):
                return flaw
            each_step()
            seen = self._reader.read(picture, each_step)
            encoded = self._writer.encode(model_view(picture))
            self._kept[key] = Look(encoded, seen, kind_of(self._writer.network, encoded, seen))
        self._kept.move_to_end(key)
        if len(self._kept) > _PICTURES_KEPT:
            self._kept.popitem(last=False)
        return self._kept[key]
