"""Mistakes that once cost a case, a secret or a colleague's typing."""

import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from casework import QUICK, add, fill, whatsapp
from chatbio.disk import PLAIN, DraftFile, is_local
from chatbio.errors import CaseError, SettingError
from chatbio.progress import Progress
from chatbio.store import Case, Details, connection
from chatbio.store.change import Change
from chatbio.store.merging import merged
from chatbio.workflows import runs
from chatbio.workflows.export import export
from chatbio.workflows.verify import verify


def test_a_write_protected_case_is_not_replaced_and_a_namesake_is_not_deleted(chat, tmp_path):
    (tmp_path / "case.chatbio.new").write_text("mine")
    chat.set_passphrase("first")
    chat.path.chmod(0o444)
    before = chat.path.read_bytes()
    with pytest.raises(CaseError, match="read-only"):
        chat.set_passphrase("")
    assert (chat.path.read_bytes(), (tmp_path / "case.chatbio.new").read_text()) == (before, "mine")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps the name of an open file")
def test_nothing_in_clear_lies_beside_a_case_while_it_is_decrypted(chat, tmp_path, monkeypatch):
    def look_and_log(change, log=Change.log):
        seen.append([path.name for path in tmp_path.iterdir() if path.read_bytes().startswith(PLAIN)])
        log(change)

    seen = []
    chat.set_passphrase("sesame")
    chat.path.chmod(0o600)
    monkeypatch.setattr(Change, "log", look_and_log)  # by when the copy is whole
    chat.set_passphrase("")
    assert seen == [[]]
    assert (chat.check().intact, chat.path.stat().st_mode & 0o777) == (True, 0o600)


def test_opening_a_case_clears_away_what_a_kill_left(chat, tmp_path):
    DraftFile(chat.path, named=True).seal()
    (other := DraftFile(tmp_path / "other.chatbio", named=True)).seal()
    Case.open(chat.path).close()
    assert list(tmp_path.glob(".*")) == [other.path]


def test_a_case_that_windows_will_not_replace_is_said_to_be_open(chat, monkeypatch):
    def held(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", held)
    with pytest.raises(CaseError, match="Close it"):
        chat.set_passphrase("new")
    assert (chat.encrypted, chat.check().intact) == (False, True)


@pytest.mark.parametrize("protected", [True, False])
def test_an_older_case_can_be_read_without_being_upgraded(tmp_path, protected):
    path = Path(shutil.copy(Path(__file__).with_name("formats") / "format-1.chatbio", tmp_path))
    path.chmod(0o444 if protected else 0o644)
    before = path.read_bytes()
    with Case.open(path, "kept", upgrade=protected) as case:
        assert (case.read_only, case.check().problems, case.report.pdf(1)) == (True, (), b"%PDF")
        with pytest.raises(CaseError, match="read-only"):
            case.log.record("note", "lost when it closes")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]


def test_a_write_blocker_is_noticed_on_windows_too(chat, monkeypatch):
    def blocked(*_):
        raise PermissionError(13, "The media is write protected")

    monkeypatch.setattr("chatbio.disk.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(os, "O_TEMPORARY", getattr(os, "O_TEMPORARY", 0), raising=False)
    assert not chat.read_only
    monkeypatch.setattr(os, "open", blocked)
    assert chat.read_only


def mounted(monkeypatch, folder, kind, options="rw"):
    mounts = [("/", "ext4", "rw"), (str(folder), kind, options)]
    table = [SimpleNamespace(mountpoint=at, fstype=fs, opts=opts) for at, fs, opts in mounts]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: table)


@pytest.mark.parametrize(
    ("kind", "options", "local"),
    [
        ("nfs4", "rw", False),
        ("smbfs", "rw", False),
        ("fuse.sshfs", "rw", False),
        ("NTFS", "rw,remote", False),
        ("NTFS", "rw,fixed", True),
    ],
)
def test_only_known_local_disks_count_as_local(tmp_path, monkeypatch, kind, options, local):
    mounted(monkeypatch, tmp_path, kind, options)
    assert is_local(tmp_path / "case.chatbio") == local


