"""Presets and platform limits: the files that users edit and pass around."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from altsmith.style import TENSES, Style
from altsmith.workspace.errors import NewerFormatError, WorkspaceError
from altsmith.workspace.limits import parse_limits, shipped_source
from altsmith.workspace.presets import read_presets, write_presets

shares = st.floats(0, 1)
styles = st.builds(
    Style,
    st.integers(2, 120),
    shares,
    shares,
    st.sampled_from([None, *TENSES]),
    st.none() | st.integers(0, 40),
    shares,
    st.none() | st.integers(10, 10**6),
)
names = st.text(min_size=1, max_size=30).map(lambda name: " ".join(name.split())).filter(bool)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
values = scalars | st.lists(scalars, max_size=2) | st.dictionaries(st.text(max_size=3), scalars, max_size=2)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("presets") / "presets.json"


def document(presets, version=1):
    return json.dumps({"format": "altsmith-presets", "version": version, "presets": presets})


@given(presets=st.dictionaries(names, styles, max_size=4))
def test_presets_come_back_from_their_file(file, presets):
    write_presets(file, presets)
    assert read_presets(file) == presets


@given(name=values, style=values | st.dictionaries(st.sampled_from(["words", "detail", "tense", "nouns"]), values))
def test_any_preset_is_read_or_refused_by_name(file, name, style):
    file.write_text(document([{"name": name, "style": style}]))
    try:
        [read] = read_presets(file).values()
    except WorkspaceError as error:
        assert str(file) in str(error)
    else:
        assert isinstance(read, Style)


def test_keys_from_a_later_release_are_ignored(file):
    file.write_text(document([{"name": "House", "note": "ours", "style": {"words": 9, "rhyme": True}}]))
    assert read_presets(file) == {"House": Style(words=9)}


def test_newer_presets_are_refused(file):
    file.write_text(document({"a": "new shape"}, version=2))
    with pytest.raises(NewerFormatError):
        read_presets(file)


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"\xff\xfe", b"[" * 100_000, b" " * 2_000_000, document([1]).encode()],
    ids=["empty", "list", "binary", "deep", "huge", "number"],
)
def test_other_files_are_refused(file, content):
    file.write_bytes(content)
    with pytest.raises(WorkspaceError, match=r"presets\.json"):
        read_presets(file)


def test_an_import_never_replaces_the_users_preset(workspace):
    mine, theirs = Style(words=9), Style(words=30)
    workspace.presets.save("  House\nstyle ", mine)
    for _ in range(2):
        assert workspace.presets.merge({"House style": theirs}) == ["House style (2)"]
    assert workspace.presets.all() == {"House style": mine, "House style (2)": theirs}


def test_a_failed_export_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(WorkspaceError, match="taken"):
        write_presets(tmp_path / "taken", {"House": Style()})
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_limits_can_be_edited_and_restored(workspace):
    limits = workspace.limits
    assert limits.read().items() >= {"Mastodon": 1500, "Bluesky": 2000, "X": 1000}.items()
    limits.save('[limits]\n"Our CMS" = 140\n')
    assert limits.read() == {"Our CMS": 140}
    limits.save(shipped_source())
    assert not limits.file.exists()


@pytest.mark.parametrize(
    "source", ["", "[limits", "limits = 3", "[limits]\nX = true", "[limits]\nX = 2", "version = 2\n[limits]\nX = 99"]
)
def test_bad_limits_are_not_saved(workspace, source):
    with pytest.raises(WorkspaceError, match=r"platform-limits\.toml"):
        workspace.limits.save(source)
    assert not workspace.limits.file.exists()


@given(st.text('X"=.19-e[]{}\n ', max_size=14))
def test_whatever_limits_are_read_make_a_valid_style(lines):
    with suppress(WorkspaceError):
        for limit in parse_limits(f"[limits]\nY = 50\n{lines}").values():
            assert Style(max_chars=limit).max_chars == limit
