"""One prefix for the transitional and the strict form of each namespace."""

_STANDARD = {
    "a": ("drawingml", "main"),
    "p": ("presentationml", "main"),
    "pic": ("drawingml", "picture"),
    "r": ("officeDocument", "relationships"),
    "w": ("wordprocessingml", "main"),
    "wp": ("drawingml", "wordprocessingDrawing"),
    "x": ("spreadsheetml", "main"),
    "xdr": ("drawingml", "spreadsheetDrawing"),
}
TRANSITIONAL = {
    prefix: f"http://schemas.openxmlformats.org/{area}/2006/{name}" for prefix, (area, name) in _STANDARD.items()
}
STRICT = {prefix: f"http://purl.oclc.org/ooxml/{area}/{name}" for prefix, (area, name) in _STANDARD.items()}

PREFIXES = {
    **{namespace: prefix for prefix, namespace in (*TRANSITIONAL.items(), *STRICT.items())},
    "http://purl.org/dc/elements/1.1/": "dc",
    "http://schemas.microsoft.com/office/drawing/2016/SVG/main": "asvg",
    "http://schemas.microsoft.com/office/drawing/2017/decorative": "adec",
    "http://schemas.microsoft.com/office/spreadsheetml/2017/richdata": "rd",
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
    "http://schemas.openxmlformats.org/package/2006/relationships": "rel",
    "urn:schemas-microsoft-com:office:office": "o",
    "urn:schemas-microsoft-com:vml": "v",
}
