def make(pictures: list[bytes]) -> bytes:
    return pictures[0]
