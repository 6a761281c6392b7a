import json
from contextlib import closing
from dataclasses import replace
from functools import partial
from shutil import copy

import pytest
import sqlcipher3

from casework import QUICK, a_study, fill
from chatbio.errors import CaseError
from chatbio.model import Question, Role, VerbalScale
from chatbio.report.results_json import json_pieces
from chatbio.store import Case, Details, Selection, Stage
from chatbio.workflows import runs
from chatbio.workflows.analyse import analyse
from chatbio.workflows.export import SUFFIXES, export, preview
from chatbio.workflows.verify import verify

STUDY = a_study()


@pytest.fixture
def analysed(case, tmp_path):
    fill(case, tmp_path, writers=5, messages=60)
    runs.run(case, QUICK)
    return case


def test_a_stored_run_comes_back_as_it_was_made(case, tmp_path):
    fill(case, tmp_path, writers=5, messages=60)
    made = analyse(case.material(), replace(QUICK, explained=True))
    stored = case.runs.get(case.runs.add(made, case.snapshot(), {}))
    assert json.loads(b"".join(json_pieces(stored))) == json.loads(b"".join(json_pieces(made)))
    assert (stored.request, stored.questioned, stored.profiles) == (made.request, made.questioned, made.profiles)
    before, after = (run.results[0].findings[0].evidence[0] for run in (made, stored))
    assert (after.spans, after.weights.tolist()) == (before.spans, before.weights.tolist())


def test_a_run_is_repeated_from_its_own_material_after_the_case_has_changed(analysed):
    material = analysed.material()
    analysed.messages.exclude(Selection(ids=range(1, 40)))
    analysed.writers.merge([2, 3])
    assert analysed.runs.material(1) == material != analysed.material()
    assert runs.rerun(analysed, 1).same


@pytest.mark.parametrize(("factor", "difference"), [(-1, "ranked first"), (1.1, "scores differ")])
def test_a_result_that_its_material_does_not_give_is_noticed(analysed, factor, difference):
    run = analysed.runs.get(1)
    first, *others = run.results[0].findings
    findings = (replace(first, scores=first.scores * factor), *others)
    analysed.runs.add(replace(run, results=(replace(run.results[0], findings=findings),)), analysed.snapshot(), {})
    repeat = runs.rerun(analysed, 2)
    assert len(repeat.differences) == 1
    assert repeat.differences[0].startswith("Q1")
    assert difference in repeat.differences[0]
    assert repeat.software


def test_a_run_is_stale_exactly_while_the_material_differs(analysed):
    def stale():
        return analysed.runs.info(1).stale

    analysed.settings.set_details(Details(title="Renamed"))
    analysed.exhibits.describe(1, "the police", "today", "by hand")
    analysed.settings.set_blind(True)
    assert not stale()
    analysed.writers.set_role([1], Role.IGNORED)
    assert stale()
    analysed.writers.set_role([1], Role.CANDIDATE)
    analysed.messages.exclude(Selection(ids=[1]))
    assert stale()
    analysed.messages.restore(Selection(ids=[1]))
    assert not stale()
    analysed.settings.set_details(Details(language="tr"))
    assert stale()


def test_runs_say_whether_they_kept_to_the_lock_and_use_the_cases_scale(analysed):
    scale = VerbalScale("Ours", ((1, "none"), (10, "some")))
    analysed.settings.set_lock(QUICK)
    analysed.settings.set_scale(scale)
    runs.run(analysed, QUICK)
    runs.run(analysed, replace(QUICK, seed=1))
    assert [info.as_locked for info in analysed.runs.all()] == [None, True, False]
    assert (analysed.settings.lock().runs_before, analysed.runs.get(2).request.scale) == (1, scale)
    with pytest.raises(CaseError, match="locked"):
        analysed.settings.set_lock(QUICK)


def test_a_blind_run_keeps_its_key_until_the_names_are_shown(analysed):
    analysed.settings.set_blind(True)
    number = runs.run(analysed, QUICK)
    assert (analysed.runs.get(number).candidates[1], analysed.runs.labels(number)) == ("K2", {})
    analysed.settings.set_blind(False)
    analysed.writers.merge([1, 2])
    assert (analysed.runs.info(number).blind, analysed.runs.labels(number)["K2"]) == (True, "Writer 1")


def test_a_run_with_names_cannot_be_read_or_exported_while_labels_are_blind(analysed, tmp_path):
    analysed.settings.set_blind(True)
    assert analysed.runs.info(1).hidden
    exports = [partial(export, analysed, path=tmp_path / f"out{suffix}") for suffix in SUFFIXES]
    for read in (
        analysed.runs.get,
        analysed.runs.material,
        partial(runs.rerun, analysed),
        partial(preview, analysed),
        *exports,
    ):
        with pytest.raises(CaseError, match="Run 1 was made with names"):
            read(1)
    assert not list(tmp_path.glob("out.*"))
    analysed.settings.set_blind(False)
    assert analysed.runs.get(1).candidates[0] == "Writer 0"


