import io
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unittest.mock import Mock

import pytest
from PIL import Image, ImageFilter, ImageSequence

import drawings
from altsmith import Style
from altsmith.engine.drafts import Rules
from altsmith.engine.network import Network
from altsmith.engine.prompt import Prompter
from altsmith.engine.risk import Risk
from altsmith.engine.sentences import is_whole, loops
from altsmith.errors import Cancelled, DeviceError, InferenceError, PictureError, StyleError
from altsmith.pictures.ocr import TextReader

SHORT = Style(words=8)


@pytest.fixture
def encodings(monkeypatch):
    seen, see = [], Network.see
    monkeypatch.setattr(Network, "see", lambda self, view: seen.append(view) or see(self, view))
    return seen


def test_it_describes_what_is_there_with_ranked_candidates_from_both_directions(captioner):
    description = captioner.describe(drawings.house(), SHORT)
    assert re.search("house|home|building", description.text)
    assert (description.width, description.height, description.style) == (480, 360, SHORT)
    # One seed's backward candidates may all fail the test of grammar.
    seeded = (captioner.describe(drawings.house(), SHORT, seed=seed).candidates for seed in range(5))
    assert any({candidate.direction for candidate in found} == {"forward", "backward"} for found in seeded)
    scores = [candidate.score for candidate in description.candidates]
    assert scores == sorted(scores, reverse=True)
    assert len({candidate.text for candidate in description.candidates}) == len(scores) > 2


@pytest.mark.parametrize("words", [2, 6, 15, 40])
def test_length_follows_the_slider_and_every_candidate_is_whole(captioner, words):
    description = captioner.describe(drawings.house(), Style(words=words))
    assert abs(len(description.text.split()) - words) <= max(2, 0.2 * words)
    assert all(is_whole(candidate.text) and not loops(candidate.text) for candidate in description.candidates)


def test_vocabulary_and_detail_follow_their_sliders(captioner):
    def achieved(slider, value):
        candidates = captioner.describe(drawings.house(), Style(words=12, **{slider: value})).candidates
        return getattr(Style.like(*(candidate.text for candidate in candidates[:3])), slider)

    for slider in "vocabulary", "detail":
        assert achieved(slider, 0.95) > achieved(slider, 0.05) + 0.1


@pytest.mark.parametrize("cap", [20, 60])
def test_no_candidate_is_over_the_cap(captioner, cap):
    description = captioner.describe(drawings.house(), Style(words=40, max_chars=cap))
    assert all(len(candidate.text) <= cap and is_whole(candidate.text) for candidate in description.candidates)
    assert len(description.text) > cap / 2


def test_the_seed_alone_decides_the_samples(captioner):
    first, other, again = (captioner.describe(drawings.house(), SHORT, seed=seed).candidates for seed in (1, -2, 1))
    assert first == again != other


def test_a_batch_gives_each_picture_exactly_what_it_gets_alone(captioner, monkeypatch, tmp_path):
    sign, blank = drawings.house_with_sign("TO LET"), Image.new("RGB", (64, 64))
    sources = [drawings.house(), tmp_path / "gone.png", drawings.circle(), sign, blank]
    together, decode = [], Network.decode
    monkeypatch.setattr(Network, "decode", lambda *a: together.append(len(a[1]["seated"])) or decode(*a))
    house, gone, *others = captioner.describe_all(iter(sources), SHORT, seed=3)
    assert max(together) > 1
    assert isinstance(gone, PictureError)
    alone = [captioner.describe(source, SHORT, seed=3) for source in (sources[0], *sources[2:])]
    assert [replace(d, seconds=0) for d in (house, *others)] == [replace(d, seconds=0) for d in alone]


