"""Opens a PDF or says why not, and saves it with new alt text."""

import codecs
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import pikepdf

from altsmith.formats.characters import unwritable_character
from altsmith.formats.format import FormatError
from altsmith.formats.pdf.listing import NO_MARK, list_pictures
from altsmith.formats.pdf.objects import entry, name
from altsmith.formats.placement import Edit, Placement

_DAMAGED = "the PDF is damaged or incomplete"
_ENCRYPTED = "the PDF is encrypted; save a copy without its password"
_SIGNED = "the PDF is signed, and any change would break the signature"
MAX_STREAM_BYTES = 512 * 2**20
_TOO_LARGE = f"a part of the PDF unpacks to more than the limit of {MAX_STREAM_BYTES // 2**20} MiB"
# Slips of common writers, macOS among them, from which nothing is lost.
_HARMLESS = re.compile(
    "object has offset 0|reported number of objects|duplicated key|xref entry for the xref stream itself"
    "|extraneous whitespace|stream keyword (not )?followed by|expected endobj|output may still be valid"
    "|Resources is missing or invalid|MediaBox is undefined"
)
_NOT_TEXT = re.compile("[\0\x1b\ud800-\udfff]")

# A few kilobytes can inflate to gigabytes. qpdf keeps this setting for the whole process.
pikepdf.settings.set_qpdf_limits(flate_max_memory=MAX_STREAM_BYTES)


def read(data: bytes) -> list[Placement]:
    with _opened(data) as pdf:
        return [placement for placement, _ in list_pictures(pdf, _SIGNED if _is_signed(pdf) else None)]


def write(data: bytes, edits: Mapping[str, Edit]) -> bytes:
    if not edits:
        return data
    with _opened(data) as pdf:
        if _is_signed(pdf):
            raise FormatError(_SIGNED)
        pictures = {placement.id: (placement, figure) for placement, figure in list_pictures(pdf, None)}
        for picture_id, edit in edits.items():
            if picture_id not in pictures:
                raise FormatError(f"it has no picture with the id {picture_id}")
            placement, figure = pictures[picture_id]
            if figure is None:
                raise FormatError(placement.unwritable)
            _apply(edit, figure)
        saved = io.BytesIO()
        pdf.save(
            saved,
            fix_metadata_version=False,
            stream_decode_level=pikepdf.StreamDecodeLevel.none,
            # PDF/A-1 forbids both compressed metadata and object streams; later files would swell without it.
            compress_streams=b"/ObjStm" in data,
            linearize=pdf.is_linearized,
            deterministic_id=True,
        )
        return saved.getvalue()


def _apply(edit: Edit, figure: pikepdf.Object) -> None:
    if edit.decorative:
        raise FormatError(NO_MARK)
    if edit.long_description:
        raise FormatError("a PDF has no place for a long description")
    if found := _NOT_TEXT.search(edit.alt):
        raise unwritable_character(found[0], "a PDF")
    if edit.alt:
        figure.Alt = pikepdf.String(codecs.BOM_UTF16_BE + edit.alt.encode("utf-16-be"))
    elif "/Alt" in figure:
        del figure.Alt


@contextmanager
def _opened(data: bytes) -> Iterator[pikepdf.Pdf]:
    """Left open afterwards, because pictures are unpacked when they are wanted."""
    if b"%PDF-" not in data[:1024]:
        raise FormatError("it is not a PDF file")
    pdf = None
    try:
        pdf = pikepdf.open(io.BytesIO(data), attempt_recovery=False, inherit_page_attributes=False)
        if pdf.is_encrypted:
            raise FormatError(_ENCRYPTED)
        yield pdf
    except pikepdf.PasswordError as error:
        raise FormatError(_ENCRYPTED) from error
    except (pikepdf.PikepdfError, RuntimeError, TypeError, ValueError) as error:  # qpdf's come as any of these
        cause = _cause([str(error), *(pdf.get_warnings() if pdf is not None else [])])
        raise FormatError(_ENCRYPTED if b"/Encrypt" in data else cause) from error
    # qpdf takes an object that it cannot parse for null, and would save it so.
    if problems := [warning for warning in pdf.get_warnings() if not _HARMLESS.search(warning)]:
        raise FormatError(_cause(problems))


def _cause(problems: list[str]) -> str:
    return _TOO_LARGE if any("memory limit exceeded" in problem for problem in problems) else _DAMAGED


def _is_signed(pdf: pikepdf.Pdf) -> bool:
    """An empty signature field does not count."""
    fields = [entry(pdf.Root, "/Perms", kind) for kind in ("/DocMDP", "/UR", "/UR3")]
    fields += [entry(each, "/V") for each in pdf.objects if _is_signature_field(each)]
    return any(isinstance(signature, pikepdf.Dictionary) for signature in fields)


def _is_signature_field(value: pikepdf.Object) -> bool:
    return name(entry(value, "/FT")) == "/Sig" or entry(value, "/V", "/ByteRange") is not None
