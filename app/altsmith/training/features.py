"""Pictures' region features, computed when first needed and kept on disk for every later run."""

import hashlib
import uuid
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from altsmith.errors import PictureError
from altsmith.paths import home
from altsmith.pictures import load_picture, model_view
from altsmith.training.backbone import Backbone, Features
from altsmith.training.data.rows import OnProblem


class FeatureCache:
    """Keyed by the pixels that the model sees, so a moved picture is found and an edited one is not."""

    def __init__(self, backbone: Backbone, on_problem: OnProblem) -> None:
        self.folder = home() / "features" / backbone.vision_id
        self.folder.mkdir(parents=True, exist_ok=True)
        self._backbone, self._on_problem = backbone, on_problem
        self._files: dict[Path, Path] = {}
        self.unreadable: set[Path] = set()

    def get(self, picture: Path) -> Features | None:
        """None for a picture that cannot be read, which is reported once."""
        if (stored := self.stored(picture)) is not None:
            return stored
        if (view := self._view(picture)) is None:
            return None
        features = self._backbone.encode(view)
        # Renamed into place, so that another process never reads half a file.
        partial = self.folder / f"{uuid.uuid4().hex}.part"
        with partial.open("wb") as stream:
            np.save(stream, features)
        try:
            partial.replace(self._files[picture])
        except PermissionError:  # Windows: another process wrote the same features and has them open
            partial.unlink()
        return features

    def stored(self, picture: Path) -> Features | None:
        if picture not in self._files and self._view(picture) is None:
            return None
        try:
            features: Features = np.load(self._files[picture])
        except (OSError, ValueError, EOFError):
            return None
        return features

    def _view(self, picture: Path) -> NDArray[np.uint8] | None:
        if picture in self.unreadable:
            return None
        try:
            view = model_view(load_picture(picture))
        except PictureError as error:
            self.unreadable.add(picture)
            self._on_problem(str(error) if picture.name in str(error) else f"{picture}: {error}")
            return None
        self._files[picture] = self.folder / f"{hashlib.sha256(view.tobytes()).hexdigest()}.npy"
        return view
