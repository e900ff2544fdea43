"""The pictures of a page, with their surroundings."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import islice

from altsmith.formats.html import pictures
from altsmith.formats.html.sources import source_of
from altsmith.formats.html.tree import Element, Tree
from altsmith.formats.placement import Placement

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_MOST_NAMES_IN_A_LINK = 5
_MOST_WRAPPERS = 3


@dataclass(frozen=True, slots=True)
class _Ancestry:
    language: str = ""
    link: Element | None = None
    form: Element | None = None
    figure: Element | None = None
    closed: bool = False
    """Within what is not shown, or within a drawing that is itself the picture."""


class Page:
    def __init__(self, tree: Tree, *, language: str = "", heading: str = "") -> None:
        """`language` and `heading` hold until the page gives its own."""
        self.tree = tree
        self.pictures: list[Element] = []
        self.last_heading = heading
        self._headings: dict[Element, str] = {}
        self._ancestry: dict[Element | None, _Ancestry] = {}
        self._captions: dict[Element | None, Element] = {}
        self._named_in_link: dict[Element | None, list[Element]] = defaultdict(list)
        self._pictures_within: Counter[Element] = Counter()
        self._base = next((base.get("href") for base in tree.elements if base.tag == "base" and base.get("href")), "")
        outermost = _Ancestry(language)
        for element in tree.elements:
            self._visit(element, self._ancestry.get(element.parent, outermost))

    def placement(self, picture: Element, picture_id: str, where: str) -> Placement:
        ancestry = self._ancestry[picture]
        link = ancestry.link
        return Placement(
            id=picture_id,
            where=where,
            source=source_of(picture, picture_id, self._base),
            alt=pictures.alt_text(self.tree, picture),
            decorative=pictures.is_decorative(self.tree, picture),
            hidden_texts=pictures.hidden_texts(self.tree, picture),
            long_description=pictures.long_description(self.tree, picture),
            caption=self.tree.text(self._captions.get(ancestry.figure) or self._caption_after(picture)),
            heading=self._headings[picture],
            link_target=_target(link, ancestry.form) if link else None,
            link_text=self._link_text(link, picture) if link and link is not picture else "",
            adjacent_link_text=self._adjacent_link_text(link or picture),
            language=ancestry.language,
            unwritable=pictures.why_unwritable(self.tree, picture),
        )

    def _visit(self, element: Element, ancestry: _Ancestry) -> None:
        if ancestry.closed or element.tag in ("template", "script", "textarea"):
            self._ancestry[element] = replace(ancestry, closed=True)
            return
        is_picture = pictures.is_picture(element)
        if language := element.get("xml:lang") or element.get("lang"):
            ancestry = replace(ancestry, language=language)
        if _is_link(element) or (is_picture and element.tag == "input"):
            ancestry = replace(ancestry, link=element)
        if element.tag == "form":
            ancestry = replace(ancestry, form=element)
        elif element.tag == "figure":
            # In a gallery, an inner figure without a caption shares the outer one.
            if caption := next(element.children("figcaption"), None):
                self._captions[element] = caption
                ancestry = replace(ancestry, figure=element)
        elif element.tag in _HEADINGS or pictures.role(element) == "heading":
            self.last_heading = self.tree.text(element) or self.last_heading
        if is_picture:
            ancestry = replace(ancestry, closed=True)
            self.pictures.append(element)
            self._headings[element] = self.last_heading
            self._pictures_within.update(_wrappers(element))
            if ancestry.link and pictures.alt_text(self.tree, element).strip():
                self._named_in_link[ancestry.link].append(element)
        self._ancestry[element] = ancestry

    def _caption_after(self, picture: Element) -> Element | None:
        """Without figures, pages use a class named for it, and Markdown writers a line in italics."""
        for element in [picture, *_wrappers(picture)]:
            if element is not picture and (self.tree.text(element) or self._pictures_within[element] > 1):
                break
            if (after := element.next) is None:
                continue
            if "caption" in after.get("class").lower():
                return after
            if after.tag == "em" and self.tree.text(after) == self.tree.text(after.parent):
                return after
        return None

    def _link_text(self, link: Element, picture: Element) -> str:
        others = (other for other in self._named_in_link[link] if other is not picture)
        names = [pictures.alt_text(self.tree, other) for other in islice(others, _MOST_NAMES_IN_A_LINK)]
        content = " ".join([self.tree.text(link), *names]).strip()
        return pictures.aria_name(self.tree, link) or content or link.get("title")

    def _adjacent_link_text(self, element: Element) -> str:
        for neighbour in (element.next, element.previous):
            same_way = neighbour and _is_link(neighbour) and element.get("href") in ("", neighbour.get("href"))
            if same_way and (text := self.tree.text(neighbour)):
                return text
        return ""


def _is_link(element: Element) -> bool:
    return (
        (element.tag == "a" and "href" in element.attributes)
        or element.tag == "button"
        or pictures.role(element) in ("link", "button")
    )


def _target(link: Element, form: Element | None) -> str:
    submits = form.get("action") if form and link.tag in ("input", "button") else ""
    return link.get("href") or link.get("formaction") or submits


def _wrappers(element: Element) -> list[Element]:
    wrappers: list[Element] = []
    while element.parent and len(wrappers) < _MOST_WRAPPERS:
        wrappers.append(element := element.parent)
    return wrappers
