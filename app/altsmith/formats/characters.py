"""The characters that markup cannot hold."""

import re

from altsmith.formats.format import FormatError

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def refuse_control_characters(text: str, holder: str = "it") -> None:
    """Tabs and line breaks pass."""
    if found := _NOT_IN_XML.search(text):
        raise unwritable_character(found[0], holder)


def unwritable_character(character: str, holder: str = "it") -> FormatError:
    return FormatError(f"{holder} cannot hold the character U+{ord(character):04X}")
