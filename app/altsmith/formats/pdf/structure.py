"""The structure tree of a tagged PDF, with its roles resolved."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pikepdf import Dictionary, Object, Stream

from altsmith.formats.format import FormatError
from altsmith.formats.pdf.objects import ObjectId, entry, listed, name, text

MAX_DEPTH = 256
MAX_PARTS = 2_000_000
_MAX_ROLE_STEPS = 32
HEADING = re.compile(r"/(H\d*|Title)")
_KNOWN_ROLE = re.compile(r"/(Figure|Caption|Link|Table|Artifact|H\d*)")


class Content(NamedTuple):
    """A stretch of marked content, on a page or in a form."""

    page: ObjectId | None
    form: Stream | None
    number: int


class Reference(NamedTuple):
    """A whole object: an image, a form or an annotation."""

    page: ObjectId | None
    target: Object


@dataclass(eq=False)
class Element:
    dictionary: Object
    role: str
    parent: "Element | None"
    page: ObjectId | None
    language: str
    kids: "list[Element | Content | Reference]" = field(default_factory=list)


def read_structure(catalogue: Object) -> list[Element]:
    """Every element in reading order, the root first. Empty for an untagged file."""
    root = entry(catalogue, "/StructTreeRoot")
    if not isinstance(root, Dictionary):
        return []
    role_map = entry(root, "/RoleMap")
    elements = [Element(root, "", None, None, text(entry(catalogue, "/Lang")))]
    seen: set[ObjectId] = set()
    parts = 0

    def visit(element: Element, ancestors: tuple[ObjectId, ...]) -> None:
        nonlocal parts
        kids = listed(entry(element.dictionary, "/K"))
        parts += len(kids)
        if len(ancestors) > MAX_DEPTH:
            raise FormatError(f"its tags are nested deeper than the limit of {MAX_DEPTH}")
        if parts > MAX_PARTS:
            raise FormatError(f"it has more tags than the limit of {MAX_PARTS:,}")
        for kid in kids:
            page = own.objgen if isinstance(own := entry(kid, "/Pg"), Dictionary) else element.page
            if isinstance(number := kid if isinstance(kid, int) else entry(kid, "/MCID"), int):
                form = entry(kid, "/Stm")
                element.kids.append(Content(page, form if isinstance(form, Stream) else None, number))
            elif isinstance(target := entry(kid, "/Obj"), Dictionary | Stream):
                element.kids.append(Reference(page, target))
            elif isinstance(kid, Dictionary):
                if kid.is_indirect and kid.objgen in seen:
                    if kid.objgen in ancestors:
                        raise FormatError("its tags are damaged: one contains itself")
                    continue
                seen.add(kid.objgen)
                language = text(entry(kid, "/Lang")) or element.language
                elements.append(child := Element(kid, _role(kid, role_map), element, page, language))
                element.kids.append(child)
                visit(child, (*ancestors, kid.objgen))

    visit(elements[0], ())
    return elements if len(elements) > 1 else []


def _role(element: Object, role_map: Any) -> str:
    """PDF 2.0 gives each namespace a map of its own, whose values may name the next namespace."""
    role, namespace = entry(element, "/S"), entry(element, "/NS")
    for _ in range(_MAX_ROLE_STEPS):
        if _KNOWN_ROLE.fullmatch(name(role)):
            break
        mapped = listed(entry(namespace, "/RoleMapNS", role)) or listed(entry(role_map, role))
        if not mapped or mapped == [role]:
            break
        role, namespace = mapped[0], mapped[1] if len(mapped) > 1 else None
    return name(role)
