"""A content stream's instructions, each with the marked content that it lies in."""

from collections.abc import Iterator
from typing import Any, Literal

from pikepdf import Name, Object, parse_content_stream

from altsmith.formats.pdf.objects import entry, name

Mark = int | Literal["artifact"] | None
"""The innermost of the numbered stretches and artifacts, if any."""

_MAX_PAGE_TREE_DEPTH = 64


def inherited(page: Object, key: str) -> Any:
    for _ in range(_MAX_PAGE_TREE_DEPTH):
        if page is None or (value := entry(page, key)) is not None:
            break
        page = entry(page, "/Parent")
    return value


def instructions(owner: Object, resources: Any, operators: str) -> Iterator[tuple[str, list[Any], Mark]]:
    """`owner` is a page or a form. Marks are yielded too: BDC with its properties, and EMC."""
    marks: list[Mark] = [None]
    for instruction in parse_content_stream(owner, f"BDC BMC EMC {operators}"):
        operator = str(instruction.operator)
        operands: list[Any] = list(instruction.operands)
        if operator in ("BDC", "BMC"):
            tag, properties = [*operands, None, None][:2]
            if isinstance(properties, Name):
                properties = entry(resources, "/Properties", properties)
            number = entry(properties, "/MCID")
            marks.append("artifact" if name(tag) == "/Artifact" else number if isinstance(number, int) else marks[-1])
            operator, operands = "BDC", [properties]
        elif operator == "EMC" and len(marks) > 1:
            marks.pop()
        yield operator, operands, marks[-1]
