import contextlib
import gc
import io
import json
import subprocess
import sys

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pikepdf import Array, Dictionary, Name
from PIL import Image

from altsmith.formats.format import FormatError
from altsmith.formats.pdf import PDF
from altsmith.formats.pdf.document import MAX_STREAM_BYTES
from altsmith.formats.placement import Edit, Unavailable
from formats.makers.pdf import image_stream, make

HARD = 'Café 東京: "Tea & cake" <b> on shelf ] 4'


def picture(colour, kind="PNG", **options):
    """With a white top left corner."""
    image, file = Image.new("RGB", (3, 2), colour), io.BytesIO()
    image.putpixel((0, 0), (255, 255, 255))
    image.save(file, kind, **options)
    return file.getvalue()


TWO = make([picture("red"), picture("blue")])


def shown(placement):
    return Image.open(io.BytesIO(placement.source.read())).convert("RGB")


def colour(placement):
    return {(255, 0, 0): "red", (0, 0, 255): "blue"}[shown(placement).getpixel((1, 1))]


class Sheet:
    """One page, to be drawn on and tagged."""

    def __init__(self):
        self.pdf = pikepdf.new()
        self.page = self.pdf.add_blank_page().obj
        self.objects = self.pdf.make_indirect(
            Dictionary(Red=image_stream(self.pdf, picture("red")), Blue=image_stream(self.pdf, picture("blue")))
        )
        self.fonts = self.pdf.make_indirect(Dictionary(F=Dictionary(Subtype=Name.Type1, Encoding=Name.WinAnsiEncoding)))
        self.page.Resources = Dictionary(XObject=self.objects, Font=self.fonts)
        self.content = []

    def mark(self, content):
        self.content.append(f"/Span <</MCID {len(self.content)}>> BDC q {content} Q EMC")
        return len(self.content) - 1

    def tag(self, role, *kids, **entries):
        return self.pdf.make_indirect(Dictionary(S=Name(f"/{role}"), Pg=self.page, K=Array(kids), **entries))

    def words(self, role, words):
        return self.tag(role, self.mark(f"BT /F 9 Tf ({words}) Tj ET"))

    def figure(self, content="/Red Do", **entries):
        return self.tag("Figure", self.mark(content), **entries)

    def form(self, name, content, **entries):
        self.objects[f"/{name}"] = self.pdf.make_stream(content.encode(), Subtype=Name.Form, **entries)
        return self.objects[f"/{name}"]

    def saved(self, *kids, roles=None, **options):
        self.page.Contents = self.pdf.make_stream("\n".join(self.content).encode("cp1252"))
        self.pdf.Root.StructTreeRoot = Dictionary(K=Array(kids), RoleMap=roles or Dictionary())
        self.pdf.save(file := io.BytesIO(), **options)
        return file.getvalue()

    def read(self, *kids, **options):
        return PDF.read(self.saved(*kids, **options))


@pytest.fixture
def sheet():
    return Sheet()


def contents(data):
    """Everything that the trailer leads to, but for /Alt."""
    pdf = pikepdf.open(io.BytesIO(data))
    seen, found, pending = {}, [pdf.pdf_version], [pdf.Root, pdf.trailer.get("/Info")]
    while pending:
        value = pending.pop()
        if not isinstance(value, Dictionary | Array | pikepdf.Stream):
            found.append(value.unparse() if isinstance(value, pikepdf.Object) else value)
        elif value.is_indirect and value.objgen in seen:
            found.append(seen[value.objgen])
        else:
            seen[value.objgen] = len(found)
            if isinstance(value, Array):
                pending += list(value)
                continue
            if isinstance(value, pikepdf.Stream):
                found.append(value.read_raw_bytes() if value.get("/Subtype") == Name.Image else value.read_bytes())
            found += (keys := sorted(set(value.keys()) - {"/Alt", "/Length", "/Filter"}))
            pending += [value[key] for key in keys]
    return found


