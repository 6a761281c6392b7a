"""The steps of the work, down the left of the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QPushButton

from chatbio_gui.pages import STEPS, Step
from chatbio_gui.theme import NEUTRAL, TEAL, icon
from chatbio_gui.widgets.basics import button, column, label, picture, row

WELCOME = Step("Welcome", "home", "Start a case or open one")


class Rail(QFrame):
    def __init__(self, open_page: Callable[[str], object], open_help: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("rail")
        self.setAccessibleName("Steps")
        self.setFixedWidth(164)
        self._buttons = {step: _entry(step, partial(open_page, step.name)) for step in (WELCOME, *STEPS)}
        for each in self._buttons.values():
            each.setCheckable(True)
        brand = row(picture(icon("chatbio"), 28), label("ChatBio", "brand", wrap=False), None)
        brand.setContentsMargins(8, 4, 0, 14)
        manual = _entry(Step("Help", "help", "The manual, which needs no connection"), open_help)
        layout = column(brand, *self._buttons.values(), None, manual)
        layout.setSpacing(2)
        layout.setContentsMargins(10, 16, 10, 8)
        self.setLayout(layout)

    def show_step(self, name: str, has_case: bool) -> None:
        for step, each in self._buttons.items():
            each.setEnabled(has_case or step is WELCOME)
            each.setChecked(step.name == name)
            each.setIcon(icon(step.icon, TEAL if step.name == name else NEUTRAL))


def _entry(step: Step, on_click: Callable[[], object]) -> QPushButton:
    entry = button(f" {step.name}", on_click, step.icon, tip=step.tip)
    entry.setAccessibleName(step.name)
    entry.setIconSize(QSize(20, 20))
    entry.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return entry
