"""Shared by the tests of HTML, Markdown, notebooks and EPUB."""

import json
from collections import Counter

from hypothesis import strategies as st

from altsmith.formats.placement import Edit

AWKWARD = 'Café 東京: "Tea & cake" <b> on shelf ] 4'
_MARKUP = [
    *"\"'<>&[]()\\`*_!#|$~{}^= \ta",
    "&amp;",
    "&copy",
    "]]>",
    "-->",
    "<!--",
    "</title>",
    "![a](b)",
    "a_b",
    "@@0@@",
]
_CHARACTERS = st.characters(exclude_categories=["Cc", "Cs", "Cn"])
LINES = st.lists(st.one_of(_CHARACTERS, st.sampled_from(_MARKUP)), min_size=1, max_size=12).map("".join)
TEXTS = st.tuples(LINES, st.sampled_from(["", "\n", "\r\n"]), LINES).map("".join)


def check_real_files(shared, format):
    answers = json.loads((shared / "files" / "expected.json").read_bytes())["documents"]
    answers = {name: answer for name, answer in answers.items() if name.endswith(format.suffixes)}
    assert answers
    for name, answer in answers.items():
        data = (shared / "files" / name).read_bytes()
        found = format.read(data)
        wanted = Counter(described=answer["with_alt"], decorative=answer["decorative"], missing=answer["missing"])
        assert Counter(each.state for each in found) == wanted, name
        assert [each.alt for each in found if each.state == "described"] == answer["alts"], name
        written = format.read(format.write(data, {each.id: Edit(AWKWARD + each.id) for each in found}))
        assert [(each.alt, each.source) for each in written] == [(AWKWARD + each.id, each.source) for each in found]
