import json
from collections import Counter
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from altsmith.checks import SEVERITIES, Context, Link, Rule, check

BOAT = "A red boat at a wooden pier."
CAUGHT = {
    ("missing", "error"): [""],
    ("unspeakable", "error"): [" ", "\n\u00a0", "...", "-", "?!", "“ ”", "\u200b", "***", "|"],
    ("file-name", "error"): [
        *("cow.pict", "site_plan_2"),
        "IMG_2041.jpg",
        "IMG_2041",
        "DSC00042",
        "PXL_20240301_101500123",
        "my holiday photo.JPEG",
        "images/boat.png?v=2",
        r"C:\Users\Ann\My Pictures\boat",
        "/var/www/media/boat",
        "800x600",
        "800 × 600 px",
        "Screenshot 2025-03-01…",
        "Screen Shot 2025-03-01 at 9.41.07 AM",
        "Screenshot from 2025-03-01 09-41-07",
        "WhatsApp Image 2025-03-01 at 9.41.07 PM (1).jpeg",
        "3f2504e0-4f89-11d3-9a0c-0305e82c3301",
    ],
    ("placeholder", "error"): [
        *("Illo7", "Cover Image", "Alternate text", "title"),
        *["image", "Chart", "logo.", "spacer", "Untitled", "TODO", "Picture 3", "image1", "alt text", "An image"],
        *["[insert description here]", "Lorem ipsum dolor sit amet", "N/A"],
    ],
    ("url", "error"): ["https://example.org/boat.png", "www.example.org", "<http://example.org>", "example.org/a"],
    ("url", "warning"): ["A red boat, from https://example.org/boats.", "Tickets at www.example.org"],
    ("redundant-opening", "warning"): [
        *["Image of a boat", "A picture of a boat", "this is a\nphoto of a boat", "The image shows a boat."],
        "Photo: a boat",
    ],
    ("too-long", "warning"): ["boat " * 51],
    ("machine-suffix", "warning"): [
        "文本, 信件\n\nAI 生成的内容可能不正确。",
        "A boat\n\nDescription automatically generated",
        "A boat Description automatically\r\ngenerated with medium confidence",
        "A boat\n\nAI-generated content may be incorrect.",
    ],
    ("complex", "note"): ["Bar chart of sales by month.", "A shaded relief map of Iceland.", "Flowchart: refunds"],
}
PASSED = [
    BOAT,
    "Photography studio",
    "pilgrimage",
    "A pilgrimage of monks",
    "Oil painting of a harbour",
    "Aerial photo of a harbour",
    "Picture frames on a wall",
    "Photo officer at work",
    "Acme logo",
    "Node.js",
    "Amazon.com",
    "Either/or",
    "A 4x4 on a dune",
    "A monitor set to 800x600",
    "A folder holding a file named boat.png",
    "Screenshot of the settings page",
    "Image 2 of the series shows a boat",
    'A van lettered "www.example.org".',
    "A hiker with a map",
    "Hikers reading maps",
    "Graph paper and a pencil",
    "42",
    "東京",
    "👍",
]


def rules(text, **context):
    return [finding.rule for finding in check(text, Context(**context))]


@pytest.mark.parametrize(("expected", "text"), [(found, text) for found, texts in CAUGHT.items() for text in texts])
def test_a_fault_in_the_text_gets_its_one_finding(expected, text):
    assert [(finding.rule, finding.severity) for finding in check(text)] == [expected]


@pytest.mark.parametrize("text", PASSED)
def test_fair_text_passes(text):
    assert check(text, Context(language="en" if text.isascii() else "")) == []


@pytest.mark.parametrize(
    ("text", "context", "expected"),
    [
        ("", {"decorative": True}, []),
        ("image", {"decorative": True}, []),
        ("", {"decorative": True, "link": Link("/")}, ["link-unnamed"]),
        ("", {"link": Link("/")}, ["missing", "link-unnamed"]),
        (" ", {"link": Link("/")}, ["unspeakable", "link-unnamed"]),
        ("", {"decorative": True, "link": Link("/", "Home")}, []),
        (BOAT, {"link": Link("/boats")}, ["link-purpose"]),
        (BOAT, {"link": Link("/boats", "Our boats")}, []),
        ("Our boats", {"link": Link("/boats", "our boats")}, ["repeats-context"]),
        ("Our boats", {"adjacent_link_text": "Our  boats."}, ["repeats-context"]),
        (BOAT, {"caption": BOAT.upper()}, ["repeats-context"]),
        (BOAT, {"caption": "Figure 1. The harbour"}, []),
        (BOAT, {"other_texts": ["A gull.", "a red boat at a\nwooden pier"]}, ["duplicate"]),
        (BOAT, {"other_texts": ["", "A red boat."]}, []),
        ("", {"decorative": True, "caption": "The harbour"}, ["decorative-doubt"]),
        ("", {"decorative": True, "for_github": True}, ["decorative-doubt"]),
        ("Map of the harbour", {"long_description": "The pier is to the north."}, []),
        ("red_boat_final", {"file_name": "red_boat_final.png"}, ["file-name"]),
        ("Lighthouse", {"file_name": "lighthouse.png"}, []),
        (BOAT, {"max_chars": len(BOAT)}, []),
        (BOAT, {"max_chars": len(BOAT) - 1}, ["too-long"]),
        ("Picture of a boat", {"link": Link(), "max_chars": 10}, ["redundant-opening", "too-long", "link-purpose"]),
    ],
)
def test_the_context_decides(text, context, expected):
    assert rules(text, **context) == expected