def test_on_a_share_there_is_no_write_ahead_log_and_a_change_waits_for_a_long_read(case, tmp_path, monkeypatch):
    def read_slowly(*_):
        if not writer.ident:
            writer.start()
            writer.join(0.2)

    mounted(monkeypatch, tmp_path, "cifs")
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.01)
    add(case, whatsapp(tmp_path / "chat.txt", [(0, "Ann", "hello")]))
    writer = threading.Thread(target=case.log.record, args=("note", "meanwhile"))
    case.check(Progress(read_slowly))
    writer.join()
    assert case.log.entries()[-1].summary == "meanwhile"
    assert [path.name for path in tmp_path.glob("case*")] == ["case.chatbio"]


def test_macos_is_asked_to_flush_fully():
    with closing(connection.connect(None)) as raw:
        assert [raw.execute(f"PRAGMA {name}").fetchone() for name in ("fullfsync", "checkpoint_fullfsync")] == [
            (1,)
        ] * 2


@pytest.mark.parametrize(
    ("stored", "typed", "kept"),
    [
        ("a b c", "a x c", "a x c"),
        ("a y c", "a b c", "a y c"),
        ("y b c", "a b x", "y b x"),
        ("a y c", "a x c", "a y x c"),
        ("a b c y", "a b c x", "a b c x y"),
        ("a c", "a x c", "a x c"),
    ],
)
def test_two_edits_of_one_text_are_both_kept(stored, typed, kept):
    assert merged("a b c", stored, typed, " ") == kept


def test_details_typed_from_an_old_view_keep_what_was_stored_since(case):
    case.settings.set_details(Details(instructions="Compare them.", examiner="Ada", language="en"))
    case.settings.set_details(Details(reference="R 1", examiner="Bo"), seen=Details())
    assert case.settings.details() == Details("", "R 1", "Ada / Bo", "", "Compare them.", "en")


def cut_short(case, entries, *statements):
    with closing(sqlite3.connect(case.path)) as raw, raw:
        raw.execute("DELETE FROM log WHERE number > ?", (entries,))
        for statement in statements:
            raw.execute(statement)


RECORDS = "DELETE FROM items WHERE key GLOB 'run/*' OR key GLOB '*report*'"
NOTE_OF_THE_END = "DELETE FROM preferences"


@pytest.mark.parametrize(("more", "sign"), [((), "once ended"), ((NOTE_OF_THE_END,), "does not account for")])
def test_deleting_the_end_of_the_log_leaves_traces_that_later_work_keeps(case, tmp_path, more, sign):
    fill(case, tmp_path, writers=3, messages=30)
    entries = len(case.log.entries())
    case.report.issue(runs.run(case, QUICK), "report.pdf", b"%PDF")
    cut_short(case, entries, RECORDS, *more)
    assert sign in " ".join(case.check().problems)
    runs.run(case, QUICK)
    assert sign in " ".join(case.check().problems)


@pytest.mark.parametrize("name", ["report.pdf", "report.docx", "results.json"])
def test_a_report_or_a_hash_shows_a_careful_deletion(case, tmp_path, name):
    fill(case, tmp_path, writers=3, messages=30)
    shutil.copy(case.path, tmp_path / "earlier.chatbio")
    export(case, runs.run(case, QUICK), report := tmp_path / name)
    head = case.check().head
    assert verify(case, reports=[report], hashes=[head, head[:12].upper()]).intact
    with Case.open(tmp_path / "earlier.chatbio") as earlier:
        assert verify(earlier).intact
        assert len(verify(earlier, reports=[report]).problems) == (1 if name.endswith(".json") else 2)
        assert not verify(earlier, hashes=[head]).intact
    with pytest.raises(SettingError, match="not a hash"):
        verify(case, hashes=[""])
