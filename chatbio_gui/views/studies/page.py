"""Choosing and running a study, and the studies that the case keeps."""

from PySide6.QtWidgets import QAbstractItemView, QStackedWidget

from chatbio.errors import SettingError
from chatbio.model import Role
from chatbio.presentation.exploring import ZETA_INTRODUCTION
from chatbio.presentation.studies import INTRODUCTIONS
from chatbio.progress import Progress
from chatbio.results import Study
from chatbio.store import StudyInfo, WriterInfo
from chatbio.workflows.studies import DESIGNS, run_study
from chatbio_gui.session import Session
from chatbio_gui.theme import colours, icon
from chatbio_gui.views.page import Page
from chatbio_gui.views.studies.outcome import StudyOutcome
from chatbio_gui.widgets.controls import button, choice, label, quiet_button, set_choice, set_options
from chatbio_gui.widgets.layouts import clear, column, row, scrolled
from chatbio_gui.widgets.panels import Card, EmptyState
from chatbio_gui.widgets.settings import SettingsForm
from chatbio_gui.widgets.table import CellStyle, Column, TableView

_ZETA = "zeta"
_INTRODUCTIONS = {**INTRODUCTIONS, _ZETA: ZETA_INTRODUCTION}


class StudiesPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Studies", "Which features and settings work on this case's known texts")
        titles = {_INTRODUCTIONS[name].title: name for name in (*DESIGNS, _ZETA)}
        self.design = choice("Study", titles, self._show_design)
        self._about, self._source = label(), label(style="muted")
        self.pair = [choice(name, {}) for name in ("First writer", "Second writer")]
        self.settings = SettingsForm(())
        self._form = column()
        self._advanced = quiet_button("Advanced", self._show_settings, "right")
        self._advanced.setCheckable(True)
        self.start = button("Run the study", self._run, "play", primary=True)
        actions = row(self.start, None, self._advanced)
        card = Card("", self.design, self._about, self._source, *self.pair, actions, self._form)

        self.kept: TableView[StudyInfo] = TableView(
            "Studies in this case",
            [
                Column("Studies in this case", lambda info: f"{info.number}. {info.title}", stretch=True),
                Column("", _state, width=104, style=lambda _: CellStyle(colours().muted)),
            ],
        )
        self.kept.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.kept.setMinimumHeight(150)
        self.kept.row_chosen.connect(self._open)
        left = column(card, self.kept)
        left.setStretch(1, 1)
        side = scrolled(left)
        side.setFixedWidth(340)

        self.outcome = StudyOutcome(session)
        self._shown: int | None = None
        self._blind = False
        self._right = QStackedWidget()
        advice = "A study tests on the known texts alone, so it cannot be swayed by the questioned ones."
        self._right.addWidget(EmptyState("studies", "Choose a study and run it", advice))
        self._right.addWidget(self.outcome)
        both = row(side, self._right)
        both.setSpacing(14)
        self.body.addLayout(both)
        self._show_design()

    def refresh(self) -> None:
        case = self.session.case
        self.session.read("zeta", lambda _: case.writers.all(), self._offer_writers)
        blind, self._blind = self._blind, case.settings.blind()
        if self._shown is None and blind != self._blind:  # Zeta markers name their writers
            self._right.setCurrentIndex(0)
        self.kept.set_rows(case.studies.all()[::-1])
        numbers = [info.number for info in self.kept.rows]
        if self._shown in numbers:
            self.kept.select(numbers.index(self._shown))
        elif not self._right.currentIndex():
            self.kept.select(0)

    def _offer_writers(self, writers: list[WriterInfo]) -> None:
        known = (writer.name for writer in writers if writer.messages and writer.role is not Role.IGNORED)
        names = sorted(known, key=str.casefold)
        for box in self.pair:
            set_options(box, {name: name for name in names})
        if self.pair[0].currentIndex() == self.pair[1].currentIndex() == 0:
            self.pair[1].setCurrentIndex(1)

    def reveal(self, target: object) -> None:
        """Two writers' names, to find the words that tell them apart."""
        assert isinstance(target, tuple)
        self.design.setCurrentIndex(self.design.findData(_ZETA))
        case = self.session.case
        self.session.read("zeta pair", lambda _: case.writers.all(), lambda writers: self._contrast(writers, target))

    def _contrast(self, writers: list[WriterInfo], target: tuple[str, str]) -> None:
        self._offer_writers(writers)
        if any(box.findData(name) < 0 for box, name in zip(self.pair, target, strict=True)):
            self.session.notify("The writers' names have changed since that run. Choose the two here.")
            return
        for box, name in zip(self.pair, target, strict=True):
            set_choice(box, name)
        self._run()

    def _show_design(self) -> None:
        design = DESIGNS.get(self.design.currentData())
        introduction = _INTRODUCTIONS[self.design.currentData()]
        self._about.setText(introduction.question)
        self._source.setText(introduction.source)
        for box in self.pair:
            box.setVisible(design is None)
        clear(self._form)
        self.settings = SettingsForm(design.settings if design else ())
        self._form.addWidget(self.settings)
        self._advanced.setVisible(bool(design and design.settings))
        self._show_settings()

    def _show_settings(self) -> None:
        self.settings.setVisible(self._advanced.isChecked())
        self._advanced.setIcon(icon("down" if self._advanced.isChecked() else "right"))

    def _run(self) -> None:
        case, name, title = self.session.case, self.design.currentData(), self.design.currentText()
        first, second = (box.currentData() or "" for box in self.pair)

        def contrast(progress: Progress) -> Study:
            from chatbio.workflows.explore import zeta

            return zeta(case.material(progress.part(0, 0.2)), first, second, progress.part(0.2, 1))

        if name == _ZETA:
            self.session.run(title, contrast, self._show_pair)
            return
        try:
            settings = self.settings.values()
        except SettingError as error:
            self.session.failed.emit(error)
            return
        self.session.run(title, lambda progress: run_study(case, name, settings, progress=progress), self._finished)

    def _finished(self, number: int) -> None:
        self.kept.set_rows(self.session.case.studies.all()[::-1])
        self.kept.select([info.number for info in self.kept.rows].index(number))

    def _open(self, info: StudyInfo) -> None:
        self.outcome.show_state(info)
        if info.number != self._shown:
            self._shown, studies = info.number, self.session.case.studies
            self.session.read(self, lambda _: studies.get(info.number), self._show)

    def _show_pair(self, study: Study) -> None:
        self.session.forget(self)
        self._shown = None
        self.kept.selectionModel().clear()
        self.outcome.show_state(None)
        self._show(study)

    def _show(self, study: Study) -> None:
        self._right.setCurrentWidget(self.outcome)
        self.outcome.show_study(study)


def _state(info: StudyInfo) -> str:
    return ", ".join(filter(None, ("stale" if info.stale else "", "in report" if info.in_report else "")))
