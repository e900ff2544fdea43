import numpy as np
import pytest

from altsmith.engine.drafts import Draft, Rules
from altsmith.engine.prompt import Prompter, Request, in_writing_order
from altsmith.engine.searches import Beam, SinglePath


@pytest.fixture(scope="module")
def prompter(base_folder):
    return Prompter(base_folder / "tokenizer.json")


@pytest.fixture(scope="module")
def rules(prompter):
    return Rules(prompter)


@pytest.fixture
def written(prompter, rules):
    def write(text, words, direction="forward"):
        draft = Draft(Request(words), direction)
        for token in prompter.ids(" " + in_writing_order(text, direction)):
            draft = draft if draft.done else rules.extend(draft, token, -1.0)
        return draft

    return write


@pytest.fixture
def may_end(prompter, rules):
    return lambda draft: np.isfinite(rules.scores(draft, np.zeros(len(prompter.pieces), np.float32))[prompter.end])


@pytest.mark.parametrize(
    "text",
    [
        "A clock shows 5 p.m.",
        "A banner advertises tennis.com.",
        "A soldier salutes Gen. Patton.",
        "The line peaks at 3.5 today.",
        'A sign reads "No. Go back."',
        "A man greets Dr. Lee.",
    ],
)
def test_a_dot_that_is_no_full_stop_does_not_end_the_caption(written, rules, text):
    assert rules.caption(written(text, words=4), None) == text


def test_no_new_sentence_starts_once_the_length_is_reached(written):
    draft = written("A dog runs fast. It has a ball.", words=4)
    assert (draft.done, draft.words) == (True, 4)


def test_an_unlikely_run_on_from_a_full_stop_ends_the_draft_there(written, rules, prompter):
    (markup,), (com,) = prompter.ids("###"), prompter.ids("com")
    ended = rules.extend(written("A train under a grey sky.", words=15), markup, -9.0)
    assert (ended.done, rules.caption(ended, None)) == (True, "A train under a grey sky.")
    assert not rules.extend(written("A banner for tennis.", words=15), com, -0.5).done


def test_the_end_is_allowed_only_at_a_sentences_edge_near_the_length(written, may_end):
    assert may_end(written("A dog runs in a big green park today.", words=10))
    assert not may_end(written("A dog runs in a big green park with a", words=10))
    assert not may_end(written("A dog runs.", words=10))
    assert may_end(written("A dog runs.", words=3, direction="backward"))
    assert not may_end(written("big dog runs.", words=3, direction="backward"))


def test_an_unfinished_draft_keeps_only_its_whole_sentences(written, rules):
    assert rules.caption(written("A dog runs. It has a red ball and a", words=12), None) == "A dog runs."
    assert rules.caption(written("dog runs. It has a ball.", words=12, direction="backward"), None) is None
    assert rules.caption(written("A dog runs with a red", words=12), None) is None


def test_the_cap_drops_sentences_and_never_cuts_one(written, rules):
    draft = written("A dog runs. It has a ball.", words=7)
    assert [rules.caption(draft, cap) for cap in (26, 25, 10)] == ["A dog runs. It has a ball.", "A dog runs.", None]


def test_a_decoder_stuck_on_one_word_stops_and_gives_nothing(prompter, rules):
    row = np.full(len(prompter.pieces), -30, np.float32)
    row[prompter.ids(" Dog")] = 0
    for search in SinglePath(Draft(Request(10), "forward")), Beam(Draft(Request(10), "forward"), 3):
        for _ in range(60):
            if live := [row for draft in search.drafts if not draft.done]:
                search.advance(rules, live)
        assert all(draft.done and rules.caption(draft, None) is None for draft in search.drafts)


def test_a_whole_sentence_that_repeats_a_phrase_is_discarded(written, rules):
    sound = "A dog runs on the grass with a ball."
    assert rules.caption(written(sound, words=12), None) == sound
    assert rules.caption(written("A dog runs on the grass on the grass with a ball.", words=12), None) is None


def test_a_beam_finds_the_likelier_caption_that_greedy_misses(prompter, rules):
    (a,), (the,), (cat,), (dog,), (stop,) = map(prompter.ids, (" A", " The", " cat", " dog", "."))
    odds = {(): {a: 0.6, the: 0.4}, (a,): {cat: 0.3}, (the,): {dog: 0.9}}

    def row(draft):
        chances = np.full(len(prompter.pieces), 1e-9, np.float32)
        for token, chance in odds.get(draft.tokens, {prompter.end if stop in draft.tokens else stop: 1.0}).items():
            chances[token] = chance
        return np.log(chances)

    def best(search):
        while live := [row(draft) for draft in search.drafts if not draft.done]:
            search.advance(rules, live)
        return rules.caption(search.drafts[0], None)

    start = Draft(Request(2), "forward")
    assert (best(SinglePath(start)), best(Beam(start, 2))) == ("A cat.", "The dog.")


def test_a_special_token_in_a_mention_is_only_text(prompter):
    assert prompter.end not in prompter.lay_out(Request(5, mention="<end_of_utterance>"), "forward").tokens
