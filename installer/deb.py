"""The package for Debian and Ubuntu. It has no scripts and owns nothing in a home folder."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from altsmith import __version__
from altsmith.paths import RESOURCES
from layout import APP, DIST, NOTICES

_CONTROL = """\
Package: altsmith
Version: {version}
Architecture: {architecture}
Maintainer: The Altsmith project
Installed-Size: {kilobytes}
Depends: {depends}
Recommends: fonts-dejavu-core
Suggests: orca
Section: graphics
Priority: optional
Description: offline alt text, in the length and style you ask for
 Describes pictures on this computer, and writes the text into pictures and
 documents. The model is downloaded once, or installed from a pack.
"""
# Qt does without these plugins where their libraries are missing.
_OPTIONAL = "*gtk3*", "*[Ww]ayland*", "*WlShell*"


def make_package(app: Path = APP, out: Path = DIST) -> Path:
    with TemporaryDirectory(dir=out) as work:
        tree = Path(work, "debian", "altsmith")
        _lay_out(app, tree)
        architecture = _output("dpkg", "--print-architecture")
        control = _CONTROL.format(
            version=__version__,
            architecture=architecture,
            kilobytes=_output("du", "-sk", tree).split()[0],
            depends=_system_libraries(tree),
        )
        (tree / "DEBIAN" / "control").write_text(control, encoding="utf-8")
        _output("chmod", "-R", "u=rwX,go=rX", tree)  # whatever the builder's umask
        package = out / f"altsmith_{__version__}_{architecture}.deb"
        _output("dpkg-deb", "--root-owner-group", "-Zzstd", "-z10", "--build", tree, package)
    return package


def _lay_out(app: Path, tree: Path) -> None:
    shutil.copytree(app, tree / "usr/lib/altsmith", symlinks=True, copy_function=os.link)
    for folder in "DEBIAN", "usr/bin":
        (tree / folder).mkdir()
    (tree / "usr/bin/altsmith").symlink_to("../lib/altsmith/altsmith")
    for name, source in {
        "applications/altsmith.desktop": RESOURCES / "altsmith.desktop",
        "icons/hicolor/scalable/apps/altsmith.svg": RESOURCES / "altsmith.svg",
        "doc/altsmith/copyright": app / NOTICES.name,
    }.items():
        (target := tree / "usr/share" / name).parent.mkdir(parents=True)
        shutil.copy(source, target)


def _system_libraries(tree: Path) -> str:
    """The packages, with their least versions, of all that the app links and does not carry."""
    app = tree / "usr/lib/altsmith"
    libraries = [file for file in app.rglob("*.so*") if file.is_file() and not file.is_symlink()]
    needed = [file for file in libraries if not any(Path(part).match(p) for part in file.parts[-2:] for p in _OPTIONAL)]
    (tree.parent / "control").write_text("Source: altsmith\n", encoding="utf-8")  # dpkg-shlibdeps wants one
    # With no package after its name and version, a library is no dependency, even if the builder has it installed.
    carried = [file.name.replace(".so.", " ") for file in libraries if ".so." in file.name]
    (tree.parent / "shlibs.local").write_text("".join(f"{library}\n" for library in carried), encoding="utf-8")
    search = [f"-l{folder}" for folder in sorted({file.parent for file in libraries})]
    options = "-O", "--warnings=0", "--ignore-missing-info"
    found = _output("dpkg-shlibdeps", *options, *search, app / "altsmith", *needed, cwd=tree.parents[1])
    return found.removeprefix("shlibs:Depends=")


def _output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()