def test_real_files_match_and_keep_everything_else(shared, tmp_path):
    expected = json.loads((shared / "files/expected.json").read_text("utf-8"))["documents"]
    paths = []
    for name in (name for name in expected if name.endswith(".pdf")):
        data = (shared / "files" / name).read_bytes()
        placements = PDF.read(data)
        gc.collect()  # the pictures must outlive the call
        assert PDF.recognises(data)
        assert len(placements) == expected[name]["pictures"]
        assert [each.alt for each in placements if each.state == "described"] == expected[name]["alts"]
        assert sum(each.state == "missing" for each in placements) == expected[name]["missing"]
        assert all(shown(each).width >= 16 for each in placements)
        if "untagged" in name:
            assert all("no tags" in each.unwritable for each in placements)
            with pytest.raises(FormatError, match="no tags"):
                PDF.write(data, {placements[0].id: Edit(HARD)})
            continue
        new = PDF.write(data, {"1": Edit(HARD)})
        assert PDF.read(new)[0].alt == HARD
        assert placements[0].heading and placements[0].language
        assert contents(new) == contents(data)
        (tmp_path / f"{len(paths)}.pdf").write_bytes(new)
        paths += [tmp_path / f"{len(paths)}.pdf", shared / "files" / name]
    command = ["exiftool", "-j", "-G", "-XMP:all", "-PDF:all", *paths]
    reports = [tags | {"SourceFile": ""} for tags in json.loads(subprocess.check_output(command))]
    assert reports[::2] == reports[1::2] and reports[0]["XMP:Part"] == 1


@settings(max_examples=60)
@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\x1b")))
def test_any_text_reads_back(text):
    assert [each.alt for each in PDF.read(PDF.write(TWO, {"2": Edit(text)}))] == ["", text]


@settings(max_examples=300)
@given(st.integers(0, len(TWO)), st.binary(min_size=1, max_size=3))
def test_a_damaged_file_is_written_or_refused_by_cause(position, noise):
    with contextlib.suppress(FormatError):
        new = PDF.write(TWO[:position] + noise + TWO[position + len(noise) :], {"1": Edit(HARD)})
        assert HARD in [each.alt for each in PDF.read(new)]


@pytest.mark.parametrize("text", ["Café 東京", HARD, "Plain"])
def test_row_23_text_is_utf_16_with_a_byte_order_mark(text):
    with pikepdf.open(io.BytesIO(PDF.write(TWO, {"1": Edit(text)}))) as pdf:
        assert bytes(pdf.Root.StructTreeRoot.K.K[0].Alt) == b"\xfe\xff" + text.encode("utf-16-be")


@pytest.mark.parametrize(
    "options", [{"linearize": True}, {"object_stream_mode": pikepdf.ObjectStreamMode.generate}, {}]
)
def test_metadata_and_layout_stay(sheet, options):
    with sheet.pdf.open_metadata() as metadata:
        metadata["pdfaid:part"], metadata["pdfuaid:part"] = "2", "1"
    data = sheet.saved(sheet.figure(Alt="Old"), **options)
    new = PDF.write(data, {"1": Edit()})
    assert PDF.read(new)[0].state == "missing"
    assert contents(new) == contents(data)
    for sign in (b"/Linearized", b"/ObjStm", b"pdfaid"):
        assert (sign in new) == (sign in data)


def test_figures_come_in_reading_order_with_roles_resolved(sheet):
    red, blue = sheet.mark("/Red Do"), sheet.mark("/Blue Do")
    latin = pikepdf.Object.parse(b"<< /S /Ilustraci#f3n >>")
    roles = pikepdf.Object.parse(b"<< /Photo /Art /Art /Figure /A /B /B /A /Ilustraci#f3n /Figure >>")
    spaced = sheet.tag("img", NS=Dictionary(RoleMapNS=Dictionary(img=Array([Name.Figure, Dictionary()]))))
    found = sheet.read(sheet.tag("Photo", blue), sheet.tag("A", sheet.tag("Figure", red)), latin, spaced, roles=roles)
    assert [each.id for each in found] == ["1", "2", "3", "4"]
    assert [(colour(each), each.where) for each in found[:2]] == [("blue", "page 1"), ("red", "page 1")]


def test_pictures_are_found_however_the_figure_points_at_them(sheet):
    sheet.form("Plain", "/Red Do")
    marked = sheet.form("Marked", "/Figure <</MCID 0>> BDC /Red Do EMC", StructParents=1)
    sheet.page.Resources.Properties = Dictionary(Named=Dictionary(MCID=99))
    figures = [
        sheet.figure("/Plain Do"),
        sheet.tag("Figure", Dictionary(Type=Name.MCR, Stm=marked, MCID=0)),
        sheet.tag("Figure", Dictionary(Type=Name.OBJR, Obj=sheet.objects.Blue)),
        sheet.tag("Figure", sheet.tag("Span", 99)),
        sheet.figure("BI /W 3 /H 3 /BPC 8 /CS /RGB /F /AHx ID " + "0000ff" * 9 + "> EI"),
    ]
    sheet.content.append("/Marked Do /Blue Do /Figure /Named BDC /Red Do EMC")
    found = sheet.read(*figures)
    assert [colour(each) for each in found] == ["red", "red", "blue", "red", "blue"]
    assert found[0].source.key == found[1].source.key != found[2].source.key


