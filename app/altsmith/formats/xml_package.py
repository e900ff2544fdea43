"""What Office and OpenDocument files share: XML parts in a ZIP, and pictures numbered in reading order."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from altsmith.formats.archive import Archive
from altsmith.formats.format import Format, FormatError
from altsmith.formats.placement import Edit, Placement
from altsmith.formats.xml_edits import XmlEdits
from altsmith.formats.xml_tree import Keep, XmlDocument

SIGNED = "it is digitally signed, and any change would break the signature"


@dataclass(frozen=True)
class Slot:
    placement: Placement
    """Its id is given later, by its position."""
    write: Callable[[Edit], None]


class XmlPackage(ABC):
    prefixes: ClassVar[Mapping[str, str]]

    def __init__(self, data: bytes) -> None:
        self.archive = Archive(data)
        self._edits: dict[XmlDocument, XmlEdits] = {}

    @abstractmethod
    def is_right_kind(self) -> bool: ...

    @abstractmethod
    def is_signed(self) -> bool: ...

    @abstractmethod
    def slots(self) -> Iterable[Slot]: ...

    def parse(self, name: str, keep: Keep | None = None) -> XmlDocument:
        return XmlDocument(name, self.archive.read(name), self.prefixes, keep)

    def edits(self, part: XmlDocument) -> XmlEdits:
        if part not in self._edits:
            self._edits[part] = XmlEdits(part)
        return self._edits[part]

    def saved(self) -> bytes:
        results = {part.name: edits.result() for part, edits in self._edits.items()}
        return self.archive.replace({name: data for name, data in results.items() if data != self.archive.read(name)})


def package_format(name: str, suffixes: tuple[str, ...], open_package: Callable[[bytes], XmlPackage]) -> Format:
    def numbered_slots(package: XmlPackage) -> dict[str, Slot]:
        if not package.is_right_kind():
            raise FormatError(f"its content is not {name}")
        return {str(number): slot for number, slot in enumerate(package.slots(), 1)}

    def read(data: bytes) -> list[Placement]:
        package = open_package(data)
        slots = numbered_slots(package)
        signed = SIGNED if package.is_signed() else None
        return [
            replace(slot.placement, id=number, unwritable=signed or slot.placement.unwritable)
            for number, slot in slots.items()
        ]

    def write(data: bytes, edits: Mapping[str, Edit]) -> bytes:
        package = open_package(data)
        slots = numbered_slots(package)
        if edits and package.is_signed():
            raise FormatError(SIGNED)
        for number, edit in edits.items():
            if number not in slots:
                raise FormatError(f"it has no picture {number}")
            if reason := slots[number].placement.unwritable:
                raise FormatError(reason)
            if edit.long_description:
                raise FormatError(f"{name} has no place for a long description")
            slots[number].write(Edit(decorative=True) if edit.decorative else edit)
        return package.saved()

    def recognises(data: bytes) -> bool:
        try:
            return open_package(data).is_right_kind()
        except FormatError:
            return False

    return Format(name=name, suffixes=suffixes, read=read, write=write, recognises=recognises)
