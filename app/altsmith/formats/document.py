"""A file as it was when it was read, and what it would be after edits."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from altsmith.errors import AltsmithError
from altsmith.formats.format import Format, FormatError
from altsmith.formats.picture_files import SIDECAR
from altsmith.formats.placement import Edit, Embedded, Placement
from altsmith.formats.reading import naming, read_file, read_if_present, real
from altsmith.formats.registry import PICTURE_FORMATS, format_of
from altsmith.formats.side_files import side_file, text_inside
from altsmith.formats.verifying import verify


@dataclass(frozen=True, kw_only=True)
class Document:
    name: str
    """Its path, as the user gave it."""
    tree: Path
    """The real folder that it was given in."""
    other_trees: frozenset[Path] = frozenset()
    """Those given along with it. Nothing outside them all is opened on its behalf."""
    format: Format
    holder: Path
    """Where the text is: the file itself, or its side file."""
    content: bytes | None = field(repr=False)
    """Of the holder. None for a side file that is not there yet."""
    placements: list[Placement] = field(repr=False)

    @property
    def path(self) -> Path:
        return Path(self.name)

    @property
    def folder(self) -> Path:
        return real(self.path.parent)

    @property
    def is_picture(self) -> bool:
        return self.format is SIDECAR or self.format in PICTURE_FORMATS


def open_document(name: str | Path, tree: Path | None = None, other_trees: frozenset[Path] = frozenset()) -> Document:
    """A file that is given by itself has its own folder as its tree."""
    name, path = str(name), Path(name)
    with naming(name):
        own = read_file(path)
        format, tree = format_of(path, own), real(tree or path.parent)
    holder = side_file(path) if format is SIDECAR else path
    with naming(name), _blaming(holder if format is SIDECAR else None):
        if format is SIDECAR and not real(holder).is_relative_to(tree):
            raise FormatError("it is a link that leads outside the folder that was given")
        content = read_if_present(holder) if format is SIDECAR else own
        placements = format.read(content or b"")
    document = Document(
        name=name,
        tree=tree,
        other_trees=other_trees,
        format=format,
        holder=holder,
        content=content,
        placements=placements,
    )
    if not document.is_picture:
        return document
    (placement,) = placements
    alt = placement.alt or (text_inside(own) if format is SIDECAR else "")
    return replace(document, placements=[replace(placement, source=Embedded(path.name, "", lambda: own), alt=alt)])


def edited(document: Document, edits: Mapping[str, Edit]) -> bytes:
    """The holder's new content, once it is seen to differ by these edits alone."""
    by_id = {placement.id: placement for placement in document.placements}
    with naming(document.name), _blaming(None):
        for id, edit in edits.items():
            if id not in by_id:
                raise FormatError(f"it has no picture with the id {id}; `altsmith audit` lists them")
            if by_id[id].unwritable:
                raise FormatError(f"picture {id} cannot be given text: {by_id[id].unwritable}")
            if any("\ud800" <= letter <= "\udfff" for letter in edit.alt + (edit.long_description or "")):
                raise FormatError("the text is not valid Unicode")
        content = document.format.write(document.content or b"", edits)
        verify(document.format, document.placements, edits, content)
    return content


@contextmanager
def _blaming(side: Path | None) -> Iterator[None]:
    """Parsers raise nearly every built-in type on damaged data, and one file must not end a batch."""
    try:
        try:
            yield
        except (AltsmithError, MemoryError):
            raise
        except Exception as error:
            cause = f"it is damaged, or of a kind that Altsmith cannot handle ({type(error).__name__}: {error})"
            raise FormatError(cause) from error
    except FormatError as error:
        if side is None:
            raise
        raise FormatError(f"its side file {side.name}: {error}") from error
