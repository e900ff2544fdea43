import codecs
import re
from xml.etree import ElementTree

import html5lib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from altsmith.formats.format import FormatError
from altsmith.formats.html import HTML, parsing, tree
from altsmith.formats.placement import Edit, Linked, Unavailable
from formats.text_samples import AWKWARD, TEXTS, check_real_files


def read(page):
    return HTML.read(page.encode())


def write(page, edit):
    return HTML.write(page.encode(), {"1": edit}).decode()


def test_real_pages(shared):
    check_real_files(shared, HTML)


def test_text_is_escaped_once():
    text = 'Sign reading "Tea & cake"'
    page = write("<img src=a>", Edit(text))
    assert page == '<img src=a alt="Sign reading &quot;Tea &amp; cake&quot;">'
    assert read(page)[0].alt == text
    assert write(page, Edit(text)) == page


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<img>", '<img alt="it\'s">'),
        ("<IMG SRC=a ALT = old WIDTH=3>", '<IMG SRC=a ALT = "it\'s" WIDTH=3>'),
        ("<img alt src=a>", '<img alt="it\'s" src=a>'),
        ("<img src='a' />", "<img src='a' alt='it&#39;s' />"),
        ("<img src=a/>", '<img src=a/ alt="it\'s">'),
        ("<img src=a title=>", '<img src=a alt="it\'s" title=>'),
        ("<img alt=>", '<img alt="it\'s">'),
        ('<img title="alt=x>" data-alt=y>', '<img title="alt=x>" data-alt=y alt="it\'s">'),
        ("<img alt=a alt=b>", '<img alt="it\'s" alt=b>'),
        ('😀\r\n<img\r\n alt="a\r\nb"\r\n>\r', '😀\r\n<img\r\n alt="it\'s"\r\n>\r'),
        ("<img aria-label=old>", '<img aria-label="it\'s" alt="it\'s">'),
        ('<img role=none alt="" aria-hidden=true>', '<img alt="it\'s">'),
    ],
)
def test_only_the_text_changes(before, after):
    assert write(before, Edit("it's")) == after


@pytest.mark.parametrize(
    ("tag", "state", "alt"),
    [
        ("<img>", "missing", ""),
        ('<img alt=" ">', "missing", " "),
        ("<img alt>", "decorative", ""),
        ("<img aria-hidden=true>", "missing", ""),
        ("<img title=Tip>", "missing", ""),
        ('<img alt="" aria-label=Label>', "described", "Label"),
        ('<img alt=Own aria-labelledby="a b"><p id=a>One</p><p id=b>Two</p>', "described", "One Two"),
        ("<img alt=Own aria-labelledby=absent>", "described", "Own"),
        ("<INPUT TYPE=IMAGE alt=Go>", "described", "Go"),
        ('<img alt="?a=1&copy=2 &copy;">', "described", "?a=1&copy=2 ©"),
        ("<noscript><img alt=Still></noscript>", "described", "Still"),
        ("<svg role=img><path/></svg>", "missing", ""),
        ("<svg role=img aria-hidden=true></svg>", "decorative", ""),
        ('<svg aria-labelledby="t d"><title id=t>Name</title><desc id=d>More</desc></svg>', "described", "Name"),
    ],
)
def test_states(tag, state, alt):
    assert [(found.state, found.alt) for found in read(tag)] == [(state, alt)]


@pytest.mark.parametrize(
    "page",
    [
        "<!-- <img> -->",
        "<script>'<img>'</script>",
        "<template><img></template>",
        "<textarea><img></textarea>",
        "<title><img></title>",
        '<p title="<img>">&lt;img&gt;',
        "<map><area alt=a></map><input type=text>",
        "<svg><symbol><title>Icon</title></symbol></svg>",
        "<img src='cut",
        "",
    ],
)
def test_what_is_no_picture(page):
    assert read(page) == []


def test_a_borrowed_name_is_not_overwritten():
    page = "<img aria-labelledby=a><p id=a>Words"
    assert "aria-labelledby" in read(page)[0].unwritable
    with pytest.raises(FormatError, match="aria-labelledby"):
        write(page, Edit("New"))


@pytest.mark.parametrize(
    ("page", "address"),
    [
        ('<img src=" a%20b.png?x=1&amp;y ">', "a%20b.png?x=1&y"),
        ('<img srcset="a,1.png 1x, b.png 2x">', "a,1.png"),
        ('<picture><source srcset="a.webp, b.webp 2x"><img></picture>', "a.webp"),
        ("<picture><source srcset=a.webp><img src=b.png></picture>", "b.png"),
        ("<img src=wait.gif data-src=a.png>", "a.png"),
        ("<base href=../art/index.html?a/b><img src=a.png>", "../art/a.png"),
        ("<base href=/art/><img src=/a.png>", "/a.png"),
        ("<base href=https://example.org/art/><img src=/a.png>", "https://example.org/a.png"),
        ("<svg><image xlink:href=a.png /></svg>", "a.png"),
    ],
)
def test_addresses(page, address):
    assert [found.source for found in read(page)] == [Linked(address)]


