"""An audit as one web page that needs no other file. It is built from elements, so text can never become markup."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from xml.etree.ElementTree import Element, SubElement, tostring

from altsmith.errors import PictureError
from altsmith.formats.addresses import label
from altsmith.formats.format import FormatError
from altsmith.formats.placement import Embedded
from altsmith.formats.reading import DocumentError, naming, read_if_present
from altsmith.formats.saving import explaining_write_errors, replacing
from altsmith.workspace.audit import Audited, Totals
from altsmith.workspace.document_pictures import decode

_THUMBNAIL_SIDE = 160
_COLUMNS = "Id", "Picture", "Place", "State", "Alt text", "Findings"
_MARK = b'<meta name="generator" content="Altsmith audit">'
_START = b"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
%b
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Alt text audit</title>
<style>
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
main { max-width: 80rem; margin: auto; padding: 0 1rem; overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100%% }
th, td { border: 1px solid GrayText; padding: .5rem; text-align: start; vertical-align: top }
th, .state { white-space: nowrap }
td p, td ul { margin: 0 }
td ul { padding-inline-start: 1.2rem }
img { display: block }
.text { white-space: pre-wrap }
.error { color: light-dark(#a40000, #ffb4ab) }
</style>
</head>
<body>
<main>
<h1>Alt text audit</h1>
""" % (_MARK,)
_END = b"</main>\n</body>\n</html>\n"


class AuditPage:
    def __init__(self, path: Path, sections: IO[bytes]) -> None:
        self._path, self._sections, self._count = path, sections, 0

    def add(self, name: str, rows: list[Audited]) -> None:
        section, totals = self._section(name), Totals()
        totals.add(rows)
        SubElement(section, "p").text = totals.breakdown
        table = SubElement(section, "table", {"aria-labelledby": f"file-{self._count}"})
        heading, body = SubElement(SubElement(table, "thead"), "tr"), SubElement(table, "tbody")
        for column in _COLUMNS:
            SubElement(heading, "th", scope="col").text = column
        thumbnail = cache(_thumbnail)
        for row in rows:
            body.append(_row(row, thumbnail(row.picture) if isinstance(row.picture, Embedded) else None))
        self._keep(section)

    def add_failure(self, error: DocumentError) -> None:
        section = self._section(error.name)
        SubElement(section, "p", {"class": "error"}).text = f"Not audited. {error}"
        self._keep(section)

    def save(self, totals: Totals) -> None:
        summary = Element("p")
        summary.text = str(totals)
        self._sections.seek(0)
        with naming(str(self._path)), replacing(self._path, chain([_START, _markup(summary)], self._sections, [_END])):
            pass

    def _section(self, name: str) -> Element:
        self._count += 1
        section = Element("section")
        SubElement(section, "h2", id=f"file-{self._count}").text = name
        return section

    def _keep(self, section: Element) -> None:
        with naming(str(self._path)), explaining_write_errors():
            self._sections.write(_markup(section))
            self._sections.flush()


@contextmanager
def audit_page(path: Path) -> Iterator[AuditPage]:
    with naming(str(path)), explaining_write_errors():
        # `audit --html *.html` names one of the user's own pages.
        if (there := read_if_present(path)) and _MARK not in there[: len(_START)]:
            raise FormatError("this file is not an earlier report, and is left as it is; choose another name")
        path.parent.mkdir(parents=True, exist_ok=True)
        sections = TemporaryFile(dir=path.parent)  # noqa: SIM115  # the summary comes first, and is known last
    with sections:
        yield AuditPage(path, sections)


def _row(row: Audited, thumbnail: dict[str, str] | str | None) -> Element:
    placement, line = row.placement, Element("tr")
    SubElement(line, "th", scope="row").text = placement.id
    picture = SubElement(line, "td")
    if isinstance(thumbnail, dict):
        SubElement(picture, "img", thumbnail, alt=f"Preview for id {placement.id} ({placement.where})")
    no_preview = thumbnail if isinstance(thumbnail, str) else ""
    for text in filter(None, [label(placement.source), no_preview, *row.remarks]):
        SubElement(picture, "p").text = text
    SubElement(line, "td").text = row.place
    SubElement(line, "td", {"class": "state"}).text = placement.state
    language = {"lang": placement.language} if placement.language else {}
    SubElement(line, "td", {"class": "text", "dir": "auto", **language}).text = placement.alt
    cell = SubElement(line, "td")
    if not row.findings:
        cell.text = "None"
        return line
    findings = SubElement(cell, "ul")
    for finding in row.findings:
        grade = SubElement(SubElement(findings, "li"), "strong", {"class": finding.severity})
        grade.text, grade.tail = f"{finding.severity.capitalize()}, {finding.rule}:", f" {finding.message}"
    return line


def _thumbnail(picture: Embedded) -> dict[str, str] | str:
    """The attributes of its `img`, or why there is none."""
    try:
        image = decode(picture, longest_side=_THUMBNAIL_SIDE).image
    except PictureError as error:
        return f"No preview: {error}"
    image.save(content := io.BytesIO(), "JPEG", quality=80)
    address = f"data:image/jpeg;base64,{base64.b64encode(content.getvalue()).decode()}"
    return {"src": address, "width": str(image.width), "height": str(image.height)}


def _markup(element: Element) -> bytes:
    # A file's name need not be valid Unicode.
    return tostring(element, encoding="unicode", method="html").encode(errors="replace") + b"\n"
