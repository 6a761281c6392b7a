import csv

from chatbio.methods import create_method
from chatbio.model import Role
from gui.driving import choose, press, saving_to, settle, words_on
from gui.stored import NAMES, known, open_case


def test_a_study_is_run_kept_exported_and_adopted(window, tmp_path):
    open_case(window, tmp_path, known(NAMES[:3], 100), {})
    page, case = window.open_page("Studies"), window.session.case
    press(window, "Run the study")
    study, outcome = case.studies.get(1), page.outcome
    assert outcome.summary.text() == study.summary and not outcome.figure.image.isNull()

    outcome.views.setCurrentIndex(1)
    outcome.tables.setCurrentIndex(len(study.tables) - 1)
    with saving_to(tmp_path / "study.csv"):
        press(window, "Export as CSV…")
    titles, *rows = csv.reader((tmp_path / "study.csv").read_text("utf-8-sig").splitlines())
    assert (tuple(titles), [row[0] for row in rows]) == (
        study.tables[-1].columns,
        [r[0] for r in study.tables[-1].rows],
    )

    in_report = case.studies.all()[0].in_report
    press(window, "Put in the report")
    assert case.studies.all()[0].in_report != in_report
    window.session.edit(lambda: case.writers.set_role([case.writers.named("Omar")], Role.IGNORED))
    settle(window)
    assert "has changed since this study" in words_on(page)

    press(window, "Adopt the best settings")
    assert window.session.page == "Analyse"
    adopted = next(each for each in window.open_page("Analyse").request().methods if each.name == study.best.name)
    assert create_method(adopted, 0).__dict__ == create_method(study.best, 0).__dict__


def test_zeta_markers_name_their_pair_until_labels_are_blind(window, tmp_path):
    open_case(window, tmp_path, known(NAMES[:3]), {"Anonymous": ["who wrote this line"]})
    page = window.open_page("Studies")
    choose(window, page.design, "Zeta markers for a pair")
    assert {page.pair[0].itemText(at) for at in range(page.pair[0].count())} == set(NAMES[:3])
    choose(window, page.pair[1], "Rūta")
    press(window, "Run the study")
    assert "Ayşe and Rūta" in words_on(page) and page.outcome.table.rows
    window.session.edit(lambda: window.session.case.settings.set_blind(True))
    settle(window)
    assert "Ayşe" not in words_on(page) + page.pair[0].currentText()


def test_a_study_of_too_little_text_says_so(window, tmp_path):
    open_case(window, tmp_path, known(NAMES[:1], 3), {})
    window.open_page("Studies")
    press(window, "Run the study")
    assert "writer" in window.banner.text() and "fault" not in window.banner.text()
    assert window.session.case.studies.all() == []
