import csv
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel

from chatbio.model import MethodChoice, Question, Request, Role
from chatbio.presentation import findings
from chatbio.presentation.checks import worded
from chatbio.presentation.numbers import ratio_words
from chatbio.workflows import runs
from chatbio_gui.widgets.figure import FigureView
from chatbio_gui.widgets.table import TableView
from gui.driving import choose, press, saving_to, settle, shown, words_on
from gui.stored import NAMES, QUICK, known, open_case
from material import lines

ASKED = {"Note": lines(1, 30, "note"), "Letter": lines(99, 30, "letter")}


@pytest.fixture
def page(window, tmp_path):
    request = Request(methods=(MethodChoice("fusion"), MethodChoice("pba")))
    page = open_case(window, tmp_path, known(), ASKED, request)
    choose(window, page.texts, "Note")
    return page


def tab(window, page, name):
    opened = page.open_tab(name)
    settle(window)
    assert window.banner.text() == ""
    return opened


def change(window, work):
    window.session.edit(work)
    settle(window)


def test_without_a_run_the_page_leads_to_analyse(window, tmp_path):
    page = open_case(window, tmp_path, known(), ASKED)
    assert "No results yet" in words_on(page)
    press(window, "Go to Analyse", page)
    assert window.session.page == "Analyse"


def test_the_finding_and_ranking_are_those_of_the_stored_run(window, page, tmp_path):
    run = window.session.case.runs.get(1)
    for finding in run.results[0].findings:
        choose(window, page.texts, finding.text)
        view, ranking = tab(window, page, "Finding"), finding.ranking(run.candidates)
        assert view.card.sentence.text() == findings.sentence(run, finding)
        assert shown(view.ranking, 1) == [row.writer for row in ranking]
        assert view.evidence.spans.rows[0] == finding.evidence[0].spans[0]
        with saving_to(tmp_path / "ranking.csv"):
            view.ranking.export()
        settle(window)
        first = list(csv.reader((tmp_path / "ranking.csv").read_text("utf-8-sig").splitlines()))[1]
        assert first[1] == ranking[0].writer
        assert ratio_words(ranking[0].log10_lr, run.request.scale) in first[3]


def test_another_methods_evidence_can_be_read(window, page):
    view = tab(window, page, "Finding")
    choose(window, view.method, "by pba")
    evidence = page.reading.run.results[1].findings[page.reading.position].evidence[0]
    assert (evidence.writer, view.evidence.spans.rows) == ("Rūta", evidence.spans)


def test_all_texts_can_be_filtered_and_opened(window, page):
    view = tab(window, page, "All texts")
    choose(window, view.outcome, "Supports a candidate as the writer")
    assert (shown(view.table), shown(view.table, 2)) == (["Note"], ["Supports Rūta as the writer"])
    choose(window, view.outcome, "All outcomes")
    view.filter.setText("lett")
    settle(window)
    view.table.row_activated.emit(view.table.rows[0])
    assert (page.texts.currentText(), page.tabs.currentIndex()) == ("Letter", 0)


def test_two_candidates_stand_side_by_side(window, page):
    view = tab(window, page, "Compare")
    evidence = {each.writer: each for each in page.reading.finding.evidence}
    view.choices[1].setCurrentIndex(3)
    assert [pane.spans.rows for pane in view.panes] == [evidence[box.currentData()].spans for box in view.choices]
    view.panes[0].spans.select(0)
    settle(window)
    assert view.drawers[1].concordance.isVisible() and view.panes[0].reader.isVisible()
    pair = {box.currentData() for box in view.choices}
    assert set(shown(view.drawers[1].concordance.rates)[:2]) == pair
    view.drawers[1].shut()
    press(window, "Zeta…", view)
    assert all(name in window.open_page("Studies").outcome.title.text() for name in pair)


def test_validation_agreement_map_and_fitness(window, page):
    run, finding = page.reading.run, page.reading.finding
    validation = next(each for each in run.results[0].validations if each.length == finding.length)
    for name, figures in (("Validation", 4), ("Map", 2)):
        views = tab(window, page, name).findChildren(FigureView)
        assert sum(not view.image.isNull() for view in views) == figures
    assert f"Cllr {validation.ratios.cllr:.2f}" in words_on(tab(window, page, "Validation"))
    agreement = tab(window, page, "Agreement")
    assert findings.agreement_sentence(run, page.reading.position) in words_on(agreement)
    assert "Without the words that show the subject, Rūta still ranks first." in words_on(agreement)
    by_pba = {row.writer: row.rank for row in run.results[1].findings[page.reading.position].ranking(run.candidates)}
    ranks = [int(cell.removeprefix("rank ").partition(",")[0]) for cell in shown(agreement.table, 2)]
    assert dict(zip(shown(agreement.table), ranks, strict=True)) == by_pba
    fitness = tab(window, page, "Fitness")
    assert set(shown(fitness.profiles)) == {*NAMES, *ASKED}
    assert all(worded(check).finding in words_on(fitness) for check in run.checks)


