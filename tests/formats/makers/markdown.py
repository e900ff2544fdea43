from base64 import b64encode


def make(pictures: list[bytes]) -> bytes:
    return "".join(f"![](data:image/png;base64,{b64encode(each).decode()})\n\n" for each in pictures).encode()
