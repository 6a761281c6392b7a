"""Formats, the way from draft to final, and failures."""

import csv
import hashlib
import json
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from chatbio.errors import Cancelled, ExportError, SettingError
from chatbio.model import Message, MethodChoice, QuestionedText, Request, Role
from chatbio.progress import Progress
from chatbio.report.fonts import FONT_FOLDER
from chatbio.report.options import ReportOptions
from chatbio.report.results_json import json_pieces
from chatbio.report.typesetter import typeset
from chatbio.workflows.export import export, issue, preview
from chatbio.workflows.saving import Destination
from material import make_material
from report.cases import make_case, pages, text_of


@pytest.mark.parametrize("name", ["out.pdf", "out.DOCX", "out.csv", "out.json"])
def test_the_same_run_gives_the_same_bytes_and_each_export_is_logged(case, tmp_path, name):
    export(case, 1, tmp_path / name)
    first = (tmp_path / name).read_bytes()
    assert hashlib.sha256(first).hexdigest() in case.log.entries()[-1].summary
    export(case, 1, Destination(tmp_path / name, replace=True))
    assert (tmp_path / name).read_bytes() == first


def test_the_csv_ranks_every_candidate_for_every_text_and_method(case, tmp_path):
    export(case, 1, tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 5 * 2 * 3
    assert [rows[0][key] for key in ("text", "method", "rank", "candidate")] == ["Q1", "fusion", "1", "Writer 0"]


def test_the_summary_is_plain_json_and_top_cuts_only_the_rankings(case):
    run = case.runs.get(1)
    summary, whole = (json.loads(b"".join(json_pieces(run, top))) for top in (2, None))
    assert [result["ranking"] for result in summary["results"]] == [r["ranking"][:2] for r in whole["results"]]
    assert [other["method"] for other in summary["other_methods"]] == ["pba", "iba"]


def test_a_report_goes_from_draft_through_review_to_final(case, tmp_path):
    assert "Draft, version 1" in pages(preview(case, 1))[0]
    case.report.review(1, "Dr Second")
    issue(case, 1, tmp_path / "final.pdf")
    final = (tmp_path / "final.pdf").read_bytes()
    assert "Final, version 1" in pages(final)[0]
    assert "reviewed by Dr Second" in text_of(final)
    assert case.report.pdf(1) == final == preview(case, 1)
    assert "Not as issued, version 1" in pages(preview(case, 1, ReportOptions(opinion=False)))[0]


def test_a_final_version_is_issued_only_once(case, tmp_path):
    issue(case, 1, tmp_path / "final.pdf")
    with pytest.raises(ExportError, match="new version"):
        issue(case, 1, tmp_path / "other.pdf", ReportOptions(opinion=False))
    assert len(case.report.issued()) == 1


def test_changed_material_is_stated_on_the_first_page(case):
    case.writers.set_role([case.writers.named("Writer 4")], Role.IGNORED)
    assert "has changed since this analysis" in pages(preview(case, 1))[0]


def test_an_altered_case_is_stated_on_the_first_page(case):
    with closing(sqlite3.connect(case.path)) as file, file:
        file.execute("UPDATE writers SET basis = 'forged' WHERE id = 1")
    pdf = preview(case, 1)
    assert "failed its integrity check" in pages(pdf)[0]
    assert "Something outside the log has changed" in text_of(pdf)


@pytest.mark.parametrize("name", ["missing/out.pdf", "out.txt", "copy.chatbio"])
def test_a_bad_destination_is_refused_before_any_work(case, tmp_path, name):
    stages, entries = [], case.log.entries()
    with pytest.raises(ExportError, match=(tmp_path / name).name):
        export(case, 1, tmp_path / name, progress=Progress(lambda done, stage: stages.append(stage)))
    assert (stages, case.log.entries()) == ([], entries)


@pytest.mark.parametrize("stage", ["Drawing the figures", "Setting the pages"])
def test_cancelling_leaves_no_file_and_no_entry(case, tmp_path, stage):
    stages, entries = set(), case.log.entries()
    with pytest.raises(Cancelled):
        issue(case, 1, tmp_path / "out.pdf", progress=Progress(lambda _, now: stages.add(now), lambda: stage in stages))
    assert not (tmp_path / "out.pdf").exists()
    assert case.log.entries() == entries


@pytest.mark.parametrize("name", ["out.csv", "out.json"])
def test_cancelling_while_results_are_written_keeps_the_earlier_file(case, tmp_path, name):
    (tmp_path / name).write_text("earlier")
    shares = [0]
    halfway = Progress(lambda done, _: shares.append(done), lambda: shares[-1] > 0.5)
    with pytest.raises(Cancelled):
        export(case, 1, Destination(tmp_path / name, replace=True), progress=halfway)
    assert (tmp_path / name).read_text() == "earlier"
    assert not list(tmp_path.glob("*.part"))


def test_a_method_that_says_nothing_singles_out_no_candidate(tmp_path):
    request = Request(methods=(MethodChoice("unmasking"),))
    material = replace(make_material(3, 40), questioned=(QuestionedText("Q1", (Message("see you there then"),)),))
    with make_case(tmp_path, material, request) as case:
        said = text_of(preview(case, 1))
    assert "None of the 3 candidates is more similar" in said
    assert "underlining points to" not in said and "Features for and against" not in said


def test_cancelling_stops_the_typesetter_and_leaves_no_thread(case):
    threads, others, seen = set(threading.enumerate()), set(psutil.Process().children()), set()

    def typesetting():
        seen.update(set(psutil.Process().children()) - others)
        return bool(seen)

    with pytest.raises(Cancelled):
        preview(case, 1, progress=Progress(cancelled=typesetting))
    assert not any(child.is_running() for child in seen)
    assert set(threading.enumerate()) == threads


@pytest.mark.parametrize(
    ("template", "cause"), [("#panic(1)", "panicked"), ("#for _ in range(99999) [#lorem(999)]", "want of memory")]
)
def test_a_failure_of_the_typesetter_is_explained(template, cause):
    others = set(psutil.Process().children())

    def stop_it():  # as a system that is short of memory does
        if cause == "want of memory":
            for child in set(psutil.Process().children()) - others:
                child.kill()

    with pytest.raises(ExportError, match=cause):
        typeset(template, FONT_FOLDER, b"{}", b"{}", Progress(cancelled=stop_it))


def test_an_unknown_template_is_refused():
    with pytest.raises(SettingError, match="england-and-wales"):
        ReportOptions(template="../scotland")
