"""From a font's character codes to text. A code of unknown meaning gives U+FFFD."""

from typing import Any

from pikepdf import Array, Stream, String, parse_content_stream

from altsmith.formats.pdf.objects import entry, listed, name

UNKNOWN = "\ufffd"
_CODECS = {"/WinAnsiEncoding": "cp1252", "/MacRomanEncoding": "mac_roman"}
_SYMBOLIC = 4


class Font:
    def __init__(self, font: Any) -> None:
        self._width = 2 if name(entry(font, "/Subtype")) == "/Type0" else 1
        self._characters = _encoded(font) if self._width == 1 else {}
        self._ranges: list[tuple[int, int, bytes]] = []
        if isinstance(table := entry(font, "/ToUnicode"), Stream):
            self._read_table(table)

    def decode(self, shown: bytes) -> str:
        codes = (int.from_bytes(shown[at : at + self._width]) for at in range(0, len(shown), self._width))
        return "".join(map(self._character, codes))

    def _character(self, code: int) -> str:
        if code not in self._characters:
            meanings = (_advanced(first, code - low) for low, high, first in self._ranges if low <= code <= high)
            self._characters[code] = next(meanings, UNKNOWN)
        return self._characters[code]

    def _read_table(self, table: Stream) -> None:
        """A CMap has the syntax of a content stream: a section's entries are the operands of its end."""
        for instruction in parse_content_stream(table, "endbfchar endbfrange"):
            operands = list(instruction.operands)
            step = 2 if str(instruction.operator) == "endbfchar" else 3
            for *codes, meaning in zip(*[iter(operands)] * step, strict=False):
                if not all(isinstance(code, String) for code in codes):
                    continue
                low, high = (int.from_bytes(bytes(code)) for code in (codes[0], codes[-1]))
                if isinstance(meaning, Array) or low == high:
                    for code, each in enumerate(listed(meaning), low):
                        self._characters[code] = _advanced(bytes(each), 0) if isinstance(each, String) else UNKNOWN
                elif isinstance(meaning, String):
                    self._ranges.append((low, high, bytes(meaning)))
                    for code in range(low, min(high + 1, 256)):
                        self._characters.pop(code, None)


def _advanced(first: bytes, steps: int) -> str:
    last = (int.from_bytes(first[-2:]) + steps) % 0x10000
    return (first[:-2] + last.to_bytes(2)).decode("utf-16-be", "replace")


def _encoded(font: Any) -> dict[int, str]:
    encoding = entry(font, "/Encoding")
    codec = _CODECS.get(name(encoding) or name(entry(encoding, "/BaseEncoding")))
    flags = entry(font, "/FontDescriptor", "/Flags")
    if codec is None and isinstance(flags, int) and flags & _SYMBOLIC:
        return {}
    characters = dict(enumerate(bytes(range(256)).decode(codec or "ascii", "replace")))
    code = 0
    for item in listed(entry(encoding, "/Differences")):
        if isinstance(item, int):
            code = item
        else:
            glyph = name(item)[1:]
            characters[code] = " " if glyph == "space" else glyph if len(glyph) == 1 else UNKNOWN
            code += 1
    return characters
