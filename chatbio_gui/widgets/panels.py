"""Cards, hints, and what stands on an empty page."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QWidget,
)

from chatbio_gui.theme import TEAL, icon
from chatbio_gui.widgets.controls import label, picture
from chatbio_gui.widgets.layouts import LayoutItem, column, row


class Card(QFrame):
    def __init__(self, title: str = "", *items: LayoutItem) -> None:
        super().__init__()
        self.setObjectName("card")
        self.body = column(*([label(title, "heading")] if title else []), *items)
        self.body.setContentsMargins(16, 14, 16, 14)
        self.setLayout(self.body)


class Notice(QFrame):
    """A hint that suggests the next step, with the buttons that take it."""

    def __init__(self, text: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.text = label(text)
        layout = row(picture(icon("info", TEAL)), self.text, *buttons)
        layout.setStretch(1, 1)
        layout.setContentsMargins(12, 7, 8, 7)
        self.setLayout(layout)


class EmptyState(QFrame):
    """Stands where there is nothing to show yet, and says what to do."""

    def __init__(self, icon_name: str, title: str, text: str, *buttons: QWidget) -> None:
        super().__init__()
        heading, advice = label(title, "lead"), label(text, "muted")
        for each in (heading, advice):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        middle = row(None, advice, None)
        middle.setStretch(1, 3)
        layout = column(None, row(None, picture(icon(icon_name, TEAL), 48), None), heading, middle)
        layout.addSpacing(8)
        layout.addLayout(row(None, *buttons, None))
        layout.addStretch(1)
        self.setLayout(layout)
