"""Ways of reading a text that several rules share."""

import re

# Bounded, so that a text of nothing but opening marks takes no longer than any other.
_QUOTATION = re.compile(r"""(?<!\w)"[^"]{0,400}"|“[^“”]{0,400}”|«[^«»]{0,400}»|(?<!\w)['‘][^'‘’]{1,400}['’](?!\w)""")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_EDGE_MARKS = " .,;:!?…。\"'“”‘’()[]<>*_-–—"


def one_line(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def gist(text: str) -> str:
    """Equal for texts that sound the same."""
    return one_line(text).casefold().strip(_EDGE_MARKS)


def without_quotations(text: str) -> str:
    """Quoted words are the picture's, not the writer's."""
    return _QUOTATION.sub("…", text)


def quoted(words: str) -> str:
    return f"“{words}”" if len(words) <= 60 else f"“{words[:60]}…”"


def any_of(words: str) -> str:
    """A pattern for one of the patterns in `words`, which are set apart by white space."""
    return f"(?:{'|'.join(words.split())})"
