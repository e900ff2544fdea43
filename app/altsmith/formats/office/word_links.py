"""The links of a Word part, whether written as elements or as HYPERLINK fields."""

import re
from dataclasses import dataclass, field

from altsmith.formats.office.package import OfficePackage
from altsmith.formats.office.word_text import runs, words
from altsmith.formats.xml_tree import Element, XmlDocument

_HYPERLINK = re.compile(r'\s*HYPERLINK\s+(?P<bookmark>\\l\s+)?"?(?P<target>[^"]*)')


@dataclass(frozen=True)
class Link:
    target: str
    text: str


@dataclass
class _Field:
    first_run: int
    instruction: list[str] = field(default_factory=list)


class WordLinks:
    def __init__(self, package: OfficePackage, part: XmlDocument) -> None:
        self._package, self._part = package, part
        self._seen: set[Element] = set()
        self._around: dict[Element | None, Link] = {}
        self._beside: dict[Element | None, str] = {}

    def around(self, picture: Element) -> Link | None:
        return self._around.get(self._run(picture))

    def text_beside(self, picture: Element) -> str:
        return self._beside.get(self._run(picture), "")

    def _run(self, picture: Element) -> Element | None:
        paragraph = picture.ancestor("w:p")
        if paragraph and paragraph not in self._seen:
            self._seen.add(paragraph)
            self._survey(paragraph)
        return picture.ancestor("w:r")

    def _survey(self, paragraph: Element) -> None:
        all_runs = runs(paragraph)
        spans = _field_links(all_runs)
        for element in paragraph.descendants("w:hyperlink", "w:fldSimple", skip=["w:txbxContent"]):
            spans.append((self._target(element), runs(element)))
        for target, linked in spans:
            if target:
                self._around |= dict.fromkeys(linked, Link(target, words(*linked)))
        for ordered in (all_runs, all_runs[::-1]):
            last: Link | None = None
            for run in ordered:
                link = self._around.get(run)
                if last and last is not link:
                    self._beside[run] = last.text
                if words(run):
                    last = link

    def _target(self, element: Element) -> str:
        if element.tag == "w:fldSimple":
            return _field_target(element.get("w:instr"))
        bookmark = element.get("w:anchor")
        return self._package.target(self._part.name, element.get("r:id")) + (f"#{bookmark}" if bookmark else "")


def _field_links(all_runs: list[Element]) -> list[tuple[str, list[Element]]]:
    links = []
    open_fields: list[_Field] = []
    for index, run in enumerate(all_runs):
        for piece in run.all("w:fldChar", "w:instrText"):
            if piece.get("w:fldCharType") == "begin":
                open_fields.append(_Field(index))
            elif open_fields and piece.get("w:fldCharType") == "end":
                ended = open_fields.pop()
                if target := _field_target("".join(ended.instruction)):
                    links.append((target, all_runs[ended.first_run : index + 1]))
                    # Links do not nest, so each run is visited once.
                    open_fields.clear()
            elif open_fields:
                open_fields[-1].instruction.append(piece.text)
    return links


def _field_target(instruction: str) -> str:
    match = _HYPERLINK.match(instruction)
    return ("#" if match["bookmark"] else "") + match["target"].strip() if match else ""
