"""What site generators add to Markdown, where CommonMark would take a picture for code or plain words."""

import re

from markdown_it.rules_block import StateBlock

from altsmith.formats import templates

_INDENT = 4
# MkDocs' admonitions, folds and tabs, and footnotes.
_OPENING_LINE = re.compile(r"""(?:!!!|\?\?\?\+?) *[\w"]|===[!+]* +"|\[\^[^\]\s]+\]:""")
_OPENING_TAG = re.compile(r"""(?=<[^<>]*>\s*$)<\w[^<>]* markdown(?:=["']?(?:1|block|span)["']?)?[ >]""")
_TEMPLATE_ADDRESS = re.compile(rf"(?:\]\(|\]: )(?:[^\s(){{]{{0,200}}(?:{templates.CODE.pattern}))+")
_HIDDEN_SPACE = "\ufdd0"  # a noncharacter, which Unicode reserves for a program's own use


def container(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A block rule: one line that opens a box, then Markdown, which may be indented without being code."""
    opening = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    is_tag = _OPENING_TAG.match(opening) is not None
    if not (is_tag or _OPENING_LINE.match(opening)):
        return False
    state.push("container_open", "", 1).hidden = True
    token = state.push("html_block" if is_tag else "inline", "", 0)
    token.content, token.map, token.children = opening, [line, line + 1], []
    outer, state.line = state.blkIndent, line + 1
    state.blkIndent = state.sCount[line] + _INDENT
    state.md.block.tokenize(state, line + 1, end)
    state.blkIndent = outer
    state.push("container_close", "", -1).hidden = True
    return True


def hide_spaces(text: str) -> str:
    """A space would end an address such as `{{ site.baseurl }}/a.png`. The text keeps its length."""
    return _TEMPLATE_ADDRESS.sub(
        lambda address: templates.CODE.sub(lambda code: code[0].replace(" ", _HIDDEN_SPACE), address[0]), text
    )


def show_spaces(text: str) -> str:
    return text.replace(_HIDDEN_SPACE, " ")
