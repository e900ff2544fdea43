"""Where a container keeps its XMP."""

from collections.abc import Callable
from dataclasses import dataclass

DAMAGED = "the picture is damaged or incomplete"
SIGNED = "it is signed with Content Credentials, which any change would break"


@dataclass(frozen=True)
class Slot:
    packet: bytes
    """Empty when the file has no XMP yet."""
    store: Callable[[bytes], bytes]
    """From the new XML to the whole new file."""
    extension: bytes = b""
    """What did not fit in a JPEG's packet."""
    unwritable: str | None = None
