"""JSON values that know their place in the text, so that one can change while the layout stays."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from altsmith.formats.format import FormatError
from altsmith.formats.splices import Origins, Splice

MAX_DEPTH = 200

_BETWEEN = re.compile(r"[\s,:]*")
_ESCAPE = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.")
_HALF_PAIR = re.compile("[\ud800-\udfff]")
_DECODER = json.JSONDecoder()


@dataclass(slots=True)
class Value:
    start: int
    end: int
    string: str | None = None
    items: list["Value"] = field(default_factory=list)
    members: dict[str, "Value"] = field(default_factory=dict)
    key_start: int = 0

    def at(self, *path: str) -> "Value":
        """An empty value where the path leads nowhere."""
        return self.members.get(path[0], Value(0, 0)).at(*path[1:]) if path else self

    @property
    def strings(self) -> list["Value"]:
        return [value for value in self.items or [self] if value.string is not None]

    @property
    def text(self) -> str:
        """Of a string, or of a list of strings."""
        return "".join(value.string or "" for value in self.strings)


class JsonText:
    def __init__(self, text: str) -> None:
        self._text = text
        try:
            json.loads(text)
        except ValueError as error:
            raise FormatError(f"it is damaged: it is not valid JSON ({error})") from error
        except RecursionError as error:
            raise _too_deep() from error
        self.root = self._value(self._skip(0), 0)
        self._ascii = text.isascii() and re.search(r"(?<!\\)\\u(?!00[0-7])", text) is not None
        indent = re.match(r"\s*\{ *\n([ \t]*)", text)
        self._indent = indent[1] if indent else ""

    def within(self, value: Value, splices: Iterable[Splice]) -> list[Splice]:
        """Splices that count in `value.text`, as splices of the JSON."""
        origins, length = Origins(), 0
        for piece in value.strings:
            origins.align(length, piece.start + 1)
            saved = 0
            for escape in _ESCAPE.finditer(self._text, piece.start, piece.end):
                saved += len(escape[0]) - 1
                origins.align(length + escape.end() - (piece.start + 1) - saved, escape.end())
            length += len(piece.string or "")
        return [Splice(start, end, self._dumps(text)[1:-1]) for start, end, text in origins.splices(splices)]

    def put(self, value: Value, path: Sequence[str], text: str) -> Splice:
        """Sets a string, making the objects on its path. A new key takes its sorted place."""
        while path and path[0] in value.members:
            value, path = value.members[path[0]], path[1:]
        new: object = text
        for key in reversed(path):
            new = {key: new}
        if not (path and value.members):
            return Splice(value.start, value.end, self._dumps(new, self._margin(value.key_start)))
        members = list(value.members.values())
        margin = self._margin(members[0].key_start)
        member = self._dumps(new, margin.removesuffix(self._indent))[1:-1].strip()
        if later := next((old for key, old in value.members.items() if key > path[0]), None):
            return Splice(later.key_start, later.key_start, f"{member},{margin or ' '}")
        return Splice(members[-1].end, members[-1].end, f",{margin or ' '}{member}")

    def _margin(self, position: int) -> str:
        """The line end and indent before a position; empty unless it starts its line."""
        start = position
        while start and self._text[start - 1] in " \t":
            start -= 1
        return self._text[start - 1 : position] if self._text[start - 1] == "\n" else ""

    def _dumps(self, value: object, margin: str = "") -> str:
        indent = self._indent if margin else None
        return json.dumps(value, ensure_ascii=self._ascii, indent=indent).replace("\n", margin)

    def _skip(self, position: int) -> int:
        between = _BETWEEN.match(self._text, position)
        return between.end() if between else position

    def _value(self, start: int, depth: int) -> Value:
        if depth > MAX_DEPTH:
            raise _too_deep()
        if self._text[start] not in "[{":
            scalar, end = _DECODER.raw_decode(self._text, start)
            return Value(start, end, _HALF_PAIR.sub("\ufffd", scalar) if isinstance(scalar, str) else None)
        value, position = Value(start, start), self._skip(start + 1)
        while self._text[position] not in "]}":
            if self._text[start] == "[":
                child = self._value(position, depth + 1)
                value.items.append(child)
            else:
                key, key_end = _DECODER.raw_decode(self._text, position)
                child = value.members[key] = self._value(self._skip(key_end), depth + 1)
                child.key_start = position
            position = self._skip(child.end)
        value.end = position + 1
        return value


def _too_deep() -> FormatError:
    return FormatError(f"it is nested deeper than the limit of {MAX_DEPTH} levels")
