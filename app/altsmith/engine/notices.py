"""What is said, in place of a caption, of a picture with nothing to describe."""

from typing import Literal

Notice = Literal["blank", "dark", "blurred"]

# The second of each fits the smallest character cap.
_TEXTS: dict[Notice, tuple[str, str]] = {
    "blank": ("The picture is blank.", "Blank."),
    "dark": ("The picture is too dark to make out.", "Too dark."),
    "blurred": ("The picture is too blurred to make out.", "Blurred."),
}
HINTS: dict[Notice, str] = {
    "blank": "For a photo, uncover the lens, step back and take it again. For a capture, check that the screen is on.",
    "dark": "Turn on a light or the flash, check that the lens is uncovered, and take the photo again.",
    "blurred": "Move the camera further away, hold it still for a moment, and take the photo again.",
}
SHORTENED = "Shorter than asked, as the rest was too doubtful."


def notice_text(notice: Notice, max_chars: int | None = None) -> str:
    sentence, word = _TEXTS[notice]
    return sentence if max_chars is None or len(sentence) <= max_chars else word


def notice_with_hint(notice: Notice) -> str:
    return f"{notice_text(notice)} {HINTS[notice]}"
