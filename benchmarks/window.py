"""How soon the window appears, and how long its thread ever stalls.

    python benchmarks/window.py [--pictures 5000] [--described 12]

It needs the installed model and a display; on a server, put `xvfb-run -a` in front. Your workspace is not touched.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TICK_MS = 5


def make_photos(folder: Path, count: int) -> None:
    """Camera-sized files, so that reading them costs what it really does. Most are links, to spare the disk."""
    from altsmith.paths import RESOURCES
    from altsmith.pictures import load_picture

    drawings = [load_picture(path).image.resize((4000, 3000)) for path in sorted(RESOURCES.glob("samples/*.svg"))]
    distinct = 30  # more than the captioner remembers
    for number in range(count):
        path = folder / f"photo-{number}.jpg"
        if number < distinct:
            drawings[number % len(drawings)].rotate(number / 4).save(path, quality=90)
        else:
            path.hardlink_to(folder / f"photo-{number % distinct}.jpg")


def measure(folder: Path, described: int, launched: float) -> None:
    """Runs the app as the command line does, and watches it from inside."""
    from PySide6.QtCore import QEvent, QObject, Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from altsmith import gui
    from altsmith.gui.describer import ModelState

    moments: dict[str, float] = {}
    gaps: dict[str, list[float]] = {}

    def reached(moment: str) -> None:
        moments.setdefault(moment, time.time() - launched)

    class Watcher(QObject):
        def __init__(self, window) -> None:
            super().__init__(window)
            self.window, self.last_tick, self.moved_at = window, time.perf_counter(), 0.0
            self.ticks = QTimer(self, interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
            self.ticks.timeout.connect(self.tick)
            window.installEventFilter(self)

        def eventFilter(self, watched, event) -> bool:
            if event.type() == QEvent.Type.Paint and not self.ticks.isActive():
                reached("window painted")
                self.last_tick = time.perf_counter()
                self.ticks.start()
            return False

        def tick(self) -> None:
            page, now = self.window.writing, time.perf_counter()
            phase = "a batch" if page.batch.is_running else "loading the model and opening the folder"
            gaps.setdefault(phase, []).append(1000 * (now - self.last_tick))
            self.last_tick = now
            if page.library.front:
                reached("all pictures listed")
            if self.window.services.describer.state is ModelState.READY:
                reached("model loaded")
            if page.batch.finished >= described:
                self.ticks.stop()
                self.window.close()
            elif page.batch.is_running and now - self.moved_at > 1:  # a user who scrolls and types meanwhile
                self.moved_at = now
                bar = page.pictures.list.verticalScrollBar()
                bar.setValue((bar.value() + 97) % (bar.maximum() + 1))
                page.editor.alt_text.insertPlainText("x")
            elif not page.batch.is_running and page.library.front and page.library.front.alt_text:
                reached("first draft")
                self.window.services.commands.describe_all.trigger()

    def watch_and_run() -> int:
        [window] = [widget for widget in QApplication.topLevelWidgets() if hasattr(widget, "services")]
        Watcher(window)
        return event_loop()

    event_loop, QApplication.exec = QApplication.exec, watch_and_run
    gui.run([folder])
    print(json.dumps({"moments": moments, "gaps": gaps}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pictures", type=int, default=5000, help="how many are in the list")
    parser.add_argument("--described", type=int, default=12, help="how many of them the batch gets through")
    parser.add_argument("--measure", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        measure(Path(arguments.measure[0]), arguments.described, float(arguments.measure[1]))
        return

    from altsmith.engine.install import is_installed, models_folder

    if not is_installed():
        sys.exit("Run `altsmith setup` first.")
    if not 0 < arguments.described < arguments.pictures - 1:
        parser.error("--pictures must exceed --described by two or more")
    scratch = Path(tempfile.mkdtemp(prefix="altsmith-window-"))
    try:
        (scratch / "photos").mkdir()
        (scratch / "models").symlink_to(models_folder(), target_is_directory=True)
        make_photos(scratch / "photos", arguments.pictures)
        command = [sys.executable, __file__, f"--described={arguments.described}"]
        command += ["--measure", str(scratch / "photos"), str(time.time())]
        output = subprocess.check_output(command, env=os.environ | {"ALTSMITH_HOME": str(scratch)})
    finally:
        shutil.rmtree(scratch)
    result = json.loads(output)
    print(f"{arguments.pictures} photos of 12 megapixels. Seconds from launch:")
    for moment, seconds in result["moments"].items():
        print(f"  {moment:22}{seconds:6.2f}")
    print(f"Gaps between the ticks of a {TICK_MS} ms timer on the interface thread:")
    for phase, gaps in result["gaps"].items():
        longest, typical = max(gaps), sorted(gaps)[len(gaps) * 99 // 100]
        when = f"{sum(gaps[: gaps.index(longest)]) / 1000:.0f} s into {sum(gaps) / 1000:.0f} s"
        print(f"  {phase}: longest {longest:.0f} ms ({when}), 99th percentile {typical:.0f} ms")


if __name__ == "__main__":
    main()
