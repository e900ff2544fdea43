"""Prints the size and start times of the Linux build in dist/, as the table in docs/installing.md. Needs a display."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
DIST = HERE.parent / "dist"
PROGRAM = DIST / "altsmith" / "altsmith"
_RUNS = 3


def files_in(folder: Path) -> list[Path]:
    return [file for file in folder.rglob("*") if file.is_file() and not file.is_symlink()]


def forget(files: list[Path]) -> None:
    """Drops them from the system's cache, as after a restart."""
    os.sync()
    for path in files:
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def seconds_to_run(*arguments: str | Path) -> float:
    started = time.monotonic()
    subprocess.run([PROGRAM, *arguments], check=True, capture_output=True)
    return time.monotonic() - started


def seconds_to_show_the_window() -> float:
    started = time.monotonic()
    with subprocess.Popen([PROGRAM], stderr=subprocess.DEVNULL) as app:
        search = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(app.pid), "--name", "Altsmith"]
        while subprocess.run(search, capture_output=True).returncode:
            if app.poll() is not None:
                raise SystemExit("The window did not open.")
            time.sleep(0.02)
        seconds = time.monotonic() - started
        app.kill()
    time.sleep(2)  # for its workers to end
    return seconds


def main() -> None:
    (pack,) = DIST.glob("*.pack")
    app = files_in(PROGRAM.parent)
    print("| Size | MB |\n|---|---|")
    for name, files in {"The app": app, "The .deb": list(DIST.glob("*.deb")), "The pack": [pack]}.items():
        print(f"| {name} | {sum(file.stat().st_size for file in files) / 1e6:,.0f} |")
    starts: dict[str, Callable[[], float]] = {
        "`altsmith --version`": partial(seconds_to_run, "--version"),
        "The window is shown": seconds_to_show_the_window,
        "`altsmith describe`, one picture": partial(seconds_to_run, "describe", HERE / "samples" / "house.heic"),
    }
    with TemporaryDirectory(dir=DIST) as home:
        os.environ["ALTSMITH_HOME"] = home
        seconds_to_run("setup", "--pack", pack)
        print("\n| Seconds from launch | Cold | Warm |\n|---|---|---|")
        for name, start in starts.items():
            pairs = []
            for _ in range(_RUNS):
                forget([*app, *files_in(Path(home))])
                pairs.append((start(), start()))
            cold, warm = map(statistics.median, zip(*pairs, strict=True))
            print(f"| {name} | {cold:.1f} | {warm:.1f} |", flush=True)


if __name__ == "__main__":
    main()
