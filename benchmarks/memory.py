"""The peak memory of one `altsmith describe` as its batch goes on. Linux only."""

import subprocess
import sys
from itertools import cycle, islice

from altsmith.training.data import read_dataset
from common import machine, parser, table
from speed import peak_gigabytes


def main() -> None:
    arguments, flags = parser(
        f"{__doc__} Other flags go to `describe`.", pictures=1000, of_model=False
    ).parse_known_args()
    # A few more, so that the process is still there to be measured.
    paths = list(islice(cycle(picture.path for picture in read_dataset(arguments.data, print)), arguments.pictures + 5))
    command, peaks = [sys.executable, "-m", "altsmith", "describe", "--json", "--device", "cpu", *flags, *paths], {}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        for done, _ in enumerate(process.stdout, 1):
            if done <= arguments.pictures and done % max(arguments.pictures // 10, 1) == 0:
                peaks[str(done)] = f"{peak_gigabytes(process.pid):.2f}"
    if process.returncode:
        sys.exit(f"describe ended with {process.returncode}.")
    print(machine())
    table(["Pictures", *peaks], [["Peak, GB", *peaks.values()]])


if __name__ == "__main__":
    main()
