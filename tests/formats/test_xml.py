from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from altsmith.formats import xml_tree
from altsmith.formats.format import FormatError
from altsmith.formats.xml_edits import XmlEdits
from altsmith.formats.xml_tree import XmlDocument

TEXT = st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"]) | st.sampled_from("\t\r\n<>&'\"]"))


def parse(data):
    return XmlDocument("part.xml", data, {"urn:known": "k"})


def test_only_the_edited_bytes_change():
    source = b"\xef\xbb\xbf<r>\r\n<!-- <a x='0'/> --><a  note='x=\"1\" >' x = 'old'\n/><b y=\"1\" z='&#65;'></b ></r>"
    document = parse(source)
    edits, (first, second) = XmlEdits(document), document.root.children
    edits.set(first, "x", "it's")
    edits.set(second, "y", None)
    edits.set(second, "z", "A")
    assert edits.result() == source.replace(b"'old'", b"'it&apos;s'").replace(b' y="1"', b"")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
@given(TEXT)
def test_any_text_reads_back_in_any_encoding(encoding, text):
    document = parse(f'<?xml version="1.0" encoding="{encoding}"?><r é="é"><a x=\'\'/><b>é</b></r>'.encode(encoding))
    edits = XmlEdits(document)
    for element in document.root.children:
        edits.set(element, "x", text)
        edits.set_text(element, text)
    root = ElementTree.fromstring(edits.result())
    assert [(element.get("x"), element.text or "") for element in root] == [(text, text)] * 2
    assert root.get("é") == "é"


@pytest.mark.parametrize("root", ['<r xmlns:own="urn:known"/>', '<r xmlns="urn:known"/>', '<r xmlns:k="urn:other"/>'])
def test_new_names_land_in_their_namespace(root):
    document = parse(root.encode())
    edits = XmlEdits(document)
    edits.set(document.root, "k:x", "1")
    edits.append(document.root, edits.markup("k:child", document.root))
    written = ElementTree.fromstring(edits.result())
    assert (written.attrib, written[0].tag) == ({"{urn:known}x": "1"}, "{urn:known}child")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'<!DOCTYPE r [<!ENTITY e "text">]><r>&e;</r>', "entities"),
        ('<!DOCTYPE r [<!ENTITY e SYSTEM "other.txt">]><r>&e;</r>'.encode("utf-16"), "entities"),
        (b"<a>" * 257 + b"</a>" * 257, "256 levels"),
        (b"<a><b></a>", "damaged: part.xml"),
        (b"", "damaged: part.xml"),
        (b'<?xml version="1.0" encoding="unheard-of"?><a/>', "damaged: part.xml"),
    ],
    ids=["entity", "external", "deep", "crossed", "empty", "encoding"],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        parse(data)


def test_too_many_tags_are_refused(monkeypatch):
    monkeypatch.setattr(xml_tree, "MAX_TAGS", 2)
    with pytest.raises(FormatError, match="limit of 2 XML tags"):
        parse(b"<a><b/></a>")
