import csv
import io
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

pytest.importorskip("ftfy")

from altsmith.training.data import DataError, read_dataset

EXPECTED = {"a.png": ("A dog, asleep at a café.",), "b.png": ('A sign reads "Open".',)}
CLEAN = 'file,caption\na.png,"A dog, asleep at a café."\nb.png,"A sign reads ""Open""."\n'


def with_pictures(folder):
    folder.mkdir(exist_ok=True, parents=True)
    for name in EXPECTED:
        (folder / name).touch()
    return folder


@pytest.fixture
def folder(tmp_path):
    return with_pictures(tmp_path)


def read(path, content=None):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    problems = []
    return {picture.path.name: picture.human for picture in read_dataset(path, problems.append)}, problems


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace("\n", ",,\n,,,\n"),
        CLEAN.replace(',"', ', "').replace("\n", "  \n"),
        CLEAN.replace("dog, ", "dog,\n"),
        CLEAN.removeprefix("file,caption\n"),
        "Our pictures, 2024\n\n" + CLEAN.replace("file,caption", " File Name , Alt text"),
        'sep=;\nImage;Caption\na.png;A dog, asleep at a café.\nb.png;"A sign reads ""Open""."',
        'notes\tcaption\tfile\nx\tA dog, asleep at a café.\t.\\a.png\n\tA sign reads "Open".\tb.png\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(folder, content):
    assert read(folder / "captions.csv", content) == (EXPECTED, [])


def test_a_picture_gathers_its_rows_and_columns(folder):
    found, _ = read(folder / "c.csv", "file,caption 1,caption 2\na.png,One.,Two.\n./a.png,Three.,\n")
    assert found == {"a.png": ("One.", "Two.", "Three.")}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("gone.png,A cat.", "no picture at"),
        ("x" * 5000 + ",A cat.", "no picture at"),
        (",A cat.", "no picture is named"),
        ("a.png,", 'no caption for a.png in the "caption" column'),
        ("a.png,#N/A", "a spreadsheet's error"),
        ("a.png,#BEZUG!", "a spreadsheet's error"),
        ("a.png,123", "has no words"),
        ("a.png,A cat, asleep.", "double quotes"),
        ('a.png,"A cat.', "not closed"),
        ("a.png,A \x07 cat.", "control characters"),
        ("a.png," + "cat " * 121, "longer than 120 words"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_is_named_and_the_rest_are_read(folder, row, cause):
    found, (problem,) = read(folder / "c.csv", CLEAN.replace("caption\n", f"caption\n{row}\n"))
    assert found == EXPECTED
    assert problem.startswith(f"{folder / 'c.csv'}, line 2: ")
    assert cause in problem


def test_json_lines_keep_every_field_and_name_bad_lines(folder):
    good = {"id": 7, "file": "a.png", "kind": "chart", "source": "own", "model_labelled": {"terse": "Bars.", "long": 3}}
    lines = [json.dumps(good), "", "{broken", "[1]", '{"human": []}', '{"file_name": "b.png", "text": "A sign."}']
    (folder / "c.jsonl").write_text("\n".join(lines))
    problems = []
    first, second = read_dataset(folder, problems.append)
    assert (first.id, first.kind, first.source, first.model_labelled) == ("7", "chart", "own", {"terse": "Bars."})
    assert (second.id, second.path, second.captions) == ("b.png", folder / "b.png", ("A sign.",))
    assert [problem.split(", line ")[1][0] for problem in problems] == ["1", "3", "4", "5"]


@pytest.mark.parametrize("pictures", ["annotations", "annotations/images", "val2017", "images/val2017"])
def test_coco_finds_its_pictures(tmp_path, pictures):
    (tmp_path / "annotations").mkdir()
    with_pictures(tmp_path / pictures)
    images = [{"id": number, "file_name": name} for number, name in enumerate(EXPECTED)]
    notes = [{"image_id": number, "caption": text} for number, (text,) in enumerate(EXPECTED.values())]
    content = json.dumps({"images": images, "annotations": [*notes, {"image_id": 9, "caption": "Lost."}]})
    found, (problem,) = read(tmp_path / "annotations" / "captions_val2017.json", content)
    assert found == EXPECTED
    assert "annotation 3: no image has the id 9" in problem


def test_text_files_beside_the_pictures(folder):
    (folder / "a.txt").write_bytes("A café.\r\n\r\nA dog.\r\n".encode("utf-16"))
    (folder / "b.png.txt").write_text("A sign.")
    for name in ("lonely.png", "twin.png", "twin.jpg", "._a.png"):
        (folder / name).touch()
    (folder / "twin.txt").write_text("Which one?")
    found, problems = read(folder)
    assert found == {"a.png": ("A café.", "A dog."), "b.png": ("A sign.",)}
    assert ["no lonely.txt" in problems[0], "twin.jpg.txt" in problems[1], len(problems)] == [True, True, 3]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.csv", None, "no such file"),
        ("", None, "holds no .csv"),
        ("c.csv", "", "no header row"),
        ("c.csv", "file,caption\n", "no picture with a usable caption"),
        ("c.json", "{", "not JSON"),
        ("c.json", "[]", "not COCO"),
        ("c.xlsx", "PK", "ends in .jsonl"),
    ],
)
def test_data_that_cannot_be_used_says_why(folder, name, content, cause):
    with pytest.raises(DataError, match=cause):
        read(folder / name, content)


def test_two_lists_in_a_folder_are_not_guessed_between(folder):
    for name in ("train.csv", "dev.csv"):
        (folder / name).write_text(CLEAN, encoding="utf-8")
    with pytest.raises(DataError, match=r"dev\.csv, train\.csv"):
        read(folder)


@settings(max_examples=60)
@given(st.text("ab é’,;|\t\"'\n\\", max_size=20), st.sampled_from(",;\t"), st.sampled_from([0, csv.QUOTE_ALL]))
def test_any_caption_survives_a_spreadsheet(tail, delimiter, quoting):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter, quoting=quoting).writerows([("file", "caption"), ("a.png", "A" + tail)])
    with tempfile.TemporaryDirectory() as name:
        found = read(with_pictures(Path(name)) / "c.csv", stream.getvalue())
    assert found == ({"a.png": (" ".join(f"A{tail}".split()),)}, [])


KEYS = st.sampled_from(["file", "human", "model_labelled", "images", "annotations", "id", "image_id", "file_name"])
VALUES = st.recursive(
    st.sampled_from([None, 1, True, "a.png", "A cat.", "\0", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@settings(max_examples=200)
@given(st.binary(max_size=40) | VALUES.map(json.dumps), st.sampled_from(["c.csv", "c.json", "c.jsonl"]))
def test_any_file_gives_captions_or_a_message_that_names_it(content, file):
    with tempfile.TemporaryDirectory() as name:
        try:
            found, _ = read(with_pictures(Path(name)) / file, content)
        except DataError as error:
            assert file in str(error)
        else:
            assert set(found) == {"a.png"}


def test_the_corpus_reads_without_a_problem(shared):
    assert len(read_dataset(shared / "corpus" / "dev.jsonl", pytest.fail)) == 565
