from formats.packages import BLUE, OFFICE_NAMESPACES, OOXML, RED, image_relationships, office, picture, relationships


def make(pictures: list[bytes]) -> bytes:
    return document("".join(f"<w:p>{inline(number)}</w:p>" for number in range(len(pictures))), pictures)


def inline(number=0, properties="", inside="", graphic=None):
    return (
        '<w:r><w:drawing><wp:inline><wp:extent cx="900000" cy="900000"/>'
        f'<wp:docPr id="{number + 1}" name="Picture {number}"{properties}>{inside}</wp:docPr><a:graphic>'
        f'<a:graphicData uri="{OOXML}/drawingml/2006/picture">{graphic or picture("pic", number)}</a:graphicData>'
        "</a:graphic></wp:inline></w:drawing></w:r>"
    )


def document(body, pictures=(RED, BLUE), related=(), parts=None):
    """`parts` are by relationship kind and file name."""
    images, parts = image_relationships(pictures), parts or {}
    contents = {
        "word/document.xml": f'<w:document {OFFICE_NAMESPACES} xmlns:w14="urn:unused" mc:Ignorable="w14">'
        f"<w:body>{body}</w:body></w:document>",
        "word/_rels/document.xml.rels": relationships(*images, *related, *((n, kind, n) for kind, n in parts)),
    }
    for (kind, name), content in parts.items():
        contents[f"word/{name}"] = f"<w:{kind} {OFFICE_NAMESPACES}>{content}</w:{kind}>"
        contents[f"word/_rels/{name}.rels"] = relationships(*images)
    return office(contents, {"word/document.xml": "wordprocessingml.document.main"}, pictures)
