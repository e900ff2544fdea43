"""A picture in the user's list, and its text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from altsmith.engine.notices import Notice
from altsmith.engine.results import Doubt
from altsmith.formats.placement import Edit
from altsmith.workspace.doubts import Unsure, spans
from altsmith.workspace.files import printable
from altsmith.workspace.place import Place, Placed, Reach, source_of

Mark = Literal["approved", "decorative"]
State = Literal["missing", "draft", "existing", "approved", "decorative"]
STATES: tuple[State, ...] = get_args(State)
GONE = "the picture is no longer in this document"


@dataclass(frozen=True)
class Entry:
    id: int
    path: Path
    """Of the picture file, or of the document that shows the picture."""
    alt_text: str = ""
    typed: bool = False
    """A person wrote or changed `alt_text`."""
    long_description: str = ""
    mark: Mark | None = None
    fingerprint: str | None = None
    """Of the picture, when it was last read."""
    notice: Notice | None = None
    """Why the last draft did not describe the file."""
    dismissed: frozenset[str] = frozenset()
    """The keys of the findings that the user has dismissed."""
    written_for: str | None = None
    """The fingerprint that the file had when the user last edited or marked the alt text."""
    place: Place | None = None
    """None for a picture file whose own text has not been read."""
    doubts: tuple[Doubt, ...] = ()
    """Of the draft that `alt_text` grew from."""
    mention: str = ""

    @property
    def in_document(self) -> bool:
        return self.place is not None and self.place.in_document

    @property
    def name(self) -> str:
        return name_of(self.path, self.place)

    @property
    def file_name(self) -> str:
        """The picture's own."""
        return self.place.file_name if self.place and self.in_document else self.path.name

    @property
    def source(self) -> Path | Placed:
        return source_of(self.path, self.place)

    @property
    def reach(self) -> Reach | None:
        return self.place.reach if self.place and self.in_document else None

    @property
    def is_gone(self) -> bool:
        return self.place is not None and self.place.is_gone

    @property
    def unopened(self) -> str | None:
        """Why there is nothing to show or to describe."""
        return GONE if self.is_gone else self.place.unopened if self.place else None

    @property
    def standing_doubts(self) -> list[Doubt]:
        """Those whose words are still in the text, and that the user has not dismissed."""
        doubts = () if self.mark == "decorative" or self.state == "existing" else self.doubts
        return [each for each in doubts if spans(self.alt_text, [each]) and Unsure(each).key not in self.dismissed]

    @property
    def is_outdated(self) -> bool:
        """The file has changed under the user's work."""
        return self.written_for not in (None, self.fingerprint)

    @property
    def is_contested(self) -> bool:
        """Someone else has written in the file, where the user has written too."""
        return self.written_for == ""

    @property
    def other_long_description(self) -> str:
        """The one in a picture file, if saving would replace it."""
        in_file = self.place.long_description.strip() if self.place and not self.in_document else ""
        return "" if in_file == self.long_description.strip() else in_file

    @property
    def state(self) -> State:
        if self.mark or not self.alt_text.strip():
            return self.mark or "missing"
        return "existing" if self.is_as_in_file else "draft"

    @property
    def replaceable_text(self) -> str | None:
        """The text that a draft asked for now may replace, or None if the text is the user's."""
        return self.alt_text if self.state == "missing" or (self.state == "draft" and not self.typed) else None

    @property
    def is_as_in_file(self) -> bool:
        if self.place is None or self.is_gone:
            return False
        if self.mark == "decorative" or self.place.decorative:
            return self.mark == "decorative" and self.place.decorative
        in_file = self.place.alt if self.mark else self.place.authors_text
        return self.alt_text.split() == in_file.split()  # some formats keep no line breaks

    @property
    def has_own_text(self) -> bool:
        """The user has written or marked it here, where other text only came with the file or from the model."""
        return self.replaceable_text is None and (self.written_for is not None or not self.is_as_in_file)

    @property
    def refusal(self) -> str | None:
        """Why its file will not take it."""
        if self.place is None:
            return None
        is_new_mark = self.in_document and self.mark == "decorative" and not self.place.decorative
        return self.place.unwritable or (self.place.unmarkable if is_new_mark else None)

    @property
    def edit(self) -> Edit | None:
        """What saving would change in the file."""
        if self.mark is None or self.is_gone:
            return None
        if self.mark == "decorative":  # which a picture file cannot be in itself
            return Edit(decorative=True) if self.in_document and not self.is_as_in_file else None
        if self.in_document:
            return None if self.is_as_in_file else Edit(self.alt_text.strip())
        long_description = self.long_description.strip()
        if self.place and self.is_as_in_file and long_description == self.place.long_description.strip():
            return None
        return Edit(self.alt_text.strip(), long_description=long_description)


def name_of(path: Path, place: Place | None) -> str:
    if not (place and place.in_document):
        return printable(path.name)
    # With no line, page or cell to go by, every picture of a text document's body would have one name.
    is_numbered = any(map(str.isdigit, place.where.partition("“")[0]))
    return printable(", ".join([path.name, *([] if is_numbered else [f"picture {place.order + 1}"]), place.where]))
