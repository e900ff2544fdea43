"""The child process that runs resvg: its arguments as JSON on standard input, a PNG on standard output.

A small drawing can make resvg overflow its stack, abort or run for hours, and none of these can be caught in Python.
"""

import json
import sys

import resvg_py

_MAX_MEMORY_BYTES = 2_000_000_000


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, resource.getrlimit(resource.RLIMIT_DATA)[1]))
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin.buffer)))


if __name__ == "__main__":
    main()
