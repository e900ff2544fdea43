import io

from PIL import Image


def make(pictures: list[bytes]) -> bytes:
    file = io.BytesIO()
    Image.open(io.BytesIO(pictures[0])).convert("RGB").save(file, "JPEG")
    return file.getvalue()
