import subprocess
import sys
from pathlib import Path

import pytest

import drawings

ROOT = Path(__file__).parents[1]


def run(*command, cwd=ROOT):
    result = subprocess.run([str(part) for part in command], cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_no_tracked_file_is_over_20_megabytes():
    sizes = {name: (ROOT / name).stat().st_size for name in run("git", "ls-files", "-z").split("\0") if name}
    assert max(sizes.values()) < 20e6


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_it_works_outside_the_checkout_from_a_wheel_and_from_git_without_torch(installed_home, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    run(sys.executable, "-m", "venv", tmp_path / "env")
    programs = tmp_path / "env" / Path(sys.executable).parent.name
    install = programs / "pip", "install", "--no-compile", "--constraint", ROOT / "requirements.lock"
    drawings.house().save(tmp_path / "house.png")
    for source in *tmp_path.glob("altsmith-*.whl"), f"git+{ROOT.as_uri()}":
        run(programs / "pip", "uninstall", "--yes", "altsmith")
        run(*install, source)
        assert "house" in run(programs / "altsmith", "describe", "house.png", "--words", 6, cwd=tmp_path).lower()

    installed = {line.partition("==")[0].lower() for line in run(programs / "pip", "list", "--format=freeze").split()}
    assert not installed & {"torch", "transformers"}
    assert len(installed & {"onnxruntime", "onnxruntime-gpu"}) == 1
    refused = subprocess.run([programs / "altsmith", "export", "run", "--out", "model"], capture_output=True, text=True)
    assert "needs the train extra" in refused.stderr
