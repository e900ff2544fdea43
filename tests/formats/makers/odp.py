from formats.packages import frame, open_document


def make(pictures: list[bytes]) -> bytes:
    slides = "".join(f"<draw:page>{frame(number)}</draw:page>" for number in range(len(pictures)))
    return open_document("presentation", slides, pictures)
