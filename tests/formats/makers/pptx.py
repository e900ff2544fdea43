from formats.packages import BLUE, OFFICE_NAMESPACES, RED, image_relationships, office, picture, relationships


def make(pictures: list[bytes]) -> bytes:
    return presentation(["".join(picture("p", number) for number in range(len(pictures)))], pictures)


def slide(shapes):
    return (
        f'<p:sld {OFFICE_NAMESPACES}><p:cSld><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/>'
        f"</p:nvGrpSpPr><p:grpSpPr/>{shapes}</p:spTree></p:cSld></p:sld>"
    )


def presentation(slides, pictures=(RED, BLUE), related=(), parts=None):
    """The slides' files are numbered backwards, as after reordering."""
    names = [f"slide{number}.xml" for number in range(len(slides), 0, -1)]
    entries = "".join(f'<p:sldId id="{number}" r:id="{name}"/>' for number, name in enumerate(names, 256))
    contents = {
        "ppt/presentation.xml": f"<p:presentation {OFFICE_NAMESPACES}><p:sldIdLst>{entries}</p:sldIdLst>"
        '<p:sldSz cx="9144000" cy="6858000"/><p:notesSz cx="6858000" cy="9144000"/></p:presentation>',
        "ppt/_rels/presentation.xml.rels": relationships(*((name, "slide", f"slides/{name}") for name in names)),
    }
    types = {"ppt/presentation.xml": "presentationml.presentation.main"}
    for name, shapes in zip(names, slides, strict=True):
        contents[f"ppt/slides/{name}"] = slide(shapes)
        contents[f"ppt/slides/_rels/{name}.rels"] = relationships(*image_relationships(pictures), *related)
        types[f"ppt/slides/{name}"] = "presentationml.slide"
    return office(contents | (parts or {}), types, pictures)