def test_pictures_without_pixels_say_so():
    assert {type(found.source) for found in read("<img><svg role=img><use href=#sprite /></svg>")} == {Unavailable}


def test_an_inline_drawing_becomes_a_file_of_its_own():
    (found,) = read("<svg role=img viewbox='0 0 9 9' @click=x><text x=1>a&nbsp;<tspan>b</tspan>c</text></svg>")
    root = ElementTree.fromstring(found.source.read())
    assert (root.tag, root.get("viewBox")) == ("{http://www.w3.org/2000/svg}svg", "0 0 9 9")
    assert "".join(root.itertext()) == "a\xa0bc"


def test_a_drawing_gets_a_title_that_labels_it():
    svg = html5lib.parse(write("<svg role=img><path/></svg>", Edit(AWKWARD))).find(".//{*}svg")
    assert (svg[0].text, svg[0].get("id")) == (AWKWARD, svg.get("aria-labelledby"))


@pytest.mark.parametrize(
    "picture",
    [
        "<img src=a/>",
        '<img src=a alt="x"/>',
        "<img aria-label=a alt=b>",
        "<input type=image>",
        "<svg role=img><path/></svg>",
        '<svg role="img"/>',
        "<svg><title>Old</title></svg>",
        "<svg><title/></svg>",
        "<svg aria-label=Old></svg>",
        "<svg role=none><title>Old</title></svg>",
        "<svg role=img aria-hidden=false></svg>",
        "<svg><image href=a /></svg>",
    ],
)
def test_each_state_can_follow_each_other(picture):
    page = picture * 2
    sources = [found.source for found in read(page)]
    text, mark, nothing = Edit(AWKWARD), Edit(decorative=True), Edit()
    for edit in mark, text, text, mark, mark, nothing, text, nothing, nothing, mark:
        page = HTML.write(page.encode(), {"1": edit, "2": edit}).decode()
        assert [(Edit(found.alt, found.decorative), found.source) for found in read(page)] == [
            (edit, source) for source in sources
        ]


def test_surroundings():
    first, second, third, fourth, fifth = read(
        """<html lang=en><h1>Bears<script>x</script></h1>
        <figure><a href=/big><img></a><figcaption>A <b>w</b>ild<br>bear</figcaption></figure>
        <h2>Shop</h2><div lang=fr><a href=/cart><img> Panier</a></div>
        <div><a href=/b><img></a> <a href=/b>Bears</a></div>
        <div><a href=/c><img></a><p class=wp-caption-text>Cubs</p></div>
        <form action=/find><input type=image></form>"""
    )
    assert (first.where, first.heading, first.caption, first.language) == ("line 2", "Bears", "A wild bear", "en")
    assert (first.link_target, first.link_text) == ("/big", "")
    assert (second.heading, second.caption, second.language, second.link_text) == ("Shop", "", "fr", "Panier")
    assert (third.adjacent_link_text, fourth.caption, fifth.link_target) == ("Bears", "Cubs", "/find")


def test_a_link_may_be_named_by_a_label_or_another_picture():
    found = read("<a href=a aria-label=Home><img></a><button><img><img alt=Save></button><a name=top><img></a>")
    assert [(each.link_target, each.link_text) for each in found] == [("a", "Home"), ("", "Save"), ("", ""), (None, "")]


@pytest.mark.parametrize(
    ("head", "codec", "old"),
    [
        ("<meta charset=iso-8859-1>", "latin-1", "Crème"),
        ('<META HTTP-EQUIV=Content-Type CONTENT="text/html; charset=EUC-KR">', "euc_kr", "한글"),
        ("<meta charset=shift_jis>", "shift_jis", "表示"),
        ("<meta charset=iso-2022-jp>", "iso2022_jp", "表示"),
        ("<meta charset=gb2312>", "gb2312", "图片"),
        ("", "cp1252", "Crème"),
        ("", "utf-8", "한글"),
        ("\ufeff<meta charset=latin1>", "utf-8", "한글"),
        ("\ufeff", "utf-16-le", "😀"),
        ("\ufeff", "utf-16-be", "😀"),
    ],
)
def test_the_encoding_survives(head, codec, old):
    page = f'{head}<p>{old}\r\n<img alt="{old}">{old}\r\n'
    assert HTML.read(page.encode(codec))[0].alt == old
    text = AWKWARD + " € 똠 ¥"
    written = HTML.write(page.encode(codec), {"1": Edit(text)})
    assert HTML.read(written)[0].alt == html5lib.parse(written.decode(codec)).find(".//{*}img").get("alt") == text
    assert re.sub('alt=".*"', f'alt="{old}"', written.decode(codec)) == page


