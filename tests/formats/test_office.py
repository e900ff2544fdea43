import re

import pytest

from altsmith.formats.format import FormatError
from altsmith.formats.office import DOCX, PPTX, XLSX
from altsmith.formats.placement import Edit, Linked, Unavailable
from formats.makers import docx, pptx, xlsx
from formats.makers.docx import document, inline
from formats.packages import BLUE, HARD_TEXT, OOXML, RED, members, part, picture, relationships, zipped

BODY = "word/document.xml"
OTHER_EXTENSION = '<a:extLst><a:ext uri="{other}"/></a:extLst>'
each_format = pytest.mark.parametrize(("format", "maker"), [(DOCX, docx), (PPTX, pptx), (XLSX, xlsx)])


def legacy(number=0, attributes=""):
    return f'<v:shape{attributes}><v:imagedata r:id="i{number}"/></v:shape>'


def alternatives(choice, fallback):
    return (
        f'<mc:AlternateContent><mc:Choice Requires="wpg">{choice}</mc:Choice>'
        f"<mc:Fallback>{fallback}</mc:Fallback></mc:AlternateContent>"
    )


def test_a_line_break_is_a_character_reference_on_both_elements():
    written = DOCX.write(docx.make([RED]), {"1": Edit("One\nTwo")})
    assert re.findall(r'<([\w:]+) [^>]*descr="One&#10;Two"', part(written, BODY)) == ["wp:docPr", "pic:cNvPr"]


def test_ignorable_prefixes_and_unused_declarations_stay():
    data = docx.make([RED])
    written = part(DOCX.write(data, {"1": Edit("A")}), BODY)
    assert 'xmlns:w14="urn:unused" mc:Ignorable="w14"' in written
    assert written.replace(' descr="A"', "") == part(data, BODY)


def test_a_title_or_a_text_that_word_ignores_is_not_alt_text():
    data = document(inline(0, ' title="Title"', graphic=picture("pic", 0, ' descr="C:/old.png"')))
    assert DOCX.read(data)[0].state == "missing"
    assert DOCX.read(data)[0].hidden_texts == ("C:/old.png",)


def test_the_mark_joins_an_existing_list_and_leaves_it_as_it_was():
    data = document(inline(0, inside=OTHER_EXTENSION, graphic=picture("pic", inside=OTHER_EXTENSION)))
    marked = DOCX.write(data, {"1": Edit(decorative=True)})
    assert (part(marked, BODY).count("<a:extLst>"), part(marked, BODY).count("<adec:decorative")) == (2, 2)
    assert members(DOCX.write(marked, {"1": Edit()})) == members(data)


def test_a_mark_that_is_off_is_replaced():
    marked = DOCX.write(docx.make([RED]), {"1": Edit(decorative=True)})
    off = zipped(members(marked) | {BODY: part(marked, BODY).replace('val="1"', 'val="0"')})
    assert DOCX.read(off)[0].state == "missing"
    assert members(DOCX.write(off, {"1": Edit(decorative=True)})) == members(marked)


def test_headers_footers_notes_and_comments_follow_the_body():
    kinds = ("comments", "endnotes", "footnotes", "footer", "header", "numbering")
    data = document(inline(), parts={(kind, f"{kind}.xml"): f"<w:p>{inline(1)}</w:p>" for kind in kinds})
    assert [each.where for each in DOCX.read(data)] == ["body", "header", "footer", "footnote", "endnote", "comment"]
    written = members(DOCX.write(data, {"4": Edit("A")}))
    assert [name for name, content in members(data).items() if written[name] != content] == ["word/footnotes.xml"]


@pytest.mark.parametrize("drawn_shape", ["", legacy(2)], ids=["same", "shape drawn as a picture"])
def test_a_groups_pictures_count_once_and_their_copies_follow(drawn_shape):
    group = inline(0, ' descr="Group"', graphic=f"<wpg:wgp>{picture('pic', 0)}{picture('pic', 1)}</wpg:wgp>")
    data = document(alternatives(group, f"<v:group>{drawn_shape}{legacy(0)}{legacy(1)}</v:group>"), [RED, BLUE, RED])
    assert [each.state for each in DOCX.read(data)] == ["missing"] * 2
    written = part(DOCX.write(data, {"2": Edit("Blue")}), BODY)
    assert legacy(0) + legacy(1, ' alt="Blue"') in written
    assert re.findall('descr="(.*?)"', written) == ["Group", "Blue"]


def test_a_picture_that_is_only_a_fallback_is_not_listed():
    assert DOCX.read(document(alternatives("<w:r/>", inline()))) == []


def test_legacy_pictures_take_text_but_no_mark():
    data = document(f"<w:pict>{legacy(1, ' alt=' + repr('Old'))}<v:rect><v:imagedata o:title=''/></v:rect></w:pict>")
    assert [(each.alt, each.source.read()) for each in DOCX.read(data)] == [("Old", BLUE)]
    assert DOCX.read(DOCX.write(data, {"1": Edit(HARD_TEXT)}))[0].alt == HARD_TEXT
    assert "VML" in DOCX.read(data)[0].unmarkable
    with pytest.raises(FormatError, match="VML"):
        DOCX.write(data, {"1": Edit(decorative=True)})


