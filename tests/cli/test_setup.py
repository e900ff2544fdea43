import os
import shutil
import subprocess
import sys

import pytest

import drawings
from altsmith.engine import base_files, install
from commands import ALTSMITH, altsmith, records
from hub import serving


def test_a_killed_setup_leaves_nothing_and_two_at_once_finish_it(home, base_folder, tmp_path, monkeypatch):
    with serving(base_folder) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "no cache"))
        with subprocess.Popen([*ALTSMITH, "setup"], stderr=subprocess.PIPE, text=True) as first:
            next(line for line in first.stderr if line.startswith("Downloading: 3"))
            first.kill()
        assert not install.is_installed()
        assert "not installed" in altsmith("doctor").stdout

        with subprocess.Popen([*ALTSMITH, "setup"], stderr=subprocess.PIPE, text=True) as second:
            next(line for line in second.stderr if line.startswith("Preparing"))
            second.kill()
        assert not (home / "models/bound").exists()

        racers = [subprocess.Popen([*ALTSMITH, "setup"]) for _ in range(2)]
        assert [racer.wait(600) for racer in racers] == [0, 0]
    starts = [headers["Range"] for path, headers in hub.requests if path == f"/files/{base_files.WEIGHTS}"]
    assert len(starts) == 2
    assert starts[0] == "bytes=0-" != starts[1]
    assert not list(home.rglob("*.partial"))

    healthy = altsmith("doctor", "--json", "--device", "cpu")
    (report,) = records(healthy.stdout)
    assert (healthy.returncode, report["installed"], report["device"], report["problem"]) == (0, True, "cpu", None)

    with (home / "models/base/tokenizer.json").open("r+b") as file:
        file.write(b"?")
    damaged = altsmith("doctor")
    assert damaged.returncode == 1
    assert "damaged: tokenizer.json" in damaged.stdout
    shutil.rmtree(home / "models")


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_after_setup_nothing_opens_a_connection(installed_home, tmp_path):
    """strace sees native code too, such as onnxruntime's telemetry.

    Making a socket is no fault: rapidocr imports urllib3, which binds one to ::1 to see whether there is IPv6.
    """
    log = tmp_path / "sockets"
    calls = "--trace=connect,sendto,sendmsg,sendmmsg"
    traced = ["strace", "--follow-forks", "--seccomp-bpf", calls, f"--output={log}"]
    to_itself = "import socket as s; own = s.create_server(('127.0.0.1', 0)); s.create_connection(own.getsockname())"
    subprocess.run([*traced, sys.executable, "-c", to_itself], check=True)
    assert "AF_INET" in log.read_text()

    drawings.house().save(tmp_path / "house.png")
    environment = {name: value for name, value in os.environ.items() if name not in ("ORT_DISABLE_TELEMETRY", "CI")}
    for arguments in ["describe", tmp_path / "house.png", "--like", "A red bus."], ["setup"]:
        assert altsmith(*arguments, prefix=traced, env=environment).returncode == 0
        assert "AF_INET" not in log.read_text()
