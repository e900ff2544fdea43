"""What fill chooses, asks for and writes. A stand-in names each disc's colour; tests/cli/test_fill.py has the model."""

import pytest
from PIL import Image

from altsmith.engine.notices import SHORTENED
from altsmith.engine.results import Candidate, Description, Doubt
from altsmith.errors import InferenceError
from altsmith.formats.document import open_document
from altsmith.formats.walking import walk
from altsmith.style import Style
from altsmith.workspace.document_drafts import Drafter
from altsmith.workspace.document_edits import undo
from altsmith.workspace.fill import fill
from documents import PICTURES, SUFFIXES, alts, circle, encoded, files_in, make, put
from formats import packages
from formats.makers import docx

RED, GREEN, BLUE = (f"A {colour} disc." for colour in ("red", "green", "blue"))


class Colours:
    def __init__(self):
        self.asked, self.styles = [], []

    def __call__(self, picture, style, context):
        centre = picture.image.getpixel((24, 24))
        text = (RED, GREEN, BLUE)[centre.index(max(centre))]
        self.asked.append((text, context))
        self.styles.append(style)
        return Description(48, 48, style, (Candidate(text, "forward", 0, 0),), 0)


@pytest.fixture
def site(tmp_path):
    for colour in "red", "green", "blue":
        put(tmp_path / "site" / f"{colour}.png", circle(colour))
    return tmp_path / "site"


def filling(*paths, describe=None, replace=False, out=None, **options):
    drafter = Drafter(describe or Colours(), Style(), replace=replace)
    return fill(walk(map(str, paths), note=print, leave_out=out), drafter, out=out, **options)


def outcomes(*paths, **options):
    return [draft.outcome for result in filling(*paths, **options) for _, draft in result.drafts]


@pytest.mark.parametrize("kind", SUFFIXES)
def test_each_picture_of_every_format_gets_its_own_text_once(kind, tmp_path):
    file = put(tmp_path / f"a{SUFFIXES[kind]}", make(kind))
    original = files_in(tmp_path)
    assert set(outcomes(tmp_path)) == {"drafted"}
    assert alts(file) == ([RED] if kind in PICTURES else [RED, GREEN, BLUE])
    assert set(outcomes(tmp_path)) == {"kept"}
    undo(file)
    assert files_in(tmp_path) == original


def test_a_persons_text_is_kept_unless_told_and_decorative_counts_as_done(site):
    own = ["Our logo", "Image of a disc", "See https://example.invalid for the disc"]
    stand_ins = ["IMG_2041.jpg", "red.png", "TODO", " ", "...", "https://example.invalid/a"]
    page = put(site / "a.html", "".join(f'<img src=red.png alt="{alt}">' for alt in ["", *own, *stand_ins]))
    assert outcomes(page) == ["kept"] * 4 + ["drafted"] * 6
    assert alts(page) == ["", *own, *[RED] * 6]
    assert outcomes(page, replace=True) == ["kept"] + ["drafted"] * 9
    assert (alts(page), open_document(page).placements[0].state) == (["", *[RED] * 9], "decorative")


