import io
import zlib

import pikepdf
from pikepdf import Array, Dictionary, Name
from PIL import Image


def image_stream(pdf: pikepdf.Pdf, picture: bytes) -> pikepdf.Stream:
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    return pdf.make_stream(
        zlib.compress(image.tobytes()),
        Type=Name.XObject,
        Subtype=Name.Image,
        Width=image.width,
        Height=image.height,
        ColorSpace=Name.DeviceRGB,
        BitsPerComponent=8,
        Filter=Name.FlateDecode,
    )


def make(pictures: list[bytes]) -> bytes:
    """A tagged PDF with one figure a page."""
    pdf = pikepdf.new()
    root = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot))
    document = pdf.make_indirect(Dictionary(S=Name.Document, P=root))
    streams = {picture: image_stream(pdf, picture) for picture in dict.fromkeys(pictures)}
    figures, parents = [], []
    for number, picture in enumerate(pictures):
        page = pdf.add_blank_page(page_size=(200, 200)).obj
        page.Resources = Dictionary(XObject=Dictionary(Im=streams[picture]))
        page.Contents = pdf.make_stream(b"/Figure <</MCID 0>> BDC q 160 0 0 120 20 40 cm /Im Do Q EMC")
        page.StructParents = number
        figures.append(pdf.make_indirect(Dictionary(S=Name.Figure, P=document, Pg=page, K=0)))
        parents += [number, Array(figures[-1:])]
    document.K = Array(figures)
    root.K, root.ParentTree = document, Dictionary(Nums=Array(parents))
    pdf.Root.StructTreeRoot, pdf.Root.MarkInfo = root, Dictionary(Marked=True)
    file = io.BytesIO()
    pdf.save(file, deterministic_id=True)
    return file.getvalue()
