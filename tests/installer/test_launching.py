"""What the app does differently when it is frozen, or started by another system."""

import io
import json
import os
import subprocess
import sys

import pytest
from PIL import Image

import launcher
from altsmith import cli


@pytest.mark.parametrize("command", ["train", "export", "evaluate"])
def test_frozen_training_commands_say_what_they_need(command, monkeypatch, capsys):
    monkeypatch.setattr(cli, "IS_FROZEN", True)
    assert cli.main([command, "--help"]) == 1
    assert f"{command} needs a Python install" in capsys.readouterr().err


def test_the_launcher_draws_an_svg_without_loading_the_rest():
    drawing = json.dumps({"svg_string": '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="5"/>'})
    command = [sys.executable, "-X", "importtime", launcher.__file__, "--draw-svg"]
    run = subprocess.run(command, input=drawing.encode(), capture_output=True, check=True)
    assert Image.open(io.BytesIO(run.stdout)).size == (7, 5)
    assert b"resvg_py" in run.stderr
    assert b"numpy" not in run.stderr


@pytest.mark.parametrize("users_own", [None, "/opt/lib"])
def test_other_programs_get_the_users_library_path(users_own, monkeypatch):
    original = {"LD_LIBRARY_PATH_ORIG": users_own} if users_own else {}
    monkeypatch.setattr(os, "environ", {"LD_LIBRARY_PATH": "/app/_internal", **original})
    launcher.restore_library_path()
    assert os.environ.get("LD_LIBRARY_PATH") == users_own


def test_a_command_with_a_progress_bar_runs_with_no_console():
    code = "import sys, altsmith.cli; sys.stdout = sys.stderr = None; print(altsmith.cli.main(), file=sys.__stdout__)"
    run = subprocess.run([sys.executable, "-c", code, "setup", "--pack", "absent"], capture_output=True, text=True)
    assert run.stdout == "1\n"


def test_piped_messages_are_utf_8_whatever_the_code_page():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    run = subprocess.run([sys.executable, "-m", "altsmith", "audit", "東京.html"], capture_output=True, env=environment)
    assert "東京.html" in run.stderr.decode()
