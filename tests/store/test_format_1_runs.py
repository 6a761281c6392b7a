"""Runs of all four questions, a marker and an issued PDF, as release 0.1.0 stored them in an encrypted case."""

import csv
import hashlib
import shutil
from pathlib import Path

import pytest

from chatbio.presentation import answers
from chatbio.presentation.checks import worded
from chatbio.report.options import ReportOptions
from chatbio.results import AttributionRun, LinkingRun, RollingRun, VerificationRun, WriterChange
from chatbio.store import Case
from chatbio.workflows import runs
from chatbio.workflows.export import export


@pytest.fixture
def kept(tmp_path):
    copy = shutil.copy(Path(__file__).with_name("formats") / "format-1-questions.chatbio", tmp_path)
    with Case.open(Path(copy), "kept") as case:
        yield case


def test_each_run_keeps_the_outcome_that_it_had_and_says_which_policy_made_it(kept):
    attribution, rolling, linking, verification = stored = [kept.runs.get(number) for number in (1, 2, 3, 4)]
    assert list(map(type, stored)) == [AttributionRun, RollingRun, LinkingRun, VerificationRun]
    for run, times in ((attribution, 23), (verification, 21)):
        first, second = answers.statements(run)
        assert (first.headline, second.headline) == ("Supports Writer 0 as the writer", "Inconclusive")
        assert f"about {times} times" in first.sentence
    assert [timeline.changes for timeline in rolling.timelines] == [
        (),
        (WriterChange(1526, 39, "Writer 1", "Writer 2"),),
    ]
    assert answers.statement(linking).headline == "No accounts linked"
    assert all("policy 1 (ChatBio 0.1.0)" in answers.notices(run)[0] for run in stored)
    assert worded(attribution.checks[0]).finding.startswith("There are 5 writers, none of them reference writers.")


def test_the_marker_and_the_issued_report_are_whole(kept):
    assert kept.check().problems == ()
    assert kept.markers.all()[0].pattern == ":)"
    assert hashlib.sha256(kept.report.pdf(1)).hexdigest().startswith("26524e94f003806d")


def test_a_repeat_says_that_the_policy_has_changed(kept):
    assert runs.rerun(kept, 3).policy.startswith("The policy has changed: the run was made under policy 1")
    assert runs.rerun(kept, runs.run(kept, kept.runs.info(3).request)).policy == ""


def test_a_spreadsheet_says_which_policy_made_it(kept, tmp_path):
    export(kept, 1, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["policy_version"] for row in csv.DictReader(file)} == {"1"}


def test_the_old_checks_are_pseudonymised_too(kept, tmp_path):
    export(kept, 4, tmp_path / "out.json", ReportOptions(pseudonymised=True))
    assert "Writer 0" not in (tmp_path / "out.json").read_text("utf-8")
