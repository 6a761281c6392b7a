"""The installation check, and with it the promise that ChatBio stays off the network."""

import os
import subprocess
import sys

import pytest

from chatbio.methods import METHOD_NAMES
from chatbio.workflows import self_test

# Python runs this at every start, so it also watches the window's process and the typesetter's.
WATCHER = """
import os, sys

def note(event):
    with open(os.environ["WATCHED"], "a") as log:
        print(event, file=log)

note("started")
sys.addaudithook(lambda event, _: note(event) if event.startswith("socket.") else None)
"""


@pytest.fixture
def watched(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    (tmp_path / "home").mkdir()
    log = tmp_path / "events"
    path = os.pathsep.join(filter(None, (str(tmp_path), os.environ.get("PYTHONPATH"))))
    environment = os.environ | {"PYTHONPATH": path, "WATCHED": str(log)}
    environment["XDG_CONFIG_HOME"] = str(tmp_path / "home")

    def python(*arguments):
        done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, text=True)
        return done, log.read_text().split()

    return python


def test_the_watcher_sees_a_socket(watched):
    _, events = watched("-c", "import socket; socket.socket().close()")
    assert events == ["started", "socket.__new__"]


def test_the_whole_product_passes_without_opening_a_socket(watched, tmp_path):
    done, events = watched("-m", "chatbio.cli", "self-test")
    assert done.returncode == 0, done.stdout + done.stderr
    for check in ("importers", "PDF", "DOCX", "window", *(f"method {name}" for name in METHOD_NAMES)):
        assert f"passed  {check} " in done.stdout
    assert "scikit-learn" in done.stdout
    assert set(events) == {"started"}
    assert len(events) > 2  # the command, the window and their typesetters
    assert not (tmp_path / "home" / "ChatBio").exists()


def test_a_wrong_answer_and_a_window_without_its_case_fail(chatbio, monkeypatch):
    checks = self_test.checks
    monkeypatch.setattr(self_test, "checks", lambda path: {"importers": checks(path)["importers"]})
    monkeypatch.setattr(self_test, "shipped_samples", list)
    done = chatbio("self-test")
    assert done.status == 1
    assert "FAILED  importers" in done.out
    assert "FAILED  window" in done.out
    assert "2 of 2 checks failed" in done.out


def test_the_demo_fails_if_its_writer_does_not_rank_first(tmp_path, monkeypatch):
    monkeypatch.setattr(self_test, "demo_writers", lambda: {"Q1": "Somebody Else", "Q2": ""})
    with pytest.raises(self_test.CheckFailed, match="Q1, by Somebody Else"):
        self_test.checks(tmp_path / "demo.chatbio")["demo"]()