def test_a_locked_case_runs_as_locked_unless_told_otherwise(analysed):
    analysed.settings.set_lock(replace(QUICK, seed=7, question=Question.ROLLING))
    info = analysed.runs.info(runs.run(analysed))
    assert (info.as_locked, info.request.seed, info.request.question) == (True, 7, Question.ATTRIBUTION)


def test_a_study_is_stored(chat):
    number = chat.studies.add(STUDY, {"folds": 5})
    chat.studies.set_in_report(number, True)
    chat.writers.set_role([1], Role.IGNORED)
    [info] = chat.studies.all()
    assert (chat.studies.as_stored(number), info.settings, info.in_report, info.stale) == (
        STUDY,
        {"folds": 5},
        True,
        True,
    )


def test_a_report_goes_from_draft_to_reviewed_to_final(analysed):
    report = analysed.report
    report.set_sections({"opinion": "First thoughts", "facts": "None"})
    report.review(1, "Dr Second")
    assert report.state().stage is Stage.REVIEWED
    report.set_sections({"opinion": "Second thoughts", "facts": None})
    assert (report.state().stage, report.state().reviewer) == (Stage.DRAFT, "")
    report.issue(1, "report.pdf", b"%PDF one")
    with pytest.raises(CaseError, match="final"):
        report.set_sections({"opinion": "Third thoughts"})
    assert report.sections() == {"opinion": "Second thoughts"}
    report.reopen()
    report.issue(1, "report.pdf", b"%PDF two")
    assert [(one.version, report.pdf(one.number)) for one in report.issued()] == [(1, b"%PDF one"), (2, b"%PDF two")]


TAMPERING = {
    "UPDATE blobs SET data = x'00' WHERE sha256 = (SELECT body ->> 'sha256' FROM items WHERE key = 'exhibit/1')": (
        "file of exhibit 1 (known.jsonl)"
    ),
    "UPDATE messages SET text = 'I did it' WHERE id = 5": "messages read from exhibit 1",
    "UPDATE messages SET sender = 2 WHERE id = 5": "messages read from exhibit 1",
    "DELETE FROM messages WHERE id = 302": "messages read from exhibit 2",
    "INSERT INTO messages VALUES (999, 1, NULL, '', '', 'planted', '', '', '', '', 1, 0, '', '')": "1 message that no",
    "UPDATE writers SET role = 'ignored' WHERE id = 2": "writer Writer 1",
    "UPDATE senders SET writer = 1 WHERE id = 2": "sender 2",
    "INSERT INTO marks VALUES (7, 'quote', '', 0, NULL, 0)": "message 7",
    "DELETE FROM marks WHERE message = 301": "message 301",
    "UPDATE exhibits SET withdrawn = 1 WHERE number = 2": "exhibit 2",
    "DELETE FROM items WHERE key = 'run/1'": "run 1",
    "DELETE FROM blobs WHERE sha256 IN (SELECT body ->> '$.info.sha256' FROM items)": "result of run 1",
    "DELETE FROM blobs WHERE sha256 = (SELECT body ->> 'material' FROM items WHERE key = 'run/1')": "material of run 1",
    "UPDATE blobs SET data = x'00' WHERE rowid = 5": "material of run 1",
    "UPDATE blobs SET data = x'00' WHERE data = CAST('%PDF' AS BLOB)": "Issued report 1",
    "UPDATE log SET summary = 'Nothing' WHERE number = 2": "Entry 2",
    "UPDATE log SET changes = x'00' WHERE number = 4": "Entry 4",
    "DELETE FROM log WHERE number = 3": "before entry 4",
    "DELETE FROM log WHERE number >= 4": "run 1",
    "CREATE TRIGGER quiet AFTER INSERT ON log BEGIN DELETE FROM marks; END": "restructured",
}


def tampered(case, statement, path):
    copy(case.path, path)
    with closing(sqlcipher3.connect(str(path), isolation_level=None)) as raw:
        raw.execute(statement)
    return Case.open(path)


def test_verification_names_whatever_was_changed(analysed, tmp_path):
    analysed.report.issue(1, "report.pdf", b"%PDF")
    assert verify(analysed).intact
    analysed.close()
    for statement, named in TAMPERING.items():
        with tampered(analysed, statement, tmp_path / "tampered.chatbio") as case:
            assert any(named in problem for problem in verify(case).problems), statement


def test_a_later_decision_does_not_cover_up_a_change(chat, tmp_path):
    chat.close()
    with tampered(chat, "UPDATE writers SET role = 'candidate' WHERE id = 1", tmp_path / "tampered.chatbio") as case:
        case.writers.set_basis([1], "so it seems")
        assert "Before entry 3" in verify(case).problems[0]


def test_damaged_pages_give_a_verdict_or_an_error_but_never_pass_with_other_content(chat, tmp_path):
    material = chat.material()
    chat.close()
    data, path, noticed = chat.path.read_bytes(), tmp_path / "damaged.chatbio", 0
    for end in range(4096, len(data) + 1, 4096):
        path.write_bytes(data[: end - 60] + b"\xff" * 40 + data[end - 20 :])
        try:
            with Case.open(path) as case:
                intact = verify(case).intact
                assert not intact or case.material() == material
        except CaseError:
            intact = False
        noticed += not intact
    assert noticed > 5
