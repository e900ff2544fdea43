"""Markdown as the page it makes, so that raw HTML and Markdown are understood together."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from html import escape

from markdown_it.token import Token

from altsmith.formats.markdown.extensions import hide_spaces, show_spaces
from altsmith.formats.markdown.parsing import parse
from altsmith.formats.splices import Lines, Origins

# Left open, as when prose mentions one, these would swallow the rest of the page.
_SWALLOWING = "(script|style|textarea|title|iframe|xmp|noembed|noframes|plaintext|template|select)(?![\\w-])"


@dataclass(frozen=True)
class Image:
    """Offsets in the source: `![` alt `]` and then an address, a label, `[]` or nothing."""

    alt_start: int
    alt_end: int
    end: int


class Rendering:
    def __init__(self, text: str) -> None:
        self.images: dict[int | None, Image] = {}
        """By the offset of their `img` in the page."""
        self.origins = Origins()
        """Holds for raw HTML, and for the start of each image."""
        self.lines = Lines(text)
        self._text = hide_spaces(text.replace("\0", "\ufffd"))
        self._pieces: list[str] = []
        self._length = 0
        self._raw_ends: list[int] = []
        self._row_position = 0
        self._last_closed = {tag[1].lower(): tag.start() for tag in re.finditer(f"(?i)</{_SWALLOWING}", text)}
        in_cell = False
        for token in parse(self._text):
            if token.type == "inline":
                self._inline(token, in_cell)
            elif token.type == "html_block":
                self._raw(token.content, 0, self._block_origins(token))
            elif token.type == "tr_open" and token.map:
                self._row_position = self.lines.starts[token.map[0]]
            else:
                self._other(token)
            in_cell = token.type in ("td_open", "th_open")
        self.html = show_spaces("".join(self._pieces))

    def is_unbroken(self, start: int, end: int) -> bool:
        """Whether a range that starts in raw HTML ends in the same piece of it."""
        piece = bisect_right(self._raw_ends, start)
        return piece < len(self._raw_ends) and end <= self._raw_ends[piece]

    def _inline(self, block: Token, in_cell: bool) -> None:
        origins = self._cell_origins(block) if in_cell else self._block_origins(block)
        for token in block.children or []:
            if token.type == "image":
                self._image(token, origins)
            elif token.type == "html_inline":
                self._raw(token.content, token.meta["span"][0], origins)
            else:
                self._other(token)

    def _image(self, token: Token, origins: Origins) -> None:
        start, end = token.meta["span"]
        alt_start = origins.offset(start) + len("![")
        alt_end = origins.offset(start + len("![") + len(token.content))
        self.images[self._length] = Image(alt_start, alt_end, origins.offset(end - 1) + 1)
        self.origins.align(self._length, origins.offset(start))
        alt = _plain(token)
        self._add(f'<img src="{escape(str(token.attrs["src"]))}"' + (f' alt="{escape(alt)}">' if alt else ">"))

    def _raw(self, html: str, start: int, origins: Origins) -> None:
        opening = re.match(rf"(?i)\s*<{_SWALLOWING}", html)
        if opening and self._last_closed.get(opening[1].lower(), -1) < origins.offset(start):
            html = html.replace("<", " ", 1)
        for run in (0, *(match.end() for match in re.finditer(r"\n\s*|.(?=\|)", html))):
            self.origins.align(self._length + run, origins.offset(start + run))
        self._add(html)
        self._raw_ends.append(self._length)

    def _other(self, token: Token) -> None:
        if token.type == "link_open":
            self._add(f'<a href="{escape(str(token.attrs["href"]))}">')
        elif token.nesting and not token.hidden:
            self._add(f"<{token.tag}>" if token.nesting > 0 else f"</{token.tag}>")
        else:
            self._add(escape(token.content) or "\n")

    def _add(self, html: str) -> None:
        self._pieces.append(html)
        self._length += len(html)

    def _block_origins(self, block: Token) -> Origins:
        """Each line of content is the end of a line of source, behind any marks of quotes and lists."""
        origins, starts = Origins(), self.lines.starts
        first, last = block.map or (0, 0)
        candidates = iter(range(first, last))
        for line in re.finditer(r"\S.*", block.content):
            found = (self._text.rfind(line[0], starts[number], starts[number + 1]) for number in candidates)
            origins.align(line.start(), next(offset for offset in found if offset >= 0))
        return origins

    def _cell_origins(self, cell: Token) -> Origins:
        """A cell's content has lost the backslash before each `|`."""
        origins, written = Origins(), cell.content.replace("|", "\\|")
        start = self._text.index(written, self._row_position)
        self._row_position = start + len(written)
        origins.align(0, start)
        for lost, pipe in enumerate(re.finditer(r"\|", cell.content), 1):
            origins.align(pipe.start(), start + pipe.start() + lost)
        return origins


def _plain(image: Token) -> str:
    return "".join(
        _plain(token) if token.type == "image" else "\n" if token.type.endswith("break") else token.content
        for token in image.children or []
    )
