"""What a file is, from its first bytes."""

import re

_RASTER = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II[*+]\0|MM\0[*+]|BM.{12}[\x0c-\x7c]\0\0\0|\0\0\x01\0[^\0]\0"
    rb"|....ftyp(avi[fs]|hei[cxms]|hev[cxms]|mif1|msf1)|\0\0\0\x0cjP  |\xff\x4f\xff\x51",
    re.DOTALL,
)
_MARKUP = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")
GZIP = b"\x1f\x8b"

NOT_A_PICTURE = "this is not a picture, or not in a format that Altsmith reads"
_CONVERT = "which Altsmith cannot read; save it as JPEG or PNG"
_OTHER_FILES = (
    (rb"PK\x03\x04.{26}mimetypeapplication/epub", "this is an EPUB book, not a picture"),
    (rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis", "this is an OpenDocument file, not a picture"),
    (
        rb"PK\x03\x04.{26}(\[Content_Types]|_rels/|docProps/|word/|ppt/|xl/)",
        "this is an Office document, not a picture",
    ),
    (rb"\xd0\xcf\x11\xe0", "this is an Office document, not a picture"),
    (rb"PK(\x03\x04|\x05\x06)", "this is a ZIP archive, not a picture; unpack it first"),
    (rb"%PDF-", "this is a PDF document, not a picture"),
    (rb"%!PS|\xc5\xd0\xd3\xc6", f"this is a PostScript file, {_CONVERT}"),
    (rb"8BPS", f"this is a Photoshop file, {_CONVERT}"),
    (rb"\xff\x0a|\0\0\0\x0cJXL ", f"this is a JPEG XL picture, {_CONVERT}"),
    (rb"\xd7\xcd\xc6\x9a|\x01\0\0\0.{36} EMF", f"this is a Windows metafile, {_CONVERT}"),
    (rb"....ftypcrx |FUJIFILMCCD-RAW|IIRO|IIU\0", f"this is a camera raw file, {_CONVERT}"),
    (rb"....ftyp|\x1a\x45\xdf\xa3|RIFF....(AVI |WAVE)", "this is a video or sound file, not a picture"),
    (rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)", "this is a web page, not a picture"),
)


def is_raster(head: bytes) -> bool:
    return _RASTER.match(head) is not None


def may_be_svg(head: bytes) -> bool:
    return head.startswith(GZIP) or (_MARKUP.match(head) is not None and why_not_a_picture(head) == NOT_A_PICTURE)


def why_not_a_picture(head: bytes) -> str:
    return next((cause for start, cause in _OTHER_FILES if re.match(start, head, re.DOTALL)), NOT_A_PICTURE)
