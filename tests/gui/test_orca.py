"""The real app, the real model and a real screen reader."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("orca"), reason="Orca is not installed")

STOPS = [
    *("Approve", "Draft Again", "Copy", "Decorative", "Checks", "Dismiss", "Long description", "Preset", "Save"),
    *("Verbosity, about 5 words", "Detail, moderate", "Vocabulary, ordinary", "Example captions", "More", "asked 5"),
    *("Mention", "Candidates", "Question"),
    *("Search", "Filter", "Pictures", "Open", "Describe All", "Save Files", "Alt text"),
]


def listen(steps, *arguments):
    command = [sys.executable, Path(__file__).with_name("listen"), "--timeout=180", *(f"--step={s}" for s in steps)]
    run = subprocess.run([*command, "--", sys.executable, "-m", "altsmith", *arguments], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Traceback" not in run.stderr
    lines = [json.loads(line) for line in run.stdout.splitlines()]
    return [[said for line in lines for said in line[kind]] for kind in ("speech", "braille")]


def test_a_photo_is_spoken_unasked_and_tab_goes_all_the_way_round(installed_home, workspace, drawings, tmp_path):
    drawings["lighthouse"].save(tmp_path / "photo.jpg")
    steps = ["wait:Draft: "]
    for stop in STOPS:
        steps += ["key:Tab", f"wait:{stop}"]
        if stop == "Pictures":  # in a list, messages take another way
            steps += ["key:ctrl+shift+c", "wait:Copied"]
    # The description may be spoken with the file's name, or after it.
    steps += ["key:ctrl+l", r"wait:(photo\.jpg\. |^)(?!Description|Listening|Copied)\w.* .*[.!?][\"”]?$"]
    steps += ["key:c", "wait:Copied", "key:ctrl+g", "wait:The picture is blank"]
    speech, braille = listen(steps, tmp_path / "photo.jpg")

    draft = f"Draft: {workspace.pictures.entries()[0].alt_text}"
    for heard in speech, braille:
        assert (
            sum(bool(re.search(rf"(?<!jpg, ){re.escape(draft)}( (Unsure|Shorter).*)?$", said)) for said in heard) == 1
        )
        assert any("Copied." in said for said in heard)
    assert any("Verbosity, about 5 words" in line for line in braille)


def test_a_document_is_reviewed_saved_and_listened_to(installed_home, workspace, page):
    page.write_text(page.read_text().replace('"balloon.png"', '"balloon.png" alt="A baloon"'))
    steps = ["wait:Existing text: A baloon", "key:shift+Tab", "wait:Caption: Over the fields", "key:alt+a"]
    steps += ["wait:Alt text", "key:ctrl+a", "type:A balloon", "key:ctrl+shift+Return", "wait:Approved"]
    steps += ["key:ctrl+s", r"wait:Saved 1 picture in page\.html", "key:F8", "wait:No words are marked"]
    steps += ["key:ctrl+t", "wait:No text was found", "key:alt+k", "wait:No findings|Note:|Warning:"]
    steps += ["key:F8", "wait:No words are marked", "key:alt+c", "wait:score", "key:F8", "wait:No words are marked"]
    steps += ["key:Tab", "wait:Text in the picture", "late:ctrl+l", "wait:The author's text: A balloon"]
    steps += ["key:t", "wait:No text was found"]
    steps += ["key:q", "wait:Question", "type:Is it day?", "key:Return", "wait:Answer: "]
    steps += ["key:r", r"wait:Question: Is it day\? Answer: "]
    speech, braille = listen(steps, page)

    assert 'alt="A balloon"' in page.read_text()
    for heard in speech, braille:
        assert any("Saved 1 picture" in said for said in heard)
        assert any("Answer: " in said for said in heard)
    assert sum("Listening mode." in said for said in speech) == 1
