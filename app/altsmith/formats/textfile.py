"""A text file that is changed in places, while every other byte stays as it was."""

import codecs
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

import webencodings

from altsmith.formats.characters import refuse_control_characters, unwritable_character
from altsmith.formats.format import FormatError
from altsmith.formats.placement import Edit
from altsmith.formats.splices import Splice, spliced, with_unix_line_ends

_T = TypeVar("_T")

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16le", codecs.BOM_UTF16_BE: "utf-16be"}
# Browsers read these labels as larger encodings. Other programs do not, so new text keeps to what both know.
_STRICT = {"windows-1252": "latin-1", "euc-kr": "euc_kr", "shift_jis": "shift_jis", "gbk": "gb2312", "big5": "big5"}


class TextFile:
    """`text` has Unix line ends and no byte-order mark; splices count in it."""

    def __init__(self, data: bytes, encoding: str, *, declared: bool = True) -> None:
        """A byte-order mark outranks `encoding`. Unless it is `declared`, new text is written in ASCII."""
        self._mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        self._data = data[len(self._mark) :]
        known = webencodings.lookup(_MARKS.get(self._mark, encoding))
        if known is None or known.name in ("replacement", "x-user-defined"):
            raise FormatError("its character encoding is not supported")
        self._codec: str = known.codec_info.name
        self._strict_codec = _STRICT.get(known.name, self._codec) if declared or self._mark else "ascii"
        try:
            self._exact = self._decode(self._data)
        except UnicodeError as error:
            raise FormatError(f"it is damaged: it is not valid {known.name}") from error
        if "\0" in self._exact[:1024]:
            raise FormatError("it is not a text file")
        self._line_end = "\r\n" if "\r\n" in self._exact else "\n"
        self.text, self._origins = with_unix_line_ends(re.sub("[\udc80-\udcff]", "\ufffd", self._exact))

    def changed(self, splices: Iterable[Splice]) -> bytes:
        """Characters that the encoding lacks become character references."""
        exact = [Splice(start, end, self._writable(text)) for start, end, text in self._origins.splices(splices)]
        # The old bytes are copied, since some encodings have two spellings of one character.
        pieces, character, byte = [], 0, 0
        for start, end, text in sorted(exact):
            kept = len(self._encode(self._exact[character:start]))
            pieces += [self._data[byte : byte + kept], self._encode(text)]
            character, byte = end, byte + kept + len(self._encode(self._exact[start:end]))
        data = b"".join([*pieces, self._data[byte:]])
        if self._decode(data) != spliced(self._exact, exact):
            raise FormatError(f"its {self._codec} text cannot be changed safely; save it as UTF-8 first")
        return self._mark + data

    def _decode(self, data: bytes) -> str:
        """Stray bytes are carried through, which UTF-16 does not allow."""
        return data.decode(self._codec, "strict" if "utf-16" in self._codec else "surrogateescape")

    def _encode(self, text: str) -> bytes:
        return text.encode(self._codec, "surrogateescape")

    def _writable(self, text: str) -> str:
        return re.sub(r"[^\0-\x7f]", lambda match: self._spelling(match[0]), text.replace("\n", self._line_end))

    def _spelling(self, character: str) -> str:
        if character.encode(self._strict_codec, "ignore").decode(self._codec, "replace") == character:
            return character
        if character < "\xa0":  # HTML reads references to these as Windows-1252
            raise unwritable_character(character)
        return f"&#{ord(character)};"


def refuse_larger(data: bytes, mebibytes: int) -> None:
    if len(data) > mebibytes * 2**20:
        raise FormatError(f"it is larger than the limit of {mebibytes} MiB")


def edited(pictures: Sequence[_T], edits: Mapping[str, Edit]) -> list[tuple[_T, Edit]]:
    """Each edit with its picture, where ids count pictures from 1."""
    by_id = {str(number): picture for number, picture in enumerate(pictures, 1)}
    for picture_id, edit in edits.items():
        if picture_id not in by_id:
            raise FormatError(f"it has no picture with the id {picture_id}")
        if edit.long_description:
            raise FormatError("this format has no place for a long description")
        refuse_control_characters(edit.alt)
    return [(by_id[picture_id], edit) for picture_id, edit in edits.items()]