def test_a_page_that_declares_no_encoding_gets_text_that_any_guess_reads_right():
    assert write("<img>", Edit("é")) == '<img alt="&#233;">'


@pytest.mark.parametrize("start", [b"<meta charset=utf-8>\xff\xe9", b"<meta charset=shift_jis>\x87\x90\xed\x40"])
def test_invalid_and_unusual_bytes_stay(start):
    assert HTML.write(start + b" <img>", {"1": Edit("a")}) == start + b' <img alt="a">'


def test_xhtml_is_read_as_xml():
    page = '<?xml version="1.0" encoding="koi8-r"?><html><title/><img alt="Кот"/></html>'.encode("koi8-r")
    assert [found.alt for found in HTML.read(page)] == ["Кот"]
    assert [found.alt for found in read('<?xml version="1.0"?><HTML><IMG ALT="a"/></HTML>')] == ["a"]
    assert [found.alt for found in read('<html><script src="a"/><img alt="a"/></html>')] == ["a"]


@pytest.mark.parametrize(
    ("data", "edits", "cause"),
    [
        (b"<img>", {"2": Edit("a")}, "no picture with the id 2"),
        (b"<img>", {"1": Edit("a\0")}, r"U\+0000"),
        (b"<img>", {"1": Edit("a", long_description="b")}, "long description"),
        (b"\x89PNG\0\0", {}, "not a text file"),
        (codecs.BOM_UTF16_LE + b"a\0b", {}, "not valid utf-16"),
    ],
)
def test_refusals(data, edits, cause):
    with pytest.raises(FormatError, match=cause):
        HTML.write(data, edits)


def test_limits(monkeypatch):
    assert len(read("<div><img>" * 2000)) == 2000
    with pytest.raises(FormatError, match="limit of 64 MiB"):
        HTML.read(bytes(parsing.MAX_MEBIBYTES * 2**20 + 1))
    monkeypatch.setattr(tree, "MAX_ELEMENTS", 10)
    with pytest.raises(FormatError, match="limit of 10 elements"):
        read("<p>" * 10)


PIECES = ["<img>", "<IMG ALT=a src='b'/>", "<img\r\nalt>", "<img src=a b=>", "<!--<img>-->", "<script><img></script>"]
PIECES += ["<table>", "<td>", "</table>", "<b>", "</b>", "<p>", "<a href=x>", "</a>", "é😀", "\r\n", "<", "&", '"']


@settings(max_examples=80)
@given(st.lists(st.sampled_from(PIECES), max_size=12), TEXTS, st.sampled_from(["utf-8", "latin1", "euc-kr"]))
def test_another_parser_finds_the_text_and_nothing_else_changed(pieces, text, encoding):
    data = f"<meta charset={encoding}><img>{''.join(pieces)}".encode(encoding, "xmlcharrefreplace")
    written = HTML.write(data, {found.id: Edit(text + found.id) for found in HTML.read(data)})
    expected = html5lib.parse(data)
    for number, image in enumerate(expected.findall(".//{*}img"), 1):
        image.set("alt", f"{text}{number}")

    def outline(root):
        return [(element.tag, element.attrib, element.text, element.tail) for element in root.iter()]

    assert outline(html5lib.parse(written)) == outline(expected)


@pytest.mark.parametrize(
    "page",
    [
        '<img src=a alt="{{ _("Our logo") }}">',
        '<img src=a alt="{% trans "Our logo" %}">',
        '<img src=a <?php echo $size; ?> alt="Our logo">',
        '<img src=a {% if n > 1 %}class=b{% endif %} alt="Our logo">',
        '<img src=a {% if n %}alt="Our logo"{% endif %}>',
        "<img src=<%= photo %>>",
    ],
)
def test_a_write_never_cuts_into_template_code(page):
    assert "template" in read(page)[0].unwritable
    with pytest.raises(FormatError, match="template"):
        write(page, Edit("New"))


@pytest.mark.parametrize(
    "page",
    [
        '<img src="{{ url("a.png") }}" alt="«Old»"> {{ more }}',
        '<img src="<?= $a ?>" alt="«{{ page.title }}»">',
        """<img data-size='{"a":{"b":1}}' alt="«Two {{ signs»">""",
    ],
)
def test_template_code_elsewhere_in_the_tag_stays(page):
    assert write(re.sub("[«»]", "", page), Edit("New")) == re.sub("«.*»", "New", page)
