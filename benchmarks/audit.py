"""Time and memory of an audit, as a document grows from 200 to 2,000 pictures."""

import argparse
import io
import sys
import tempfile
import time
import tracemalloc
from importlib import import_module
from pathlib import Path

from PIL import Image

from altsmith.formats.document import edited, open_document
from altsmith.formats.placement import Edit
from altsmith.workspace.audit import audit
from common import machine, table

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from documents import DOCUMENTS

SIZES = 200, 2000


def picture(number: int) -> bytes:
    Image.new("RGB", (16, 16), (number % 256, number // 256, 0)).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def make(kind: str, size: int, folder: Path) -> Path:
    """Different pictures, of which half have a text, and every tenth has the same one."""
    path = folder / f"{size}{DOCUMENTS[kind]}"
    path.write_bytes(import_module(f"formats.makers.{kind}").make([picture(number) for number in range(size)]))
    document = open_document(path)
    edits = {
        placement.id: Edit(f"A square in shade {number if number % 10 else 0} of red, on its own.")
        for number, placement in enumerate(document.placements)
        if number % 2 == 0
    }
    path.write_bytes(edited(document, edits))
    return path


def measure(path: Path, size: int, repeats: int) -> tuple[float, float]:
    """The least processor time in seconds, and Python's peak allocation in megabytes."""
    # As many pictures in each timing: one short run may miss the garbage collector altogether.
    runs, times = max(SIZES) // size, []
    for _ in range(repeats):
        started = time.process_time()
        for _ in range(runs):
            assert len(audit(open_document(path))) == size
        times.append((time.process_time() - started) / runs)
    tracemalloc.start()
    audit(open_document(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--formats", nargs="+", choices=DOCUMENTS, default=list(DOCUMENTS))
    parser.add_argument("--repeats", type=int, default=3)
    arguments, rows = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder:
        for kind in arguments.formats:
            small, large = (measure(make(kind, size, Path(folder)), size, arguments.repeats) for size in SIZES)
            seconds = f"{small[0]:.3f}", f"{large[0]:.2f}", f"{large[0] / small[0]:.1f}"
            rows.append([kind, *seconds, f"{small[1]:.1f}", f"{large[1]:.1f}", f"{large[1] / small[1]:.1f}"])
    print(machine())
    table(["Format", "200, s", "2,000, s", "Ratio", "200, MB", "2,000, MB", "Ratio"], rows)


if __name__ == "__main__":
    main()
