"""Rules for what stands in the place of alt text and describes nothing."""

import re
import unicodedata

from altsmith.checks.context import Context
from altsmith.checks.finding import Finding
from altsmith.checks.text import gist
from altsmith.patterns import any_of

_URL = re.compile(r"(?:(?:https?|ftp)://|www\.)\S+|//\w+\.\S+|data:\w+/\S+|[\w.-]+\.(?:com|org|net|edu|gov|io)/\S*")
_SUFFIX = any_of(
    """a?png jpe?g jfif gif webp avif hei[cf] tiff? bmp ico svgz? jp2 jxl psd eps [ew]m[fz] pi?ct pcx tga
    dng cr[23] nef arw"""
)
_ENDS_WITH_SUFFIX = re.compile(rf"\S\.{_SUFFIX}(?:\?\S*)?$")
_LONGEST_NAME_WORDS = 5
_NAMES_A_FILE_IN_A_SENTENCE = re.compile(r" (?:named|called|titled|file|of|for|as) \S+$")
_PATH = re.compile(r"(?:[a-z]:[\\/]|\\\\\w|file:/).*|(?:~|\.\.?)?(?:/[^\s/]+){2,}/?")
_SIZE = r"\d{2,5} ?[x×] ?\d{2,5}(?: ?(?:px|pixels))?"
_CAMERA = any_of("img dsc[fn]? pxl dcim gopr dji mvimg pict imag")
_CAPTURE = any_of(r"screen\s?shot screen\s?capture clean\s?shot (?:whatsapp|pasted)\simage image photo scan")
_DATE = r"(?:\d{4}[-_.]?\d\d[-_.]?\d\d|\d\d?[-_.]\d\d?[-_.]\d{4})"
_MADE_UP_NAME = re.compile(
    "|".join(
        [
            _SIZE,
            rf"{_CAMERA}[-_ ]?e?\d{{3}}[\w.~-]*(?: \(?\d+)?",
            rf"{_CAPTURE}[-_ ](?:from )?{_DATE}(?:[-\d_.,:() ]|at|[ap]m)*",
            r"\d{8}[-_]\d{6}\w*",
            r"[a-z][a-z\d-]*(?:_[a-z\d-]+)+_\d+",  # one of a numbered series
            r"(?=\D*\d)[\da-f]{8}(?:-?[\da-f]{4}){2,}",  # a hash or a UUID
        ]
    )
)
_STAND_IN = any_of(
    r"""images? img pictures? pic photos? photograph graphics? chart graph diagram figure fig\.? logo icon spacer banner
    thumbnail screen\s?shot illustration illo drawing untitled todo to[-\s]do tbd tbc fixme placeholder alt text
    description title caption blank empty null none undefined n/a test temp default decorative x{3,} asdf"""
)
_PLACEHOLDER = re.compile(
    rf"(?:(?:an?|the|my|insert|add|enter|your|no|content|cover|alternat(?:iv)?e) )?"
    rf"{_STAND_IN}(?:[-_ ]{_STAND_IN}){{0,2}}"
    r"(?: (?:goes )?here)?(?:[-_ ]?[#(]?\d{1,4})?|lorem ipsum\b.*"
)


def missing(text: str, context: Context) -> Finding | None:
    if text:
        return None
    return Finding("missing", "error", "There is no alt text. Write one, or mark the picture as decorative.")


def unspeakable(text: str, context: Context) -> Finding | None:
    if any(map(_is_spoken, text)):
        return None
    return Finding("unspeakable", "error", "This is only spaces or punctuation. Say what the picture shows.")


def bare_url(text: str, context: Context) -> Finding | None:
    if not _URL.fullmatch(gist(text)):
        return None
    return Finding("url", "error", "This is a web address. Say what the picture shows.")


def file_name(text: str, context: Context) -> Finding | None:
    name = text.casefold()
    if not (
        _has_picture_suffix(gist(name))
        or _PATH.fullmatch(name)
        or _MADE_UP_NAME.fullmatch(gist(name))
        or _is_own_name(gist(name), context.file_name.casefold())
    ):
        return None
    return Finding("file-name", "error", "This is a file's name or size. Say what the picture shows.")


def placeholder(text: str, context: Context) -> Finding | None:
    if not _PLACEHOLDER.fullmatch(gist(text)):
        return None
    return Finding("placeholder", "error", "This is a placeholder. Say what the picture shows.")


def _is_spoken(character: str) -> bool:
    """Screen readers name emoji and arrows, and by default skip most of the keyboard's signs."""
    return character.isalnum() or (not character.isascii() and unicodedata.category(character) in ("So", "Sm", "Sc"))


def _has_picture_suffix(text: str) -> bool:
    is_short = text.count(" ") < _LONGEST_NAME_WORDS
    if not _ENDS_WITH_SUFFIX.search(text):
        return False
    return bool(_MADE_UP_NAME.match(text)) or (is_short and not _NAMES_A_FILE_IN_A_SENTENCE.search(text))


def _is_own_name(text: str, name: str) -> bool:
    """Without its suffix only if it looks like a name: "Lighthouse" is fair alt text for lighthouse.png."""
    stem = name.rpartition(".")[0]
    return ("." in name and text == name) or (text == stem and " " not in stem and ("_" in stem or stem.count("-") > 1))
