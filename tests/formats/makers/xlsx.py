from formats.packages import OFFICE_NAMESPACES, OOXML, image_relationships, office, picture, relationships

NAMESPACES = f'xmlns="{OOXML}/spreadsheetml/2006/main" {OFFICE_NAMESPACES}'


def make(pictures: list[bytes]) -> bytes:
    anchors = "".join(
        "<xdr:oneCellAnchor><xdr:from><xdr:col>1</xdr:col><xdr:colOff>0</xdr:colOff>"
        f"<xdr:row>{number * 6}</xdr:row><xdr:rowOff>0</xdr:rowOff></xdr:from>"
        f'<xdr:ext cx="900000" cy="900000"/>{picture("xdr", number)}<xdr:clientData/></xdr:oneCellAnchor>'
        for number in range(len(pictures))
    )
    parts = {
        "xl/workbook.xml": f'<workbook {NAMESPACES}><sheets><sheet name="Stock" sheetId="1" r:id="s"/></sheets>'
        "</workbook>",
        "xl/_rels/workbook.xml.rels": relationships(("s", "worksheet", "worksheets/sheet1.xml")),
        "xl/worksheets/sheet1.xml": f'<worksheet {NAMESPACES}><sheetData/><drawing r:id="d"/></worksheet>',
        "xl/worksheets/_rels/sheet1.xml.rels": relationships(("d", "drawing", "../drawings/drawing1.xml")),
        "xl/drawings/drawing1.xml": f"<xdr:wsDr {OFFICE_NAMESPACES}>{anchors}</xdr:wsDr>",
        "xl/drawings/_rels/drawing1.xml.rels": relationships(*image_relationships(pictures)),
    }
    types = {
        "xl/workbook.xml": "spreadsheetml.sheet.main",
        "xl/worksheets/sheet1.xml": "spreadsheetml.worksheet",
        "xl/drawings/drawing1.xml": "drawing",
    }
    return office(parts, types, pictures)
