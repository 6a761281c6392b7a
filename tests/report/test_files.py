import csv
import io
import os

import pytest

from chatbio.errors import ExportError
from chatbio.report.files import check_writable, write_atomically
from chatbio.report.spreadsheet import write_csv
from chatbio.results import Table


def test_formulas_become_text_and_numbers_stay_numbers(tmp_path):
    row = ("=1+1", " +44 7700", "@SUM(A1)", "\t-2", "a;=1", 'şğ 😀\n"', -1.5, 3, None)
    write_csv(Table("", ("=title",), (row,)), tmp_path / "out.csv")
    data = (tmp_path / "out.csv").read_bytes()
    header, cells = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    assert data.startswith(b"\xef\xbb\xbf")
    assert header == ["'=title"]
    assert cells == ["'=1+1", "' +44 7700", "'@SUM(A1)", "'\t-2", "a;=1", 'şğ 😀\n"', "-1.5", "3", ""]
    assert b'"a;=1"' in data


@pytest.mark.parametrize("name", ["missing/out.pdf", "folder", "file/out.pdf", "x" * 300 + "/out.pdf"])
def test_an_unwritable_path_is_refused_by_name(tmp_path, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(ExportError, match="cannot be written") as refusal:
        check_writable(tmp_path / name)
    assert str(tmp_path / name) in str(refusal.value)


def test_checking_a_path_leaves_nothing_behind(tmp_path):
    check_writable(tmp_path / "out.pdf")
    assert not list(tmp_path.iterdir())


def test_a_failed_write_keeps_the_earlier_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "out.pdf"
    write_atomically(path, b"earlier")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ExportError, match="No space left"):
        write_atomically(path, b"later")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]
