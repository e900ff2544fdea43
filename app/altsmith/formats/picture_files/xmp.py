"""IPTC's two accessibility fields in an XMP packet."""

from collections.abc import Mapping

from lxml import etree

from altsmith.formats.characters import refuse_control_characters
from altsmith.formats.format import FormatError

_IPTC_URI = "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/"
_RDF_URI = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
ALT = f"{{{_IPTC_URI}}}AltTextAccessibility"
LONG = f"{{{_IPTC_URI}}}ExtDescrAccessibility"
MAX_BYTES = 64 * 2**20
TOO_LARGE = f"its XMP metadata is over the limit of {MAX_BYTES // 2**20} MB"
DAMAGED = "its XMP metadata is damaged"

_RDF = f"{{{_RDF_URI}}}"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_DEFAULT = "x-default"
_BLANK = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"/>'
_HEADER = '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>\n'.encode()
_TRAILER = b'\n<?xpacket end="w"?>'
_PADDING = 2048  # lets the next edit leave the rest of the file where it is


class MalformedError(FormatError):
    pass


def mentions_fields(packet: bytes) -> bool:
    return b"AltTextAccessibility" in packet or b"ExtDescrAccessibility" in packet


def read(packet: bytes) -> dict[str, str]:
    """The default-language text of each field that is present, as far as a malformed packet can be made out."""
    try:
        root = _parse(packet, recover=why_unwritable(packet) is not None)
    except MalformedError:
        return {}
    texts: dict[str, str] = {}
    for description in _descriptions(root):
        for field in (ALT, LONG):
            if (element := description.find(field)) is not None:
                items = _items(element)
                texts.setdefault(field, _text(next(filter(_is_default, items), items[0] if items else element)))
            elif (attribute := description.get(field)) is not None:
                texts.setdefault(field, attribute)
    return texts


def why_unwritable(packet: bytes) -> str | None:
    try:
        _parse(packet)
    except MalformedError as error:
        return f"{error}, and rewriting it could lose other fields"
    return None


def write(packet: bytes, texts: Mapping[str, str]) -> bytes:
    """The packet's XML with these fields set, without its wrapper."""
    root = _parse(packet)
    for field, text in texts.items():
        refuse_control_characters(text, "XMP")
        descriptions = _descriptions(root)
        for description in descriptions:
            if field in description.attrib:
                del description.attrib[field]
        elements = [element for description in descriptions for element in description.findall(field)]
        for element in elements or [etree.SubElement(_iptc_description(root), field)]:
            _set_default(element, text)
    nodes = [*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()]
    return b"".join(
        etree.tostring(node, encoding="utf-8") for node in nodes if getattr(node, "target", "") != "xpacket"
    )


def wrapped(xml: bytes, *, size: int, limit: int = MAX_BYTES) -> bytes:
    """A packet of `size` bytes if the XML fits in that; otherwise a larger one, padded no further than `limit`."""
    bare = len(_HEADER) + len(xml) + len(_TRAILER)
    padded = size if bare <= size else min(bare + _PADDING, limit)
    return _HEADER + xml + b" " * (padded - bare) + _TRAILER


def _parse(packet: bytes, *, recover: bool = False) -> etree._Element:
    if len(packet) > MAX_BYTES:
        raise FormatError(TOO_LARGE)
    if b"\0" not in packet[:4] or not packet.strip(b"\0"):  # not UTF-16
        # Writers leave NULs, or the tail of an older packet, after the end.
        packet = packet.partition(b"<?xpacket end=")[0].strip(b"\0\t\r\n ")
    # huge_tree admits the depth maps that phones keep in one attribute.
    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True, recover=recover)
    try:
        root = etree.fromstring(packet or _BLANK, parser)
    except etree.XMLSyntaxError as error:
        raise MalformedError(DAMAGED) from error
    if root is None:  # nothing could be recovered
        raise MalformedError(DAMAGED)
    if root.getroottree().docinfo.doctype:
        raise FormatError("its XMP metadata has a document type, whose entities Altsmith does not expand")
    if not root.tag.endswith(("xmpmeta", "xapmeta", "RDF")):
        raise MalformedError("its metadata is not XMP")
    return root


def _descriptions(root: etree._Element) -> list[etree._Element]:
    """The top-level ones only: those further in are about other files, such as a collage's parts."""
    rdf = next(root.iter(f"{_RDF}RDF"), None)
    return [] if rdf is None else rdf.findall(f"{_RDF}Description")


def _iptc_description(root: etree._Element) -> etree._Element:
    descriptions = _descriptions(root)
    for description in descriptions:
        if _IPTC_URI in description.nsmap.values():
            return description
    rdf = next(root.iter(f"{_RDF}RDF"), None)
    if rdf is None:
        rdf = etree.SubElement(root, f"{_RDF}RDF", nsmap={"rdf": _RDF_URI})
    # Adobe's reader rejects a packet whose descriptions name different subjects.
    about = next(filter(None, (each.get(f"{_RDF}about") or each.get("about") for each in descriptions)), "")
    return etree.SubElement(rdf, f"{_RDF}Description", {f"{_RDF}about": about}, nsmap={"Iptc4xmpCore": _IPTC_URI})


def _set_default(element: etree._Element, text: str) -> None:
    items = _items(element)
    old = next(filter(_is_default, items), None)
    followers = [item for item in items if old is not None and not _is_default(item) and _text(item) == _text(old)]
    translations = [item for item in items if not _is_default(item) and item not in followers]
    if not text and not translations:
        description = element.getparent()
        assert description is not None
        description.remove(element)
        return
    element.clear(keep_tail=True)
    alternatives = etree.SubElement(element, f"{_RDF}Alt")
    etree.SubElement(alternatives, f"{_RDF}li", {_LANGUAGE: _DEFAULT}).text = text
    for item in items:
        if item in followers:
            etree.SubElement(alternatives, f"{_RDF}li", {_LANGUAGE: item.get(_LANGUAGE, "")}).text = text
        elif item in translations:
            alternatives.append(item)


def _items(element: etree._Element) -> list[etree._Element]:
    return list(element.iterfind(f"*/{_RDF}li"))


def _is_default(item: etree._Element) -> bool:
    return str(item.get(_LANGUAGE, _DEFAULT)).lower() == _DEFAULT


def _text(element: etree._Element) -> str:
    """An item with qualifiers has its text in rdf:value."""
    return element.findtext(f".//{_RDF}value") or element.text or ""
