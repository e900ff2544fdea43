"""Small documents for the tests of every format."""

import io
from functools import cache
from importlib import import_module

import drawings
from altsmith.formats.document import open_document

AWKWARD = 'Café 東京: "Tea & cake" <b> on shelf ] 4'
DOCUMENTS = {
    "html": ".html",
    "markdown": ".md",
    "notebook": ".ipynb",
    "epub": ".epub",
    "docx": ".docx",
    "pptx": ".pptx",
    "xlsx": ".xlsx",
    "odt": ".odt",
    "odp": ".odp",
    "pdf": ".pdf",
}
PICTURES = {"jpeg": ".jpg", "png": ".png", "webp": ".webp", "tiff": ".tif", "sidecar": ".gif"}
SUFFIXES = DOCUMENTS | PICTURES


def encoded(image, kind="PNG"):
    image.save(content := io.BytesIO(), kind)
    return content.getvalue()


@cache
def circle(colour="red", kind="PNG"):
    return encoded(drawings.circle(colour).resize((48, 48)), kind)


def make(kind, pictures=None):
    """Three pictures, or a picture file's one, with no alt text."""
    if kind == "sidecar":
        return circle(kind="GIF")
    colours = ["red"] if kind in PICTURES else ["red", "green", "blue"]
    return import_module(f"formats.makers.{kind}").make(pictures or [circle(colour) for colour in colours])


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def alts(path):
    return [placement.alt for placement in open_document(path).placements]


def first_id(path):
    return open_document(path).placements[0].id


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
