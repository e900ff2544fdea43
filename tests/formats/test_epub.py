import io
import zipfile

import pytest
from hypothesis import given, settings
from lxml import etree

from altsmith.formats.epub import EPUB
from altsmith.formats.format import FormatError
from altsmith.formats.placement import Edit, Linked, Unavailable
from formats.makers.epub import book, make, page
from formats.text_samples import AWKWARD, TEXTS, check_real_files

ONE = "book/text/one.xhtml"


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def one_page(body, others=None, **options):
    return book({"one.xhtml": page(body, **options)}, others or {})


def encryption(algorithm):
    entry = f'<e:EncryptedData><e:EncryptionMethod Algorithm="{algorithm}"/></e:EncryptedData>'
    return {"META-INF/encryption.xml": f'<encryption xmlns:e="http://www.w3.org/2001/04/xmlenc#">{entry}</encryption>'}


def test_real_books(shared):
    check_real_files(shared, EPUB)


def test_the_mimetype_still_obeys_its_rules_and_only_one_page_changes():
    data = make([b"a", b"b"])
    written = EPUB.write(data, {"2": Edit("B")})
    assert written[8:10] == b"\0\0"  # stored
    assert written[26:60] == b"\x08\0\0\0mimetypeapplication/epub+zipPK"  # first, with no extra field or newline
    expected = members(data)
    expected[ONE] = expected[ONE].replace(b'1.png"', b'1.png" alt="B"')
    assert list(members(written).items()) == list(expected.items())


def test_pictures_come_in_reading_order_with_their_surroundings():
    pages = {
        "notes.xhtml": page('<p xml:lang="fr"><img alt="Outside the spine"/></p>'),
        "two.xhtml": page(
            '<figure><img alt="Second" aria-details="d"/><figcaption>Map</figcaption></figure><p id="d">All roads</p>'
        ),
        "one.xhtml": page('<h1>Start</h1><a href="two.xhtml"><img alt="First"/></a>'),
    }
    first, second, third = EPUB.read(book(pages, {}, spine=["one.xhtml", "two.xhtml"]))
    assert (first.alt, first.where, first.link_target, first.language) == (
        "First",
        "one.xhtml, line 5",
        "two.xhtml",
        "en",
    )
    assert (second.alt, second.heading, second.caption, second.long_description) == (
        "Second",
        "Start",
        "Map",
        "All roads",
    )
    assert (third.alt, third.language) == ("Outside the spine", "fr")


def test_addresses():
    addresses = ["../%C3%A9%201.png#a", "/book/é 1.png", "../../../../absent.png", "https://example.org/a.png"]
    data = one_page("".join(f'<img src="{address}"/>' for address in addresses), {"book/é 1.png": b"pixels"})
    encoded, rooted, absent, remote = (found.source for found in EPUB.read(data))
    assert (encoded.read(), rooted, remote) == (b"pixels", encoded, Linked(addresses[3]))
    assert isinstance(absent, Unavailable)


@pytest.mark.parametrize("prefix", ["", "s:"])
def test_a_cover_wrapped_in_svg(prefix):
    namespace = f'xmlns{":s" if prefix else ""}="http://www.w3.org/2000/svg"'
    data = one_page(
        f'<{prefix}svg {namespace}><{prefix}image xlink:href="../a.png"/></{prefix}svg>', {"book/a.png": b"a"}
    )
    written = EPUB.write(data, {"1": Edit(AWKWARD)})
    assert [(found.alt, found.source.read()) for found in EPUB.read(written)] == [(AWKWARD, b"a")]
    assert etree.fromstring(members(written)[ONE]).findtext(".//{http://www.w3.org/2000/svg}title") == AWKWARD


def test_xml_rules_apply():
    data = one_page('<script src="a"/><![CDATA[<img/>]]><!-- <img/> -->é😀<img alt="a\nb"></img>')
    assert [found.alt for found in EPUB.read(data)] == ["a b"]


