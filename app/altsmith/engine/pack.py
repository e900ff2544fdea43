"""The offline pack: a plain ZIP of the base model's files, for a computer with no network."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from altsmith.engine import base_files
from altsmith.engine.download import copy
from altsmith.errors import ModelError


def write_pack(base: Path, pack: Path) -> None:
    unfinished = Path(f"{pack}.partial")
    try:
        with zipfile.ZipFile(unfinished, "w") as archive:
            for file in base_files.FILES:
                archive.write(base / file.name, file.name)
        unfinished.replace(pack)
    except OSError as error:
        raise ModelError(f"{pack}: could not be written ({error.strerror})") from error
    finally:
        with suppress(OSError):
            unfinished.unlink()


def unpack(pack: Path, file: base_files.PinnedFile, folder: Path) -> Iterator[int]:
    try:
        with (
            zipfile.ZipFile(pack) as archive,
            archive.open(file.name) as source,
            (folder / file.name).open("wb") as out,
        ):
            yield from copy(source, out, file.size)
    except FileNotFoundError as error:
        raise ModelError(f"{pack}: no such file") from error
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, IsADirectoryError) as error:
        raise ModelError(f"{pack}: not an Altsmith pack, or a damaged or incomplete one") from error
