"""Reads an edited file again, to see that it differs by the edits alone."""

from collections.abc import Mapping

from altsmith.formats.format import Format, FormatError
from altsmith.formats.placement import Edit, Linked, Placement


def verify(format: Format, original: list[Placement], edits: Mapping[str, Edit], content: bytes) -> None:
    try:
        found = format.read(content)
    except FormatError as error:
        raise FormatError(f"the edited file would not open ({error}); nothing was changed") from error
    if [placement.id for placement in found] != [placement.id for placement in original]:
        raise FormatError("the edit would add or lose a picture; nothing was changed")
    for before, after in zip(original, found, strict=True):
        edit = edits.get(before.id)
        if edit and not _reads_back(edit, before, after, format):
            what = "decorative mark" if edit.decorative else "text"
            raise FormatError(f"picture {before.id} cannot hold this {what}; nothing was changed")
        # Only an address is compared: an embedded picture's key need not outlast a write.
        is_same_picture = isinstance(after.source, type(before.source)) and _address(before) == _address(after)
        if not is_same_picture or not (edit or _texts(before) == _texts(after)):
            raise FormatError(f"the edit would also alter picture {before.id}; nothing was changed")


def _reads_back(edit: Edit, before: Placement, after: Placement, format: Format) -> bool:
    wanted = "" if edit.decorative else edit.alt
    may_be_flattened = not format.keeps_line_breaks and wanted.splitlines() != [wanted]
    long_description = before.long_description if edit.long_description is None else edit.long_description
    return (
        (after.alt == wanted or (may_be_flattened and after.alt.split() == wanted.split()))
        and after.decorative == edit.decorative
        and (edit.decorative or after.long_description == long_description)
    )


def _address(placement: Placement) -> str | None:
    return placement.source.address if isinstance(placement.source, Linked) else None


def _texts(placement: Placement) -> tuple[str, bool, str]:
    return placement.alt, placement.decorative, placement.long_description
