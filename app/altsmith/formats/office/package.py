"""An Office file's parts, and the relationships that lead from one to another."""

import posixpath
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar
from urllib.parse import unquote

from altsmith.formats.format import FormatError
from altsmith.formats.office.namespaces import PREFIXES
from altsmith.formats.placement import Linked, Source, Unavailable
from altsmith.formats.xml_package import XmlPackage
from altsmith.formats.xml_tree import XmlDocument

_OLE_SIGNATURE = bytes.fromhex("d0cf11e0a1b11ae1")
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")


@dataclass(frozen=True)
class Relationship:
    kind: str
    """The last word of its type, in lower case."""
    target: str
    """A member's name, or an address as written."""
    is_external: bool


class OfficePackage(XmlPackage):
    prefixes = PREFIXES
    content_families: ClassVar[tuple[str, ...]]

    def __init__(self, data: bytes) -> None:
        if data.startswith(_OLE_SIGNATURE):
            if _ENCRYPTED_STREAM in data:
                raise FormatError("it is encrypted with a password; save a copy without one")
            raise FormatError("it is in the Office 97–2003 format; save it in the current one")
        super().__init__(data)
        self._names = {_comparable(name): name for name in self.archive.names}
        self._relationships: dict[str, dict[str, Relationship]] = {}

    @cached_property
    def main_name(self) -> str:
        return next(iter(self.related("", "officedocument")), "")

    def is_right_kind(self) -> bool:
        """By content type, which spares parsing the main part."""
        types = self._names.get("[content_types].xml")
        if not types or not self.main_name:
            return False
        entries = self.parse(types).root.children
        by_name = {_comparable(entry.get("PartName") or entry.get("Extension")): entry for entry in entries}
        name = _comparable(self.main_name)
        entry = by_name.get(name) or by_name.get(name.rpartition(".")[2])
        content_type = entry.get("ContentType") if entry else ""
        return content_type.endswith("+xml") and any(family in content_type for family in self.content_families)

    def is_signed(self) -> bool:
        return any(self.related(origin, "signature") for origin in self.related("", "origin"))

    @cached_property
    def main(self) -> XmlDocument:
        return self.parse(self.main_name)

    @cached_property
    def language(self) -> str:
        """From the file's properties, which few applications fill in."""
        properties = self.parse_related("", "core-properties")
        language = properties.root.find("dc:language") if properties else None
        return language.text.strip() if language else ""

    def relationships(self, part: str) -> dict[str, Relationship]:
        """By id. The package's own belong to the part with no name."""
        if part not in self._relationships:
            folder, file = posixpath.split(part)
            name = self._names.get(_comparable(posixpath.join(folder, "_rels", f"{file}.rels")))
            found = self._relationships[part] = {}
            for entry in self.parse(name).root.all("rel:Relationship") if name else []:
                is_external = entry.get("TargetMode") == "External" or entry.get("Target").startswith("#")
                target = entry.get("Target") if is_external else self._member(folder, entry.get("Target"))
                found[entry.get("Id")] = Relationship(entry.get("Type").rpartition("/")[2].lower(), target, is_external)
        return self._relationships[part]

    def related(self, part: str, kind: str) -> list[str]:
        """Each once, with header2.xml before header10.xml."""
        names = {to.target for to in self.relationships(part).values() if to.kind == kind and not to.is_external}
        return sorted(names, key=lambda name: (len(name), name))

    def parse_related(self, part: str, kind: str) -> XmlDocument | None:
        """A part that the file can do without."""
        return next((self.parse(name) for name in self.related(part, kind) if name in self.archive), None)

    def target(self, part: str, relationship_id: str) -> str:
        relationship = self.relationships(part).get(relationship_id)
        return relationship.target if relationship else ""

    def source(self, part: str, *relationship_ids: str) -> Source:
        """The first that is in the file, or else the first that is linked."""
        known = self.relationships(part)
        found = [known[name] for name in relationship_ids if name in known]
        sources = [Linked(to.target) if to.is_external else self.archive.picture(to.target) for to in found]
        sources.sort(key=lambda source: (isinstance(source, Unavailable), isinstance(source, Linked)))
        return sources[0] if sources else Unavailable("the file holds no data for this picture")

    def _member(self, folder: str, target: str) -> str:
        name = posixpath.normpath(posixpath.join("/", folder, target.replace("\\", "/"))).lstrip("/")
        return name if name in self.archive else self._names.get(_comparable(name), name)


def _comparable(name: str) -> str:
    """Writers differ in case, escapes and slashes."""
    return unquote(name).replace("\\", "/").lstrip("/").lower()
