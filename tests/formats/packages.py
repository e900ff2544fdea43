"""Small Office and OpenDocument files, put together from their XML."""

import io
import zipfile

from PIL import Image

HARD_TEXT = 'Café 東京: "Tea & cake" <b> on shelf ] 4'
OOXML = "http://schemas.openxmlformats.org"
OFFICE_NAMESPACES = " ".join(
    f'xmlns:{prefix}="{namespace}"'
    for prefix, namespace in {
        "a": f"{OOXML}/drawingml/2006/main",
        "mc": f"{OOXML}/markup-compatibility/2006",
        "o": "urn:schemas-microsoft-com:office:office",
        "p": f"{OOXML}/presentationml/2006/main",
        "pic": f"{OOXML}/drawingml/2006/picture",
        "r": f"{OOXML}/officeDocument/2006/relationships",
        "v": "urn:schemas-microsoft-com:vml",
        "w": f"{OOXML}/wordprocessingml/2006/main",
        "wp": f"{OOXML}/drawingml/2006/wordprocessingDrawing",
        "wpg": "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup",
        "xdr": f"{OOXML}/drawingml/2006/spreadsheetDrawing",
    }.items()
)
ODF_NAMESPACES = 'xmlns:xlink="http://www.w3.org/1999/xlink" ' + " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {
        "draw": "drawing",
        "fo": "xsl-fo-compatible",
        "svg": "svg-compatible",
        **{name: name for name in ("manifest", "office", "presentation", "style", "table", "text")},
    }.items()
)
SHAPE = '<a:xfrm><a:off x="0" y="0"/><a:ext cx="900000" cy="900000"/></a:xfrm><a:prstGeom prst="rect"/>'


def png(colour="red"):
    output = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(output, "PNG")
    return output.getvalue()


RED, BLUE = png("red"), png("blue")


def zipped(contents):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in contents.items():
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return output.getvalue()


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def part(data, name):
    return members(data)[name].decode()


def relationships(*entries):
    """Each is an id, a kind, a target and perhaps a mode."""
    lines = (
        f'<Relationship Id="{name}" Type="{OOXML}/officeDocument/2006/relationships/{kind}" Target="{target}"'
        + (f' TargetMode="{mode[0]}"/>' if mode else "/>")
        for name, kind, target, *mode in entries
    )
    return f'<Relationships xmlns="{OOXML}/package/2006/relationships">{"".join(lines)}</Relationships>'


def image_relationships(pictures):
    return [(f"i{number}", "image", f"/media/{number}.png") for number in range(len(pictures))]


def office(parts, types, pictures):
    """The first of `types` is the main part."""
    overrides = "".join(
        f'<Override PartName="/{name}" ContentType="application/vnd.openxmlformats-officedocument.{kind}+xml"/>'
        for name, kind in types.items()
    )
    content_types = (
        f'<Types xmlns="{OOXML}/package/2006/content-types"><Default Extension="png" ContentType="image/png"/>'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>'
    )
    root = relationships(("main", "officeDocument", next(iter(types))))
    media = {f"media/{number}.png": picture for number, picture in enumerate(pictures)}
    return zipped({"[Content_Types].xml": content_types, "_rels/.rels": root, **parts, **media})


def picture(prefix, number=0, properties="", inside="", blip=None):
    blip = blip or f'r:embed="i{number}"'
    return (
        f'<{prefix}:pic><{prefix}:nvPicPr><{prefix}:cNvPr id="{number + 2}" name="Picture"{properties}>{inside}'
        f"</{prefix}:cNvPr><{prefix}:cNvPicPr/>{'<p:nvPr/>' if prefix == 'p' else ''}</{prefix}:nvPicPr>"
        f"<{prefix}:blipFill><a:blip {blip}/></{prefix}:blipFill><{prefix}:spPr>{SHAPE}</{prefix}:spPr></{prefix}:pic>"
    )


def frame(number=0, inside="", attributes="", address=None):
    address = address or f"Pictures/{number}.png"
    return (
        f'<draw:frame svg:width="2cm" svg:height="2cm"{attributes}>'
        f'<draw:image xlink:href="{address}" xlink:type="simple"/>{inside}</draw:frame>'
    )


def open_document(kind, body, pictures=(RED, BLUE), automatic="", styles="", version="1.3", extra=None):
    media_type = f"application/vnd.oasis.opendocument.{kind}"
    root = f'{ODF_NAMESPACES} office:version="{version}"'
    automatic = automatic and f"<office:automatic-styles>{automatic}</office:automatic-styles>"
    parts = {
        "content.xml": f"<office:document-content {root}>{automatic}<office:body><office:{kind}>{body}"
        f"</office:{kind}></office:body></office:document-content>",
        "styles.xml": f"<office:document-styles {root}>{styles}</office:document-styles>",
        **{f"Pictures/{number}.png": picture for number, picture in enumerate(pictures)},
    }
    types = {"/": media_type} | {name: "text/xml" if name.endswith("xml") else "image/png" for name in parts}
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{name}" manifest:media-type="{each}"/>'
        for name, each in types.items()
    )
    manifest = f'<manifest:manifest {ODF_NAMESPACES} manifest:version="{version}">{entries}</manifest:manifest>'
    return zipped({"mimetype": media_type, **parts, "META-INF/manifest.xml": manifest, **(extra or {})})
