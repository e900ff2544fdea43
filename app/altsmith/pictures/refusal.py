"""Why a picture is not opened."""

DAMAGED = "the picture is damaged or incomplete"


class Refusal(Exception):
    """A cause in plain words. `load_picture` puts the file's name before it."""
