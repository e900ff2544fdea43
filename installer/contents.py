"""What the frozen app leaves out, of all that PyInstaller finds."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import PurePath

Entry = tuple[str, str, str]
"""PyInstaller's: the name in the app, the file that it comes from (a link's target), and its kind."""

UNUSED_MODULES = [
    "altsmith.training",
    *("hf_xet", "pkg_resources", "readline", "setuptools", "tkinter"),
    *(f"rapidocr.inference_engine.{name}" for name in ("mnn", "openvino", "paddle", "pytorch", "tensorrt")),
]
_UNUSED_FILES = [
    "pyi_rth_nltk",  # it imports all of nltk at every start, to find data that the tagger does not use
    "nltk_data/*",
    "cv2/data/*",
    "cv2/opencv_videoio_ffmpeg*",
    "onnxruntime/capi/libonnxruntime.*",  # the Python module holds its own copy
    "*.dist-info/direct_url.json",  # it names the folder that the build ran in
    # Qt's plugins for devices with no desktop, and for what the window never does.
    *(f"PySide6/*plugins/{kind}/*" for kind in ("egldeviceintegrations", "generic", "networkinformation", "tls")),
    *(
        f"PySide6/*plugins/*q{name}*"
        for name in ("eglfs", "linuxfb", "minimal", "pdf", "tvirtualkeyboard", "vk", "vnc")
    ),
    *(f"*Qt*{name}*" for name in ("EglF", "Pdf", "Qml", "Quick", "VirtualKeyboard")),
    "PySide6/opengl32sw.dll",
    "PySide6/*translations/qt_help_*",
]
# Python's own needs, and Qt's that a desktop may lack: an offline computer could not fetch them.
_CARRIED_SYSTEM_LIBRARIES = (
    *("libpython", "libbz2", "libcrypto", "libffi", "liblzma", "libsqlite3", "libssl"),
    *(f"libxcb-{name}" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util")),
)


def kept(entries: Iterable[Entry]) -> list[Entry]:
    wanted = [entry for entry in entries if not _is_unused(entry[0]) and not _belongs_to_the_desktop(entry)]
    return [entry for entry in wanted if entry[2] != "SYMLINK" or not _is_unused(entry[1])]


def _is_unused(name: str) -> bool:
    name = PurePath(name).as_posix()
    if name.startswith("wordfreq/data/"):
        return not name.endswith("/large_en.msgpack.gz")
    return any(fnmatchcase(name, pattern) for pattern in _UNUSED_FILES)


def _belongs_to_the_desktop(entry: Entry) -> bool:
    """Fonts, themes, graphics drivers and the screen reader's bus work only with the system's own libraries."""
    name, source, kind = entry
    return (
        kind == "BINARY" and source.startswith(("/lib", "/usr/lib")) and not name.startswith(_CARRIED_SYSTEM_LIBRARIES)
    )
