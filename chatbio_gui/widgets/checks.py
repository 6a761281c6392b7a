"""Fitness checks in plain words, and how to add reference writers."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from chatbio.decision import POLICY
from chatbio.fitness.checks import POPULATION
from chatbio.presentation.checks import CheckWords, worded
from chatbio.results import Check, Level, Profile
from chatbio_gui.models.formats import period
from chatbio_gui.session import Session
from chatbio_gui.theme import AMBER, NEUTRAL, TEAL, icon
from chatbio_gui.views.page import Command
from chatbio_gui.widgets.controls import button, label, picture
from chatbio_gui.widgets.layouts import clear, column, row
from chatbio_gui.widgets.panels import Card
from chatbio_gui.widgets.plain import abridged
from chatbio_gui.widgets.table import Column

_MARKS = {Level.FINE: ("check", TEAL), Level.NOTE: ("info", NEUTRAL), Level.WARNING: ("warning", AMBER)}
PROFILE_COLUMNS: list[Column[Profile]] = [
    Column("Writer or text", lambda each: each.name, width=150),
    Column("Role", lambda each: each.role.value if each.role else "questioned"),
    Column(
        "Words",
        lambda each: each.words,
        "Without what was excluded, set aside or hidden from the method.",
        numeric=True,
    ),
    Column("Dates", lambda each: period(each.first, each.last)),
    Column("Genre", lambda each: ", ".join(each.genres)),
    Column("Script", lambda each: each.script),
    Column("Messages", lambda each: each.messages, numeric=True),
    Column("Conversations", lambda each: each.threads, numeric=True),
    Column("Retyped", lambda each: "yes" if each.retyped else "", "Its spelling and spacing may not be the writer's."),
]


class CheckList(QWidget):
    def __init__(self, checks: Sequence[Check] = ()) -> None:
        super().__init__()
        self._list = column()
        self._list.setSpacing(12)
        self.setLayout(self._list)
        self.show_checks(checks)

    def show_checks(self, checks: Sequence[Check]) -> None:
        self.show_words([(check.level, worded(check)) for check in checks])

    def show_words(self, said: Sequence[tuple[Level, CheckWords]]) -> None:
        self.said = said
        clear(self._list)
        for level, check in said:
            mark = picture(icon(*_MARKS[level]))
            mark.setAccessibleName(level)
            words = column(label(check.subject, "strong"), label(abridged(check.finding, 1000)))
            words.setSpacing(1)
            if check.advice:
                words.addWidget(label(check.advice, "muted"))
            line = row(mark, words)
            line.setSpacing(10)
            line.setAlignment(mark, Qt.AlignmentFlag.AlignTop)
            self._list.addLayout(line)


class ReferenceHint(Card):
    """Shows itself for a case with too few writers to measure how an outsider would score."""

    def __init__(self, session: Session) -> None:
        self._text = label()
        super().__init__(
            "How to add reference writers",
            self._text,
            row(
                button(
                    "Other senders",
                    partial(session.go, "Texts"),
                    "writers",
                    tip="Make the ignored senders reference writers",
                ),
                button("A population…", partial(session.go, "Populations", Command.START), "writers"),
                None,
            ),
            row(
                button("Another case…", partial(session.go, "Exhibits", Command.REFERENCE_CASE), "case"),
                button("A folder…", partial(session.go, "Exhibits", Command.REFERENCE_FOLDER), "folder"),
                None,
            ),
        )
        self.hide()

    def show_for(self, writers: int) -> None:
        self._text.setText(
            f"Add at least {POLICY.open_set_writers - writers} more, and {POPULATION - writers} or more if you can. "
            "Choose people who could have written the text but are not suspected: the same language, kind of "
            "message, period and subjects, with about as much text each as a candidate has. Take them from:"
        )
        self.setVisible(writers < POLICY.open_set_writers)
