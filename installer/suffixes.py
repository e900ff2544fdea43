"""The files that a file manager should offer to Altsmith."""

from altsmith.formats.registry import DOCUMENT_FORMATS
from altsmith.pictures import PICTURE_SUFFIXES

SUFFIXES = sorted({*PICTURE_SUFFIXES, *(suffix for format in DOCUMENT_FORMATS for suffix in format.suffixes)})
