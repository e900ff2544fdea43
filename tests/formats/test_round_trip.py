"""What every format must do."""

import json
import re
import shutil
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import drawings
from altsmith.formats.document import edited, open_document
from altsmith.formats.picture_files import SIDECAR
from altsmith.formats.placement import Edit
from altsmith.formats.reading import DocumentError
from altsmith.formats.registry import DOCUMENT_FORMATS, PICTURE_FORMATS
from altsmith.workspace.audit import audit
from altsmith.workspace.document_edits import save, undo
from altsmith.workspace.document_pictures import DocumentPictures, decode
from documents import AWKWARD, DOCUMENTS, PICTURES, SUFFIXES, alts, circle, files_in, make, put

MARKUP = [*"\"'<>&[]()\\`*_!#|$~{}= \t", "&amp;", "&#10;", "]]>", "-->", "<!--", "</svg>", "![a](b)", "_x000A_", "=1+1"]
TOLD_BY_SUFFIX = {suffix for format in DOCUMENT_FORMATS if not format.recognises for suffix in format.suffixes}
LETTERS = st.characters(exclude_categories=["Cc", "Cs", "Cn", "Zl", "Zp"])


def texts(letters):
    return st.lists(st.one_of(letters, st.sampled_from(MARKUP)), max_size=20).map("".join)


@pytest.fixture(params=SUFFIXES)
def file(request, tmp_path):
    return put(tmp_path / f"sample{SUFFIXES[request.param]}", make(request.param))


def test_every_registered_format_is_in_this_suite():
    assert (len(DOCUMENT_FORMATS), len(PICTURE_FORMATS) + 1) == (len(DOCUMENTS), len(PICTURES))


def test_a_new_document_lists_its_pictures_in_order_as_missing(file):
    document = open_document(file)
    pictures = [decode(DocumentPictures(document).find(placement)).image for placement in document.placements]
    centres = [picture.getpixel((24, 24)) for picture in pictures]
    assert [centre.index(max(centre)) for centre in centres] == ([0] if document.is_picture else [0, 1, 2])
    assert {placement.state for placement in document.placements} == {"missing"}
    assert len({placement.id for placement in document.placements}) == len(pictures)


