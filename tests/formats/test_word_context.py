import pytest

from altsmith.formats.office import DOCX
from formats.makers.docx import document, inline

STYLES = (
    '<w:docDefaults><w:rPrDefault><w:rPr><w:lang w:val="de-DE" w:eastAsia="ja-JP"/></w:rPr></w:rPrDefault>'
    '</w:docDefaults><w:style w:styleId="Titel1"><w:name w:val="heading 1"/></w:style>'
    '<w:style w:styleId="Level"><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>'
    '<w:style w:styleId="Own"><w:basedOn w:val="Level"/></w:style>'
    '<w:style w:styleId="Beschriftung"><w:name w:val="caption"/></w:style>'
)
PICTURE = f"<w:p>{inline()}</w:p>"


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def styled(style, text, properties=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{run(text)}</w:p>'


def caption(text, properties=""):
    return styled("Beschriftung", text, properties)


def read(body):
    related = [("web", "hyperlink", "https://example.org/", "External")]
    return DOCX.read(document(body, related=related, parts={("styles", "styles.xml"): STYLES}))


def test_the_heading_is_the_nearest_before():
    body = PICTURE + styled("Titel1", "One") + styled("", "Prose") + PICTURE + styled("Own", "Two") + PICTURE
    assert [each.heading for each in read(body)] == ["", "One", "Two"]


@pytest.mark.parametrize(
    ("body", "captions"),
    [
        (PICTURE + "<w:bookmarkEnd/>" + caption("A") + PICTURE, ["A", ""]),
        (caption("A", "<w:keepNext/>") + PICTURE + caption("B", "<w:keepNext/>") + PICTURE, ["A", "B"]),
        (PICTURE + styled("", "Prose") + PICTURE + caption("Table 1: Prices"), ["", ""]),
        (PICTURE + f'<w:p>{run("Figure ")}<w:fldSimple w:instr=" SEQ F">{run(1)}</w:fldSimple></w:p>', ["Figure 1"]),
        (f"<w:p>{inline()}<w:r><w:pict><w:txbxContent>{caption('A')}</w:txbxContent></w:pict></w:r></w:p>", ["A"]),
    ],
    ids=["below", "above", "not its own", "numbered", "floating"],
)
def test_captions(body, captions):
    assert [each.caption for each in read(body)] == captions


def test_links_as_elements_and_as_fields():
    begin, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "end"))
    paragraphs = [
        f'<w:hyperlink r:id="web">{inline()}{run("Shop")}</w:hyperlink>',
        rf'{begin}<w:r><w:instrText> HYPERLINK \l "top" </w:instrText></w:r>{inline()}{end}',
        f'{inline()}<w:hyperlink w:anchor="top">{run("Back")}</w:hyperlink>',
        inline(inside='<a:hlinkClick r:id="web"/>'),
    ]
    placements = read("".join(f"<w:p>{each}</w:p>" for each in paragraphs))
    assert [(each.link_target, each.link_text, each.adjacent_link_text) for each in placements] == [
        ("https://example.org/", "Shop", ""),
        ("#top", "", ""),
        (None, "", "Back"),
        ("https://example.org/", "", ""),
    ]


def test_the_language_is_the_paragraphs_then_the_default_for_the_script():
    french = f'<w:p><w:r><w:rPr><w:lang w:val="fr-FR"/></w:rPr></w:r>{inline()}</w:p>'
    assert [each.language for each in read(french + PICTURE)] == ["fr-FR", "de-DE"]
    assert read(styled("", "東京の写真") + PICTURE)[0].language == "ja-JP"
