import pytest
from PIL import Image

import drawings
from altsmith import Answer, Doubt
from altsmith.cli import ask, main
from altsmith.errors import InferenceError
from commands import altsmith, records


@pytest.fixture
def circle(tmp_path):
    drawings.circle().save(tmp_path / "circle.png")
    return tmp_path / "circle.png"


@pytest.fixture
def run(captioner, monkeypatch, capsys):
    """In this process, on the model that is already loaded."""
    monkeypatch.setattr(ask, "load_captioner", lambda *_: captioner)
    return lambda *arguments: (main(["ask", *map(str, arguments)]), *capsys.readouterr())


def test_the_answer_is_printed_alone_or_as_json(run, circle):
    question = "What colour  is the circle?"
    status, out, _ = run(circle, question)
    assert status == 0
    assert "red" in out.lower()
    assert records(run("--json", circle, question)[1]) == [
        {"file": str(circle), "question": question, "answer": out.removesuffix("\n"), "doubts": []}
    ]


def test_a_picture_with_no_answer_is_no_failure(run, tmp_path):
    Image.new("RGB", (200, 200), "white").save(tmp_path / "blank.png")
    assert run(tmp_path / "blank.png", "What is this?")[:2] == (0, "I can't tell. The picture is blank.\n")


def test_people_and_doubts_reach_the_output(run, circle, captioner, monkeypatch):
    monkeypatch.setattr(captioner, "ask", lambda *_, people: Answer(f"It is {people}.", (Doubt(people, "why"),)))
    _, out, err = run(circle, "What is it?", "--people", "as-seen", "--json")
    assert records(out)[0]["doubts"] == [{"text": "as-seen", "reason": "why"}]
    assert err == f"{circle}: unsure: as-seen\n"


def test_a_failure_of_the_model_names_the_file(run, circle, captioner, monkeypatch):
    def fail(*_, **__):
        raise InferenceError("out of memory")

    monkeypatch.setattr(captioner, "ask", fail)
    assert run(circle, "What is it?") == (1, "", f"altsmith: {circle}: out of memory\n")


def test_a_missing_picture_fails_before_the_model_is_fetched(home, tmp_path):
    result = altsmith("ask", "gone.jpg", "What is it?", "--json", cwd=tmp_path)
    (line,) = records(result.stdout)
    assert (result.returncode, set(line), line["file"]) == (1, {"file", "error"}, "gone.jpg")
    assert result.stderr == f"altsmith: {line['error']}\n"
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    ("words", "cause"), [([], "required"), ([" ? "], "empty"), (["why " * 100], "at most 300"), (["a", "b"], "unrecog")]
)
def test_wrong_usage_exits_with_2(circle, capsys, words, cause):
    with pytest.raises(SystemExit, match="2"):
        main(["ask", str(circle), *words])
    assert cause in capsys.readouterr().err
