"""CommonMark with tables, as tokens that can be traced to the source."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from altsmith.formats.format import FormatError
from altsmith.formats.markdown import extensions

MAX_DEPTH = 64

_FRONT_MATTER = re.compile(
    r"""(?:-{3}|\+{3})[ \t]*\n (?=(?:[ \t]*(?:\#.*)?\n)* (?:[\w"'][^\n:=]*[:=]|\[[\w.]+\]\n))
    (?:.*\n)*? (?:-{3}|\+{3}|\.{3})[ \t]*$""",
    re.VERBOSE | re.MULTILINE,
)
_LANGUAGE = re.compile(r"""^lang(?:uage)?[ \t]*[:=][ \t]*["']?([a-zA-Z]{2,3}(?:[-_]\w+)*)\b""", re.MULTILINE)

_Rule = Callable[[StateInline, bool], bool]


class _Parser(MarkdownIt):
    """Keeps every address as it is written: nothing here is shown in a browser."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


def _noting_span(rule: _Rule) -> _Rule:
    def noting(state: StateInline, silent: bool) -> bool:
        start = state.pos
        matched = rule(state, silent)
        if matched and not silent:
            state.tokens[-1].meta["span"] = (start, state.pos)
        return matched

    return noting


_PARSER = _Parser("commonmark", {"maxNesting": MAX_DEPTH + 2}).enable("table")
_PARSER.block.ruler.after("code", "container", extensions.container)
_PARSER.inline.ruler.at("image", _noting_span(rules_inline.image))
_PARSER.inline.ruler.at("html_inline", _noting_span(rules_inline.html_inline))


def parse(text: str) -> list[Token]:
    """Images and inline HTML get `meta["span"]`, their range in the content of their block."""
    try:
        tokens = _PARSER.parse(text)
    except RecursionError as error:
        raise _too_deep() from error
    if any(token.level > MAX_DEPTH for token in tokens):  # the parser would skip the rest in silence
        raise _too_deep()
    return tokens


def _too_deep() -> FormatError:
    return FormatError(f"it is nested deeper than the limit of {MAX_DEPTH} levels")


def without_front_matter(text: str) -> tuple[str, str]:
    """The text with spaces in place of its YAML or TOML header, and the language that the header names."""
    header = _FRONT_MATTER.match(text)
    if header is None:
        return text, ""
    language = _LANGUAGE.search(header[0])
    return re.sub(".", " ", header[0]) + text[header.end() :], language[1] if language else ""
