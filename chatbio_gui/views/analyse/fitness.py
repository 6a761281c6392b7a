"""Whether the material is fit for the question, before anything is analysed."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget

from chatbio.errors import MaterialError
from chatbio.model import Question
from chatbio.presentation.checks import CheckWords, worded
from chatbio.progress import Progress
from chatbio.results import Level, Profile
from chatbio.set_aside import SetAside
from chatbio.text.plural import counted
from chatbio.workflows.assessing import assessed
from chatbio_gui.session import Session
from chatbio_gui.widgets.checks import PROFILE_COLUMNS, CheckList, ReferenceHint
from chatbio_gui.widgets.controls import button, label
from chatbio_gui.widgets.layouts import column, holder, row, scrolled
from chatbio_gui.widgets.panels import Card
from chatbio_gui.widgets.set_aside import set_aside_table
from chatbio_gui.widgets.table import TableView


class _Assessed(NamedTuple):
    checks: list[tuple[Level, CheckWords]]
    writers: int
    profiles: tuple[Profile, ...] = ()
    set_aside: tuple[SetAside, ...] = ()


class FitnessPanel(QTabWidget):
    restoring_changed = Signal()

    def __init__(self, session: Session, restored: tuple[str, ...]) -> None:
        super().__init__()
        self.restored = restored
        self._session = session
        self._pending: Question | None = None
        self.verdict = label(style="heading")
        self.checks = CheckList()
        self.hint = ReferenceHint(session)
        self._to_texts = button("Go to Texts", partial(session.go, "Texts"), "texts")
        self._to_texts.hide()
        self.profiles = TableView("Comparability", PROFILE_COLUMNS)
        cards = column(self.hint, Card("", self.verdict, self.checks, row(self._to_texts, None)), None)
        cards.setSpacing(12)
        self.addTab(scrolled(cards), "Fitness of the material")
        self.addTab(self.profiles, "Comparability")
        self.set_aside = set_aside_table(self._is_restored)
        self.set_aside.row_ticked.connect(self._toggle)
        note = (
            "Footers, pasted lines and the like are not compared. If the writer did compose one, restore it; the "
            "report will say that you did."
        )
        layout = column(label(note, "muted"), self.set_aside)
        layout.setStretch(1, 1)
        self.addTab(holder(layout), "Set aside")

    def _is_restored(self, item: SetAside) -> bool:
        return item.key in self.restored or item.kind in self.restored

    def _toggle(self, item: SetAside) -> None:
        # A whole kind that was restored on the command line becomes its items, so that one can be set aside again.
        keys = {one.key for one in self.set_aside.rows if self._is_restored(one)}
        self.restored = tuple(sorted(keys ^ {item.key}))
        self.restoring_changed.emit()

    def assess(self, question: Question) -> None:
        case, restored = self._session.case, self.restored

        def work(progress: Progress) -> _Assessed:
            snapshot = case.snapshot(progress)
            try:
                fitness = assessed(snapshot, question, progress, restored)
            except MaterialError as error:
                return _Assessed([(Level.WARNING, CheckWords("Not ready", str(error)))], len(snapshot.material.writers))
            checks = [(check.level, worded(check)) for check in fitness.checks]
            return _Assessed(checks, len(fitness.material.writers), fitness.profiles, fitness.set_aside)

        self._pending = question
        self.verdict.setText("Checking the material…")
        self.checks.setEnabled(False)
        self._session.read(self, work, self._show)

    def pause(self) -> None:
        """The check of a large case should not compete with work that somebody is waiting for."""
        self._session.forget(self)
        if self._pending:
            self.verdict.setText("The material is checked as part of the analysis.")

    def resume(self) -> None:
        if self._pending and not self._session.work.tasks:
            self.assess(self._pending)

    def _show(self, found: _Assessed) -> None:
        checks, writers, profiles, set_aside = found
        warnings = sum(level is Level.WARNING for level, _ in checks)
        if not profiles:
            self.verdict.setText("The material cannot answer this question yet")
        elif warnings:
            self.verdict.setText(f"Ready to analyse, with {counted(warnings, 'warning')} that the report will list")
        else:
            self.verdict.setText("Ready to analyse")
        self.checks.show_words(checks)
        self.checks.setEnabled(True)
        self._to_texts.setVisible(not profiles)
        self.profiles.set_rows(profiles)
        self.set_aside.update_rows(set_aside, lambda item: item.key)
        self.setTabText(2, f"Set aside ({len(set_aside):,})" if set_aside else "Set aside")
        self.hint.show_for(writers)
        if not writers or self._pending is Question.LINKING:
            self.hint.hide()
        self._pending = None
