"""PDF: /Alt on the /Figure elements of a tagged file. pikepdf is loaded on first use."""

import re
from collections.abc import Mapping

from altsmith.formats.format import Format
from altsmith.formats.placement import Edit, Placement


def _read(data: bytes) -> list[Placement]:
    from altsmith.formats.pdf import document

    return document.read(data)


def _write(data: bytes, edits: Mapping[str, Edit]) -> bytes:
    from altsmith.formats.pdf import document

    return document.write(data, edits)


PDF = Format(
    name="PDF",
    suffixes=(".pdf",),
    read=_read,
    write=_write,
    recognises=lambda data: re.match(rb"(\xef\xbb\xbf)?\s*%PDF-\d", data[:1024]) is not None,
    holds_decorative=False,
)
