"""The form of the report."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from chatbio.report.options import PAPERS, TEMPLATES, ReportOptions
from chatbio.store import RunInfo
from chatbio.workflows.templates import keep_options, options_of
from chatbio.workflows.writing import rest_on
from chatbio_gui.session import Session
from chatbio_gui.views.report.keeping import Keeping
from chatbio_gui.widgets.controls import choice, label, set_choice, tick_box
from chatbio_gui.widgets.layouts import clear, column, form, scrolled
from chatbio_gui.widgets.plain import one_line

_PARTS = {
    "opinion": "Your opinion",
    "habits": "The table of habits",
    "examples": "The features for and against",
    "exploration": "The map and the tree",
    "audit_log": "The audit log",
    "prosecution": "The declaration for the prosecution",
}


class OptionsForm(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.template = choice("Template", {title: name for name, title in TEMPLATES.items()}, self.changed.emit)
        self.paper = choice("Paper", {title: name for name, title in PAPERS.items()}, self.changed.emit)
        titles = {**_PARTS, "pseudonymised": "Replace names, numbers and addresses"}
        self.ticks = {name: tick_box(title, self.changed.emit) for name, title in titles.items()}
        self.keeping = Keeping(session)
        self.keeping.used.connect(self._load)
        self._further_title, self._further = label("The report also rests on", "strong"), column()
        self.further: dict[int, QCheckBox] = {}
        self._listed: object = None
        self._load()
        layout = column(
            form({"Template": self.template, "Paper": self.paper}),
            self.keeping,
            self._further_title,
            self._further,
            label("Include", "strong"),
            *(self.ticks[name] for name in _PARTS),
            label("The limitations and the list of all runs are always included.", "muted"),
            label("Pseudonyms", "strong"),
            self.ticks["pseudonymised"],
            None,
        )
        layout.setSpacing(10)
        self.setLayout(column(scrolled(layout)))

    def show_runs(self, runs: list[RunInfo], main: int, final: bool) -> None:
        others = {run.number: f"{run.title} ({run.request.question})" for run in runs if run.number != main}
        if others != self._listed:
            self._listed = others
            clear(self._further)
            self.further = {
                n: tick_box(one_line(title, 50).replace("&", "&&"), self._rest) for n, title in others.items()
            }
            for box in self.further.values():
                self._further.addWidget(box)
        chosen = self._session.case.report.layout().runs
        for number, box in self.further.items():
            box.setChecked(number in chosen)
            box.setEnabled(not final)
        self._further_title.setVisible(bool(others))

    def _rest(self) -> None:
        chosen = [number for number, box in self.further.items() if box.isChecked()]
        self._session.edit(partial(rest_on, self._session.case, chosen))

    def _load(self) -> None:
        options = self._seen = options_of(self._session.case)
        set_choice(self.template, options.template)
        set_choice(self.paper, options.paper)
        for name, box in self.ticks.items():
            box.setChecked(getattr(options, name))

    def keep(self) -> None:
        seen, self._seen = self._seen, self.value()
        self._session.edit(partial(keep_options, self._session.case, self._seen, seen))

    def value(self) -> ReportOptions:
        ticked = {name: box.isChecked() for name, box in self.ticks.items()}
        return ReportOptions(self.template.currentData(), self.paper.currentData(), **ticked)
