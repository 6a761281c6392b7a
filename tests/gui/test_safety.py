"""The window loses no typing, and writes nothing in clear unasked."""

import pytest
from PySide6.QtCore import QSettings

from casework import whatsapp
from chatbio.report.options import ReportOptions
from chatbio.store import Case, Details, PassphraseNeeded
from chatbio.workflows.templates import keep_options, options_of
from chatbio_gui.cases import Cases, recent
from gui.driving import analyse, answer, choose, dialog, drop, press, saving_to, settle, words_on


def test_dropped_files_wait_until_the_analyst_has_chosen_a_passphrase(window, tmp_path):
    chat = whatsapp(tmp_path / "chat.txt", [(0, "Ann", "hello"), (1, "Bo", "hi")])
    drop(window, chat, answering=False)
    dialog(window).reject()
    settle(window)
    drop(window, chat, answering=False)
    answer(window)
    assert "Type a passphrase" in words_on(dialog(window))
    assert not (tmp_path / "documents").exists()
    answer(window, "sesame", "sesame")
    press(window, "Add to the case")
    assert (len(window.session.case.exhibits.all()), recent()) == (1, [])
    with pytest.raises(PassphraseNeeded):
        Case.open(window.session.case.path)


def test_a_case_leaves_the_recent_list_when_it_is_encrypted_here_or_elsewhere(demo):
    path = demo.session.case.path
    assert recent() == [path]
    press(demo, "Set a passphrase…", demo.open_page("Case"))
    answer(demo, "sesame", "sesame")
    assert recent() == []
    demo.close_case()
    QSettings().setValue("recent", str(path))
    Cases(demo, demo.session)
    assert recent() == []


def type_into(window, editor, text):
    editor.append(text)
    window.session.flushing.emit()
    settle(window)


def test_typing_keeps_and_shows_the_details_that_another_window_stored(demo):
    page = demo.open_page("Case")
    with Case.open(demo.session.case.path) as other:
        other.settings.set_details(Details(instructions="From the other window"))
        page.reference.setText("R 1")
        demo.session.flushing.emit()
        settle(demo)
        assert other.settings.details() == Details(reference="R 1", instructions="From the other window")
    assert page.instructions.toPlainText() == "From the other window"


def test_typing_keeps_a_section_that_another_window_stored(demo):
    analyse(demo)
    editor = demo.open_page("Report").sections.editor
    type_into(demo, editor, "First.")
    with Case.open(demo.session.case.path) as other:
        other.report.set_sections({"opinion": "Theirs.\nFirst."})
        type_into(demo, editor, "Ours.")
        type_into(demo, editor, "More.")
        assert other.report.sections()["opinion"] == editor.toPlainText() == "Theirs.\nFirst.\nOurs.\nMore."


def test_choosing_the_paper_keeps_the_pseudonyms_that_another_window_chose(demo):
    options = demo.open_page("Report").options
    with Case.open(demo.session.case.path) as other:
        keep_options(other, ReportOptions(pseudonymised=True))
        choose(demo, options.paper, "US Letter")
        assert options_of(other) == ReportOptions(paper="letter", pseudonymised=True)


def test_coming_back_to_a_window_shows_what_another_stored(demo, application):
    page = demo.open_page("Case")
    settle(demo)
    with Case.open(demo.session.case.path) as other:
        other.settings.set_details(Details(reference="R 2"))
    application.focusWindowChanged.emit(demo.windowHandle())
    assert page.reference.text() == "R 2"


def test_an_exhibit_is_purged_after_a_reason_is_given(demo):
    analyse(demo)
    demo.open_page("Report")
    page = demo.open_page("Exhibits")
    settle(demo)
    press(demo, "Purge…", page)
    assert "exhibit 1" in words_on(dialog(demo))
    answer(demo, "privileged")
    assert "Purged: privileged" in words_on(page)
    for name in ("Texts", "Search", "Analyse", "Results", "Report", "Case"):
        demo.open_page(name)
        settle(demo)
    assert (demo.banner.text(), demo.session.case.check().problems) == ("", ())


def test_a_table_export_is_logged_or_else_the_analyst_is_asked(demo, tmp_path):
    page, case = demo.open_page("Case"), demo.session.case
    with saving_to(path := tmp_path / "log.csv"):
        page.log.export()
        settle(demo)
        assert "log.csv" in case.log.entries()[-1].summary
        path.unlink()
        case.path.chmod(0o444)
        page.log.export()
        settle(demo)
    assert not path.exists()
    answer(demo)
    assert path.exists()
