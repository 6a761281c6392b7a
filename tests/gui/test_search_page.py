import pytest

from chatbio.store import Marker, Selection
from gui.driving import answer, choose, click_row, dialog, export, press, settle, shown, words_on
from gui.stored import QUICK, known, open_case
from material import lines


@pytest.fixture
def page(window, tmp_path):
    writers = known()
    writers["Wei"] = [f"{text} wiv" if at % 5 == 0 else text for at, text in enumerate(writers["Wei"])]
    writers["Tom"][:2] = ["go with them", "a" * 60 + "b"]
    open_case(window, tmp_path, writers, {"Note": [*lines(3, 20, "note"), "wiv luv"]}, QUICK)
    return window.open_page("Search")


def search(window, page, text):
    page.sought.setText(text)
    settle(window)
    return {tally.name: tally.occurrences for tally in page.concordance.rates.rows if tally.occurrences}


def test_a_search_gives_rates_and_follows_the_case(window, page):
    assert search(window, page, "WIV") == {"Wei": 30, "Note": 1}
    assert "Wei uses it most" in words_on(page) and "It is consistent" in words_on(page)
    case = window.session.case
    window.session.edit(lambda: case.messages.exclude(Selection(ids=(page.concordance.lines.rows[0].message.id,))))
    settle(window)
    assert len(page.concordance.lines.rows) == 30
    window.session.edit(lambda: case.settings.set_blind(True))
    settle(window)
    assert "Wei" not in words_on(page) + " ".join(shown(page.concordance.rates) + shown(page.concordance.lines))


def test_a_marker_is_kept_recalled_renamed_reported_and_removed(window, page, tmp_path):
    markers = window.session.case.markers
    choose(window, page.kind, "Whole words")
    page.instead.setText("with")
    search(window, page, "wiv")
    press(window, "Keep as a marker")
    answer(window, "With", "Seen throughout.")
    assert markers.all() == [Marker("With", "wiv", "word", note="Seen throughout.", instead_of="with")]

    search(window, page, "other")
    press(window, "Keep as a marker")
    answer(window, "With")
    assert "already" in dialog(window).problem.text()
    dialog(window).reject()
    click_row(window, page.markers.table, "With")
    assert (page.sought.text(), shown(page.concordance.rates, 5)[0]) == ("wiv", "100% of 30")

    page.markers.edit.click()
    answer(window, "Spelling <b>wiv")
    assert shown(page.markers.table) == ["Spelling <b>wiv"]
    report = export(window, tmp_path / "report.pdf")
    assert "Spelling <b>wiv" in report and "Wei uses it most (30 times" in report

    window.open_page("Search")
    click_row(window, page.markers.table, "Spelling <b>wiv", on_tick=True)
    assert not markers.all()[0].in_report
    click_row(window, page.markers.table, "Spelling <b>wiv")
    page.markers.remove.click()
    settle(window)
    assert markers.all() == []


@pytest.mark.parametrize(("pattern", "cause"), [("wi(v", "cannot be read"), ("(a|aa)+$", "too long")])
def test_a_bad_pattern_is_explained_in_place(window, page, pattern, cause):
    choose(window, page.kind, "Regular expression")
    search(window, page, pattern)
    assert cause in words_on(page) and window.banner.text() == "" and not page.keep.isEnabled()
    assert search(window, page, r"\bwi(v|th)$") == {"Wei": 30}
    assert cause not in words_on(page)