def test_sources_are_embedded_linked_or_explained():
    related = [
        ("far", "image", "a%20b.png", "External"),
        ("lost", "image", "x.png"),
        ("odd", "image", "../MEDIA/%31.png"),
    ]
    blips = ('r:link="far"', 'r:embed="lost"', 'r:embed="i0" r:link="far"', 'r:embed="odd"')
    data = document("".join(inline(graphic=picture("pic", blip=blip)) for blip in blips), related=related)
    linked, lost, both, odd = (each.source for each in DOCX.read(data))
    assert (linked, lost) == (Linked("a%20b.png"), Unavailable("word/x.png is missing from the file"))
    assert (both.read(), odd.read()) == (RED, BLUE)


@each_format
def test_strict_files_stay_strict(format, maker):
    def strict(content):
        return re.sub(rf"{OOXML}/(\w+ml|officeDocument)/2006".encode(), rb"http://purl.oclc.org/ooxml/\1", content)

    edits = {"1": Edit(HARD_TEXT), "2": Edit(decorative=True)}
    data = maker.make([RED, BLUE])
    written = format.write(zipped({name: strict(content) for name, content in members(data).items()}), edits)
    assert members(written) == {name: strict(content) for name, content in members(format.write(data, edits)).items()}


@pytest.mark.parametrize(
    ("format", "maker", "plain", "other"),
    [
        (DOCX, docx, "wordprocessingml.document", "ms-word.template.macroEnabledTemplate"),
        (PPTX, pptx, "presentationml.presentation", "ms-powerpoint.slideshow.macroEnabled"),
        (XLSX, xlsx, "spreadsheetml.sheet", "ms-excel.sheet.macroEnabled"),
    ],
)
def test_files_with_macros_are_read(format, maker, plain, other):
    data, name = maker.make([RED]), "[Content_Types].xml"
    types = part(data, name).replace(f"openxmlformats-officedocument.{plain}", other)
    assert len(format.read(zipped(members(data) | {name: types}))) == 1


@each_format
def test_a_signed_file_is_read_but_not_written(format, maker):
    contents = members(maker.make([RED]))
    origin = relationships(("o", "digital-signature/origin", "_xmlsignatures/origin.sigs")).partition(">")[2]
    contents["_rels/.rels"] = contents["_rels/.rels"].replace(b"</Relationships>", origin.encode())
    assert format.read(zipped(contents))[0].unwritable is None
    contents["_xmlsignatures/_rels/origin.sigs.rels"] = relationships(("s", "digital-signature/signature", "sig1.xml"))
    assert "signed" in format.read(zipped(contents))[0].unwritable
    with pytest.raises(FormatError, match="signed"):
        format.write(zipped(contents), {"1": Edit("A")})


@pytest.mark.parametrize(("stream", "cause"), [("EncryptedPackage", "password"), ("WordDocument", "97–2003")])
def test_ole_containers_are_refused_by_cause(stream, cause):
    with pytest.raises(FormatError, match=cause):
        DOCX.read(bytes.fromhex("d0cf11e0a1b11ae1").ljust(512, b"\0") + stream.encode("utf-16-le"))


def test_a_damaged_or_missing_part_is_named():
    contents = members(docx.make([RED]))
    with pytest.raises(FormatError, match=f"damaged: {BODY} is not readable"):
        DOCX.read(zipped(contents | {BODY: contents.pop(BODY)[:-9]}))
    with pytest.raises(FormatError, match=f"damaged: {BODY} is missing"):
        DOCX.read(zipped(contents))


def text_shape(text, placeholder=""):
    return (
        f"<p:sp><p:nvSpPr><p:nvPr>{placeholder}</p:nvPr></p:nvSpPr>"
        f'<p:txBody><a:p><a:r><a:rPr lang="fr-FR"/><a:t>{text}</a:t></a:r></a:p></p:txBody></p:sp>'
    )


def test_slides_come_in_the_order_shown_with_their_context():
    first = text_shape("Ports", '<p:ph type="title"/>') + f"<p:grpSp>{picture('p', 0)}{text_shape('Brest')}</p:grpSp>"
    film = picture("p", 0, inside='<a:hlinkClick r:id="" action="ppaction://media"/>')
    second = picture("p", 1, inside='<a:hlinkClick r:id="web"/>') + film
    data = pptx.presentation([first, second], related=[("web", "hyperlink", "https://example.org/", "External")])
    assert [(each.where, each.heading, each.caption, each.link_target, each.language) for each in PPTX.read(data)] == [
        ("slide 1", "Ports", "Brest", None, "fr-FR"),
        ("slide 2", "", "", "https://example.org/", ""),
        ("slide 2", "", "", None, ""),
    ]


def test_notes_are_listed_and_layouts_are_not():
    parts = dict.fromkeys(("ppt/notes.xml", "ppt/layout.xml"), pptx.slide(picture("p")))
    related = [("n", "notesSlide", "../notes.xml"), ("l", "slideLayout", "../layout.xml")]
    data = pptx.presentation([picture("p")], related=related, parts=parts)
    assert [each.where for each in PPTX.read(data)] == ["slide 1", "notes of slide 1"]