def test_entities_are_not_expanded(tmp_path):
    (tmp_path / "other.txt").write_text("Outside")
    doctype = (
        f'<!DOCTYPE html [<!ENTITY a "<img/>"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "{tmp_path.as_uri()}/other.txt">]>'
    )
    data = one_page('<h1>&b;&c;</h1><img alt="Caf&eacute; &b; &amp;eacute;"/>', doctype=doctype)
    assert [(found.heading, found.alt) for found in EPUB.read(data)] == [("&b;&c;", "Café &b; &eacute;")]
    assert b'<h1>&b;&c;</h1><img alt="New"/>' in members(EPUB.write(data, {"1": Edit("New")}))[ONE]


@pytest.mark.parametrize(("name", "codec"), [("UTF-16", "utf-16"), ("ISO-8859-1", "latin-1"), ("UTF-8", "utf-8-sig")])
def test_the_encoding_survives(name, codec):
    text = page("é\n<img/>").replace("UTF-8", name).replace("\n", "\r\n")
    written = members(EPUB.write(book({"one.xhtml": text.encode(codec)}, {}), {"1": Edit(AWKWARD)}))[ONE]
    assert etree.fromstring(written).find(".//{*}img").get("alt") == AWKWARD
    assert written.startswith(text.partition("/>\r\n")[0].partition("<img")[0].encode(codec))


@pytest.mark.parametrize("algorithm", ["http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"])
def test_obfuscated_fonts_are_no_obstacle(algorithm):
    assert len(EPUB.read(one_page("<img/>", encryption(algorithm)))) == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (one_page("<img/>", encryption("http://www.w3.org/2001/04/xmlenc#aes128-cbc")), r"encrypted \(DRM\)"),
        (one_page("<img/>", {"META-INF/signatures.xml": "<signatures><Signature/></signatures>"}), "signed"),
        (one_page("<div>" * 600), "limit of 512"),
        (one_page("", {"META-INF/container.xml": "<container/>"}), "names no package"),
        (one_page("")[:200], "cut short"),
    ],
    ids=range(5),
)
def test_refusals(data, cause):
    assert EPUB.recognises(data)
    with pytest.raises(FormatError, match=cause):
        EPUB.read(data)
    with pytest.raises(FormatError, match=cause):
        EPUB.write(data, {"1": Edit("a")})


@settings(max_examples=50)
@given(TEXTS)
def test_another_parser_finds_the_text(text):
    data = one_page("😀&#233;<img src='a'/><img alt=\"é\"/><svg role='img'><title>a</title></svg>")
    written = EPUB.write(data, dict.fromkeys("123", Edit(text)))
    first, second, svg = etree.fromstring(members(written)[ONE])[1]
    assert [first.get("alt"), second.get("alt"), svg[0].text] == [text] * 3
    assert [found.alt for found in EPUB.read(written)] == [text] * 3


def test_an_ill_formed_page_is_listed_and_the_others_can_be_written():
    data = book({"one.xhtml": page('<br><img alt="Café"/>'), "two.xhtml": page("<img/>")}, {})
    broken, sound = EPUB.read(written := EPUB.write(data, {"2": Edit("A")}))
    assert (broken.alt, sound.alt, sound.unwritable, members(written)[ONE]) == ("Café", "A", None, members(data)[ONE])
    assert "mismatched tag on line 5, in book/text/one.xhtml" in broken.unwritable
    with pytest.raises(FormatError, match="mismatched tag"):
        EPUB.write(data, {"1": Edit("A")})


def test_the_pages_together_have_a_limit(monkeypatch):
    monkeypatch.setattr("altsmith.formats.epub.MAX_PAGES_MEBIBYTES", 1)
    with pytest.raises(FormatError, match="pages unpack to more than the limit of 1 MiB"):
        EPUB.read(book({f"{number}.xhtml": page(" " * 400_000) for number in range(3)}, {}))
