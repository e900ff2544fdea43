"""Values out of PDF objects. Like a viewer, these take an entry of the wrong type as absent."""

import re
from decimal import Decimal
from typing import Any

from pikepdf import Array, Dictionary, Name, Stream, String

ObjectId = tuple[int, int]

_LANGUAGE_ESCAPE = re.compile("\x1b[^\x1b]{1,4}\x1b")


def entry(value: Any, *keys: Any) -> Any:
    """The value at this path of keys, or None."""
    for key in keys:
        if not isinstance(value, Dictionary | Stream) or not isinstance(key, str | Name):
            return None
        value = value.get(key)
    return value


def listed(value: Any) -> list[Any]:
    """Many entries hold either one item or an array."""
    return [] if value is None else list(value) if isinstance(value, Array) else [value]


def numbers(values: Any, count: int) -> list[float] | None:
    found = [float(value) for value in values if isinstance(value, int | Decimal)]
    return found if len(found) == count else None


def name(value: Any) -> str:
    """In its escaped form, since a name's bytes need not be UTF-8."""
    return value.unparse().decode() if isinstance(value, Name) else ""


def text(value: Any) -> str:
    """Acrobat ends strings with a NUL."""
    return _LANGUAGE_ESCAPE.sub("", str(value)).rstrip("\0") if isinstance(value, String) else ""
