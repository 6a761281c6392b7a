"""Writing the report in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from casework import QUICK
from chatbio.report.options import TEMPLATES, template_text
from chatbio.text.markup import Prose, StyledText, parse
from chatbio.workflows import writing
from chatbio.workflows.runs import run
from chatbio_gui.views.report.editor import Editor
from gui.driving import answer, click_row, dialog, opening, press, saving_to, settle, trigger
from report.cases import text_of

EVERY_MARK = """# A heading
A *b* **c** \\*d\\* 😀 *e😀* f\u00a0g
- one
- two
4. four
5. five
(b) inner
6. six
| x | *y* |
| 1 \\| 2 |  |

| second |

{{concordance: " ?" | kind: text}}
\\{{run: 1}}"""


@pytest.fixture
def report(demo):
    run(demo.session.case, QUICK)
    demo.session.case.report.set_options({"habits": False})
    page = demo.open_page("Report")
    settle(demo)
    return page


def stored(window, key="opinion"):
    window.session.flushing.emit()
    settle(window)
    return window.session.case.report.sections().get(key)


def test_the_editor_gives_back_what_it_was_given(qtbot):
    qtbot.addWidget(editor := Editor())
    for text in (
        EVERY_MARK,
        "| first |\n\nThen",
        *(text for name in TEMPLATES for text in template_text(name).values()),
    ):
        editor.set_markup(text)
        assert parse(editor.markup()) == parse(text)


def test_form_comes_from_the_buttons_and_pasted_text_stays_text(demo, report):
    editor = report.sections.editor

    def type_line(text):
        QTest.keyClicks(editor, text)
        QTest.keyClick(editor, Qt.Key.Key_Return)

    trigger(demo, "Heading")
    type_line("Mine")
    QTest.keyClicks(editor, "She has ")
    editor.setFocus()
    QTest.keyClick(editor, Qt.Key.Key_I, Qt.KeyboardModifier.ControlModifier)
    type_line("dun")
    trigger(demo, "Numbered list")
    for line in ("a", "b", ""):
        type_line(line)
    QGuiApplication.clipboard().setText("*sigh*\r\n{{run: 1}}")
    editor.paste()
    trigger(demo, "Table")
    for cell in "wxy":
        type_line(cell)
    assert stored(demo) == "# Mine\nShe has *dun*\n1. a\n2. b\n\\*sigh\\*\n\\{{run: 1}}\n| w | x |\n| y |  |"
    assert parse(stored(demo))[4] == Prose((StyledText("*sigh*"),))


def test_live_items_are_inserted_and_shown(demo, report):
    case = demo.session.case
    case.codebook.apply(case.codebook.named("Abbreviation").id, [(2, 0, 3)])
    for entry in ("A variable…", "A coded span…", "A figure…", "A run's findings…"):
        trigger(demo, entry)
        answer(demo)
    trigger(demo, "Concordance lines…")
    dialog(demo).findChild(QLineEdit).setText("tmrw")
    answer(demo)
    trigger(demo, "A message, with its translation…")
    dialog(demo).findChild(QPlainTextEdit).setPlainText("In other words")
    answer(demo)
    assert [item.kind for item in parse(stored(demo))] == [
        "variable",
        "code",
        "figure",
        "run",
        "concordance",
        "message",
    ]
    text = text_of(report.preview.view.pages.pdf)
    assert ("Uses of “tmrw”" in text, "Translation: In other words" in text, "cannot be shown" in text) == (
        True,
        True,
        False,
    )


def test_parts_are_added_moved_and_removed(demo, report):
    case, sections = demo.session.case, report.sections
    press(demo, "Add a part of your own…")
    answer(demo, "Dialect")
    sections.editor.insertPlainText("Northern forms.")
    press(demo, "Move the part up")
    assert stored(demo, "own-1") == "Northern forms."
    assert [part.key for part in writing.parts(case)][6:9] == ["findings", "own-1", "opinion"]
    click_row(demo, sections.contents.table, "Dialect")
    press(demo, "Remove the part…")
    answer(demo)
    assert (stored(demo, "own-1"), demo.banner.text()) == (None, "")


def test_further_runs_are_ticked_and_a_template_is_kept_and_used(demo, report, tmp_path):
    case = demo.session.case
    run(case, QUICK)
    case.report.set_sections({"letterhead": "North Lab"})
    report.refresh()
    report.tabs.setCurrentWidget(report.options)
    report.options.further[1].click()
    with saving_to(tmp_path / "North.toml"):
        trigger(demo, "The laboratory's template…")
    assert case.report.layout().runs == (1,)
    case.report.set_sections({"letterhead": None})
    (tmp_path / "other.toml").write_text('template = "united-states"')
    with opening(tmp_path / "other.toml"):
        trigger(demo, "A template or qualifications from a file…")
    assert report.options.value().template == "united-states"
    report.options.keeping.use.menu().aboutToShow.emit()
    trigger(demo, "North")
    assert "North Lab" in text_of(report.preview.view.pages.pdf)
