"""The offline pack: a plain ZIP of the base model's files, for a computer with no network.

Its manifest says what it holds. Older packs have none, and either way only the app's own hashes are trusted.
"""

import json
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from altsmith.engine import base_files
from altsmith.errors import ModelError

MANIFEST = "manifest.json"
_CHUNK_BYTES = 1 << 20


def write_pack(base: Path, pack: Path) -> None:
    files = [asdict(file) for file in base_files.FILES]
    manifest = {"base": base_files.NAME, "revision": base_files.REVISION, "licence": base_files.LICENCE, "files": files}
    unfinished = Path(f"{pack}.partial")
    try:
        with zipfile.ZipFile(unfinished, "w") as archive:
            archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
            for file in base_files.FILES:
                archive.write(base / file.name, file.name)
        unfinished.replace(pack)
    except OSError as error:
        raise ModelError(f"{pack}: could not be written ({error.strerror})") from error
    finally:
        with suppress(OSError):
            unfinished.unlink()


def unpack(pack: Path, file: base_files.PinnedFile, folder: Path) -> Iterator[int]:
    """Yields the bytes written so far. Unfinished, it leaves none: a later download would go on from them."""
    with _explained(pack), zipfile.ZipFile(pack) as archive:
        _refuse_other_version(archive, file)
    target = folder / file.name
    target.unlink(missing_ok=True)
    if (short := file.size - shutil.disk_usage(folder).free) > 0:
        raise ModelError(f"{folder.parent}: the disk is too full for the model; free {short // 10**6 + 1:,} MB or more")
    try:
        with target.open("wb") as out:
            for chunk in _chunks(pack, file):
                out.write(chunk)
                yield out.tell()
    except BaseException:
        target.unlink(missing_ok=True)
        raise


def _refuse_other_version(archive: zipfile.ZipFile, file: base_files.PinnedFile) -> None:
    if MANIFEST in archive.namelist():
        is_ours = asdict(file) in json.loads(archive.read(MANIFEST))["files"]
    else:
        is_ours = archive.getinfo(file.name).file_size == file.size
    if not is_ours:
        raise ModelError(f"{archive.filename}: this pack is for another version of Altsmith; use this version's pack")


def _chunks(pack: Path, file: base_files.PinnedFile) -> Iterator[bytes]:
    with _explained(pack), zipfile.ZipFile(pack) as archive, archive.open(file.name) as source:
        while chunk := source.read(min(_CHUNK_BYTES, file.size - source.tell())):
            yield chunk


@contextmanager
def _explained(pack: Path) -> Iterator[None]:
    """Around reading alone, so that a full disk is never blamed on the pack."""
    try:
        yield
    except FileNotFoundError as error:
        raise ModelError(f"{pack}: no such file") from error
    except OSError as error:
        raise ModelError(f"{pack}: could not be read ({error.strerror or error})") from error
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError, TypeError) as error:
        raise ModelError(f"{pack}: not an Altsmith pack, or a damaged or incomplete one") from error
