"""Everything stored for one user, opened together."""

from pathlib import Path

from altsmith.workspace.batch import BatchQueue
from altsmith.workspace.database import Database
from altsmith.workspace.draft_store import DraftStore
from altsmith.workspace.fingerprint_store import FingerprintStore
from altsmith.workspace.limits import PlatformLimits
from altsmith.workspace.place_store import PlaceStore
from altsmith.workspace.presets import PresetStore
from altsmith.workspace.settings import SettingsStore
from altsmith.workspace.store import PictureStore
from altsmith.workspace.text_store import TextStore


class Workspace:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)
        self.pictures = PictureStore(self._database)
        self.texts = TextStore(self._database, self.pictures)
        self.fingerprints = FingerprintStore(self._database, self.pictures)
        self.drafts = DraftStore(self._database, self.pictures, self.fingerprints)
        self.places = PlaceStore(self._database, self.pictures, self.fingerprints)
        self.batch = BatchQueue(self._database)
        self.presets = PresetStore(self._database)
        self.settings = SettingsStore(self._database)
        self.limits = PlatformLimits(folder)

    def wait_only_briefly(self) -> None:
        self._database.wait_only_briefly()

    def close(self) -> None:
        self._database.close()