def test_an_earlier_run_stays_and_is_marked_stale(window, page):
    case = window.session.case
    assert not page.notices.isVisible()
    change(window, lambda: case.writers.set_role([case.writers.named("Tom")], Role.IGNORED))
    assert page.notices.isVisible() and "stale" in page.runs.currentText()
    change(window, lambda: runs.run(case, QUICK))
    window.open_page("Results", 2)
    settle(window)
    assert not page.notices.isVisible() and "Tom" not in shown(tab(window, page, "Finding").ranking, 1)
    page.runs.setCurrentIndex(1)
    settle(window)
    view = tab(window, page, "Finding")
    view.evidence.spans.select(0)
    settle(window)
    assert "Tom" in shown(view.ranking, 1) and "Tom" in shown(view.drawer.concordance.rates)


def test_no_name_shows_while_labels_are_blind(window, page):
    case = window.session.case
    change(window, lambda: case.settings.set_blind(True))
    assert "made with names" in words_on(page) and page.reading is None
    change(window, lambda: runs.run(case, QUICK))
    window.open_page("Results", 2)
    settle(window)
    view = tab(window, page, "Finding")
    view.evidence.spans.select(0)
    settle(window)
    seen = [each.text() for kind in (QLabel, QAbstractButton) for each in page.findChildren(kind)]
    seen += [box.itemText(at) for box in page.findChildren(QComboBox) for at in range(box.count())]
    seen += shown(view.ranking, 1) + shown(view.drawer.concordance.rates) + shown(view.drawer.concordance.lines)
    assert not [text for text in seen if any(name in text for name in NAMES)]
    label = shown(view.ranking, 1)[0]
    change(window, lambda: case.settings.set_blind(False))
    assert f"{label} is {case.runs.labels(2)[label]}" in words_on(page)
    press(window, "All labels…")
    assert set(shown(page.key.findChild(TableView), 1)) >= set(NAMES)


def test_linked_accounts_come_first_with_what_they_share(window, tmp_path):
    writers = known([f"Account {n}" for n in range(9)], 250) | {"Twin": lines(3, 250, "twin")}
    view = open_case(window, tmp_path, writers, {}, replace(QUICK, question=Question.LINKING)).open_tab("Pairs")
    first = view.pairs.current_row()
    assert ({first.first, first.second}, shown(view.pairs, 3)[0]) == ({"Account 3", "Twin"}, "linked")
    view.shared.select(0)
    settle(window)
    counts = {tally.name: tally.occurrences for tally in view.drawer.concordance.rates.rows}
    assert (counts[first.first], counts[first.second]) == first.shared[0][1:3]


def test_a_rolling_run_opens_on_its_timeline(window, tmp_path):
    thread = {"Thread": lines(0, 80, "early") + lines(2, 80, "late")}
    page = open_case(window, tmp_path, known(), thread, replace(QUICK, question=Question.ROLLING))
    assert page.tabs.tabText(page.tabs.currentIndex()) == "Timeline"
    view = tab(window, page, "Timeline")
    assert (shown(view.changes, 1), shown(view.changes, 2)) == (["Ayşe"], ["Omar"])
    assert not view.figure.image.isNull()


@pytest.mark.parametrize(("writers", "messages"), [(2, 150), (2, 1)])
def test_every_tab_opens_for_a_small_case(window, tmp_path, writers, messages):
    page = open_case(window, tmp_path, known(NAMES[:writers], messages), {"Q": lines(0, 10, "q")}, Request())
    for at in range(page.tabs.count()):
        page.tabs.setCurrentIndex(at)
        settle(window)
        assert window.banner.text() == "" and words_on(page.tabs.currentWidget())
    assert "reference writers" in words_on(page)
    assert not tab(window, page, "Finding").card.headline.text().startswith("Supports")


def test_verification_shows_one_candidate_and_no_ranking_figures(window, tmp_path):
    page = open_case(window, tmp_path, known(), {"Q": lines(0, 30, "q")})
    case = window.session.case
    change(window, lambda: case.writers.set_role([case.writers.named(name) for name in NAMES[1:]], Role.REFERENCE))
    change(window, lambda: runs.run(case, QUICK))
    assert shown(tab(window, page, "Finding").ranking, 1) == ["Ayşe"]
    validation = tab(window, page, "Validation")
    assert [name for name, view in validation.figures.items() if view.isVisible()] == ["tippett"]
