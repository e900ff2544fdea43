"""Changes to one start tag that keep its quotes, spacing and letter case."""

import re

from altsmith.formats import templates
from altsmith.formats.html.tree import Element
from altsmith.formats.splices import Splice

_SPACE = r" \t\n\f"
_NAME = re.compile(rf"<([^{_SPACE}/>]+)")
_ATTRIBUTE = re.compile(
    rf"""([{_SPACE}/]*)([^{_SPACE}/>][^{_SPACE}/>=]*)(?:[{_SPACE}]*=[{_SPACE}]*("[^"]*"|'[^']*'|[^{_SPACE}>]*))?"""
)
_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def reference(character: str) -> str:
    return _NAMED.get(character, f"&#{ord(character)};")


def escaped(text: str, also: str) -> str:
    """Braces are included because site generators take them for template code."""
    return re.sub(f"[&<>{{\t\n\r{re.escape(also)}]", lambda match: reference(match[0]), text)


class StartTag:
    def __init__(self, source: str, element: Element, also_escape: str = "") -> None:
        name = _NAME.match(source, element.start or 0)
        assert name, "the parser found a tag here"
        self.name = name[1]
        self._source, self._start = source, name.start()
        self.splices: list[Splice] = []
        self._also_escape = also_escape
        self._attributes: list[re.Match[str]] = []
        # New attributes go last, but never behind `name=`, whose value they would become.
        self._free = position = name.end()
        while attribute := _ATTRIBUTE.match(source, position):
            self._attributes.append(attribute)
            position = attribute.end()
            if attribute[3] != "":
                self._free = position
        self.end = source.index(">", position) + 1
        self.closes_itself = source.endswith("/>", position, self.end)

    def is_entangled(self, *names: str) -> bool:
        """Whether setting these attributes would cut into template code, whose quotes and `>` mislead a parser."""
        values = [old.span(3) for name in names for old in self._named(name)]
        cuts = [self._free, *(edge for span in values for edge in span)]
        for code in templates.CODE.finditer(self._source, self._start, self.end + templates.LONGEST_CODE):
            if code.start() >= self.end:
                break
            # As in `{% if a %}alt="b"`, the code may also hide an attribute that is there.
            hides_one = self._source.startswith(tuple(f"{name}=" for name in names), code.end())
            if hides_one or any(code.start() < cut < code.end() for cut in cuts):
                return True
        return False

    def set(self, name: str, text: str) -> None:
        old = next(iter(self._named(name)), None)
        quoted = [each[3] for each in ([old] if old else self._attributes) if each[3]]
        quote = "'" if quoted and quoted[0].startswith("'") else '"'
        value = quote + escaped(text, quote + self._also_escape) + quote
        if old is None:
            self.splices.append(Splice(self._free, self._free, f" {name}={value}"))
        elif old[3] is None:
            self.splices.append(Splice(old.end(), old.end(), f"={value}"))
        else:
            self.splices.append(Splice(*old.span(3), value))

    def remove(self, name: str) -> None:
        for old in self._named(name):
            # Without a space here, the neighbours could run together: `src=a alt=""/>`.
            spaced = old[1] == " " and old.string[old.end()] in " \t\n>"
            self.splices.append(Splice(old.start() if spaced else old.start(2), old.end(), ""))

    def _named(self, name: str) -> list[re.Match[str]]:
        return [attribute for attribute in self._attributes if attribute[2].lower() == name]
