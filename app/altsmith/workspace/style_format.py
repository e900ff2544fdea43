"""A Style as stored JSON. The keys are spelled out, so that renaming a field of Style cannot change users' files."""

import json
from typing import Any

from altsmith.errors import StyleError
from altsmith.style import Style

_KEYS = "words", "detail", "vocabulary", "tense", "nouns", "quality", "max_chars"


def style_to_json(style: Style) -> dict[str, Any]:
    return {key: getattr(style, key) for key in _KEYS}


def style_from_json(stored: object) -> Style:
    """A key that is absent has its default. One that a later release added is ignored."""
    if not isinstance(stored, dict):
        raise StyleError("a style must be a JSON object")
    return Style(**{key: stored[key] for key in _KEYS if key in stored})


def style_from_row(stored: str) -> Style | None:
    """None if the row is unusable, which must not stop the rest from being read."""
    try:
        return style_from_json(json.loads(stored))
    except (TypeError, ValueError, RecursionError):
        return None
