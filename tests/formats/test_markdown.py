import re

import cmarkgfm
import html5lib
import pytest
from cmarkgfm.cmark import Options
from hypothesis import given, settings
from hypothesis import strategies as st

from altsmith.formats.format import FormatError
from altsmith.formats.markdown import MARKDOWN, MAX_MEBIBYTES
from altsmith.formats.placement import Edit, Linked
from formats.text_samples import AWKWARD, LINES, check_real_files


def read(text):
    return MARKDOWN.read(text.encode())


def write(text, alt):
    return MARKDOWN.write(text.encode(), {found.id: Edit(alt) for found in read(text)}).decode()


def as_github_shows_it(text):
    html = cmarkgfm.markdown_to_html_with_extensions(text, Options.CMARK_OPT_UNSAFE, ["table", "strikethrough"])
    return html5lib.parse(html)


def test_real_documents(shared):
    check_real_files(shared, MARKDOWN)


def test_a_bracket_is_escaped():
    written = write("![](a.png)", "Shelf ] 4")
    assert written == r"![Shelf \] 4](a.png)"
    assert as_github_shows_it(written).find(".//{*}img").get("alt") == "Shelf ] 4"


@pytest.mark.parametrize(
    "code",
    [
        "```\n<img src=a>\n![](a)\n```",
        "~~~html\n<img src=a>\n~~~",
        "- item\n\n  ```\n  <img src=a>\n  ```",
        "    ![](a)",
        "`![](a)` and ``<img src=a>``",
        "<!-- ![](a)\n\n<img src=a> -->",
        "Text <!-- ![](a) -->",
        r"\![](a) !\[](a) ![a][undefined] \<img src=a>",
        "<script>\n![](a)\n</script>",
        "---\ntitle: '![](a)'\n\nlogo: <img src=a>\n---",
        "+++\ntitle = '![](a)'\n+++",
    ],
)
def test_code_comments_and_front_matter_are_neither_listed_nor_edited(code):
    assert write(f"{code}\n\n![](real.png)\n", "New") == f"{code}\n\n![New](real.png)\n"


# Each «old» is replaced, and nothing else.
PLACES = [
    '![«old»](a "Title")',
    "![«*old* `]` [b] ![c](d)»](<a b>)",
    "![«»][label]",
    "[![«»](a)](b) ![«»](a)![«»](a)",
    "`![](a)` ![«»](a)",
    "An odd ` mark ![«»](a)",
    "# ![«»](a) #",
    "![«»](a)\n===",
    "> - ![«two\n>   lines»](a\n>   ) ![«»](a)\nlazy ![«»](a)",
    "1.\t![«»](a)\n\n\t![«»](a)",
    "|![«»](a)|![«»](a)|\n|-|-|\n|a\\|b ![«c\\|d»](a) \\| ![«»](a)|<img title='\\|' alt=\"«\\|»\">|",
    "> a|b\n> -|-\n> >|![«»](a)",
    '> <div><img\n>   src="a"\n>   alt="«»"\n> ></div>',
    '- a <IMG\n  ALT="«x\n  y»" SRC=a> b',
    '<img src=a alt="«»">',
    '<p align=center>\n\t<a href=b><img alt="«»"></a>\n</p>',
    "<details>\n\n![«»](a)\n\n</details>",
    "\xa0\n😀 ![«»](a)",
    "|`![](a)`|![«»](a)|\n|-|-|",
]


def filled(place, alt=r"\1"):
    return re.sub("«(.*?)»", alt, place, flags=re.DOTALL)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("place", PLACES)
def test_only_the_text_changes(place, line_end):
    text = f"First\n\n{place}\n\n[label]: a\n".replace("\n", line_end)
    assert write(filled(text), "New") == filled(text, "New")


@pytest.mark.parametrize("image", ["![My label]", "![My label][]"])
def test_a_reference_that_is_its_own_label_keeps_its_address(image):
    assert write(f"{image}\n\n[my label]: a.png", "New") == "![New][My label]\n\n[my label]: a.png"


def test_a_rule_at_the_top_is_not_front_matter():
    assert len(read("---\n\n![](a)\n\n---\n")) == 1


def test_a_tag_that_prose_mentions_hides_nothing():
    assert len(read("Use <textarea> or a List<Template>.\n\n<iframe src=a />\n\n![](a)")) == 1


def test_a_tag_that_markdown_cuts_short_is_listed_but_not_written():
    text = '<div><img src="a"\n\nWords'
    assert "not closed" in read(text)[0].unwritable
    with pytest.raises(FormatError, match="not closed"):
        write(text, "New")


def test_states_and_addresses():
    found = read('![](a%20b.png "Title") ![*A* &amp; \\[b\\]](<é 1.png>) <img alt src=c> ![](data:image/svg+xml,x)')
    assert [(each.state, each.alt, each.source) for each in found] == [
        ("missing", "", Linked("a%20b.png")),
        ("described", "A & [b]", Linked("é 1.png")),
        ("decorative", "", Linked("c")),
        ("missing", "", Linked("data:image/svg+xml,x")),
    ]


