"""Putting the question."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QRadioButton

from chatbio.errors import SettingError
from chatbio.model import MethodChoice, Question, Request
from chatbio.presentation.answers import QUESTIONS
from chatbio.progress import Progress
from chatbio_gui.dialogs import ask
from chatbio_gui.models.formats import local_moment
from chatbio_gui.session import Session
from chatbio_gui.views.analyse.fitness import FitnessPanel
from chatbio_gui.views.analyse.methods import MethodsCard
from chatbio_gui.views.analyse.scale import edit_scale
from chatbio_gui.views.page import Command, Page
from chatbio_gui.widgets.controls import button, label, tick_box
from chatbio_gui.widgets.layouts import column, row, scrolled
from chatbio_gui.widgets.panels import Card
from chatbio_gui.widgets.plain import set_tip

_QUESTIONS = {
    Question.ATTRIBUTION: "Who wrote it?",
    Question.VERIFICATION: "Did this one person write it?",
    Question.LINKING: "Which accounts are one person?",
    Question.ROLLING: "Where does the writer change?",
    Question.ONE_HAND: "Are the questioned texts by one hand?",
}


class AnalysePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(
            session, "Analyse", "The defaults suit most cases. Every run is kept, and listed in the report."
        )
        self.start = button("Analyse", self.analyse, "play", primary=True, tip="Ctrl+R")
        self.actions_row.addWidget(self.start)
        self._lock = session.case.settings.lock()
        runs = session.case.runs.all()
        latest = runs[-1].request if runs else Request()
        request = replace(session.case.settings.request(), question=latest.question) if self._lock else latest

        self.questions = {question: QRadioButton(title) for question, title in _QUESTIONS.items()}
        group = QButtonGroup(self)
        for question, radio in self.questions.items():
            group.addButton(radio)
            set_tip(radio, QUESTIONS[question])
        self.questions[request.question].setChecked(True)
        group.buttonToggled.connect(lambda _, on: self.refresh() if on else None)
        self._question = label(style="muted")

        self.closed = tick_box(
            "Other evidence shows that a candidate wrote it",
            self._show_closed_set,
            "A closed set. ChatBio then does not test whether someone else wrote it, so every finding is conditional.",
        )
        self.closed_reason = QLineEdit(request.closed_set, placeholderText="That evidence, for the report")
        self.closed_reason.setAccessibleName("Why one of the candidates must be the writer")
        self.closed_reason.textEdited.connect(self._show_lock)
        self.closed.setChecked(bool(request.closed_set))

        self.methods = MethodsCard(session, request, partial(edit_scale, self, session))
        self.methods.changed.connect(self._show_lock)
        self.blind = tick_box(
            "Replace names with blind labels",
            self._set_blind,
            "Writers become K1, K2, … in the window and in new runs, so that a name cannot sway you.",
        )
        self.lock_state = label(style="muted")
        self.lock = button("Lock the settings…", self._ask_to_lock, "lock")
        self._return = button("Return to the locked settings", self._return_to_lock, "lock")
        left = column(
            Card("Question", *self.questions.values(), self._question, self.closed, self.closed_reason),
            self.methods,
            Card("Against bias (optional)", self.blind, self.lock_state, row(self.lock, self._return, None)),
            None,
        )
        left.setSpacing(12)
        left.setContentsMargins(0, 0, 4, 0)
        settings = scrolled(left)
        settings.setFixedWidth(420)
        self.fitness = FitnessPanel(session, request.restored)
        self.fitness.restoring_changed.connect(self.refresh)
        sides = row(settings, self.fitness)
        sides.setSpacing(16)
        self.body.addLayout(sides)
        session.started.connect(self._enable)

    @property
    def question(self) -> Question:
        return next(question for question, radio in self.questions.items() if radio.isChecked())

    def request(self) -> Request:
        closed = self.closed.isChecked() and self.question is Question.ATTRIBUTION
        if closed and not self.closed_reason.text().strip():
            raise SettingError("Say what evidence shows that one of the candidates wrote it, or untick that box.")
        return replace(
            self.methods.request(),
            question=self.question,
            scale=self.session.case.settings.scale(),
            closed_set=self.closed_reason.text().strip() * closed,
            restored=self.fitness.restored,
        )

    def refresh(self) -> None:
        settings = self.session.case.settings
        self._lock = settings.lock()
        self._question.setText(QUESTIONS[self.question])
        self.methods.setVisible(self.question not in (Question.LINKING, Question.ONE_HAND))
        self.blind.setChecked(settings.blind())
        self._show_closed_set()
        self._enable()
        self.fitness.assess(self.question)

    def reveal(self, target: object) -> None:
        if isinstance(target, MethodChoice):
            self.methods.adopt(target)
            self.session.notify(f"The study's settings for {target.name} are adopted, under Advanced.")
        elif isinstance(target, Question):
            self.questions[target].setChecked(True)
        elif target is Command.START and self.start.isEnabled():
            self.analyse()

    def analyse(self) -> None:
        try:
            case, request = self.session.case, self.request()
        except SettingError as error:
            self.session.failed.emit(error)
            return

        def work(progress: Progress) -> int:
            from chatbio.workflows.runs import run

            return run(case, request, progress)

        self.fitness.pause()
        self.session.run("Analysing", work, self._analysed)

    def showEvent(self, event: QShowEvent) -> None:
        self._enable()
        self.fitness.resume()
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.fitness.pause()

    def _analysed(self, number: int) -> None:
        # Someone who has meanwhile turned to another page is not pulled away from it.
        if self.session.page in ("Analyse", "Results"):
            self.session.go("Results", number)
        self.session.notify(f"Run {number} is finished and kept in the case.")

    def _enable(self) -> None:
        self.start.setEnabled(not any(task.title == "Analysing" for task in self.session.work.tasks))

    def _set_blind(self) -> None:
        self.session.edit(partial(self.session.case.settings.set_blind, self.blind.isChecked()))

    def _show_closed_set(self) -> None:
        self.closed.setVisible(self.question is Question.ATTRIBUTION)
        self.closed_reason.setVisible(self.question is Question.ATTRIBUTION and self.closed.isChecked())
        self._show_lock()

    def _show_lock(self) -> None:
        try:
            departs = self._lock is not None and not self._lock.is_kept_by(self.request())
        except SettingError:
            departs = True
        self.lock.setVisible(self._lock is None)
        self._return.setVisible(self._lock is not None and departs)
        if self._lock is None:
            self.lock_state.setText("A lock records that you chose the settings before you saw a result.")
        else:
            now = "The settings now differ, which the report will disclose." if departs else "They are unchanged."
            self.lock_state.setText(f"Settings were locked on {local_moment(self._lock.time)}. {now}")

    def _ask_to_lock(self) -> None:
        def lock() -> None:
            self.session.edit(partial(self.session.case.settings.set_lock, self.request()))

        text = (
            "The methods, settings and seed are recorded with the time. A case can be locked only once. "
            "You can still run other settings; the report then says that you did."
        )
        ask.confirm(self, "Lock the settings?", text, "Lock", lock)

    def _return_to_lock(self) -> None:
        if self._lock:
            locked = self.session.case.settings.request()
            self.closed.setChecked(bool(locked.closed_set))
            self.closed_reason.setText(locked.closed_set)
            self.fitness.restored = locked.restored
            self.methods.set_request(locked)
            self.refresh()
