import json

import cmarkgfm
import html5lib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from altsmith.formats.format import FormatError
from altsmith.formats.notebook import NOTEBOOK
from altsmith.formats.placement import Edit, Linked, Unavailable
from formats.makers.notebook import code_cell, make, markdown_cell, notebook, output
from formats.text_samples import AWKWARD, LINES, check_real_files

PNG = {"image/png": "YWJj\n", "text/plain": ["<Figure>"]}


def write(data, alt):
    return NOTEBOOK.write(data, {found.id: Edit(alt) for found in NOTEBOOK.read(data)})


def test_real_notebooks(shared):
    check_real_files(shared, NOTEBOOK)


def test_attachments_belong_to_their_cell():
    data = notebook(
        markdown_cell("![](attachment:a%20b.png) ![](attachment:a%20b.png)", attachments={"a b.png": PNG}),
        markdown_cell("![](attachment:a%20b.png)", attachments={"a b.png": {"image/jpeg": ["eH", "l6"]}}),
        markdown_cell("![](attachment:a%20b.png) ![](../a.png)"),
    )
    first, again, other, absent, linked = (found.source for found in NOTEBOOK.read(data))
    assert (first.read(), other.read(), linked) == (b"abc", b"xyz", Linked("../a.png"))
    assert first.key == again.key != other.key
    assert absent == Unavailable("the cell has no attached picture named a b.png")


def test_outputs():
    data = notebook(
        markdown_cell(["# Results\n", "`![](a)`"]),
        {"cell_type": "raw", "metadata": {}, "source": "![](a)"},
        code_cell(
            {"output_type": "stream", "name": "stdout", "text": "![](a)"},
            output({"image/svg+xml": ["<svg>\n", "</svg>"]}),
            output({**PNG, "image/svg+xml": "<svg/>"}, **{"image/png": {"alt": "Own"}}),
            metadata={"alt": "The cell's"},
            source=['#| fig-cap: "Sales"\n', "plot('![](a)')"],
        ),
    )
    drawing, plot = NOTEBOOK.read(data)
    assert (drawing.where, drawing.alt, drawing.source.read()) == ("cell 3, output 2", "The cell's", b"<svg>\n</svg>")
    assert (plot.alt, plot.heading, plot.caption, plot.source.read()) == ("Own", "Results", "Sales", b"abc")
    with pytest.raises(FormatError, match="cell's metadata"):
        NOTEBOOK.write(data, {"1": Edit()})


@pytest.mark.parametrize("layout", [{}, {"indent": 4}, {"indent": "\t"}, {"indent": None}, {"ensure_ascii": True}])
@pytest.mark.parametrize(
    "metadata",
    [{}, {"needs_background": "light"}, {"a": 1.0}, {"image/png": {}}, {"image/png": {"width": 3}}],
)
def test_the_layout_is_what_the_same_program_would_save(layout, metadata):
    def saved(alt, metadata):
        source = ['😀 "é" \\ \t\r\n', f"![{alt}](a)\n", "end"]
        return notebook(markdown_cell(source), code_cell(output(PNG, **metadata)), **layout)

    after = {**metadata, "image/png": {**metadata.get("image/png", {}), "alt": 'Café "1"'}}
    assert write(saved("old", metadata), 'Café "1"') == saved('Café "1"', after)


@pytest.mark.parametrize("codec", ["utf-8", "utf-16le"])
def test_a_byte_order_mark_and_line_ends_survive(codec):
    def saved(data):
        return ("\ufeff" + data.decode().replace("\n", "\r\n")).encode(codec)

    data = make([b"a", b"b"])
    assert NOTEBOOK.read(saved(data)) == NOTEBOOK.read(data)
    assert write(saved(data), AWKWARD) == saved(write(data, AWKWARD))


def test_text_that_spans_source_lines():
    data = write(notebook(markdown_cell(["a ![b\n", "", "c](d)\n", "e"])), "New")
    assert data == notebook(markdown_cell(["a ![New](d)\n", "e"]))


@pytest.mark.parametrize("image", ["![](a)", "<img src=a>"])
def test_text_never_becomes_maths(image):
    alt = r"$5 or $6, \(x\), \[y\], \begin{z} @@0@@"
    data = write(notebook(markdown_cell(image)), alt)
    source = json.loads(data)["cells"][0]["source"]
    assert not any(opening in source for opening in ("$", r"\(", "\\\\", r"\begin", "@@"))
    assert NOTEBOOK.read(data)[0].alt == alt


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"cells": [', "not valid JSON"),
        (b"[]", "not a notebook"),
        (b'{"worksheets": []}', "older than version 4"),
        (b"[" * 300 + b"]" * 300, "limit of 200 levels"),
        (b"[" * 100_000, "limit of 200 levels"),
    ],
    ids=range(5),
)
def test_refusals(data, cause):
    with pytest.raises(FormatError, match=cause):
        NOTEBOOK.read(data)


def test_odd_cells_are_passed_over_and_bad_data_is_named():
    data = notebook(None, 3, {"cell_type": "markdown", "source": None}, code_cell(7, output({"image/png": "a"})))
    (found,) = NOTEBOOK.read(data)
    with pytest.raises(FormatError, match="base64"):
        found.source.read()


@settings(max_examples=60)
@given(LINES, LINES, st.booleans(), st.booleans())
def test_other_parsers_find_the_text_and_nothing_else_changed(alt, before, ascii_only, as_list):
    lead = f"    {before}\n\n"
    source = [lead, "![old](a)"] if as_list else lead + "![old](a)"
    data = notebook(markdown_cell(source), code_cell(output(PNG)), ensure_ascii=ascii_only)
    written, expected = json.loads(write(data, alt)), json.loads(data)
    text = "".join(written["cells"][0]["source"])
    assert text.startswith(lead)
    assert html5lib.parse(cmarkgfm.markdown_to_html(text)).find(".//{*}img").attrib == {"src": "a", "alt": alt}
    expected["cells"][0]["source"] = written["cells"][0]["source"]
    expected["cells"][1]["outputs"][0]["metadata"] = {"image/png": {"alt": alt}}
    assert written == expected
