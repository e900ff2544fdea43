"""The pinned base model: which files it is, and how to know them."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

NAME = "HuggingFaceTB/SmolVLM-500M-Instruct"
REVISION = "753c1752602b5e739af7a7fa6947a635051897a3"
LICENCE = "Apache-2.0"


@dataclass(frozen=True)
class PinnedFile:
    name: str
    size: int
    sha256: str

    @classmethod
    def of(cls, path: Path) -> "PinnedFile":
        with path.open("rb") as file:
            return cls(path.name, path.stat().st_size, hashlib.file_digest(file, "sha256").hexdigest())

    def is_in(self, folder: Path) -> bool:
        """A quick look, by size alone."""
        path = folder / self.name
        return path.is_file() and path.stat().st_size == self.size

    def is_intact_in(self, folder: Path) -> bool:
        return self.is_in(folder) and self.of(folder / self.name) == self


CONFIG, WEIGHTS, TOKENIZER = "config.json", "model.safetensors", "tokenizer.json"
FILES = (
    PinnedFile(CONFIG, 7339, "daacbbca6af3c34e50466c72aed2df4553a08084f6a0551d4ae420a241cb66c6"),
    PinnedFile(TOKENIZER, 3548256, "5ece781dc8d2b2f3e2f289ca0ae50b17cfc27dd27bfe7971bb8241e0b964331a"),
    PinnedFile(WEIGHTS, 1015025832, "d05b567eeaf534e83d375551f068ed57b5f52d37c657197f644af5ef9db091a2"),
)
DOWNLOAD_BYTES = sum(file.size for file in FILES)
