"""Pieces of regular expressions that several packages share."""

import re

# Bounded, so that a text of nothing but opening marks takes no longer than any other.
QUOTATION = re.compile(r"""(?<!\w)"[^"]{0,400}"|“[^“”]{0,400}”|«[^«»]{0,400}»|(?<!\w)['‘][^'‘’]{1,400}['’](?!\w)""")


def any_of(words: str) -> str:
    """A pattern for one of the patterns in `words`, which are set apart by white space."""
    return f"(?:{'|'.join(words.split())})"


def whole(words: str) -> re.Pattern[str]:
    """Finds them as whole words only: "5" is not in "15" or "3.5"."""
    return re.compile(rf"(?<!\w)(?<!\d[.,:]){re.escape(words)}(?!\w|[.,:]\d)")
