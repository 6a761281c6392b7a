"""The notices that go into the bundle, gathered from the packages that are installed here."""

import json
from importlib import import_module, metadata
from pathlib import Path

import pytest


@pytest.fixture
def packaging_module(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "packaging")
    return import_module


def a_file_of(package):
    return next(str(file.locate()) for file in metadata.files(package) if file.name == "__init__.py")


def test_work_inside_a_package_has_its_holder_and_its_licence_in_full(packaging_module, tmp_path):
    expected = {
        "sqlcipher3": ["ZETETIC", "The OpenSSL Project Authors", "Redistributions in binary form"],
        "typst": ["Libertinus Project Authors", "SIL OPEN FONT LICENSE", "2015 Andrew Gallant", "Mozilla Public"],
        "python-calamine": ["2017 Matthew D. Steele", "Apache-2.0. By Chip Senkbeil"],
        "PySide6_Essentials": ["GNU LESSER GENERAL PUBLIC", "GNU GENERAL PUBLIC", "HarfBuzz", "without compensation"],
        "simplemma": ["Wiktionary", "Attribution-ShareAlike"],
        "pyzipper": ["PYTHON SOFTWARE FOUNDATION"],
    }
    packaging_module("licences").write_licences(map(a_file_of, expected), tmp_path / "licences")
    assert not (tmp_path / "licences" / "pytest.txt").exists()
    for package, phrases in expected.items():
        notice = (tmp_path / "licences" / f"{package}.txt").read_text("utf-8")
        assert [phrase for phrase in phrases if phrase not in notice] == []


def test_a_list_drawn_up_for_another_release_stops_the_build(packaging_module):
    with pytest.raises(SystemExit, match=r"Check it for 0\.140"):
        packaging_module("notices").notices("typst", "0.140")


def test_a_file_from_no_package_needs_a_notice_of_its_own(packaging_module, tmp_path):
    write_licences = packaging_module("licences").write_licences
    write_licences([json.__file__, str(tmp_path / "libbz2.so.1")], tmp_path / "licences")
    assert "Julian R Seward" in (tmp_path / "licences" / "libraries.txt").read_text("utf-8")
    with pytest.raises(SystemExit, match=r"stray\.dll has no notice"):
        write_licences([str(tmp_path / "stray.dll")], tmp_path / "more")


@pytest.mark.parametrize(
    ("name", "licence", "complaint"),
    [
        ("unread", "MIT", "unread 1 has no notice"),
        ("cfb", "", "cfb 1 has no notice"),
        ("cfb", "Own", "no text for Own"),
    ],
)
def test_a_rust_library_without_its_holder_or_terms_stops_the_build(
    packaging_module, tmp_path, name, licence, complaint
):
    crate = {"name": name, "version": "1", "purl": "pkg:cargo/", "author": "A", "licenses": [{"expression": licence}]}
    (bill := tmp_path / "a.cdx.json").write_text(json.dumps({"components": [crate]}))
    with pytest.raises(SystemExit, match=complaint):
        packaging_module("notices").notices("a", "1", [bill])


def test_a_library_under_the_gpl_stops_the_build(packaging_module, tmp_path):
    with pytest.raises(SystemExit, match="under the GPL or AGPL: libreadline"):
        packaging_module("licences").write_licences([str(tmp_path / "libreadline.so.8")], tmp_path / "licences")