@pytest.mark.parametrize(
    ("matrix", "rotation", "corner"),
    [
        ("1 0 0 1", 0, (0, 0)),
        ("1 0 0 -1", 0, (0, 1)),
        ("-1 0 0 1", 0, (2, 0)),
        ("0 1 -1 0", 0, (0, 2)),
        ("0 1 1 0", 0, (1, 2)),
        ("1 0 0 1", 90, (1, 0)),
        ("0 1 -1 0", 90, (0, 0)),
    ],
)
def test_a_picture_is_the_way_up_that_the_page_shows(sheet, matrix, rotation, corner):
    sheet.page.Rotate = rotation
    [found] = sheet.read(sheet.figure(f"{matrix} 0 0 cm /Red Do"))
    assert shown(found).getpixel(corner) == (255, 255, 255)


def test_a_jpeg_s_own_orientation_is_ignored(sheet):
    exif = Image.Exif()
    exif[274] = 6
    sheet.objects.Red.write(picture("red", "JPEG", exif=exif), filter=Name.DCTDecode)
    [found] = sheet.read(sheet.figure())
    assert shown(found).size == (3, 2) and 274 not in shown(found).getexif()


def test_a_part_never_stands_for_the_figure(sheet):
    *unavailable, badged = sheet.read(
        sheet.figure("0 0 9 9 re f"),
        sheet.figure("/Red Do /Blue Do"),
        sheet.figure("0 0 90 90 re f /Red Do", A=Dictionary(BBox=[0, 0, 90, 90])),
        sheet.figure("/Red Do 9 0 0 9 0 0 cm /Blue Do"),
    )
    assert all(isinstance(each.source, Unavailable) and not each.unwritable for each in unavailable)
    assert colour(badged) == "blue"


def test_artifacts_are_decorative_and_stray_pictures_are_listed(sheet):
    sheet.content.append("/Artifact BMC /Red Do EMC /Blue Do")
    data = sheet.saved(sheet.tag("Formula", sheet.mark("/Red Do"), Alt="x squared"))
    found = PDF.read(data)
    assert [(each.id, each.state) for each in found] == [
        ("p1-1", "decorative"),
        ("p1-2", "missing"),
        ("p1-3", "described"),
    ]
    with pytest.raises(FormatError, match="not tagged as a figure"):
        PDF.write(data, {"p1-2": Edit(HARD)})


def test_an_empty_figure_takes_the_artifact_that_fills_its_box(sheet):
    sheet.content.append("/Artifact BMC q 24.3 0 0 24.3 311.15 131 cm /Blue Do Q 9 0 0 9 311.15 131 cm /Red Do EMC")
    found = sheet.read(sheet.tag("Figure", A=Dictionary(BBox=[311.15, 130.95, 335.45, 155.25])))
    assert [(each.state, colour(each)) for each in found] == [("missing", "blue"), ("decorative", "red")]


def test_surroundings(sheet):
    sheet.pdf.Root.Lang = "en-GB"
    annotation = Dictionary(Subtype=Name.Link, A=Dictionary(URI="https://example.org/"))
    link = sheet.tag("Link", sheet.figure(), sheet.words("Span", "Home"), Dictionary(Type=Name.OBJR, Obj=annotation))
    found = sheet.read(
        sheet.words("H1", "Café"),
        sheet.tag("P", sheet.figure()),
        sheet.words("Caption", "Below"),
        sheet.figure(),
        sheet.tag("H2", sheet.mark("BT /F 9 Tf [(T) 20 (wo) -300 (short)] TJ 0 -9 Td (lines) Tj ET")),
        sheet.tag("Sect", sheet.words("Caption", "Above"), sheet.figure(), Lang="fr"),
        sheet.tag("Figure", sheet.mark("/Red Do"), sheet.words("Caption", "Within")),
        link,
    )
    assert [each.caption for each in found] == ["Below", "", "Above", "Within", ""]
    assert [each.heading for each in found[1:3]] == ["Café", "Two short lines"]
    assert [each.language for each in found[1:3]] == ["en-GB", "fr"]
    assert [(each.link_target, each.link_text) for each in found[3:]] == [(None, ""), ("https://example.org/", "Home")]


