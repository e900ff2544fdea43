"""Ways of reading a text that several rules share."""

import re

from altsmith.patterns import QUOTATION

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_EDGE_MARKS = " .,;:!?…。\"'“”‘’()[]<>*_-–—"


def one_line(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def gist(text: str) -> str:
    """Equal for texts that sound the same."""
    return one_line(text).casefold().strip(_EDGE_MARKS)


def without_quotations(text: str) -> str:
    """Quoted words are the picture's, not the writer's."""
    return QUOTATION.sub("…", text)


def quoted(words: str) -> str:
    return f"“{words}”" if len(words) <= 60 else f"“{words[:60]}…”"
