"""Named runs and their comparison, the second analyst, and the checks at issuing."""

from dataclasses import replace

import pytest

from casework import QUICK, fill
from chatbio.errors import CaseError
from chatbio.model import MethodChoice, Question, Role
from chatbio.presentation.comparison import FINDINGS, LEFT_TO_THE_METHOD, summary
from chatbio.report.options import ReportOptions
from chatbio.store import Details, Selection, Stage
from chatbio.store.review import may_be_one_person
from chatbio.workflows import runs
from chatbio.workflows.export import issue
from chatbio.workflows.issuing import Lack, gaps


@pytest.fixture
def analysed(case, tmp_path):
    fill(case, tmp_path, writers=4, messages=40)
    case.settings.set_details(Details(examiner="Dr Ada Vale"))
    runs.run(case, QUICK)
    return case


def test_a_run_has_a_name_of_its_own_that_leaves_it_current(analysed):
    analysed.runs.rename(1, " Main  run ")
    assert (analysed.runs.named("main RUN"), analysed.runs.info(1).title) == (1, "Run 1: Main run")
    assert not analysed.runs.info(1).stale
    for name in ("MAIN run", "7", "x" * 200):
        with pytest.raises(CaseError, match="name"):
            analysed.runs.check_name(name)
    analysed.log.undo()
    assert (analysed.runs.info(1).name, analysed.check().problems) == ("", ())


def changes(case, first, second):
    return {(line.part, line.subject): line.change for line in runs.compare(case, first, second) if line.change}


def test_a_comparison_says_what_changed_and_nothing_else(analysed):
    runs.run(analysed, QUICK)
    assert summary(runs.compare(analysed, 1, 2)) == "Material: the same. Settings: the same. Findings: the same."
    analysed.messages.exclude(Selection(ids=[1, 2, 3]), "pasted")
    analysed.writers.set_role([analysed.writers.named("Writer 1")], Role.IGNORED)
    runs.run(analysed, replace(QUICK, seed=5, methods=(MethodChoice("scap", {"n": 4}),)))
    found = changes(analysed, 1, 3)
    assert {key: change for key, change in found.items() if key[0] not in (FINDINGS, LEFT_TO_THE_METHOD)} == {
        ("Material", "Writer 0"): "3 messages removed",
        ("Material", "Writer 1"): "removed",
        ("Settings", "scap: n"): "changed",
        ("Settings", "Seed"): "changed",
    }


def test_a_comparison_shows_the_finding_that_goes_with_its_writer(case, tmp_path):
    fill(case, tmp_path, writers=4, messages=60)
    runs.run(case, QUICK)
    case.writers.set_role([case.writers.named("Writer 0")], Role.IGNORED)
    runs.run(case, QUICK)
    line = runs.compare(case, 1, 2)[0]
    assert (line.part, line.change, "Writer 0" in line.first, "Writer 0" in line.second) == (
        FINDINGS,
        "changed",
        True,
        False,
    )


def test_a_new_name_is_no_new_writer_and_no_new_finding(analysed):
    analysed.writers.rename(analysed.writers.named("Writer 0"), "Ann")
    runs.run(analysed, QUICK)
    assert changes(analysed, 1, 2) == {("Material", "Writer 0"): "now called Ann"}


@pytest.mark.parametrize("question", [Question.LINKING, Question.ROLLING])
def test_runs_of_different_questions_can_be_compared(analysed, question):
    runs.run(analysed, replace(QUICK, question=question, methods=(MethodChoice("fusion"),)))
    assert changes(analysed, 1, 2)["Settings", "Question"] == "changed"
    assert not changes(analysed, 2, 2)


@pytest.mark.parametrize(
    ("name", "same"),
    [
        *((name, True) for name in ("ada vale", "Prof. A. Vale", "Vale, Ada, Ph.D.", "Dr Vale", "Ada J. Valé")),
        *((name, False) for name in ("Dr Tom Vale", "T. Vale", "Ada Second", "Dr", "A", "王明")),
    ],
)
def test_the_examiner_is_known_however_the_name_is_typed(name, same):
    assert may_be_one_person(name, "Dr Ada Vale") == may_be_one_person("Dr Ada Vale", name) == same


def test_the_examiner_cannot_review_even_by_changing_the_details(analysed):
    analysed.settings.set_details(Details(examiner="Someone Else"))
    review = analysed.review
    for step in (review.conclude, review.comment, lambda name, _: analysed.report.review(1, name)):
        with pytest.raises(CaseError, match="not the examiner"):
            step("A. Vale", "fine")
    analysed.report.review(1, "Bo Second")
    analysed.settings.set_details(Details(examiner="Bo Second"))
    with pytest.raises(CaseError, match="not the examiner"):
        analysed.report.issue(1, "report.pdf", b"%PDF")


def test_a_conclusion_comes_first_and_comments_must_be_answered(analysed):
    review, report = analysed.review, analysed.report
    review.conclude("Bo Second", "Writer 0, moderately.")
    report.review(1, "Bo Second")
    number = review.comment("Bo Second", "Why these reference writers?")
    assert report.state().stage is Stage.DRAFT
    with pytest.raises(CaseError, match="already"):
        review.conclude("Dr Second", "I agree after all.")
    for step in (lambda: report.review(1, "Bo Second"), lambda: report.issue(1, "report.pdf", b"%PDF")):
        with pytest.raises(CaseError, match=f"comment {number} has no answer"):
            step()
    review.answer(number, "They are the same group's.")
    with pytest.raises(CaseError, match="waits for an answer"):
        review.answer(number, "Something else.")
    report.review(1, "Bo Second")
    report.issue(1, "report.pdf", b"%PDF")
    assert [remark.kind for remark in review.remarks()] == ["conclusion", "approval", "comment", "approval"]


def test_issuing_checks_what_is_missing_or_stale(analysed, tmp_path):
    def lacks(run):
        return {gap.lack for gap in gaps(analysed, run, ReportOptions())}

    assert lacks(1) == {Lack.SECTION, Lack.BASIS, Lack.OPINION}
    analysed.report.set_sections({"qualifications": "PhD", "conflicts": "None", "opinion": "Mine"})
    analysed.writers.set_basis(list(analysed.writers.names()), "Accepted in interview")
    assert lacks(1) == {Lack.BASIS, Lack.OLD_RUN}
    runs.run(analysed, QUICK)
    analysed.report.set_sections({"conflicts": "None known"})
    assert lacks(2) == {Lack.OLD_OPINION}
    analysed.report.review(2, "Bo Second")
    analysed.report.set_sections({"opinion": "Mine, again"})
    assert lacks(2) == {Lack.REVIEW}
    analysed.report.review(2, "Bo Second")
    assert not lacks(2)
    issue(analysed, 1, tmp_path / "report.pdf")
    assert "despite changed material, no basis of known authorship" in analysed.log.entries()[-1].summary
