import io

import pytest
import xlsxwriter

from altsmith.formats.format import FormatError
from altsmith.formats.office import XLSX
from altsmith.formats.placement import Edit
from formats.packages import BLUE, HARD_TEXT, RED, members, part, zipped

SHEET = "xl/worksheets/sheet1.xml"


def workbook(fill):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        fill(book.add_worksheet("Stock"))
    return output.getvalue()


def in_cells(*pictures):
    def fill(sheet):
        for row, (data, options) in enumerate(pictures):
            sheet.embed_image(row, 0, "a.png", {"image_data": io.BytesIO(data), **options})

    return workbook(fill)


def test_floating_and_footer_pictures_are_listed_and_comments_are_not():
    def fill(sheet):
        sheet.insert_image("AB3", "a.png", {"image_data": io.BytesIO(RED), "url": "https://example.org/"})
        sheet.set_footer("&L&G", {"image_left": "b.png", "image_data_left": io.BytesIO(BLUE)})
        sheet.write_comment("A1", "A remark")

    placements = XLSX.read(XLSX.write(workbook(fill), {"1": Edit("=1+1"), "2": Edit(HARD_TEXT)}))
    assert [(each.where, each.alt, each.link_target, each.source.read()) for each in placements] == [
        ("Stock, cell AB3", "=1+1", "https://example.org/", RED),
        ("Stock, footer", HARD_TEXT, None, BLUE),
    ]


def test_pictures_in_cells_are_read():
    placements = XLSX.read(in_cells((RED, {"description": "Red"}), (BLUE, {"decorative": True})))
    assert [(each.where, each.alt, each.decorative, each.source.read()) for each in placements] == [
        ("Stock, in cell A1", "Red", False, RED),
        ("Stock, in cell A2", "", True, BLUE),
    ]


@pytest.mark.parametrize("options", [{}, {"description": "Old"}, {"decorative": True}])
@pytest.mark.parametrize("edit", [Edit(HARD_TEXT), Edit("=A1 _x0041_\r\n"), Edit(decorative=True), Edit()])
def test_a_picture_in_a_cell_changes_alone_and_outside_the_sheet(options, edit):
    data = in_cells((RED, {}), (BLUE, options))
    written = XLSX.write(data, {"2": edit})
    assert [Edit(each.alt, each.decorative) for each in XLSX.read(written)] == [Edit(), edit]
    assert part(written, SHEET) == part(data, SHEET)


def test_the_text_is_stored_as_another_writer_stores_it():
    written = XLSX.write(in_cells((RED, {"description": "Old"})), {"1": Edit(HARD_TEXT)})
    name = "xl/richData/rdrichvalue.xml"
    assert part(written, name) == part(in_cells((RED, {"description": HARD_TEXT})), name)


@pytest.mark.parametrize("texts", [["", "B", ""], ["A", "B", "C"]])
def test_cells_that_share_a_picture_get_their_own_texts(texts):
    data = in_cells(*[(RED, {})] * 3)
    assert part(data, SHEET).count('vm="1"') == 3
    written = XLSX.write(data, {str(number): Edit(text) for number, text in enumerate(texts, 1)})
    assert [(each.alt, each.source.read()) for each in XLSX.read(written)] == [(text, RED) for text in texts]
    assert f'<valueMetadata count="{len(set(texts))}">' in part(written, "xl/metadata.xml")


def test_a_formulas_picture_is_not_written():
    data = in_cells((RED, {}))
    data = zipped(members(data) | {SHEET: part(data, SHEET).replace("<v>", "<f>B1</f><v>")})
    assert "formula" in XLSX.read(data)[0].unwritable
    with pytest.raises(FormatError, match="formula"):
        XLSX.write(data, {"1": Edit("A")})
