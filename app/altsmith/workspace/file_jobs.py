"""Jobs that find, read and write the user's files. The parsers are imported inside them, and so not by the window."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from altsmith.errors import AltsmithError
from altsmith.formats.placement import Edit
from altsmith.workspace.files import stamp_of
from altsmith.workspace.place import Reach, Reading, Unreadable
from altsmith.workspace.worker import Control

Found = Path | Reading
"""A bare path is a picture file whose own text has yet to be read."""
Trees = Mapping[Path, Reach | None]

_FOUND_AT_ONCE = 200
_READ_AT_ONCE = 25  # reading every photo of a large folder first would hold up the list


@dataclass(frozen=True)
class Rewriting:
    """A picture file is about to get new metadata, and with it a new fingerprint."""

    before: str
    after: str


@dataclass(frozen=True)
class Written:
    reading: Reading
    count: int
    """Of the edits that it took."""


def find(control: Control, *, paths: Sequence[Path]) -> list[str]:
    """Report what is among and under these paths, a list at a time. Give the reason for each thing left out."""
    from altsmith.workspace.place_finding import found_in, with_own_text

    refused: list[str] = []
    found: Iterator[Found] = found_in(paths, refused.append)
    found = (with_own_text(each) if at < _READ_AT_ONCE else each for at, each in enumerate(found))
    some: list[Found] = []
    size = 0
    for each in itertools.takewhile(lambda _: not control.cancelled(), found):
        some.append(each)
        size += 4 * len(each.places) if isinstance(each, Reading) else 1  # a place takes longer to list
        if size >= _FOUND_AT_ONCE:
            control.report(some)
            some, size = [], 0
    if some:
        control.report(some)
    return refused


def reread(control: Control, *, trees: Trees, stamps: Mapping[Path, object] | None = None) -> None:
    """Report a `Reading` or an `Unreadable` of each file, a list at a time, unless it still has its stamp."""
    from altsmith.workspace.place_reading import read

    def outcome(path: Path) -> Reading | Unreadable:
        try:
            return read(path, trees[path])[1]
        except AltsmithError as error:
            return Unreadable(path, str(error))

    changed = (path for path in trees if not stamps or stamps.get(path) != stamp_of(path))
    while not control.cancelled() and (some := list(itertools.islice(changed, _READ_AT_ONCE))):
        control.report([outcome(path) for path in some])


def write(
    control: Control, *, trees: Trees, versions: Mapping[Path, str], edits: Mapping[Path, Mapping[str, Edit]]
) -> None:
    """Report each file as `Written`, and each refusal as a string. The edits were made for these versions."""
    from altsmith.workspace.backups import Backups
    from altsmith.workspace.place_writing import write_file

    backups = Backups()
    for path in itertools.takewhile(lambda _: not control.cancelled(), edits):
        try:
            write_file(path, trees[path], versions[path], edits[path], backups, control.report)
        except AltsmithError as error:
            control.report(str(error))


def take_back(control: Control, *, trees: Trees, versions: Mapping[Path, str]) -> None:
    """Undo the writes that left these versions. Reports are as for `write`, with a `Reading` from before each."""
    from altsmith.workspace.place_writing import take_back_write

    for path in itertools.takewhile(lambda _: not control.cancelled(), versions):
        try:
            take_back_write(path, trees.get(path), versions[path], control.report)
        except AltsmithError as error:
            control.report(str(error))
