"""What goes into the frozen app, and its notices. No test freezes it; installer/smoke.py tries a real build."""

import importlib.metadata
import os
import shutil
import sqlite3
from pathlib import Path

import pillow_heif
import pytest
import rich

from contents import kept
from licensing import notices


@pytest.mark.parametrize(
    ("name", "source", "kind", "is_kept"),
    [
        ("wordfreq/data/large_en.msgpack.gz", "env/x", "DATA", True),
        ("wordfreq/data/large_de.msgpack.gz", "env/x", "DATA", False),
        ("PySide6/Qt/plugins/platforms/libqxcb.so", "env/x", "BINARY", True),
        ("PySide6/Qt/plugins/platforms/libqwayland.so", "env/x", "BINARY", True),
        ("PySide6/plugins/platforms/qwindows.dll", "env/x", "BINARY", True),
        ("PySide6/plugins/platforminputcontexts/qtvirtualkeyboardplugin.dll", "env/x", "BINARY", False),
        ("libQt6Quick.so.6", "PySide6/Qt/lib/libQt6Quick.so.6", "SYMLINK", False),
        ("libglib-2.0.so.0", "/lib/x86_64-linux-gnu/libglib-2.0.so.0", "BINARY", False),
        ("libxcb-cursor.so.0", "/lib/x86_64-linux-gnu/libxcb-cursor.so.0", "BINARY", True),
        ("_ssl.so", "/usr/lib/python3.11/lib-dynload/_ssl.so", "EXTENSION", True),
    ],
)
def test_only_what_is_unused_or_the_desktops_own_is_left_out(name, source, kind, is_kept):
    assert bool(kept([(name, source, kind)])) == is_kept


def test_the_notices_name_the_owners_of_the_files_given_and_no_others():
    text = notices(Path(module.__file__) for module in (rich, pillow_heif, sqlite3))
    parts = text.partition("## Parts\n\n")[2].partition("\n\n")[0].splitlines()
    assert [part.split()[0] for part in parts] == ["pillow_heif", "Python", "rich"]
    assert f"rich {importlib.metadata.version('rich')}: MIT" in parts
    assert all(words in text for words in ("Name: x265", "Will McGugan", "GNU LESSER GENERAL PUBLIC LICENSE"))
    assert os.path.commonpath([rich.__file__, pillow_heif.__file__]) not in text


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="needs dpkg")
def test_a_system_file_gets_its_packages_notice():
    assert "## dpkg 1." in notices([Path(shutil.which("dpkg-query"))])


def test_a_file_of_unknown_origin_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match=r"stray\.so would be in the app"):
        notices([tmp_path / "stray.so"])
