import io
import zipfile

CONTAINER = """<?xml version="1.0"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>
<rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/>
</rootfiles></container>"""


def page(body: str, doctype: str = "<!DOCTYPE html>") -> str:
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n{doctype}\n'
        '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:xlink="http://www.w3.org/1999/xlink">\n'
        f"<head><title/></head>\n<body>{body}</body>\n</html>\n"
    )


def book(pages: dict[str, str | bytes], others: dict[str, str | bytes], spine: list[str] | None = None) -> bytes:
    """`pages` lie in book/text; `others` go by their full names."""
    items = [f'<item id="{name}" href="text/{name}" media-type="application/xhtml+xml"/>' for name in pages]
    items += [
        f'<item id="picture{number}" href="{name.removeprefix("book/")}" media-type="image/png"/>'
        for number, name in enumerate(others)
        if name.endswith(".png")
    ]
    references = "".join(f'<itemref idref="{name}"/>' for name in spine or pages)
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">'
        '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:identifier id="id">pictures</dc:identifier>'
        "<dc:title>Pictures</dc:title><dc:language>en</dc:language></metadata>"
        f"<manifest>{''.join(items)}</manifest><spine>{references}</spine></package>"
    )
    members = {"mimetype": "application/epub+zip", "META-INF/container.xml": CONTAINER, "book/package.opf": package}
    members |= {f"book/text/{name}": content for name, content in pages.items()} | others
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return file.getvalue()


def make(pictures: list[bytes]) -> bytes:
    body = "".join(f'<p><img src="../images/{number}.png"/></p>\n' for number in range(len(pictures)))
    return book({"one.xhtml": page(body)}, {f"book/images/{n}.png": picture for n, picture in enumerate(pictures)})
