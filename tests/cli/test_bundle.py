"""The built program, where it can differ from the source: on what it finds of its libraries, and on Windows.

CHATBIO_TEST_PROGRAM names the bundle's `chatbio`, and CHATBIO_TEST_TAGGER the folder of spaCy's lt_core_news_md.
"""

import csv
import hashlib
import os
import subprocess
import sys
from pathlib import Path

import pytest
import pyzipper

from casework import QUICK, fill
from chatbio.features.feature_types import FEATURE_TYPES
from chatbio.importers import limits
from chatbio.store import Case
from chatbio.workflows import runs
from importers.app_exports import CELLEBRITE_CLOSING, CELLEBRITE_OPENING, cellebrite_message
from importers.exports import chat

PROGRAM = os.environ.get("CHATBIO_TEST_PROGRAM")
TAGGER = os.environ.get("CHATBIO_TEST_TAGGER")
CASE = "Žemaitė 案件.chatbio"
SECRET = "correct horse battery"

pytestmark = pytest.mark.skipif(not PROGRAM, reason="needs a bundle")
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows guards a file that is open")


@pytest.fixture
def program(tmp_path):
    def run(*arguments, status=0, **variables):
        done = subprocess.run(
            [PROGRAM, *arguments], cwd=tmp_path, env=os.environ | variables, input="", capture_output=True,
            encoding="utf-8",
        )  # fmt: skip
        assert done.returncode == status, done.stderr
        return " ".join((done.stdout + done.stderr).split())

    return run


@pytest.fixture
def case(tmp_path):
    with Case.create(tmp_path / CASE) as case:
        fill(case, tmp_path, writers=3, messages=30)
        runs.run(case, QUICK)
    return case.path


def test_wildcards_and_variables_stay_as_typed(program, tmp_path):
    (tmp_path / "a").touch()
    program("case", "create", CASE, "--title", "?", "--reference", "%PATH% $PATH", "--examiner", "~")
    with Case.open(tmp_path / CASE) as created:
        details = created.settings.details()
    assert (details.title, details.reference, details.examiner) == ("?", "%PATH% $PATH", "~")


@on_windows
def test_a_pdf_that_is_open_is_kept(program, case, tmp_path):
    (tmp_path / "report.pdf").write_bytes(b"earlier")
    with (tmp_path / "report.pdf").open("rb"):
        assert "Close it" in program("case", "report", CASE, "report.pdf", "--force", status=1)
    assert (tmp_path / "report.pdf").read_bytes() == b"earlier"
    assert not list(tmp_path.glob(".*"))


@on_windows
def test_a_case_that_is_open_elsewhere_keeps_its_passphrase(program, case, tmp_path):
    with Case.open(case) as held:
        said = program("case", "passphrase", CASE, status=1, CHATBIO_NEW_PASSPHRASE=SECRET)
        assert "Close it" in said
        assert held.check().intact
    assert not list(tmp_path.glob(".*"))


@pytest.mark.skipif(not TAGGER, reason="needs a tagger")
def test_a_taggers_folder_gives_every_feature_type_though_the_language_has_no_list(program, case, tmp_path):
    without = ("study", "author-set", "--case", CASE, "--set", "features=lem1", "--set", "language=en")
    assert "no list of lemmas for the language “en”" in program(*without, status=2)
    program("study", "all-features", "--case", CASE, "--set", "language=en", "--set", f"tagger={TAGGER}", "--out", ".")
    rows = csv.DictReader((tmp_path / "all-features-table-1.csv").read_text("utf-8-sig").splitlines())
    assert tuple(row["features"] for row in rows if row["svm"] and row["nb"]) == FEATURE_TYPES


def test_the_fonts_are_listed_once_and_not_at_every_report(program, case, tmp_path):
    program("case", "report", CASE, "report.pdf", MPLCONFIGDIR=str(tmp_path / "kept"))
    assert list((tmp_path / "kept").glob("fontlist*.json"))


@on_windows
def test_associate_makes_case_files_open_in_the_window():
    import winreg

    folder = Path(PROGRAM).parent
    subprocess.run(["cmd", "/c", folder / "associate.cmd"], input=b"", capture_output=True, check=True)
    kind = winreg.QueryValue(winreg.HKEY_CURRENT_USER, r"Software\Classes\.chatbio")
    command = winreg.QueryValue(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{kind}\shell\open\command")
    assert command == f'"{folder / "chatbio-gui.exe"}" "%1"'


def test_a_disclosure_is_encrypted(program, case, tmp_path):
    program("case", "disclose", CASE, "out.zip", "--encrypt", CHATBIO_BUNDLE_PASSPHRASE=SECRET)
    with pyzipper.AESZipFile(tmp_path / "out.zip") as archive:
        assert all(info.flag_bits & 1 for info in archive.infolist())
        archive.extractall(tmp_path / "theirs", pwd=SECRET.encode())
    with Case.open(tmp_path / "theirs" / "case.chatbio", SECRET) as theirs:
        assert (theirs.encrypted, theirs.check().problems) == (True, ())
    assert not list(tmp_path.glob(".*"))


def test_a_cellebrite_report_too_large_to_hold_is_imported_whole(program, tmp_path):
    lines = list(chat(0, 100))
    padding = f"<!--{' ' * (limits.HELD_BYTES // len(lines))}-->"
    report = (CELLEBRITE_OPENING + padding.join(map(cellebrite_message, lines)) + padding + CELLEBRITE_CLOSING).encode()
    (tmp_path / "report.xml").write_bytes(report)
    Case.create(tmp_path / CASE).close()
    program("case", "import", CASE, "report.xml")
    with Case.open(tmp_path / CASE) as case:
        [exhibit] = case.exhibits.all()
        assert (exhibit.sha256, exhibit.kept) == (hashlib.sha256(report).hexdigest(), len(lines))
        assert case.check().intact
