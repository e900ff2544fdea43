"""Puts the base model on this computer, whole or not at all.

models/base/            the verified download, kept so that new graphs and training need no connection
models/bound/KEY/       graphs joined to its weights: a cache, made again whenever it is absent or damaged
models/**/*.partial/    work in progress, which only a rename makes visible
"""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from altsmith.engine import base_files
from altsmith.engine.base_files import PinnedFile
from altsmith.engine.model_folder import base_graphs
from altsmith.engine.results import Precision
from altsmith.errors import Cancelled, ModelError
from altsmith.paths import SHIPPED_MODEL, home

Progress = Callable[[str, int, int], None]
"""(stage, bytes done, bytes in all)"""

EMBEDDINGS = "embeddings.npy"
_BINDING_VERSION = 2  # raise it when `bind` would write something else
_BINDINGS_KEPT = 3
_CONTENTS = "contents.json"


@dataclass(frozen=True)
class _Watcher:
    progress: Progress | None = None
    cancelled: Callable[[], bool] | None = None

    def report(self, stage: str, done: int) -> None:
        if self.cancelled and self.cancelled():
            raise Cancelled("Setup was cancelled.")
        if self.progress:
            self.progress(stage, done, base_files.DOWNLOAD_BYTES)


def models_folder() -> Path:
    return home() / "models"


def is_installed() -> bool:
    return all(file.is_in(models_folder() / "base") for file in base_files.FILES)


def damaged_files() -> list[str]:
    """Reads every installed file, so it takes a few seconds."""
    damaged = [file.name for file in base_files.FILES if not file.is_intact_in(models_folder() / "base")]
    return damaged + [folder.name for folder in _damaged_bindings()]


def _damaged_bindings() -> list[Path]:
    return [folder for folder in models_folder().glob("bound/*/") if not _is_whole(folder, PinnedFile.is_intact_in)]


def install(
    *, pack: Path | None = None, progress: Progress | None = None, cancelled: Callable[[], bool] | None = None
) -> None:
    """Verify what is installed, get what is missing or damaged, and prepare it for the CPU."""
    watcher = _Watcher(progress, cancelled)
    with _exclusively(watcher):
        _install_base(pack, watcher)
        for folder in _damaged_bindings():
            shutil.rmtree(folder)
        _bind(SHIPPED_MODEL, "int8", watcher)


def base_folder(progress: Progress | None = None) -> Path:
    """The base model's files. Only the very first use downloads them; later damage is an error."""
    folder = models_folder() / "base"
    if not folder.exists():
        with _exclusively(_Watcher(progress)):
            _install_base(None, _Watcher(progress))
    for file in base_files.FILES:
        if not file.is_in(folder):
            raise ModelError(f"{folder / file.name}: missing or damaged. Run `altsmith setup` to repair it.")
    return folder


def bound_folder(model: Path, precision: Precision, progress: Progress | None = None) -> Path:
    """The model's vision and decoder graphs, with the base's weights."""
    folder = _bound_path(model, precision)
    if not _is_whole(folder, PinnedFile.is_in):
        base_folder(progress)
        with _exclusively(_Watcher(progress)):
            _bind(model, precision, _Watcher(progress))
    return folder


@contextmanager
def _exclusively(watcher: _Watcher) -> Iterator[None]:
    try:
        models_folder().mkdir(parents=True, exist_ok=True)
        lock = FileLock(models_folder() / "setup.lock", timeout=0.5)
        while not lock.is_locked:
            try:
                lock.acquire()
            except Timeout:
                watcher.report("Waiting for another setup", 0)
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        place = error.filename or models_folder()
        raise ModelError(f"{place}: the model could not be installed ({error.strerror or error})") from error


def _install_base(pack: Path | None, watcher: _Watcher) -> None:
    from altsmith.engine.download import download, from_hub_cache  # a working install never needs these
    from altsmith.engine.pack import unpack

    base, staging = models_folder() / "base", models_folder() / "base.partial"
    sources: list[tuple[str, Callable[[PinnedFile, Path], Iterator[int]]]] = (
        [("Unpacking", partial(unpack, pack))] if pack else [("Copying", from_hub_cache), ("Downloading", download)]
    )
    # A pack is read even when nothing is missing, so that a bad one is never taken for good.
    needed = [file for file in base_files.FILES if pack or not file.is_intact_in(base)]
    done = base_files.DOWNLOAD_BYTES - sum(file.size for file in needed)
    staging.mkdir(exist_ok=True)
    for file in needed:
        for stage, fetch in sources:
            for size in fetch(file, staging):
                watcher.report(stage, done + size)
            if file.is_intact_in(staging):
                break
        else:
            (staging / file.name).unlink()
            raise ModelError(f"{pack or base_files.NAME}: {file.name} is altered, or from another version of the model")
        done += file.size
    if base.exists():
        for file in needed:
            (staging / file.name).replace(base / file.name)
        shutil.rmtree(staging)
    else:
        staging.rename(base)


def _bound_path(model: Path, precision: Precision) -> Path:
    graphs = hashlib.sha256(b"".join(graph.read_bytes() for graph in base_graphs(model)))
    return models_folder() / "bound" / f"{precision}-{_BINDING_VERSION}-{graphs.hexdigest()[:16]}"


def _is_whole(folder: Path, check: Callable[[PinnedFile, Path], bool]) -> bool:
    try:
        return all(check(PinnedFile(**entry), folder) for entry in json.loads((folder / _CONTENTS).read_bytes()))
    except (OSError, ValueError, TypeError):
        return False


def _bind(model: Path, precision: Precision, watcher: _Watcher) -> None:
    from altsmith.engine.binding import bind, save_embeddings

    folder, staging, done = _bound_path(model, precision), models_folder() / "bound.partial", 0
    if _is_whole(folder, PinnedFile.is_in):
        return

    def advance(size: int) -> None:
        nonlocal done
        done += size
        watcher.report("Preparing", done)

    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    try:
        weights = models_folder() / "base" / base_files.WEIGHTS
        for graph in base_graphs(model):
            bind(graph, weights, staging, precision, advance)
        save_embeddings(weights, staging / EMBEDDINGS)
        contents = [asdict(PinnedFile.of(path)) for path in sorted(staging.iterdir())]
        (staging / _CONTENTS).write_text(json.dumps(contents), encoding="utf-8")
        folder.parent.mkdir(exist_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        staging.rename(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    watcher.report("Preparing", base_files.DOWNLOAD_BYTES)
    for old in sorted(folder.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_BINDINGS_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
