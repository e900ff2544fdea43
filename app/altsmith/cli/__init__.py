"""The command line. Each command is a module with `configure` and `run`, which imports what is slow only in `run`."""

import argparse
import glob
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from altsmith import __version__
from altsmith.cli.output import complain, prepare_streams
from altsmith.errors import AltsmithError, StyleError
from altsmith.paths import IS_FROZEN

COMMANDS = {
    "describe": "write alt text for pictures",
    "style": "show the sliders that a caption stands for",
    "ask": "answer a question about a picture",
    "audit": "list the alt text of documents, sites and pictures, with what is wrong",
    "set": "write one picture's alt text into its file",
    "fill": "draft the alt text that documents, sites and pictures lack",
    "undo": "take back the last write to a file",
    "setup": "download, verify and prepare the model",
    "doctor": "check the installation, and say which device is in use",
    "train": "train a model on your own captions",
    "export": "turn a training run into a model folder",
    "evaluate": "measure a model on held-out captions, and write a report",
}
_TRAINING_COMMANDS = {"train", "export", "evaluate"}
_TRAIN_EXTRA = {"torch", "transformers", "optimum", "ftfy", "jinja2", "matplotlib", "pycocoevalcap"}
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    prepare_streams()
    if sys.platform == "win32":  # its shells leave *.jpg to the program
        words = [name for word in words for name in (sorted(glob.glob(word)) if "*." in word else []) or [word]]  # noqa: PTH207
    try:
        return _run_command(words[0], words[1:]) if words and words[0] in COMMANDS else _open_window(words)
    except AltsmithError as error:
        complain(error)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # there the reader, such as `head`, has only had enough
            complain(error)
        # Python would fail again on flushing what could not be written.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _run_command(name: str, words: list[str]) -> int:
    if IS_FROZEN and name in _TRAINING_COMMANDS:
        raise AltsmithError(
            f"{name} needs a Python install, because this build has no PyTorch; "
            'in a checkout of Altsmith, run: pip install ".[train]"'
        )
    command = import_module(f"altsmith.cli.{name}")
    parser = argparse.ArgumentParser(prog=f"altsmith {name}", description=COMMANDS[name], allow_abbrev=False)
    command.configure(parser)
    # Intermixed parsing, which lets flags stand between paths, does not honour `--`.
    arguments = parser.parse_args(words) if "--" in words else parser.parse_intermixed_args(words)
    try:
        return int(command.run(arguments))
    except StyleError as error:
        parser.error(str(error))
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _TRAIN_EXTRA:
            raise
        raise AltsmithError(f'{name} needs the train extra; in a checkout, run: pip install ".[train]"') from error


def _open_window(words: list[str]) -> int:
    listing = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="altsmith",
        usage="%(prog)s [PATH ...] [--clipboard]\n       %(prog)s COMMAND ...",
        description="Offline alt text. With no command, opens the window.",
        epilog=f"commands (each has --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="pictures, documents or folders to open")
    parser.add_argument("--clipboard", action="store_true", help="describe the picture on the clipboard")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    arguments = parser.parse_intermixed_args(words)
    if words and words[0].isalpha() and not os.path.exists(words[0]):  # noqa: PTH110  # never raises
        parser.error(f"{words[0]!r} is neither a command nor a file; the commands are {', '.join(COMMANDS)}")
    from altsmith.gui import run

    return run(arguments.paths, clipboard=arguments.clipboard)