def test_surroundings():
    first, second, third = read(
        "---\nlang: de-AT\n---\n# The *bears*\n\n[![](a) More](/more)\n\nCubs\n---\n\n![](a)\n*Figure 1*\n\n"
        "<figure>\n\n![](a)\n\n<figcaption>Figure 2</figcaption></figure>"
    )
    assert (first.where, first.language, first.heading, first.caption) == ("line 6", "de-AT", "The bears", "")
    assert (first.link_target, first.link_text) == ("/more", "More")
    assert (second.heading, second.caption, second.link_target, third.caption) == ("Cubs", "Figure 1", None, "Figure 2")


def test_only_raw_html_can_be_decorative():
    assert [found.unmarkable is None for found in read("<img src=a> ![a](b)")] == [True, False]
    assert MARKDOWN.write(b"<img src=a>", {"1": Edit(decorative=True)}) == b'<img src=a alt="">'
    with pytest.raises(FormatError, match="no decorative mark"):
        MARKDOWN.write(b"![a](b)", {"1": Edit(decorative=True)})


@pytest.mark.parametrize("svg", ["<svg role=img>\n<path/>\n</svg>", "A <svg><title>*Old*</title></svg>"])
def test_inline_drawings(svg):
    assert [found.alt for found in read(write(svg, f"*{AWKWARD}*"))] == [f"*{AWKWARD}*"]


def test_line_breaks_become_spaces_and_plain_text_stays_readable():
    assert write("![](a)", "Tea & cake,\r\n\nsnake_case (50%)!") == "![Tea & cake,  snake_case (50%)!](a)"


@pytest.mark.parametrize(
    ("mark", "codec"), [("", "cp1252"), *(("\ufeff", c) for c in ("utf-8", "utf-16le", "utf-16be"))]
)
def test_the_encoding_survives(mark, codec):
    text = "---\nlang: fr\n---\n# Crème\n\n![é](a)\n"
    data = (mark + text.replace("\n", "\r\n")).encode(codec)
    assert MARKDOWN.read(data) == read(text)
    written = MARKDOWN.write(data, {"1": Edit(AWKWARD)})
    assert MARKDOWN.read(written)[0].alt == AWKWARD
    assert re.sub(r"!\[.*\]", "![é]", written.decode(codec)).encode(codec) == data


def test_limits():
    assert len(read("> " * 60 + "![](a)")) == 1
    with pytest.raises(FormatError, match="limit of 64 levels"):
        read("> " * 70 + "![](a)")
    with pytest.raises(FormatError, match="limit of 16 MiB"):
        MARKDOWN.read(bytes(MAX_MEBIBYTES * 2**20 + 1))


@settings(max_examples=80)
@given(st.lists(st.sampled_from([*PLACES, "![label]", "![label][]"]), min_size=1, max_size=3), LINES)
def test_another_parser_finds_the_text_and_nothing_else_changed(places, alt):
    text = filled("\n\nText\n\n".join(places)) + "\n\n[label]: a\n"
    expected = as_github_shows_it(text)
    for image in expected.findall(".//{*}img"):
        image.set("alt", alt)

    def outline(root):
        return [(element.tag, element.attrib, element.text, element.tail) for element in root.iter()]

    written = write(text, alt)
    assert outline(as_github_shows_it(written)) == outline(expected)
    assert {found.alt for found in read(written)} == {alt}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "place",
    [
        '!!! note "A ![«»](a)"\n\n    ![«»](a)\n\n        ![](code)\n\n    ```\n    ![](code)\n    ```\n\n![«»](a)',
        '=== "One"\n\n\t![«»](a)\n\n=== "Two"\n    ??? tip\n\n        - <img alt="«»">',
        "1. Step\n\n    !!! note\n\n        ![«»](a)\n\n2. ![«»](a)",
        "!!! note\n\nWords\n\n    ![](code)\n\n![«»](a)\n\n!!! last",
        "```\n!!! note\n\n    ![](code)\n```\n\n    !!! note\n\n        ![](code)\n\n![«»](a)",
        '<figure markdown="span">\n  ![«»](a){ width="300" }\n  <figcaption>A</figcaption>\n</figure>',
        "<div class=grid markdown>\n    ![«»](a)\n</div>\n\n<div>\n![](shown-as-typed)\n</div>",
        "Words[^1]\n\n[^1]: ![«»](a)\n\n    ![«»](a)",
        '![«»]({{ site.baseurl }}/a.png) [![«»]({{ "/a b.png" | relative_url }} "Title")]({% link a.md %})',
        "![«»][logo]\n\n[logo]: {{ site.url }}{{ site.baseurl }}/a.png",
    ],
)
def test_pictures_that_a_site_generator_shows_are_found(place, line_end):
    text = place.replace("\n", line_end)
    assert write(filled(text), "New") == filled(text, "New")


def test_a_generators_figure_keeps_its_caption_and_address():
    (found,) = read("<figure markdown>\n    ![]({{ site.url }}/a.png)\n    <figcaption>Dawn</figcaption>\n</figure>")
    assert (found.source, found.caption) == (Linked("{{ site.url }}/a.png"), "Dawn")


def test_boxes_count_towards_the_limit_of_nesting():
    with pytest.raises(FormatError, match="limit of 64 levels"):
        read("".join(f"{'    ' * level}!!! note\n" for level in range(70)))
