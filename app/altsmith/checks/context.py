"""What is known about one placement of a picture, apart from its alt text."""

from collections.abc import Collection
from dataclasses import dataclass

USUAL_MAX_CHARS = 250


@dataclass(frozen=True)
class Link:
    """The link or button that the picture is inside."""

    target: str = ""
    text: str = ""
    """Whatever else names it: its other content, or an ARIA label."""


@dataclass(frozen=True, kw_only=True)
class Context:
    """A field left at its default raises no finding."""

    decorative: bool = False
    file_name: str = ""
    caption: str = ""
    long_description: str = ""
    link: Link | None = None
    adjacent_link_text: str = ""
    for_github: bool = False
    language: str = ""
    """The document's, as a tag such as `en-GB`."""
    other_texts: Collection[str] = ()
    """Of different pictures, not of this one placed again."""
    drafts: Collection[str] = ()
    """What the model wrote for this picture. Words that the text shares with these count as generated."""
    supplied: str = ""
    """What the user told the model, which is no guess when it comes back."""
    max_chars: int = USUAL_MAX_CHARS
