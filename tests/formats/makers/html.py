from base64 import b64encode


def make(pictures: list[bytes]) -> bytes:
    images = "".join(f'<p><img src="data:image/png;base64,{b64encode(each).decode()}"></p>\n' for each in pictures)
    head = '<head><meta charset="utf-8"><title>Pictures</title></head>'
    return f'<!DOCTYPE html>\n<html lang="en">\n{head}\n<body>\n{images}</body>\n</html>\n'.encode()
