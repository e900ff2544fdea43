"""From a placement to its picture. Nothing is fetched, and nothing outside the folders given is opened."""

import base64
import hashlib
import os
import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from altsmith.formats.format import FormatError
from altsmith.formats.placement import Embedded, Linked, Source, Unavailable
from altsmith.formats.reading import read_file, real

_SCHEME = re.compile(r"([a-z][a-z\d+.-]*):", re.IGNORECASE)
_LOCAL_FILE = re.compile(r"file:(?://localhost/|///+|/(?!/))", re.IGNORECASE)
_DRIVE = re.compile(r"[a-z]:/", re.IGNORECASE)
_JEKYLL_ROOT = re.compile(
    r"""(?:\{\{ *site\.(?:base)?url *\}\})+/?(.*)|\{\{ *["']/?([^"']+)["'] *\| *(?:relative|absolute)_url *\}\}"""
)
_TEMPLATE = re.compile(r"\{[{%]|<[%?]|\$\{")
_SERVED_AT_THE_ROOT = "", "static", "public"
_LONGEST_ADDRESS = 4096

REMOTE = Unavailable("the picture is remote, and is never fetched")
OUTSIDE = Unavailable("the picture is outside the folders that were given; give its folder as well")
TEMPLATE = Unavailable("the address is filled in by a template")


@dataclass(frozen=True)
class Broken(Unavailable):
    """A fault of the document, where any other picture is left unopened by design."""


NOT_FOUND = Broken("the picture's file is not there")
NOT_UNDER_ROOT = Broken("the picture's file is not there; its address starts at the site's root, so give that folder")


@dataclass(frozen=True)
class OnDisk(Embedded):
    """A picture in a file of its own. Its key is the real path."""


def resolve(source: Source, folder: Path, tree: Path, others: Set[Path] = frozenset()) -> Embedded | Unavailable:
    """`folder` is the document's and lies within `tree`. `others` were given along with that. All are real paths."""
    if not isinstance(source, Linked):
        return source
    address = source.address.strip()
    if _is_data(address):
        key = hashlib.sha256(address.encode(errors="replace")).hexdigest()
        return Embedded("", key, lambda: _decoded(address))
    if not address or len(address) > _LONGEST_ADDRESS:
        return Broken("the picture has no usable address")
    address = address.replace("\\", "/")  # as browsers read it
    trees = {tree, *others}
    if (local := _LOCAL_FILE.match(address)) or _DRIVE.match(address):
        return _first_file(address[local.end() :] if local else address, [Path(tree.anchor)], trees)
    if address.startswith("//") or _SCHEME.match(address):
        return REMOTE
    jekyll = _JEKYLL_ROOT.fullmatch(address)
    path = f"/{jekyll[2] or jekyll[1]}" if jekyll else address
    found = _first_file(path.lstrip("/"), list(_roots(folder, tree)) if path[0] == "/" else [folder], trees)
    if found is not NOT_FOUND:
        return found
    return TEMPLATE if _TEMPLATE.search(address) else NOT_UNDER_ROOT if address[0] == "/" else NOT_FOUND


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


def is_within(path: Path, trees: Set[Path]) -> bool:
    return path in trees or not trees.isdisjoint(path.parents)


def _roots(folder: Path, tree: Path) -> Iterator[Path]:
    """Where a site's root may be: the tree, each folder down to the document's, then those above the tree."""
    within = [above for above in (folder, *folder.parents) if above.is_relative_to(tree)]
    for root in *reversed(within), *tree.parents:
        yield from (root / name for name in _SERVED_AT_THE_ROOT)


def _first_file(address: str, starts: list[Path], trees: Set[Path]) -> Embedded | Unavailable:
    if _DRIVE.match(address) and not starts[0].drive:
        return OUTSIDE
    paths = [Path(os.path.normpath(start / name)) for name in _spellings(address) for start in starts]
    # Even a look at a path outside could reach a network share.
    inside = [path for path in paths if is_within(path, trees)]
    for path in filter(os.path.lexists, inside):
        if not is_within(file := real(path), trees):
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
