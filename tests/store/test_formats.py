"""A case of every released format opens, verifies and can be worked on."""

import shutil
from pathlib import Path

import pytest

from chatbio.store import Case, Stage
from chatbio.store.schema import MIGRATIONS
from chatbio.workflows import runs
from chatbio.workflows.export import export


@pytest.mark.parametrize("number", range(1, len(MIGRATIONS) + 1))
def test_a_kept_case(number, tmp_path):
    kept = Path(__file__).with_name("formats") / f"format-{number}.chatbio"
    with Case.open(Path(shutil.copy(kept, tmp_path)), "kept") as case:
        assert case.check().problems == ()
        assert (case.settings.details().title, case.exhibits.get(1).zone) == ("Kept case", "Europe/London")
        assert [(w.name, w.role, w.messages) for w in case.writers.all()] == [
            ("Ann", "candidate", 70),
            ("Bob", "candidate", 69),
            ("Cy", "reference", 70),
        ]
        assert case.markers.all()[0].pattern == ":)"
        study = case.studies.get(1)
        as_kept = ("A kept study", (10, 0.5)) if number == 1 else ("Methods and length of text", ("scap", 16))
        assert (study.title, study.tables[0].rows[0][:2]) == as_kept
        assert (case.report.state().stage, case.report.pdf(1)) == (Stage.FINAL, b"%PDF")
        assert [info.as_locked for info in case.runs.all()] == [True, True]

        run = case.runs.get(1)
        finding = run.results[0].findings[0]
        assert (finding.ranking(run.candidates)[0].writer, bool(finding.evidence[0].spans)) == ("Bob", True)
        assert case.runs.get(2).timelines[0].text == "Q1"
        assert [len(writer.messages) for writer in case.runs.material(1).writers] == [70, 70, 70]

        export(case, 1, tmp_path / "results.csv")
        assert runs.run(case, run.request) == 3
        assert case.check().problems == ()