@pytest.mark.parametrize(
    ("text", "own", "other"),
    [
        ("A red boat at the end of a pier.", "en-GB", "de"),
        ("A red boat at the end of a pier.", "EN_us", "sv"),
        ("A red boat at the end of a pier.", "", "ja"),
        ("Un bateau rouge dans le port.", "fr", "en"),
        ("Ein rotes Boot liegt an der Mole.", "de-AT", "nl"),
        ("Un barco rojo junto al muelle.", "es", "en"),
        ("Красная лодка у причала", "ru", "en"),
        ("桟橋の赤いボート", "ja", "en"),
    ],
)
def test_another_language_is_noted(text, own, other):
    assert (rules(text, language=own), rules(text, language=other)) == ([], ["language"])


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Los Angeles and Las Vegas", "en"),
        ('Sign reading "Défense de fumer dans le parc"', "en"),
        ("Microsoft Windows", "ja"),
        ("Red boat", "de"),
        ("A red boat at the pier.", "tlh"),
    ],
)
def test_names_quotations_and_slight_evidence_are_not_another_language(text, language):
    assert rules(text, language=language) == []


@pytest.mark.parametrize(
    ("text", "guessed"),
    [
        ("A man ties his boat.", "man, his"),
        ("An elderly Asian woman on a bench.", "elderly Asian woman"),
        ("A black person and a female surfer.", "black person, female surfer"),
        ("A teenager holds a baby.", "teenager, baby"),
        ("A person in their thirties.", "in their thirties"),
        ("Jane Doe smiles at a crowd.", "Jane Doe"),
        ("A young child in a black coat.", None),
        ("A person by an old boat on a man-made lake.", None),
        ("A baby elephant follows its mother.", None),
        ("A male lion with his cubs.", None),
        ('A door marked "Women".', None),
        ("A cowboy hat on a snowman.", None),
        ("Big Ben stands by the river.", None),
    ],
)
def test_the_models_guesses_about_people_are_named(text, guessed):
    assert [finding.subject for finding in check(text, Context(drafts=[text]))] == ([guessed] if guessed else [])


def test_what_the_user_knows_about_people_is_kept():
    draft = "A woman on a pier."
    assert rules(draft) == []
    assert rules(draft, drafts=[draft], supplied="Ann, the woman who built it") == []
    assert rules("My brother on a pier.", drafts=[draft]) == []
    assert rules("A woman on the old pier.", drafts=[draft]) == ["person-guess"]


def test_a_dismissal_outlasts_an_edit_and_does_not_cover_a_new_guess():
    texts = "A man on a pier.", "Man at sea.", "A boy."
    first, edited, other = (check(text, Context(drafts=texts))[0] for text in texts)
    assert first.key == edited.key != other.key
    assert first.is_dismissible
    assert not check("image")[0].is_dismissible


@given(st.text(), st.text(max_size=8), st.booleans())
def test_any_text_gets_distinct_findings_in_order(text, other, decorative):
    context = Context(decorative=decorative, caption=other, language=other or "en", file_name=other, drafts=[text])
    found = check(text, context)
    assert len({finding.rule for finding in found}) == len(found)
    assert found == sorted(found, key=lambda finding: SEVERITIES.index(finding.severity))


@pytest.mark.parametrize("piece", ["a", "“", "old ", "/a", "img123", "photo 2020-01-01 ", "a."])
def test_a_long_text_is_read_to_its_end(piece):
    text = f"{piece * (20_000 // len(piece))} and so on. Description automatically generated"
    assert rules(text, drafts=[text], language="en") == ["machine-suffix", "too-long"]


def test_every_rule_is_documented(request):
    manual = (request.config.rootpath / "docs" / "checks.md").read_text(encoding="utf-8")
    assert [rule for rule in get_args(Rule) if f"| `{rule}` |" not in manual] == []


def test_peoples_captions_raise_no_error_or_note(shared):
    lines = (shared / "corpus" / "dev.jsonl").read_text(encoding="utf-8").splitlines()
    captions = [caption for line in lines for caption in json.loads(line)["human"]]
    found = Counter(rule for caption in captions for rule in rules(caption, language="en"))
    assert set(found) == {"redundant-opening"}
    assert found.total() < len(captions) / 50
