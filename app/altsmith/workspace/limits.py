"""How many characters of alt text each platform takes. The user's own file, if there is one, replaces the shipped."""

import tomllib
from pathlib import Path

from altsmith.paths import RESOURCES
from altsmith.style.value import FEWEST_CHARACTERS, MOST_CHARACTERS
from altsmith.workspace.errors import NewerFormatError, WorkspaceError
from altsmith.workspace.files import read_text, write_whole

FILE_NAME, FILE_VERSION = "platform-limits.toml", 1


class PlatformLimits:
    def __init__(self, folder: Path) -> None:
        self.file = folder / FILE_NAME

    def source(self) -> str:
        return read_text(self.file) if self.file.exists() else shipped_source()

    def read(self) -> dict[str, int]:
        return parse_limits(self.source())

    def save(self, source: str) -> None:
        parse_limits(source)
        if source == shipped_source():  # without a copy, later releases' limits apply
            self.file.unlink(missing_ok=True)
        else:
            write_whole(self.file, source.encode())


def shipped_source() -> str:
    return read_text(RESOURCES / FILE_NAME)


def parse_limits(source: str) -> dict[str, int]:
    try:
        document = tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        raise WorkspaceError(f"{FILE_NAME}: {error}") from error
    match document:
        case {"version": int(version)} if version > FILE_VERSION:
            raise NewerFormatError(f"{FILE_NAME}: this needs a newer Altsmith")
        case {"limits": dict(limits)}:
            for name, limit in limits.items():
                if not (isinstance(limit, int) and FEWEST_CHARACTERS <= limit <= MOST_CHARACTERS):
                    allowed = f"a whole number from {FEWEST_CHARACTERS} to {MOST_CHARACTERS:,}"
                    raise WorkspaceError(f"{FILE_NAME}: the limit of {name} must be {allowed}")
            return limits
    raise WorkspaceError(f"{FILE_NAME}: there is no [limits] section")