@pytest.mark.parametrize(
    ("content", "heading"),
    [
        ("<000100020004000500060007> Tj", "東acfi京é"),
        ("<0002> Tj /Span <</ActualText (ff)>> BDC <0009> Tj EMC", "aff"),
        ("<00020009> Tj", ""),
    ],
)
def test_words_come_through_the_font_s_table_or_not_at_all(sheet, content, heading):
    table = b"""/CIDInit /ProcSet findresource begin begincmap 2 beginbfchar <0001> <6771> <0005> <00660069> endbfchar
        2 beginbfrange <0002> <0004> <0061> <0006> <0007> [<4eac> <00e9>] endbfrange endcmap end"""
    sheet.fonts.Wide = Dictionary(Subtype=Name.Type0, ToUnicode=sheet.pdf.make_stream(table))
    [found] = sheet.read(sheet.tag("H1", sheet.mark(f"BT /Wide 9 Tf {content} ET")), sheet.figure())
    assert found.heading == heading


def test_a_signed_file_is_read_but_not_written(sheet):
    field, figure = sheet.pdf.make_indirect(Dictionary(FT=Name.Sig)), sheet.figure(Alt="Old")
    sheet.pdf.Root.AcroForm = Dictionary(Fields=[field])
    assert sheet.read(figure)[0].unwritable is None
    field.V = Dictionary(Type=Name.Sig, ByteRange=[0, 1, 2, 3], Contents="0")
    [found] = PDF.read(data := sheet.saved(figure))
    assert found.alt == "Old" and "signed" in found.unwritable
    with pytest.raises(FormatError, match="signed"):
        PDF.write(data, {"1": Edit(HARD)})


@pytest.mark.parametrize("password", ["", "secret"])
def test_an_encrypted_file_is_refused(sheet, password):
    with pytest.raises(FormatError, match="encrypted"):
        sheet.read(sheet.figure(), encryption=pikepdf.Encryption(user=password, owner="owner", R=4))


@pytest.mark.parametrize(
    ("data", "edits", "cause"),
    [
        (TWO[:-200], {"1": Edit("A")}, "damaged"),
        (TWO.replace(b"/Marked true", b"/Marked )rue"), {"1": Edit("A")}, "damaged"),
        (b"", {"1": Edit("A")}, "not a PDF"),
        (TWO, {"3": Edit("A")}, "no picture with the id 3"),
        (TWO, {"1": Edit(decorative=True)}, "decorative"),
        (TWO, {"1": Edit("A\0")}, "U\\+0000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, edits, cause):
    with pytest.raises(FormatError, match=cause):
        PDF.write(data, edits)


def test_a_tag_that_contains_itself_is_refused(sheet):
    outer = sheet.tag("Sect")
    outer.K = sheet.tag("Sect", outer)
    with pytest.raises(FormatError, match="contains itself"):
        sheet.read(outer)


def test_tags_nest_to_the_limit_and_a_shared_one_counts_once(sheet):
    element = sheet.figure()
    for _ in range(255):
        element = sheet.tag("Sect", element, element)
    assert len(sheet.read(element)) == 1
    with pytest.raises(FormatError, match="limit of 256"):
        sheet.read(sheet.tag("Sect", element))


def test_endless_drawings_are_refused(sheet, monkeypatch):
    monkeypatch.setattr("altsmith.formats.pdf.drawing.MAX_IMAGES", 1000)
    sheet.form("F0", "/Red Do")
    for level in range(1, 30):
        sheet.form(f"F{level}", f"/F{level - 1} Do " * 2)
    with pytest.raises(FormatError, match="more pictures than the limit"):
        sheet.read(sheet.figure("/F29 Do"))
    sheet.form("F0", "/F0 Do")
    with pytest.raises(FormatError, match="limit of 32"):
        sheet.read()


def test_importing_loads_nothing_heavy():
    code = "import sys, altsmith.formats.pdf, altsmith.formats.picture_files; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"PySide6", "onnxruntime", "pikepdf"} & set(loaded)


def test_a_stream_past_the_limit_is_not_called_damaged(sheet):
    data = sheet.saved(sheet.figure(" " * 200_000 + "/Red Do"))
    pikepdf.settings.set_qpdf_limits(flate_max_memory=100_000)
    try:
        with pytest.raises(FormatError, match="limit of 512 MiB"):
            PDF.read(data)
    finally:
        pikepdf.settings.set_qpdf_limits(flate_max_memory=MAX_STREAM_BYTES)
