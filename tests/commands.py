"""Runs the command line as a user does."""

import json
import subprocess
import sys

ALTSMITH = [sys.executable, "-m", "altsmith"]


def altsmith(*arguments, prefix=(), **options):
    command = [*prefix, *ALTSMITH, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, **options)


def records(output):
    return [json.loads(line) for line in output.splitlines()]
