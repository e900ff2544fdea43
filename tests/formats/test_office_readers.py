"""Other programs open what was written, and find the same text."""

import io
import shutil
import subprocess
from xml.etree import ElementTree

import docx
import openpyxl
import pptx
import pytest
from openpyxl.drawing.image import Image

from altsmith.formats.odf import ODP, ODT
from altsmith.formats.office import DOCX, PPTX, XLSX
from altsmith.formats.placement import Edit
from formats.makers import odp, odt
from formats.packages import BLUE, HARD_TEXT, RED

EDITS = {"1": Edit(HARD_TEXT), "2": Edit(decorative=True)}


def edited(format, document):
    output = io.BytesIO()
    document.save(output)
    return format.write(output.getvalue(), EDITS)


@pytest.fixture(scope="module")
def written():
    document, slides, book = docx.Document(), pptx.Presentation(), openpyxl.Workbook()
    shapes = slides.slides.add_slide(slides.slide_layouts[6]).shapes
    for data, cell in ((RED, "A1"), (BLUE, "A9")):
        document.add_picture(io.BytesIO(data))
        shapes.add_picture(io.BytesIO(data), 0, 0)
        book.active.add_image(Image(io.BytesIO(data)), cell)
    return {
        "docx": edited(DOCX, document),
        "pptx": edited(PPTX, slides),
        "xlsx": edited(XLSX, book),
        "odt": ODT.write(odt.make([RED, BLUE]), EDITS),
        "odp": ODP.write(odp.make([RED, BLUE]), EDITS),
    }


def test_python_docx(written):
    shapes = docx.Document(io.BytesIO(written["docx"])).inline_shapes
    assert [shape._inline.docPr.get("descr") for shape in shapes] == [HARD_TEXT, None]


def test_python_pptx(written):
    shapes = pptx.Presentation(io.BytesIO(written["pptx"])).slides[0].shapes
    found = [(shape.element.xpath(".//p:cNvPr/@descr"), shape.image.blob) for shape in shapes]
    assert found == [([HARD_TEXT], RED), ([], BLUE)]


def test_openpyxl(written):
    images = openpyxl.load_workbook(io.BytesIO(written["xlsx"])).active._images
    assert [image.anchor.pic.nvPicPr.cNvPr.descr for image in images] == [HARD_TEXT, None]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_keeps_the_text_through_a_conversion(written, tmp_path):
    for suffix, data in written.items():
        (tmp_path / f"{suffix}.{suffix}").write_bytes(data)
    # One process takes one target for all its files, and "xml" is flat OpenDocument in each application.
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xml", *(f"{suffix}.{suffix}" for suffix in written)]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=240)
    for suffix in written:
        body = ElementTree.parse(tmp_path / f"{suffix}.xml").find("{*}body")
        frames = [frame for frame in body.iterfind(".//{*}frame") if frame.find("{*}image") is not None]
        assert [frame.findtext("{*}desc") for frame in frames] == [HARD_TEXT, None], suffix
