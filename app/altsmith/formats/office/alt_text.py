"""The alt text and the decorative mark on one element: `docPr`, `cNvPr` or a VML shape."""

from altsmith.formats.office.namespaces import STRICT, TRANSITIONAL
from altsmith.formats.placement import Edit
from altsmith.formats.xml_edits import XmlEdits
from altsmith.formats.xml_tree import Element

_DECORATIVE_URI = "{C183D7F6-B498-43B3-948B-1728B52AA6E4}"


def is_legacy(holder: Element) -> bool:
    return holder.tag.startswith("v:")


def text(holder: Element) -> str:
    return holder.get("alt" if is_legacy(holder) else "descr")


def is_decorative(holder: Element) -> bool:
    return holder.value("a:extLst", "a:ext", "adec:decorative", "val") in ("1", "true")


def write(edits: XmlEdits, holder: Element, edit: Edit) -> None:
    if edit.alt != text(holder):
        edits.set(holder, "alt" if is_legacy(holder) else "descr", edit.alt or None)
    if is_legacy(holder) or edit.decorative == is_decorative(holder):
        return
    extensions = holder.find("a:extLst")
    marks = [extension for extension in extensions.children if _is_mark(extension)] if extensions else []
    if extensions and not edit.decorative and marks == extensions.children:
        edits.remove(extensions)
        return
    for mark in marks:
        edits.remove(mark)
    if edit.decorative:
        _add_mark(edits, holder, extensions)


def _is_mark(extension: Element) -> bool:
    return extension.get("uri").upper() == _DECORATIVE_URI or extension.find("adec:decorative") is not None


def _add_mark(edits: XmlEdits, holder: Element, extensions: Element | None) -> None:
    parent = extensions or holder
    is_strict = not set(STRICT.values()).isdisjoint(holder.namespaces().values())
    namespace = (STRICT if is_strict else TRANSITIONAL)["a"]
    flag = edits.markup("adec:decorative", parent, attributes='val="1"')
    mark = edits.markup("a:ext", parent, flag, f'uri="{_DECORATIVE_URI}"', namespace)
    edits.append(parent, mark if extensions else edits.markup("a:extLst", parent, mark, namespace=namespace))
