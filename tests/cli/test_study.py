import csv
import json

import pytest

from chatbio.store import Case
from chatbio.workflows.attribute import take_in_files
from material import lines, name


@pytest.fixture
def known(tmp_path):
    rows = (json.dumps({"author": name(writer), "text": text}) for writer in range(3) for text in lines(writer, 80))
    (tmp_path / "known.jsonl").write_text("\n".join(rows), "utf-8")
    return tmp_path / "known.jsonl"


def test_the_studies_are_listed_with_their_settings(chatbio):
    printed = chatbio("study").out
    assert "Kuzu 2017, TEST-8" in printed
    assert "--set search=auto" in printed


def test_a_study_of_files_is_written_as_tables_and_figures(chatbio, known, tmp_path):
    study = chatbio("study", "TEST-7", "--known", known, "--json", "--out", tmp_path / "out").json
    with (tmp_path / "out/single-text-table-1.csv").open(encoding="utf-8-sig", newline="") as file:
        first = next(csv.DictReader(file))
    assert float(first["macro F"]) == pytest.approx(study["tables"][0]["rows"][0][4], abs=1e-3)
    assert "<svg" in (tmp_path / "out/single-text-figure-1.svg").read_text("utf-8")


def test_a_study_of_a_case_is_stored_and_can_be_shown_again(chatbio, known, tmp_path):
    path = tmp_path / "a.chatbio"
    with Case.create(path) as case:
        take_in_files(case, [known])
    printed = chatbio("study", "methods", "--case", path, "--set", "methods=nb,stylometry").out
    assert "--method nb" in printed
    assert chatbio("study", "1", "--case", path, "--in-report").out == printed
    assert "methods" in chatbio("study", "--case", path).out
    with Case.open(path) as case:
        (stored,) = case.studies.all()
    assert (stored.in_report, stored.settings) == (True, {"methods": "nb,stylometry"})


def test_zeta_and_the_map(chatbio, known, tmp_path):
    assert "Preferred by Writer 2" in chatbio("zeta", "Writer 0", "Writer 2", "--known", known).out
    assert "group 1" in chatbio("map", "--known", known, "--out", tmp_path).out
    assert "<svg" in (tmp_path / "tree.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("weighting", 2, "--case"),
        ("1 --known known.jsonl", 2, "--case"),
        ("tarot --known missing.txt", 2, "no study “tarot”"),
        ("weighting --known known.jsonl --out known.jsonl", 1, "cannot be made"),
    ],
)
def test_wrong_usage_is_named_before_any_work(chatbio, known, arguments, status, cause):
    done = chatbio("study", *arguments.split())
    assert done.status == status
    assert cause in done.err
