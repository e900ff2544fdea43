"""Which format a file is. Its content decides where it can."""

from pathlib import Path

from altsmith.formats.epub import EPUB
from altsmith.formats.format import Format, FormatError
from altsmith.formats.html import HTML
from altsmith.formats.markdown import MARKDOWN
from altsmith.formats.notebook import NOTEBOOK
from altsmith.formats.odf import ODP, ODT
from altsmith.formats.office import DOCX, PPTX, XLSX
from altsmith.formats.pdf import PDF
from altsmith.formats.picture_files import JPEG, PNG, SIDECAR, TIFF, WEBP
from altsmith.formats.side_files import RAW_SUFFIXES
from altsmith.pictures import PICTURE_SUFFIXES
from altsmith.pictures.signatures import is_raster, may_be_svg, why_not_a_picture

PICTURE_FORMATS: tuple[Format, ...] = JPEG, PNG, WEBP, TIFF
DOCUMENT_FORMATS: tuple[Format, ...] = HTML, MARKDOWN, NOTEBOOK, DOCX, PPTX, XLSX, ODT, ODP, EPUB, PDF

_BY_SUFFIX = {suffix: format for format in DOCUMENT_FORMATS for suffix in format.suffixes}
_HEAD_BYTES = 65536
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def has_document_suffix(path: Path) -> bool:
    return path.suffix.lower() in _BY_SUFFIX


def has_picture_suffix(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES + RAW_SUFFIXES


def format_of(path: Path, content: bytes) -> Format:
    """SIDECAR for a picture that cannot hold the text."""
    suffix, head = path.suffix.lower(), content[:_HEAD_BYTES]
    named = _BY_SUFFIX.get(suffix)
    if not content and (named is None or named.recognises):
        raise FormatError("the file is empty")
    if suffix in RAW_SUFFIXES:
        return SIDECAR
    for format in filter(None, (*PICTURE_FORMATS, named, *DOCUMENT_FORMATS)):
        if format.recognises and format.recognises(content):
            return format
    if (is_raster(head) and b"\0" in head) or (suffix in (".svg", ".svgz") and may_be_svg(head)):
        return SIDECAR
    if named:  # plain text, or a file whose reader will say what is wrong
        return named
    if has_picture_suffix(path):
        raise FormatError(why_not_a_picture(head))
    if head.startswith(_OLD_OFFICE):
        raise FormatError("this is an older or encrypted Office file; save it as DOCX, PPTX or XLSX with no password")
    raise FormatError("this is not a picture or a document in a format that Altsmith reads")
