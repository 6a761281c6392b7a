"""Removing a passphrase leaves the case encrypted or in clear, and never one beside the other."""

import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from casework import add, whatsapp
from chatbio.disk import PLAIN, DraftFile
from chatbio.errors import CaseError
from chatbio.store import Case, decrypting

KILLED = """
import os, signal, sys
from pathlib import Path
from chatbio import disk
from chatbio.store import Case, database

def kill(*_):
    os.kill(os.getpid(), signal.SIGTERM)

path, work, moment = Path(sys.argv[1]), *sys.argv[2:]
with Case.open(path, "sesame") as case:
    if work == "copy":
        kill(next(copy := case.copy(path.parent, "")))
    setattr(*{"copied": (database, "_change_copy"), "written": (disk, "_flush")}[moment], kill)
    case.set_passphrase("")
"""


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no file that goes with its process")
@pytest.mark.parametrize(("work", "moment"), [("remove", "copied"), ("remove", "written"), ("copy", "")])
def test_a_kill_leaves_nothing_in_clear(chat, tmp_path, work, moment):
    chat.set_passphrase("sesame")
    chat.close()
    (tmp_path / "chat.txt").unlink()
    ended = subprocess.run([sys.executable, "-c", KILLED, chat.path, work, moment], input=b"", capture_output=True)
    assert (abs(ended.returncode), ended.stderr) == (15, b"")
    assert [file.name for file in tmp_path.iterdir() if b"dont look for me" in file.read_bytes()] == []
    with Case.open(chat.path, "sesame") as case:
        assert case.encrypted and case.check().intact


def test_the_case_in_clear_is_ordinary_sqlite_and_can_be_worked_on(chat, tmp_path):
    noise = random.Random(0).randbytes(800_000).hex()
    add(chat, whatsapp(tmp_path / "long.txt", [(n, "Dee", noise[n::500]) for n in range(500)]))
    chat.set_passphrase("sesame")
    chat.set_passphrase("")
    chat.log.record("note", "It can still be changed")
    chat.close()
    assert chat.path.read_bytes().startswith(PLAIN)
    with closing(sqlite3.connect(chat.path)) as plain:
        assert plain.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with Case.open(chat.path) as case:
        case.set_passphrase("again")
        assert case.check().intact and case.exhibits.get(2).kept == 500


def test_pages_in_another_form_never_replace_the_case(chat, monkeypatch):
    chat.set_passphrase("sesame")
    monkeypatch.setattr(decrypting, "_UNUSED", 48)
    with pytest.raises(CaseError, match="stays as it was"):
        chat.set_passphrase("")
    assert chat.encrypted and chat.check().intact


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere a disk without links has no fleeting files either")
def test_a_draft_is_published_on_a_disk_without_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError

    monkeypatch.setattr(os, "link", refuse)
    with DraftFile(tmp_path / "report.pdf") as draft:
        draft.file.write(b"%PDF")
        draft.publish()
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"report.pdf": b"%PDF"}
