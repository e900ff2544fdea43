"""altsmith setup"""

import argparse
import getpass
import sys
from pathlib import Path

from altsmith.cli.output import add_json_flag, emit, emit_json, say
from altsmith.engine import base_files


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pack", type=Path, metavar="FILE", help="install from a pack, with no connection")
    parser.add_argument("--save-pack", type=Path, metavar="FILE", help="then write a pack for another computer")
    parser.add_argument(
        "--token",
        action="store_true",
        help="first ask for a Hugging Face token to keep in the keyring (none removes it)",
    )
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    from altsmith.cli.progress import progress_bar
    from altsmith.engine.hub_token import store_token
    from altsmith.engine.install import base_folder, install, models_folder
    from altsmith.engine.pack import write_pack

    if arguments.token:  # never an argument, which the shell's history would keep
        store_token(getpass.getpass("Hugging Face token: ") if sys.stdin.isatty() else sys.stdin.readline())
    if not arguments.pack:
        announce_download()
    with progress_bar() as report:
        install(pack=arguments.pack, progress=report)
    if arguments.save_pack:
        write_pack(base_folder(), arguments.save_pack)
        say(f"Wrote {arguments.save_pack}.")
    if arguments.json:
        emit_json({"folder": str(models_folder()), "base": base_files.NAME, "revision": base_files.REVISION})
    else:
        emit(f"The model is ready in {models_folder()}.")
    return 0


def announce_download() -> None:
    from altsmith.engine.install import models_folder

    if not (models_folder() / "base").exists():
        say(f"Getting {base_files.NAME} ({base_files.DOWNLOAD_BYTES / 1e9:.1f} GB, {base_files.LICENCE}), this once.")
