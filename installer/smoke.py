"""Uses an installed Altsmith as a person would, in a new home and with nothing on the PATH. Needs only Python."""

import argparse
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

SAMPLES = Path(__file__).resolve().with_name("samples")
DOCUMENTS = "report.docx", "report.pdf", "page.html"
_PATIENCE_SECONDS = 600


class App:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.home = program, folder / "home"
        self.files = shutil.copytree(SAMPLES, folder / "Café 東京")
        self._environment = os.environ | {"PATH": str(folder), "ALTSMITH_HOME": str(self.home)}

    def start(self, *arguments: str | Path, program: Path | None = None, **options: Any) -> "subprocess.Popen[str]":
        command = [program or self.program, *arguments]
        return subprocess.Popen(command, cwd=self.files, env=self._environment, encoding="utf-8", **options)

    def run(self, *arguments: str | Path, status: int = 0) -> tuple[str, str]:
        process = self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        results, messages = process.communicate(timeout=_PATIENCE_SECONDS)
        if process.returncode != status or "Traceback" in messages:
            sys.exit(f"FAILED: {arguments} exited with {process.returncode}\n{results}{messages}")
        return results, messages

    def records(self, *arguments: str | Path, status: int = 0) -> list[Any]:
        return [json.loads(line) for line in self.run(*arguments, "--json", status=status)[0].splitlines()]


def expect(what: str, holds: object, found: object) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}\n{found}")
    print(f"ok: {what}", flush=True)


def check_setup(app: App, pack: Path) -> None:
    with pack.open("rb") as whole:
        (app.files / "cut.pack").write_bytes(whole.read(5_000_000))
    app.run("setup", "--pack", pack)
    refusal = app.run("setup", "--pack", "cut.pack", status=1)[1]
    expect("a truncated pack is refused", "incomplete" in refusal, refusal)
    report = app.run("doctor")[0]
    expect("the pack's model works", "Everything works" in report, report)


def check_pictures(app: App) -> None:
    house, sign = app.records("describe", "house.heic", "sign.svg", "--like", "A red bus waits in the rain.")
    expect("a HEIC picture is described", "house" in house["text"].lower(), house)
    expect("an SVG's text is drawn and read", sign["seen_text"] == ["Harbour closed"], sign)
    (reply,) = app.records("ask", "house.heic", "What colour is the roof?")
    expect("a question is answered", "red" in reply["answer"].lower(), reply)


def check_documents(app: App) -> None:
    before = app.records("audit", *DOCUMENTS, status=1)
    expect("audit finds no alt text", [each["pictures"][0]["state"] for each in before] == ["missing"] * 3, before)
    app.run("fill", *DOCUMENTS, "--in-place", "--effort", "fast", "--words", "8")
    after = app.records("audit", *DOCUMENTS)
    expect("fill writes it", ["house" in each["pictures"][0]["alt"].lower() for each in after] == [True] * 3, after)
    listing = app.run("audit", app.files / "report.pdf")[0]
    expect("a name that is not ASCII is printed", app.files.name in listing, ascii(listing))
    refusal = app.run("train", "data", "--out", "run", status=1)[1]
    expect("train says what it needs", "needs a Python install" in refusal, refusal)


def check_window(app: App, program: Path) -> None:
    """A draft in the workspace has been through Qt, the workers and the model."""
    window = app.start("house.heic", program=program)
    try:
        expect("the window drafts a picture", _waits_for_drafts(app, window, 1), window.poll())
        status = app.start("sign.svg", program=program).wait(60)
        expect("a second launch goes to that window", status == 0 and _waits_for_drafts(app, window, 2), status)
    finally:
        window.kill()
        window.wait()


def _waits_for_drafts(app: App, window: "subprocess.Popen[str]", count: int) -> bool:
    deadline, workspace = time.monotonic() + _PATIENCE_SECONDS, (app.home / "workspace.sqlite").as_uri()
    while window.poll() is None and time.monotonic() < deadline:
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(f"{workspace}?mode=ro", uri=True)) as store:
            if store.execute("SELECT count(*) FROM pictures WHERE alt_text != ''").fetchone()[0] >= count:
                return True
        time.sleep(0.5)
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("pack", type=Path)
    parser.add_argument("--window", type=Path, metavar="PROGRAM", help="if another program opens the window")
    arguments = parser.parse_args()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # a worker may hold its files a moment longer
        app = App(arguments.program.absolute(), Path(folder))
        check_setup(app, arguments.pack.absolute())
        check_pictures(app)
        check_documents(app)
        check_window(app, (arguments.window or arguments.program).absolute())


if __name__ == "__main__":
    main()
