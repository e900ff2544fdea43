"""Fetches one pinned file of the base model. This is the only code in the app that opens a connection."""

import http.client
import ssl
import urllib.error
import urllib.request
from collections.abc import Iterator
from http import HTTPStatus
from pathlib import Path
from typing import IO

import certifi
import huggingface_hub  # its parts load on first use, and one of them probes for IPv6 as it does

from altsmith.engine.base_files import NAME, REVISION, PinnedFile
from altsmith.engine.hub_token import read_token
from altsmith.errors import ModelError

_TIMEOUT_SECONDS = 60
_CHUNK_BYTES = 1 << 20


def _copy(source: IO[bytes], target: IO[bytes], size: int) -> Iterator[int]:
    """Yields the target's size as it grows, and never takes it past `size`."""
    while chunk := source.read(min(_CHUNK_BYTES, size - target.tell())):
        target.write(chunk)
        yield target.tell()


def from_hub_cache(file: PinnedFile, folder: Path) -> Iterator[int]:
    """Another program may have fetched the same model already."""
    cached = huggingface_hub.try_to_load_from_cache(NAME, file.name, revision=REVISION)
    if isinstance(cached, str) and not file.is_intact_in(folder):
        with Path(cached).open("rb") as source, (folder / file.name).open("wb") as target:
            yield from _copy(source, target, file.size)


def download(file: PinnedFile, folder: Path) -> Iterator[int]:
    """Goes on from what `folder` holds. huggingface_hub's own downloader can be neither followed nor cancelled."""
    try:
        request = urllib.request.Request(huggingface_hub.hf_hub_url(NAME, file.name, revision=REVISION))
    except ValueError as error:
        raise ModelError(f"HF_ENDPOINT is not a web address ({error})") from error
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())  # Python on macOS does not see the system's certificates
    if token := read_token():
        request.add_unredirected_header("Authorization", f"Bearer {token}")
    with (folder / file.name).open("ab") as target:
        if target.tell() >= file.size:
            target.truncate(target.seek(0))
        request.add_header("Range", f"bytes={target.tell()}-")
        try:
            with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS, context=trust) as response:
                if response.status != HTTPStatus.PARTIAL_CONTENT:
                    target.truncate(target.seek(0))
                yield from _copy(response, target, file.size)
        except (urllib.error.URLError, http.client.HTTPException, ConnectionError, TimeoutError) as error:
            raise _failure(file, str(getattr(error, "reason", error))) from error
        if target.tell() < file.size:
            raise _failure(file, "the connection was cut")


def _failure(file: PinnedFile, cause: str) -> ModelError:
    return ModelError(
        f"Could not download {file.name} of {NAME}: {cause}. Try again to go on from where it stopped, "
        "or install from a file (altsmith setup --pack FILE)."
    )
