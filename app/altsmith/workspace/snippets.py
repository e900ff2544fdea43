"""One picture's text, ready to paste. Whatever the user wrote arrives as text, never as markup."""

import html
import os
import re
from urllib.parse import quote

from altsmith.workspace.entry import Entry

# Also $, ~, ^ and {, which common dialects use for mathematics, strikethrough, footnotes and templates.
_MARKDOWN_INLINE = re.compile(r"[\\`*_\[\]<>&|$~^{}]")
_MARKDOWN_BLOCK_MARK = re.compile(r"^(\d*)([-+#=.)])")


def as_text(entry: Entry) -> str:
    return "" if entry.state == "decorative" else entry.alt_text.strip()


def as_html(entry: Entry) -> str:
    image = f'<img src="{_address(entry)}" alt="{html.escape(_one_line(as_text(entry)))}">'
    return "\n".join([image, *(f"<p>{html.escape(paragraph)}</p>" for paragraph in _paragraphs(entry))])


def as_markdown(entry: Entry) -> str:
    image = f"![{_escaped(_one_line(as_text(entry)))}]({_address(entry)})"
    paragraphs = (_MARKDOWN_BLOCK_MARK.sub(r"\1\\\2", _escaped(paragraph)) for paragraph in _paragraphs(entry))
    return "\n\n".join([image, *paragraphs])


def _paragraphs(entry: Entry) -> list[str]:
    """The long description, which goes under the picture."""
    lines = [] if entry.state == "decorative" else entry.long_description.splitlines()
    return [_one_line(line) for line in lines if line.strip()]


def _address(entry: Entry) -> str:
    return quote(os.fsencode(entry.file_name))


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _escaped(text: str) -> str:
    return _MARKDOWN_INLINE.sub(r"\\\g<0>", text)
