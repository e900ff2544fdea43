from formats.packages import frame, open_document


def make(pictures: list[bytes]) -> bytes:
    frames = (frame(number, attributes=' text:anchor-type="as-char"') for number in range(len(pictures)))
    return open_document("text", "".join(f"<text:p>{each}</text:p>" for each in frames), pictures)
