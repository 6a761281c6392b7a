"""The steps of the work, down the left of the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QPushButton

from chatbio_gui.pages import STEPS, Step
from chatbio_gui.theme import NEUTRAL, TEAL, icon
from chatbio_gui.widgets.controls import button, label, picture
from chatbio_gui.widgets.layouts import column, row

WELCOME = Step("Welcome", "home", "Start a case or open one")
_NAMED_FROM = 1240  # pixels


class Rail(QFrame):
    def __init__(self, open_page: Callable[[str], object], open_help: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("rail")
        self.setAccessibleName("Steps")
        self._buttons = {step: _entry(step, partial(open_page, step.name)) for step in (WELCOME, *STEPS)}
        for each in self._buttons.values():
            each.setCheckable(True)
        self._name = label("ChatBio", "brand", wrap=False)
        brand = row(picture(icon("chatbio"), 28), self._name, None)
        brand.setContentsMargins(8, 4, 0, 14)
        self._manual = _entry(Step("Help", "help", "The manual, which needs no connection"), open_help)
        layout = column(brand, *self._buttons.values(), None, self._manual)
        layout.setSpacing(2)
        layout.setContentsMargins(10, 16, 10, 8)
        self.setLayout(layout)

    def fit(self, window_width: int) -> None:
        """In a narrow window the page needs the room, so only the icons stay."""
        named = window_width >= _NAMED_FROM
        self.setFixedWidth(164 if named else 68)
        self._name.setVisible(named)
        for each in (*self._buttons.values(), self._manual):
            each.setText(f" {each.accessibleName()}" if named else "")

    def show_step(self, name: str, has_case: bool) -> None:
        for step, each in self._buttons.items():
            each.setEnabled(has_case or step is WELCOME)
            each.setChecked(step.name == name)
            each.setIcon(icon(step.icon, TEAL if step.name == name else NEUTRAL))


def _entry(step: Step, on_click: Callable[[], object]) -> QPushButton:
    entry = button(f" {step.name}", on_click, step.icon, tip=f"{step.name}: {step.tip}")
    entry.setAccessibleName(step.name)
    entry.setIconSize(QSize(20, 20))
    entry.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return entry