def test_a_photo_credit_in_the_caption_field_is_neither_adopted_nor_told_to_the_model(tmp_path):
    credit = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <Description xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:description><Alt>
    <li xml:lang="x-default">Photo: Harbour Press</li></Alt></dc:description></Description></RDF></x:xmpmeta>"""
    Image.new("RGB", (48, 48), "red").save(photo := tmp_path / "a.jpg", xmp=credit)
    assert outcomes(photo, describe=(model := Colours())) == ["drafted"]
    assert (alts(photo), model.asked, model.styles[0].max_chars) == ([RED], [(RED, "")], 250)
    assert b"Photo: Harbour Press" in photo.read_bytes()


def test_a_picture_is_described_for_all_its_places_together_however_far_apart(site):
    put(site / "copy.png", circle("red"))
    put(site / "1.md", "# Sun\n\n![](red.png) ![](green.png) ![](red.png)")
    put(site / "2.html", "<h1>Sea</h1><a href=/><img src=blue.png> Home</a>")
    put(site / "3.html", "<h1>Sea</h1><figure><img src=copy.png><figcaption>At\ndusk</figcaption></figure>")
    put(site / "4.md", "# Sun\n\n![](green.png)")
    assert outcomes(site, describe=(model := Colours())) == ["drafted"] * 6
    assert model.asked == [(RED, "Sun"), (RED, "At dusk"), (GREEN, "Sun"), (BLUE, "Home")]


def test_doubts_and_guesses_are_listed_with_the_draft(site):
    def describe(picture, style, context):
        candidate = Candidate("A woman by door 12.", "forward", 0, 0)
        return Description(48, 48, style, (candidate,), 0, doubts=(Doubt("12", "not confirmed"),))

    (result,) = filling(put(site / "a.md", "![](red.png)"), describe=describe)
    doubt, guess = result.drafts[0][1].review
    assert doubt == "12: not confirmed"
    assert "guessed “woman”" in guess


def test_a_shortened_draft_is_written_and_listed_for_review(site):
    def describe(picture, style, context):
        return Description(48, 48, style, (Candidate(RED, "forward", 0, 0),), 0, notice="shortened")

    (result,) = filling(page := put(site / "a.md", "![](red.png)"), describe=describe)
    assert (alts(page), result.drafts[0][1].review) == ([RED], (SHORTENED,))


def test_each_document_is_saved_before_the_next_is_drafted(site):
    first, second = put(site / "1.md", "![](red.png)"), put(site / "2.md", "![](blue.png)")
    next(filling(site, describe=(model := Colours())))
    assert (alts(first), alts(second), len(model.asked)) == ([RED], [""], 1)


def test_what_cannot_be_described_is_listed_and_the_rest_is_done(site):
    put(site / "bad.png", circle()[:60])
    put(site / "line.png", encoded(Image.linear_gradient("L").resize((200, 3))))
    put(site.parent / "private.png", circle())
    listed = {
        "https://example.invalid/a.png": ("left", "remote"),
        "../private.png": ("left", "outside"),
        "line.png": ("left", "too small"),
        "none.png": ("failed", "not there"),
        "bad.png": ("failed", "damaged"),
        "green.png": ("failed", "No sentence fits"),
    }
    page = put(site / "a.md", "\n\n".join(f"![]({address})" for address in [*listed, "red.png"]))

    def describe(*request):
        if (description := Colours()(*request)).text == GREEN:
            raise InferenceError("No sentence fits.")
        return description

    (result,) = filling(site, describe=describe)
    for (_, draft), (outcome, reason) in zip(result.drafts, listed.values(), strict=False):
        assert draft.outcome == outcome
        assert reason in draft.review[0]
    assert alts(page) == [""] * 6 + [RED]


def test_a_file_that_is_read_only_or_edited_meanwhile_fails_alone(site):
    locked, edited, last = (put(site / f"{colour}.md", f"![]({colour}.png)") for colour in ("blue", "green", "red"))
    locked.chmod(0o444)
    model = Colours()

    def describe(*request):
        edited.write_text("Mine")
        return model(*request)

    first, second, _ = filling(site, describe=describe)
    assert "blue.md: the file is read-only" in str(first)
    assert "green.md: the file has changed" in str(second)
    assert (edited.read_text(), alts(last), [text for text, _ in model.asked]) == ("Mine", [RED], [GREEN, RED])


def test_copies_keep_their_places_and_a_dry_run_writes_nothing(site, home):
    put(site / "a" / "index.md", "![](../red.png)")
    put(site / "done.md", "![Our logo](red.png)")
    original = files_in(site)
    for out in None, site / "out":
        assert outcomes(site, out=out, dry_run=True) == ["kept", "drafted"]
    assert (files_in(site), files_in(home), (site / "out").exists()) == (original, {}, False)
    for _ in range(2):  # the second run meets the first one's copies
        outcomes(site, out=site / "out")
        copies = {"out/a/index.md": f"![{RED}](../red.png)".encode(), "out/done.md": original["done.md"]}
        assert files_in(site) == original | copies


def test_files_with_one_name_do_not_share_a_copy(tmp_path):
    files = [put(tmp_path / colour / "a.png", circle(colour)) for colour in ("red", "blue")]
    outcomes(*files, out=tmp_path / "out")
    assert [alts(tmp_path / "out" / colour / "a.png") for colour in ("red", "blue")] == [[RED], [BLUE]]


def word(properties, inner):
    return docx.document(docx.inline(0, properties, graphic=packages.picture("pic", 0, inner)), [circle()])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", word("", ' descr="Our logo"')),
        ("a.docx", word(' descr="red.png"', ' descr="Our logo"')),
        ("a.html", '<img src=red.png aria-label="image" alt="Our logo">'),
        ("a.md", '<svg aria-label="icon"><title>Our logo</title><image href="red.png"/></svg>'),
    ],
    ids=range(4),
)
def test_a_persons_text_is_kept_even_where_screen_readers_miss_it(site, name, content):
    file = put(site / name, content)
    original, (result,) = file.read_bytes(), filling(file)
    ((_, draft),) = result.drafts
    assert (draft.outcome, file.read_bytes()) == ("left", original)
    assert "“Our logo”" in draft.review[0]
    assert (outcomes(file, replace=True), alts(file)) == (["drafted"], [RED])


def test_a_hidden_file_name_is_no_obstacle(site):
    assert outcomes(put(site / "a.docx", word("", ' descr="media/red.png"'))) == ["drafted"]


@pytest.mark.parametrize(
    ("description", "outcome"),
    [("", "kept"), ("<svg:desc> </svg:desc>", "kept"), ("<svg:desc>a.png</svg:desc>", "drafted")],
)
def test_an_open_document_title_that_a_person_wrote_stays(site, description, outcome):
    title = "<svg:title>Our logo</svg:title>"
    file = put(site / "a.odt", packages.open_document("text", packages.frame(0, title + description), [circle()]))
    assert outcomes(file) == [outcome]
    assert title in packages.part(file.read_bytes(), "content.xml")


def test_text_that_a_template_fills_in_is_never_drafted_over(site):
    page = put(site / "a.html", '<img src=red.png alt="<?= $alt ?>"><img src=red.png alt="{{ caption }}">')
    original = page.read_bytes()
    assert "drafted" not in outcomes(page)
    assert (outcomes(page, replace=True), page.read_bytes()) == (["left"] * 2, original)


def test_a_page_is_filled_from_a_folder_given_beside_it(site):
    page, pictures = put(site.parent / "docs" / "a.md", "![](../site/red.png)"), files_in(site)
    assert (outcomes(page), outcomes(page, site)) == (["left"], ["drafted"])
    assert (alts(page), files_in(site)) == ([RED], pictures)


def test_a_copy_says_what_it_replaced_and_never_replaces_another_input(site):
    put(site / "new" / "notes.md", "New")
    put(site / "new" / "a" / "page.md", "New")
    notes, page = put(site / "notes.md", "Mine"), put(site / "a" / "page.md", "Mine")
    copied, refused, _ = filling(site / "new", page, out=site)
    assert copied.replaced
    assert "which was also given" in str(refused)
    undo(notes)
    assert (notes.read_text(), page.read_text()) == ("Mine", "Mine")
