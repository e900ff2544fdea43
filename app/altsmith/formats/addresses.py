"""From a placement to its picture. Nothing is fetched, and nothing outside the document's tree is opened."""

import base64
import hashlib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from altsmith.formats.format import FormatError
from altsmith.formats.placement import Embedded, Linked, Source, Unavailable
from altsmith.formats.reading import read_file, real

_SCHEME = re.compile(r"([a-z][a-z\d+.-]*):", re.IGNORECASE)
_LOCAL_FILE = re.compile(r"file:(?://localhost/|///+|/(?!/))", re.IGNORECASE)
_DRIVE = re.compile(r"[a-z]:/", re.IGNORECASE)
_TEMPLATE = re.compile(r"\{[{%]|<[%?]|\$\{")
_SERVED_AT_THE_ROOT = "", "static", "public"
_LONGEST_ADDRESS = 4096

REMOTE = Unavailable("the picture is remote, and is never fetched")
OUTSIDE = Unavailable("the picture is outside the folder that was given; give a folder that holds both")
TEMPLATE = Unavailable("the address is filled in by a template")


@dataclass(frozen=True)
class Broken(Unavailable):
    """A fault of the document, where any other picture is left unopened by design."""


NOT_FOUND = Broken("the picture's file is not there")


@dataclass(frozen=True)
class OnDisk(Embedded):
    """A picture in a file of its own. Its key is the real path."""


def resolve(source: Source, folder: Path, tree: Path) -> Embedded | Unavailable:
    """`folder` is the document's and lies within `tree`; both are real paths."""
    if not isinstance(source, Linked):
        return source
    address = source.address.strip()
    if _is_data(address):
        key = hashlib.sha256(address.encode(errors="replace")).hexdigest()
        return Embedded("", key, lambda: _decoded(address))
    if not address or len(address) > _LONGEST_ADDRESS:
        return Broken("the picture has no usable address")
    address = address.replace("\\", "/")  # as browsers read it
    if local := _LOCAL_FILE.match(address):
        address = address[local.end() :]
        return _first_file(address, [Path(tree.anchor)], tree)
    if _DRIVE.match(address):
        return _first_file(address, [Path(tree.anchor)], tree)
    if address.startswith("//") or _SCHEME.match(address):
        return REMOTE
    found = _first_file(address.lstrip("/"), list(_roots(folder, tree)) if address[0] == "/" else [folder], tree)
    return TEMPLATE if found is NOT_FOUND and _TEMPLATE.search(address) else found


def label(source: Source) -> str:
    """For people: the picture's name or address, without the content of a `data:` one."""
    match source:
        case Linked(address):
            return re.split("[;,]", address.strip()[:100])[0] if _is_data(address.strip()) else address
        case Embedded(name):
            return name
    return ""


def file_name(source: Source) -> str:
    return _spellings(label(source).replace("\\", "/"))[0].rpartition("/")[2]


def _roots(folder: Path, tree: Path) -> Iterator[Path]:
    """Where a site's root may be: the tree first, then each folder down to the document's."""
    for root in reversed([above for above in (folder, *folder.parents) if above.is_relative_to(tree)]):
        yield from (root / name for name in _SERVED_AT_THE_ROOT)


def _first_file(address: str, starts: list[Path], tree: Path) -> Embedded | Unavailable:
    if _DRIVE.match(address) and not tree.drive:
        return OUTSIDE
    paths = [Path(os.path.normpath(start / name)) for name in _spellings(address) for start in starts]
    # Even a look at a path outside could reach a network share.
    inside = [path for path in paths if path.is_relative_to(tree)]
    for path in filter(os.path.lexists, inside):
        if not (file := real(path)).is_relative_to(tree):
            return OUTSIDE
        if os.path.isfile(file):  # noqa: PTH113  # never raises
            return OnDisk(path.name, str(file), lambda: read_file(file))
    return NOT_FOUND if paths[0] in inside else OUTSIDE


def _spellings(address: str) -> list[str]:
    """As a browser reads it, then as typed: a file's name may hold % or #."""
    decoded = unquote(re.split("[?#]", address, maxsplit=1)[0], errors="surrogateescape")
    return list(dict.fromkeys([decoded, address]))


def _is_data(address: str) -> bool:
    return address[:5].lower() == "data:"


def _decoded(address: str) -> bytes:
    kind, _, payload = address.partition(",")
    try:
        content = unquote_to_bytes(payload)
        return base64.b64decode(content + b"==") if kind.rstrip().lower().endswith("base64") else content
    except ValueError as error:
        raise FormatError("its data: address is damaged") from error