def test_a_batch_reads_each_picture_before_it_draws_the_next(captioner):
    frames, saved = [Image.new("RGB", (64, 64)), drawings.house().point(lambda level: level // 16)], io.BytesIO()
    frames[0].save(saved, "TIFF", append_images=frames[1:])
    assert [d.notice for d in captioner.describe_all(ImageSequence.Iterator(Image.open(saved)))] == ["blank", "dark"]


def test_a_batch_too_large_for_the_memory_is_done_singly(captioner, monkeypatch):
    def joined(_, caches):
        if len(caches) > 1:
            raise DeviceError("out of memory")
        return caches[0]

    monkeypatch.setattr(Network, "joined", joined)
    house, circle = captioner.describe_all([drawings.house(), drawings.circle()], Style(words=4), effort="fast")
    assert house.text != circle.text


def test_an_unexpected_failure_comes_after_the_pictures_before_it(captioner, monkeypatch):
    monkeypatch.setattr(TextReader, "read", Mock(side_effect=MemoryError))
    outcomes = captioner.describe_all([Image.new("RGB", (64, 64)), drawings.circle("purple")])
    assert next(outcomes).notice == "blank"
    with pytest.raises(MemoryError):
        next(outcomes)


def test_efforts(captioner):
    fast, thorough = (captioner.describe(drawings.house(), SHORT, effort=effort) for effort in ("fast", "thorough"))
    assert len(fast.candidates) <= 2 < len(thorough.candidates)


def test_a_mention_is_used(captioner):
    assert "lawn" in captioner.describe(drawings.house(), SHORT, mention=" lawn\n").text
    with pytest.raises(StyleError, match="200"):
        captioner.describe(drawings.house(), mention="x" * 201)


@pytest.mark.parametrize("cap", [None, 45, 23])
def test_a_mention_that_the_model_will_not_write_is_used_all_the_same(captioner, monkeypatch, cap):
    lay_out = Prompter.lay_out
    monkeypatch.setattr(Prompter, "lay_out", lambda self, ask, *rest: lay_out(self, replace(ask, mention=None), *rest))
    text = captioner.describe(drawings.house(), Style(words=4, max_chars=cap), mention="Quarterly amortisation").text
    assert text == "Quarterly amortisation." if cap == 23 else text.startswith("Quarterly amortisation: ")
    assert len(text) <= (cap or 80)


def test_a_mention_longer_than_the_cap_is_refused(captioner):
    with pytest.raises(StyleError, match="does not fit within 10"):
        captioner.describe(drawings.house(), Style(max_chars=10), mention="Quarterly amortisation")


def test_context_steers_the_words_and_adds_nothing_absent(captioner):
    def said(context):
        # The steer is slight, so one seed's few candidates may not show it.
        each = (captioner.describe(drawings.house(), Style(words=12), context=context, seed=seed) for seed in range(3))
        return " ".join(candidate.text for description in each for candidate in description.candidates)

    steered = said("In Lisbon, Maria fed a giraffe a pizza, by the door and windows of the home, under the sky.")
    assert not re.search("giraffe|pizza|Lisbon|Maria", steered)
    assert len(re.findall("door|window|home|sky", steered)) > len(re.findall("door|window|home|sky", said(None)))


@pytest.fixture
def model_writes(monkeypatch):
    """Every draft becomes the given caption."""
    return lambda text: monkeypatch.setattr(Rules, "_words", lambda *_: text.split())


def test_people_are_reworded_before_the_cap_is_applied(captioner, model_writes):
    model_writes("A man waves. He is by a house.")
    texts = [
        captioner.describe(drawings.house(), Style(words=8, max_chars=cap), effort="fast", people=people).text
        for people, cap in [("neutral", None), ("neutral", 40), ("as-seen", 40)]
    ]
    assert texts == ["A person waves. The person is by a house.", "A person waves.", "A man waves. He is by a house."]
    with pytest.raises(ValueError, match="neutral, as-seen"):
        captioner.describe(drawings.house(), people="all")


def test_a_quotation_that_nothing_confirms_is_a_doubt(captioner, model_writes, monkeypatch):
    # The model's own doubts would be of the tokens that it really wrote.
    monkeypatch.setattr(Risk, "chance", lambda *_: 0.0)
    model_writes('A house named "Rose".')
    doubted, trusted = (
        captioner.describe(drawings.house(), Style(words=4), effort="fast", mention=mention).doubts
        for mention in (None, "Rose")
    )
    assert ([doubt.text for doubt in doubted], trusted) == (['"Rose"'], ())


def test_a_picture_is_encoded_once_however_it_comes_and_whichever_way_up(captioner, encodings, tmp_path):
    upright, exif, saved = drawings.circle("blue").crop((0, 0, 300, 200)), Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    upright.transpose(Image.Transpose.ROTATE_90).save(saved, "PNG", exif=exif)
    (tmp_path / "turned.jpg").write_bytes(saved.getvalue())
    sources = upright, saved.getvalue(), tmp_path / "turned.jpg"
    described = [captioner.describe(source, Style(words=4), effort="fast") for source in sources]
    assert {(d.width, d.height, d.text) for d in described} == {(300, 200, described[0].text)}
    assert len(encodings) == 1


@pytest.mark.parametrize("cap", [None, 10])
def test_a_picture_with_nothing_to_see_gets_a_notice_and_the_model_is_not_run(captioner, encodings, cap):
    spoiled = {
        "blank": Image.new("RGB", (640, 480), "black"),
        "dark": drawings.house().point(lambda level: level // 16),
        "blurred": drawings.house().filter(ImageFilter.GaussianBlur(12)),
    }
    for notice, picture in spoiled.items():
        description = captioner.describe(picture, Style(max_chars=cap), mention="Ann")
        assert (description.notice, description.candidates, description.width) == (notice, (), picture.width)
        assert notice in description.text.lower()
        assert len(description.text) <= (cap or 40)
    assert encodings == []


def test_a_failure_is_not_remembered(captioner, monkeypatch):
    def fail(*_):
        raise InferenceError("out of memory")

    with monkeypatch.context() as patch, pytest.raises(InferenceError):
        patch.setattr(Network, "decode", fail)
        captioner.describe(drawings.circle(), SHORT)
    assert "red" in captioner.describe(drawings.circle(), SHORT).text.lower()


def test_cancelling_stops_in_mid_caption(captioner):
    answers = iter([False, False, False, True])
    with pytest.raises(Cancelled):
        captioner.describe(drawings.house(), Style(words=60), cancelled=lambda: next(answers))


def test_threads_get_the_same_result(captioner):
    with ThreadPoolExecutor(2) as pool:
        one, two = pool.map(lambda _: captioner.describe(drawings.house(), Style(words=4), effort="fast"), range(2))
    assert one.candidates == two.candidates


def test_a_missing_file_is_named(captioner, tmp_path):
    with pytest.raises(PictureError, match=r"gone\.jpg: no such file"):
        captioner.describe(tmp_path / "gone.jpg")
