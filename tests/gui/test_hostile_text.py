"""Whatever a writer typed, or is called, stays text."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel

from casework import json_lines
from chatbio_gui.pages import STEPS
from gui.driving import analyse, click_row, export, press, settle, shown, trigger
from gui.exhibits import take_in
from material import lines

NAMES = ("<b>Ann</b>", "$a_$", "#pagebreak()", "=1+1 & co", "\u202eevil", "W" * 5000)
TYPED = "<img src=x><b>bold</b> &amp; \u202egnp.exe " + "y" * 5000


def test_hostile_names_and_messages_stay_text_on_every_page(window, tmp_path):
    rows = [
        {"author": name, "text": text, "time": f"2024-03-{1 + at // 10:02}T09:{at % 10:02}:00"}
        for manner, name in enumerate(NAMES)
        for at, text in enumerate(lines(manner, 80))
    ]
    rows += [{"author": "<i>who</i>", "text": text} for text in (TYPED, *lines(0, 40, "asked"))]
    texts = take_in(window, json_lines(tmp_path / "a&b.jsonl", rows))
    assert {"<b>Ann</b>", "=1+1 & co"} <= set(shown(texts.writers.table))
    texts.writers.table.selectAll()
    trigger(window, "Candidate")
    click_row(window, texts.writers.table, "<i>who</i>")
    trigger(window, "Ignored")
    press(window, "Mark as questioned")

    texts.messages.table.select(0)
    literal = "<img src=x><b>bold</b> &amp; [U+202E]gnp.exe yyy"
    tooltip = texts.messages.table.model().index(0, 2).data(Qt.ItemDataRole.ToolTipRole)
    assert QTextDocumentFragment.fromHtml(tooltip).toPlainText().startswith(literal)
    assert texts.messages.reader.text.toPlainText().startswith(literal)

    analyse(window)
    assert "<b>Ann</b>" in export(window, tmp_path / "report.pdf")
    for step in STEPS:
        page = window.open_page(step.name)
        settle(window)
        assert (window.width(), window.banner.text()) == (1280, "")
        assert page.minimumSizeHint().width() <= page.width(), step.name
        for label in page.findChildren(QLabel):
            assert "\u202e" not in label.text()
            assert label.textFormat() == Qt.TextFormat.PlainText or "<" not in label.text()
