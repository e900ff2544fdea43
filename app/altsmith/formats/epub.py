"""EPUB books: the pictures in their XHTML pages, in reading order."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from altsmith.formats.archive import Archive, is_zip
from altsmith.formats.format import Format, FormatError
from altsmith.formats.html.page import Page
from altsmith.formats.html.parsing import MalformedError, load_html, load_xml, salvage_xml
from altsmith.formats.html.tree import Element, Tree
from altsmith.formats.html.writing import splices_for
from altsmith.formats.placement import Edit, Linked, Placement, Source
from altsmith.formats.splices import Lines, Splice
from altsmith.formats.textfile import TextFile, edited

MAX_PAGES_MEBIBYTES = 256

_MEDIA_TYPE = b"application/epub+zip"
_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_SIGNATURES = "META-INF/signatures.xml"
_FONT_OBFUSCATIONS = {"http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"}
_LOADERS = {"application/xhtml+xml": load_xml, "text/html": load_html}


class _Chapter(NamedTuple):
    name: str
    file: TextFile
    page: Page
    unwritable: str | None


class _Book:
    def __init__(self, data: bytes) -> None:
        self.archive = Archive(data)
        self._refuse_protected()
        packages = [root.get("full-path") for root in self._xml(_CONTAINER).elements if root.tag == "rootfile"]
        if not packages:
            raise FormatError(f"it is damaged: {_CONTAINER} names no package")
        self._package_name = self._member("", packages[0])
        self._package = self._xml(self._package_name)

    def pages(self) -> Iterator[_Chapter]:
        """One at a time: the spine, then any page outside it."""
        package = self._package
        language = next((package.text(element) for element in package.elements if element.tag == "language"), "")
        items = {item.get("id"): item for item in package.elements if item.tag == "item"}
        spine = [items[ref.get("idref")] for ref in package.elements if ref.get("idref") in items]
        loaders = {
            self._member(self._package_name, item.get("href")): _LOADERS[item.get("media-type")]
            for item in [*spine, *items.values()]
            if item.get("media-type") in _LOADERS
        }
        names = [name for name in loaders if name in self.archive]  # sample editions list chapters that they leave out
        if sum(map(self.archive.size, names)) > MAX_PAGES_MEBIBYTES * 2**20:
            raise FormatError(f"its pages unpack to more than the limit of {MAX_PAGES_MEBIBYTES} MiB")
        heading = ""
        for name in names:
            content, unwritable = self.archive.read(name), None
            with _naming(name):
                try:
                    file, tree = loaders[name](content)
                except MalformedError as error:
                    (file, tree), unwritable = salvage_xml(content), f"{error}, in {name}; mend that page first"
            page = Page(tree, language=language, heading=heading)
            heading = page.last_heading
            yield _Chapter(name, file, page, unwritable)

    def source(self, page_name: str, source: Source) -> Source:
        if isinstance(source, Linked) and not re.match(r"(?i)data:|https?:|//", source.address):
            return self.archive.picture(self._member(page_name, source.address))
        return source

    def _member(self, referrer: str, address: str) -> str:
        def joined(path: str) -> str:
            return posixpath.normpath(posixpath.join("/", posixpath.dirname(referrer), path)).lstrip("/")

        name = joined(unquote(re.split("[?#]", address)[0]))
        return joined(address) if name not in self.archive and joined(address) in self.archive else name

    def _xml(self, name: str) -> Tree:
        content = self.archive.read(name)
        with _naming(name):
            return load_xml(content)[1]

    def _elements(self, name: str, tag: str) -> list[Element]:
        return [element for element in self._xml(name).elements if element.tag == tag] if name in self.archive else []

    def _refuse_protected(self) -> None:
        for entry in self._elements(_ENCRYPTION, "EncryptedData"):
            if not any(method.get("Algorithm") in _FONT_OBFUSCATIONS for method in entry.children("EncryptionMethod")):
                raise FormatError("it is encrypted (DRM)")
        if self._elements(_SIGNATURES, "Signature"):
            raise FormatError("it is signed, and a change would break the signature")


@contextmanager
def _naming(member: str) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise FormatError(f"{error}, in {member}") from error


def _recognises(data: bytes) -> bool:
    if not is_zip(data):
        return False
    if data.startswith(b"mimetype" + _MEDIA_TYPE, 30):  # where the standard puts it; true of a cut-off book too
        return True
    try:
        return Archive(data).read("mimetype").strip() == _MEDIA_TYPE
    except FormatError:
        return False


def _read(data: bytes) -> list[Placement]:
    book = _Book(data)
    placements: list[Placement] = []
    for name, file, page, unwritable in book.pages():
        lines = Lines(file.text)
        for picture in page.pictures:
            where = f"{posixpath.basename(name)}, line {lines.number(picture.start or 0)}"
            found = page.placement(picture, str(len(placements) + 1), where)
            source = book.source(name, found.source)
            placements.append(replace(found, source=source, unwritable=unwritable or found.unwritable))
    return placements


def _write(data: bytes, edits: Mapping[str, Edit]) -> bytes:
    book = _Book(data)
    pictures = [(chapter, picture) for chapter in book.pages() for picture in chapter.page.pictures]
    splices: dict[tuple[str, TextFile], list[Splice]] = defaultdict(list)
    for ((name, file, page, unwritable), picture), edit in edited(pictures, edits):
        if unwritable:
            raise FormatError(unwritable)
        splices[name, file] += splices_for(page.tree, picture, edit)
    contents = {name: file.changed(changes) for (name, file), changes in splices.items() if changes}
    return book.archive.replace(contents)


EPUB = Format(name="EPUB", suffixes=(".epub",), read=_read, write=_write, recognises=_recognises)
