"""The README's commands run, and the manual's links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import unquote, urlsplit

import html5lib
import pytest
from markdown_it import MarkdownIt

import drawings
from altsmith.cli import COMMANDS
from altsmith.workspace.database import FILE_NAME
from commands import altsmith
from documents import alts, encoded, make, put

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "models" / "MODEL_CARD.md"]
APP, TESTS = ["python3", "tools/run.py"], ["python3", "tools/check.py"]


def rendered(page):
    html = MarkdownIt().enable("table").render(page.read_text(encoding="utf-8"))
    return html5lib.parse(html, namespaceHTMLElements=False)


def readme_commands():
    blocks = ["".join(block.itertext()) for block in rendered(PAGES[0]).iter("pre")]
    return [shlex.split(line, comments=True) for block in blocks for line in block.splitlines() if line]


def readme_arguments(name):
    [arguments] = [command[1:] for command in readme_commands() if command[:2] == ["altsmith", name]]
    return arguments


def links(page):
    """Each relative one, as its file and its anchor."""
    written = (each.get("href") or each.get("src") for each in rendered(page).iter() if each.tag in ("a", "img"))
    relative = [address for address in map(urlsplit, written) if not address.scheme]
    return [((page.parent / unquote(each.path or page.name)).resolve(), each.fragment) for each in relative]


def anchors(page):
    """As GitHub makes them."""
    headings = ("".join(each.itertext()) for each in rendered(page).iter() if re.fullmatch("h[1-6]", str(each.tag)))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def clone(tmp_path):
    """What the commands read of a clone. Its scripts find everything installed, in the Python that runs this test."""
    for name in "tools", "resources":
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in "README.md", "main.py":
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "app").symlink_to(ROOT / "app", target_is_directory=True)
    with (tmp_path / "tools" / "environment.py").open("a", encoding="utf-8") as environment:
        environment.write(f"\nPYTHON = Path({sys.executable!r})\nprepare = lambda *_, **__: None\n")
    return tmp_path


def test_every_command_in_the_readme_has_a_test_here():
    starts = [command[:2] for command in readme_commands()]
    assert starts == [APP, TESTS, ["altsmith", "describe"], ["altsmith", "audit"], ["altsmith", "fill"]]


def test_the_readmes_app_command_opens_the_window(clone, home):
    command, environment = [sys.executable, *readme_commands()[0][1:]], os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(command, cwd=clone, env=environment) as app:
        try:
            deadline = time.monotonic() + 120
            while not (home / FILE_NAME).exists() and app.poll() is None and time.monotonic() < deadline:
                time.sleep(0.1)
            assert (home / FILE_NAME).exists()
            # A second launch ends only once the first one's window has taken its request.
            assert subprocess.run(command, cwd=clone, env=environment, timeout=120).returncode == 0
            assert app.poll() is None
        finally:
            app.kill()


def test_the_readmes_test_command_is_the_one_that_ci_runs():
    assert f"exec {shlex.join(readme_commands()[1])} " in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_the_readmes_describe_command_works_through_the_run_script(clone, installed_home):
    command = [sys.executable, APP[1], *readme_arguments("describe")]
    result = subprocess.run(command, cwd=clone, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    assert "lighthouse" in result.stdout.lower()
    assert "gull" not in result.stdout.lower()


def test_the_readmes_audit_command_finds_nothing_wrong():
    result = altsmith(*readme_arguments("audit"), cwd=ROOT)
    assert result.returncode == 0, result.stderr
    assert "1 described, 0 decorative, 0 missing. 0 errors, 0 warnings" in result.stdout


def test_the_readmes_fill_command_drafts_into_a_copy(installed_home, tmp_path):
    report = put(tmp_path / "report.docx", make("docx", [encoded(drawings.house())]))
    result = altsmith(*readme_arguments("fill"), cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert alts(report) == [""]
    assert "house" in alts(tmp_path / "drafts" / "report.docx")[0].lower()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_anchors_resolve(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {file for file, _ in links(PAGES[0])}


def test_the_manual_names_every_command():
    named = {"".join(code.itertext()).split()[0] for code in rendered(ROOT / "docs" / "command-line.md").iter("code")}
    assert set(COMMANDS) <= named
