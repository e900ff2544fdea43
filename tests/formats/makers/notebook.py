import json
from base64 import b64encode


def markdown_cell(source, **fields):
    return {"cell_type": "markdown", "metadata": {}, "source": source, **fields}


def code_cell(*outputs, **fields):
    return {"cell_type": "code", "execution_count": 1, "metadata": {}, "outputs": outputs, "source": [], **fields}


def output(data, **metadata):
    return {"data": data, "metadata": metadata, "output_type": "display_data"}


def notebook(*cells, **layout) -> bytes:
    """Laid out as Jupyter does it, unless `layout` says otherwise."""
    content = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return (json.dumps(content, **{"indent": 1, "sort_keys": True, "ensure_ascii": False, **layout}) + "\n").encode()


def make(pictures: list[bytes]) -> bytes:
    """Attachments and outputs by turns."""
    bundles = [{"image/png": b64encode(picture).decode()} for picture in pictures]
    return notebook(
        *(
            code_cell(output(data)) if index % 2 else markdown_cell(["![](attachment:a)"], attachments={"a": data})
            for index, data in enumerate(bundles)
        )
    )
