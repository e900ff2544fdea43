"""A name or term that the user wants in the caption."""

import re
import unicodedata

from altsmith.errors import StyleError

LONGEST_MENTION = 200


def tidy_mention(mention: str | None) -> str | None:
    """Without the invisible characters that come with a paste."""
    spaced = " ".join(unicodedata.normalize("NFC", mention or "").split())
    if len(spaced) > LONGEST_MENTION:
        raise StyleError(f"a mention may have at most {LONGEST_MENTION} characters")
    return "".join(filter(str.isprintable, spaced)) or None


def require_room(mention: str | None, max_chars: int | None) -> None:
    if max_chars and len(labelled("", mention)) > max_chars:
        raise StyleError(f"the mention does not fit within {max_chars} characters")


def uses(text: str, mention: str | None) -> bool:
    return not _missing(text, mention)


def labelled(text: str, mention: str | None) -> str:
    """With the terms that it lacks before it, "Rex: A dog sits.", which ties them to nothing that the model chose."""
    missing = ", ".join(_missing(text, mention))
    if not missing:
        return text
    return f"{missing}: {text}" if text else f"{missing}."


def _missing(text: str, mention: str | None) -> list[str]:
    """A mention may list several terms, with commas between them. A plural counts, but a name must be exact."""
    missing = []
    for term in filter(None, (part.strip(' ."“”') for part in (mention or "").split(","))):
        plural = "(?:e?s)?" if term.islower() else ""
        if not re.search(rf"(?<!\w){re.escape(_folded(term))}{plural}(?!\w)", _folded(text)):
            missing.append(term)
    return missing


def _folded(text: str) -> str:
    return text.casefold().replace("’", "'")
