"""The third-party notices, from the files that went into the frozen app."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import Distribution, distributions
from pathlib import Path

from layout import HERE, ROOT, WORK

_LICENCE_FILE = re.compile(r"(^|/)licenses/|(licen[cs]e|copying|notice)[^/]*$", re.IGNORECASE)
_WINDOWS_RUNTIME = ("api-ms-win-", "concrt", "msvcp", "ucrtbase", "vcomp", "vcruntime")
_COMMON_TEXTS = [ROOT / "LICENSE", *sorted((HERE / "licences").glob("*GPL*.txt"))]


@dataclass(frozen=True)
class Part:
    name: str
    licence: str
    source: str = ""
    texts: tuple[Path, ...] = ()


def notices(sources: Iterable[Path]) -> str:
    """Stops the build at a file of unknown origin, or a part that names no licence."""
    owners = {file: _owners().get(os.path.normcase(file.resolve())) for file in sources}
    packages = {package for package in owners.values() if package}
    others = [file for file, package in owners.items() if not package and not _is_ours(file)]
    parts = {_of_package(package) for package in packages if package.name != "altsmith"} | set(map(_of_system, others))
    listed = sorted(parts, key=lambda part: part.name.casefold())
    sections = [
        _read(HERE / "licences" / "preface.txt"),
        _section("Parts", "\n".join(f"{part.name}: {part.licence}" for part in listed)),
        *(_section(part.name, part.licence, part.source, *dict.fromkeys(map(_read, part.texts))) for part in listed),
        _section("Licences that several parts share", *map(_read, _COMMON_TEXTS)),
    ]
    return "\n\n\n".join(sections) + "\n"


@cache
def _owners() -> dict[str, Distribution]:
    owners: dict[str, Distribution] = {}
    for package in distributions():
        root = os.path.realpath(str(package.locate_file("")))
        owners |= {os.path.normcase(f"{root}/{file}"): package for file in package.files or []}
    return owners


def _is_ours(file: Path) -> bool:
    return file.parent == HERE or (file.is_relative_to(WORK) and not file.is_relative_to(sys.prefix))


def _of_package(package: Distribution) -> Part:
    facts = package.metadata
    texts = [Path(str(file.locate())) for file in package.files or [] if _LICENCE_FILE.search(file.as_posix())]
    texts = [file for file in texts if file.suffix not in (".py", ".pyc", ".pyi")]
    classified = [line.rpartition(" :: ")[2] for line in facts.get_all("Classifier", []) if "OSI Approved" in line]
    stated = [*facts.get_all("License-Expression", []), *facts.get_all("License", [])]
    licence = next((line for line in stated if 0 < len(line) < 100), " or ".join(classified))
    if not (licence or texts):
        sys.exit(f"{package.name} names no licence.")
    addresses = [*facts.get_all("Home-page", []), *facts.get_all("Project-URL", [])]
    return Part(f"{package.name} {package.version}", licence or "see its text", "\n".join(addresses), tuple(texts))


def _of_system(file: Path) -> Part:
    if file.name.lower().startswith(_WINDOWS_RUNTIME):
        return Part("Microsoft C++ runtime", "Microsoft's terms for distributable code")
    library = Path(sysconfig.get_path("stdlib"))
    python = library if sys.base_prefix == "/usr" else Path(sys.base_prefix)
    if file.resolve().is_relative_to(python.resolve()):
        texts = tuple(filter(Path.exists, [library / "LICENSE.txt", library.parent / "LICENSE.txt"]))
        return Part(f"Python {sys.version.split()[0]}", "PSF-2.0", "https://docs.python.org/3/license.html", texts)
    if shutil.which("dpkg-query"):
        # dpkg may know /usr/lib/x as /lib/x.
        owner = _dpkg("--search", f"*{str(file.resolve()).removeprefix('/usr')}").partition(": ")[0]
        if owner and (text := Path("/usr/share/doc", owner.partition(":")[0], "copyright")).exists():
            return Part(_dpkg("--show", "--showformat=${Package} ${Version}", owner), "see its text", texts=(text,))
    sys.exit(f"{file} would be in the app, and its licence is not known.")


def _dpkg(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout


def _read(file: Path) -> str:
    return file.read_text("utf-8", errors="replace").strip("\n")


def _section(title: str, *paragraphs: str) -> str:
    return "\n\n".join([f"## {title}", *filter(None, paragraphs)])