def test_awkward_text_reads_back_identical_and_nothing_else_changes(file):
    before = open_document(file)
    chosen = before.placements[len(before.placements) // 2]
    save(before, {chosen.id: Edit(AWKWARD)})
    after = open_document(file)
    assert after.placements == [replace(p, alt=AWKWARD) if p is chosen else p for p in before.placements]


def test_writing_the_same_text_again_changes_no_byte(file):
    edits = {open_document(file).placements[0].id: Edit(AWKWARD)}
    save(open_document(file), edits)
    once = files_in(file.parent)
    save(open_document(file), edits)
    assert files_in(file.parent) == once


def test_any_printable_text_reads_back_identical(file):
    document = open_document(file)

    @settings(max_examples=20)
    @given(st.lists(texts(LETTERS).map(lambda text: f"a{text}z"), min_size=3, max_size=3))
    def round_trip(written):
        edits = {placement.id: Edit(text) for placement, text in zip(document.placements, written, strict=False)}
        found = document.format.read(edited(document, edits))
        assert {placement.id: Edit(placement.alt) for placement in found} == edits

    round_trip()


def test_any_text_at_all_is_kept_or_refused_by_name(file):
    document = open_document(file)
    first, *others = document.placements

    @settings(max_examples=20)
    @given(texts(st.one_of(st.characters(), st.sampled_from("\0\r\n\x0b\x85\u2028\ufeff\ufffe\ud800"))))
    def round_trip(text):
        try:
            content = edited(document, {first.id: Edit(text)})
        except DocumentError as error:
            assert str(error).startswith(f"{file}: ")
            assert "Error" not in str(error)
        else:
            written, *rest = document.format.read(content)
            assert written.alt == text or (
                not document.format.keeps_line_breaks and written.alt.split() == text.split()
            )
            assert [(p.id, p.state) for p in rest] == [(p.id, p.state) for p in others]

    round_trip()


def test_line_breaks_are_kept_or_become_spaces(file):
    document = open_document(file)
    save(document, {document.placements[0].id: Edit("One line\nand another")})
    assert alts(file)[0] == ("One line\nand another" if document.format.keeps_line_breaks else "One line and another")


def test_the_decorative_mark_and_text_replace_each_other(file):
    document = open_document(file)
    first = document.placements[0].id
    assert (document.placements[0].unmarkable is None) == document.format.holds_decorative
    if not document.format.holds_decorative:
        original = files_in(file.parent)
        with pytest.raises(DocumentError, match=re.escape(document.placements[0].unmarkable)):
            save(document, {first: Edit(decorative=True)})
        assert files_in(file.parent) == original
        return
    for edit, state in (Edit("A disc"), "described"), (Edit(decorative=True), "decorative"), (Edit("Red"), "described"):
        save(open_document(file), {first: edit})
        found = [(placement.id, placement.state, placement.alt) for placement in open_document(file).placements]
        assert found == [(first, state, edit.alt), *((p.id, "missing", "") for p in document.placements[1:])]


def test_undo_gives_back_every_byte(file):
    original, document = files_in(file.parent), open_document(file)
    save(document, {placement.id: Edit(AWKWARD) for placement in document.placements})
    assert files_in(file.parent) != original
    undo(file)
    assert files_in(file.parent) == original


def test_an_upper_case_suffix_changes_nothing(file):
    loud = put(file.with_name(f"LOUD{file.suffix.upper()}"), file.read_bytes())
    assert open_document(loud).format is open_document(file).format


@pytest.mark.parametrize("kind", [kind for kind, suffix in SUFFIXES.items() if suffix not in TOLD_BY_SUFFIX])
@pytest.mark.parametrize("name", ["wrong.png", "wrong.docx", "wrong.html", "wrong"])
def test_content_outweighs_the_name(kind, name, tmp_path):
    right, wrong = (put(tmp_path / each, make(kind)) for each in (f"right{SUFFIXES[kind]}", name))
    assert open_document(wrong).format is open_document(right).format


@pytest.mark.parametrize("start", ["GIF89a starts a GIF.", "# On %PDF-1.7", "<svg></svg>"])
def test_a_page_about_another_format_is_still_a_page(start, tmp_path):
    assert alts(put(tmp_path / "notes.md", f"{start}\n\n![A disc](a.png)\n")) == ["A disc"]


def test_a_file_cut_short_is_read_or_refused_by_name(file):
    whole = file.read_bytes()
    for length in 0, 3, 20, len(whole) // 2, len(whole) - 5:
        try:
            document = open_document(put(file, whole[:length]))
        except DocumentError as error:
            assert str(error).startswith(f"{file}: ")
            assert "Error" not in str(error)
        else:
            assert len(audit(document)) <= 3


def test_side_files_of_pictures_with_one_name_stay_apart(tmp_path):
    for suffix in "gif", "bmp":
        save(open_document(put(tmp_path / f"a.{suffix}", circle(kind=suffix))), {"1": Edit(suffix)})
    assert (alts(tmp_path / "a.gif"), alts(tmp_path / "a.bmp")) == (["gif"], ["bmp"])
    assert (tmp_path / "a.gif").read_bytes() == circle(kind="gif")


def test_a_raw_file_is_never_written_and_owns_the_side_file_that_adobe_would_make(tmp_path):
    raw = put(tmp_path / "a.NEF", circle(kind="tiff"))
    save(open_document(raw), {"1": Edit("First")})
    (tmp_path / "a.NEF.xmp").rename(tmp_path / "a.xmp")
    assert (alts(raw), alts(put(tmp_path / "a.gif", circle(kind="gif")))) == (["First"], [""])
    save(open_document(raw), {"1": Edit("Second")})
    assert sorted(files_in(tmp_path)) == ["a.NEF", "a.gif", "a.xmp"]
    assert (alts(raw), raw.read_bytes()) == (["Second"], circle(kind="tiff"))


def test_text_that_another_program_put_inside_counts_until_a_side_file_has_its_own(tmp_path):
    picture = tmp_path / "a.avif"
    drawings.circle().resize((48, 48)).save(picture, xmp=SIDECAR.write(b"", {"1": Edit(AWKWARD)}))
    assert alts(picture) == [AWKWARD]
    save(open_document(picture), {"1": Edit("A disc")})
    assert alts(picture) == ["A disc"]


@pytest.fixture
def expected(shared):
    return json.loads((shared / "files" / "expected.json").read_text(encoding="utf-8"))


def test_real_documents_have_the_expected_counts_and_texts(shared, expected):
    found, wanted = {}, {}
    for name, answer in expected["documents"].items():
        placements = [row.placement for row in audit(open_document(shared / "files" / name))]
        states = Counter(placement.state for placement in placements)
        written = sorted(placement.alt for placement in placements if placement.state == "described")
        found[name] = len(placements), states["described"], states["decorative"], states["missing"], written
        wanted[name] = (
            *(answer[key] for key in ("pictures", "with_alt", "decorative", "missing")),
            sorted(answer["alts"]),
        )
    assert found == wanted


def test_real_pictures_have_the_expected_text_and_no_caption_stands_in_for_it(shared, expected):
    found = {name: alts(shared / "files" / name) for name in expected["images"]}
    assert found == {name: [answer["alt"] or ""] for name, answer in expected["images"].items()}


def test_every_real_file_takes_awkward_text_everywhere_and_can_be_undone(shared, expected, tmp_path):
    unwritable = set()
    for name in *expected["documents"], *expected["images"]:
        file = shutil.copyfile(shared / "files" / name, tmp_path / name.rpartition("/")[2])
        document = open_document(file)
        edits = {p.id: Edit(f"{AWKWARD} {p.id}") for p in document.placements if not p.unwritable}
        if len(edits) < len(document.placements):
            unwritable.add(file.name)
        save(document, edits)
        assert {p.id: Edit(p.alt) for p in open_document(file).placements if p.id in edits} == edits, name
        if marks := {p.id: Edit(decorative=True) for p in document.placements if not (p.unwritable or p.unmarkable)}:
            save(open_document(file), marks)
            assert {p.id for p in open_document(file).placements if p.decorative} == marks.keys(), name
            undo(file)
        if edits:
            undo(file)
        assert file.read_bytes() == (shared / "files" / name).read_bytes()
    assert unwritable == {"untagged-latex.pdf", "untagged-six-pages.pdf"}
