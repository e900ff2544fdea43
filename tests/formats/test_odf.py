import base64

import pytest

from altsmith.formats.format import FormatError
from altsmith.formats.odf import ODP, ODT
from altsmith.formats.placement import Edit, Linked, Unavailable
from formats.packages import BLUE, ODF_NAMESPACES, RED, frame, open_document, part

STYLED = ' draw:style-name="fr1"'
STYLE = (
    '<style:style style:name="fr1" style:family="graphic"><style:graphic-properties style:wrap="none"/></style:style>'
)


def text(body, **options):
    return open_document("text", body, **options)


def content(data):
    return part(data, "content.xml")


def test_an_svg_with_a_png_fallback_is_one_picture_with_one_description():
    fallback = '<draw:image xlink:href="Pictures/0.png"/>'
    data = text(frame(inside=fallback, address="Pictures/a.svg"), extra={"Pictures/a.svg": "<svg/>"})
    assert [each.source.read() for each in ODT.read(data)] == [RED]
    written = content(ODT.write(data, {"1": Edit("A")}))
    assert written == content(data).replace(fallback, f"{fallback}<svg:desc>A</svg:desc>")


@pytest.mark.parametrize(
    ("before", "alt", "after"),
    [
        ("<svg:title>T</svg:title>", "T", "<svg:title>New</svg:title><svg:desc>New</svg:desc>"),
        ("<svg:title>T</svg:title><svg:desc>D</svg:desc>", "D", "<svg:title>T</svg:title><svg:desc>New</svg:desc>"),
        ("<svg:desc/>", "", "<svg:desc>New</svg:desc>"),
        ("<draw:contour-path/>", "", "<svg:desc>New</svg:desc><draw:contour-path/>"),
    ],
)
def test_title_and_description(before, alt, after):
    data = text(frame(inside=before))
    assert ODT.read(data)[0].alt == alt
    assert content(ODT.write(data, {"1": Edit("New")})) == content(text(frame(inside=after)))
    assert ODT.read(ODT.write(data, {"1": Edit()}))[0].state == "missing"


@pytest.mark.parametrize(("version", "mark"), [("1.3", "loext:decorative"), ("1.4", "draw:decorative")])
def test_a_shared_style_is_copied_once(version, mark):
    data = text(frame(attributes=STYLED) * 3, automatic=STYLE, version=version)
    written = ODT.write(data, dict.fromkeys("13", Edit(decorative=True)))
    assert [each.decorative for each in ODT.read(written)] == [True, False, True]
    assert STYLE in content(written)
    assert (content(written).count('style:wrap="none"'), content(written).count(f'{mark}="true"')) == (2, 1)


def test_a_frames_own_style_is_changed_in_place():
    written = ODT.write(text(frame(attributes=STYLED), automatic=STYLE), {"1": Edit(decorative=True)})
    assert ODT.read(written)[0].decorative
    assert content(written).count("<style:style ") == 1


def test_text_overrides_a_mark_inherited_from_a_named_style():
    named = f"<office:styles>{STYLE.replace('style:wrap', 'draw:decorative').replace('none', 'true')}</office:styles>"
    written = ODT.write(text(frame(attributes=STYLED) * 2, styles=named), {"1": Edit("A")})
    assert [each.state for each in ODT.read(written)] == ["described", "decorative"]
    assert 'style:parent-style-name="fr1"' in content(written)


def test_a_header_picture_is_written_with_the_styles():
    page = f"<style:master-page><style:header><text:p>{frame(1)}</text:p></style:header></style:master-page>"
    data = text(frame(), styles=f"<office:master-styles>{page}</office:master-styles>")
    written = ODT.write(data, {"2": Edit(decorative=True)})
    assert [(each.where, each.decorative) for each in ODT.read(written)] == [("body", False), ("header", True)]
    assert content(written) == content(data)


def test_sources():
    inline = f"<draw:image><office:binary-data>{base64.b64encode(BLUE).decode()}</office:binary-data></draw:image>"
    body = frame(address="../beside.png") + frame(7) + f"<draw:frame>{inline}</draw:frame>"
    linked, lost, stored = (each.source for each in ODT.read(text(body)))
    assert (linked, lost) == (Linked("beside.png"), Unavailable("Pictures/7.png is missing from the file"))
    assert stored.read() == BLUE


def test_context_in_a_text():
    language = '<style:text-properties fo:language="de" fo:country="CH"/>'
    styles = (
        f'<office:styles><style:default-style style:family="paragraph">{language}</style:default-style></office:styles>'
    )
    captioned = f"<text:p>{frame(inside='<svg:desc>D</svg:desc>')}Figure <text:sequence>1</text:sequence></text:p>"
    body = (
        f"<text:h>Old<text:s/>ports</text:h><text:p><draw:frame><draw:text-box>{captioned}</draw:text-box></draw:frame>"
        f'</text:p><text:p><draw:a xlink:href="#top">{frame()}</draw:a> '
        '<text:a xlink:href="#top">Back</text:a></text:p>'
    )
    first, second = ODT.read(text(body, styles=styles))
    assert (first.caption, first.heading, first.language, first.link_target) == ("Figure 1", "Old ports", "de-CH", None)
    assert (second.caption, second.link_target, second.adjacent_link_text) == ("", "#top", "Back")


def test_slides_list_pictures_but_not_previews_placeholders_or_masters():
    title = '<draw:frame presentation:class="title"><draw:text-box><text:p>Ports</text:p></draw:text-box></draw:frame>'
    chart = frame().replace("<draw:image", "<draw:object/><draw:image")
    empty = frame(attributes=' presentation:placeholder="true"')
    slide = f"{title}{chart}{empty}<draw:g>{frame()}</draw:g><presentation:notes>{frame()}</presentation:notes>"
    master = f"<office:master-styles><style:master-page>{frame()}</style:master-page></office:master-styles>"
    data = open_document("presentation", f"<draw:page/><draw:page>{slide}</draw:page>", styles=master)
    places = [(each.where, each.heading) for each in ODP.read(data)]
    assert places == [("slide 2", "Ports"), ("notes of slide 2", "Ports")]


def test_an_encrypted_file_is_refused():
    entry = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"
    manifest = f"<manifest:manifest {ODF_NAMESPACES}>{entry}</manifest:manifest>"
    with pytest.raises(FormatError, match="password"):
        ODT.read(text("", extra={"META-INF/manifest.xml": manifest, "content.xml": RED}))


def test_a_signed_file_is_read_but_not_written():
    data = text(frame(), extra={"META-INF/documentsignatures.xml": "<signatures><Signature/></signatures>"})
    assert "signed" in ODT.read(data)[0].unwritable
    with pytest.raises(FormatError, match="signed"):
        ODT.write(data, {"1": Edit("A")})


def test_a_manifest_that_leaves_its_namespace_to_a_dtd_is_no_damage():
    manifest = '<!DOCTYPE manifest:manifest SYSTEM "Manifest.dtd"><manifest:manifest></manifest:manifest>'
    data = text(frame(), extra={"META-INF/manifest.xml": manifest})
    assert ODT.read(ODT.write(data, {"1": Edit("A")}))[0].alt == "A"
