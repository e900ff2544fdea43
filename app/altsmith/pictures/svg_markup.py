"""SVG markup made safe to draw: bounded in size and depth, and naming no other file."""

import base64
import gzip
import io
from typing import IO
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.parsers import expat

from altsmith.pictures.raster import open_raster
from altsmith.pictures.refusal import DAMAGED, Refusal
from altsmith.pictures.signatures import GZIP, NOT_A_PICTURE, is_raster

MAX_SVG_BYTES = 32_000_000
MAX_EMBEDDED_PIXELS = 64_000_000
_MAX_ELEMENTS = 200_000
_MAX_DEPTH = 100  # ElementTree writes recursively
_TOO_COMPLEX = "the drawing is too large or too complex to open safely"


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def safe_svg(stream: IO[bytes]) -> ElementTree.Element:
    return _SvgReader().read(stream, depth=0)


class _SvgReader:
    """Spends one budget on a drawing and on all that is embedded in it."""

    def __init__(self) -> None:
        self._bytes_left = MAX_SVG_BYTES
        self._pixels_left = MAX_EMBEDDED_PIXELS
        self._elements_left = _MAX_ELEMENTS

    def read(self, stream: IO[bytes], depth: int) -> ElementTree.Element:
        stream.seek(0)
        packed = stream.read(len(GZIP)) == GZIP
        stream.seek(0)
        markup = (gzip.GzipFile(fileobj=stream, mode="rb") if packed else stream).read(self._bytes_left + 1)
        if b"svg" not in markup.replace(b"\0", b""):
            raise Refusal(NOT_A_PICTURE)
        self._spend(size=len(markup))
        root = self._parse(markup, depth)
        ids = {f"#{element.get('id')}" for element in root.iter() if "id" in element.attrib}
        for element in root.iter():
            if local_name(element.tag) in ("image", "feImage"):
                self._confine(element, ids, depth)
        return root

    def _spend(self, *, size: int = 0, pixels: int = 0, elements: int = 0) -> None:
        self._bytes_left -= size
        self._pixels_left -= pixels
        self._elements_left -= elements
        if min(self._bytes_left, self._pixels_left, self._elements_left) < 0:
            raise Refusal(_TOO_COMPLEX)

    def _parse(self, markup: bytes, depth: int) -> ElementTree.Element:
        builder = ElementTree.TreeBuilder()
        root_depth = depth
        references = markup.count(b"&")

        def qualified(name: str) -> str:
            return "{" + name if "}" in name else name

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal depth
            if depth == root_depth and local_name(tag) != "svg":
                raise Refusal(NOT_A_PICTURE)
            depth += 1
            if depth > _MAX_DEPTH:
                raise Refusal(_TOO_COMPLEX)
            self._spend(elements=1)
            builder.start(qualified(tag), {qualified(name): value for name, value in attributes.items()})

        def end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            builder.end(qualified(tag))

        def declare_entity(_name: str, _is_parameter: bool, value: str | None, *_source: str | None) -> None:
            # Illustrator writes short, plain entities, so they cannot all be refused.
            if value and ("&" in value or len(value) * references > self._bytes_left):
                raise Refusal(_TOO_COMPLEX)

        parser = expat.ParserCreate(namespace_separator="}")
        parser.specified_attributes = True  # a DTD's default would be copied into every element
        parser.StartElementHandler = start
        parser.EndElementHandler = end
        parser.CharacterDataHandler = builder.data
        parser.EntityDeclHandler = declare_entity
        parser.Parse(markup.lstrip(), True)
        return builder.close()

    def _confine(self, element: ElementTree.Element, ids: set[str], depth: int) -> None:
        """resvg takes any link that it does not understand for a file name, so only rewritten links remain."""
        for name in [name for name in element.attrib if local_name(name) == "href"]:
            link = element.attrib.pop(name).strip()
            if link in ids and local_name(element.tag) == "feImage":
                element.set(name, link)
            elif link[:5].lower() == "data:":
                element.set(name, self._checked_data_link(link, depth))

    def _checked_data_link(self, link: str, depth: int) -> str:
        header, _, payload = link.partition(",")
        data = unquote_to_bytes(payload)
        if header.lower().endswith("base64"):
            data = base64.b64decode(data + b"==")
        if is_raster(data):
            image = open_raster(io.BytesIO(data))
            self._spend(pixels=image.width * image.height)
            image.load()  # resvg would leave a damaged one out
            kind = "jpeg" if image.format == "MPO" else str(image.format).lower()
        elif "svg" in header:
            data = ElementTree.tostring(self.read(io.BytesIO(data), depth + _MAX_DEPTH // 4))
            kind = "svg+xml"
        else:
            raise Refusal(DAMAGED)
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
