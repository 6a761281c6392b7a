"""The form of the report."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from chatbio.report.options import PAPERS, TEMPLATES, ReportOptions
from chatbio_gui.widgets.controls import choice, label, set_choice, tick_box
from chatbio_gui.widgets.layouts import column, form

_PARTS = {
    "opinion": "Your opinion",
    "examples": "Linguistic examples",
    "exploration": "The map and the tree",
    "audit_log": "The audit log",
}


class OptionsForm(QWidget):
    changed = Signal()

    def __init__(self, options: ReportOptions) -> None:
        super().__init__()
        self.template = choice("Template", {title: name for name, title in TEMPLATES.items()}, self.changed.emit)
        self.paper = choice("Paper", {title: name for name, title in PAPERS.items()}, self.changed.emit)
        set_choice(self.template, options.template)
        set_choice(self.paper, options.paper)
        titles = {**_PARTS, "pseudonymised": "Replace names, numbers and addresses"}
        self.ticks = {name: tick_box(title, self.changed.emit) for name, title in titles.items()}
        for name, box in self.ticks.items():
            box.setChecked(getattr(options, name))
        layout = column(
            form({"Template": self.template, "Paper": self.paper}),
            label("Include", "strong"),
            *(self.ticks[name] for name in _PARTS),
            label("The limitations and the list of all runs are always included.", "muted"),
            label("Pseudonyms", "strong"),
            self.ticks["pseudonymised"],
            None,
        )
        layout.setSpacing(10)
        self.setLayout(layout)

    def value(self) -> ReportOptions:
        ticked = {name: box.isChecked() for name, box in self.ticks.items()}
        return ReportOptions(self.template.currentData(), self.paper.currentData(), **ticked)
