"""Labels, buttons and layouts. Whatever text they are given stays text."""

import html
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QIcon, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from chatbio.report.legible import anchored, legible, right_to_left
from chatbio_gui.theme import NEUTRAL, TEAL, WHITE, icon

Item = QWidget | QLayout | None
Box = TypeVar("Box", bound=QBoxLayout)


def visible(text: str) -> str:
    """Hidden characters are spelt out, and a right-to-left name leaves the words around it in their order."""
    lines = anchored(legible(text)).split("\n")
    # Qt turns a whole paragraph round if its first letter is right-to-left.
    return "\n".join(f"\u200e{line}" if right_to_left(line) else line for line in lines)


def directed(text: str) -> str:
    """For a text that stands alone. Laid out left to right, it would have its Arabic punctuation at the wrong end."""
    return f"\u202b{text}\u202c" if right_to_left(text) else text


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit] + "…"


def one_line(text: str, limit: int = 300) -> str:
    return legible(shortened(text, limit)).replace("\n", " ¶ ")


def caption(text: str) -> str:
    """For buttons and menus, where a lone ampersand would be swallowed."""
    return one_line(text, 60).replace("&", "&&")


def tip(text: str) -> str:
    """Tooltips cannot be made plain, so the text is escaped instead."""
    return f'<p style="white-space:pre-wrap">{html.escape(visible(shortened(text, 1000)))}</p>' if text else ""


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(tip(text))
    widget.setAccessibleDescription(text)


class Label(QLabel):
    def setText(self, text: str) -> None:
        super().setText(visible(text))

    def minimumSizeHint(self) -> QSize:
        # Otherwise one long word sets the least width of the whole window.
        return super().minimumSizeHint().boundedTo(QSize(60 if self.wordWrap() else 240, 10_000))


def label(text: str = "", style: str = "", wrap: bool = True) -> QLabel:
    widget = Label()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    widget.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter)
    widget.setProperty("style", style)
    widget.setWordWrap(wrap)
    widget.setText(text)
    return widget


def picture(image: QIcon, size: int = 20) -> QLabel:
    widget = label(wrap=False)
    widget.setPixmap(image.pixmap(size, size))
    widget.setFixedSize(size, size)
    return widget


def button(
    text: str, on_click: Callable[[], object], icon_name: str = "", primary: bool = False, tip: str = ""
) -> QPushButton:
    widget = QPushButton(f" {text}" if icon_name and text else text)
    widget.setAccessibleName(text or tip)
    widget.setProperty("style", "primary" if primary else "")
    widget.setAutoDefault(True)  # so that Enter presses it
    if icon_name:
        widget.setIcon(icon(icon_name, WHITE if primary else NEUTRAL))
    set_tip(widget, tip)
    widget.clicked.connect(lambda: on_click())
    return widget


def quiet_button(text: str, on_click: Callable[[], object], icon_name: str = "", tip: str = "") -> QPushButton:
    widget = button(text, on_click, icon_name, tip=tip)
    widget.setProperty("style", "quiet")
    return widget


def menu_button(text: str, actions: Iterable[QAction]) -> QPushButton:
    widget = QPushButton(text, autoDefault=False)
    widget.setProperty("style", "menu")
    menu = QMenu(widget)
    menu.addActions(list(actions))
    widget.setMenu(menu)
    return widget


def action(parent: QWidget, text: str, act: Callable[[], object]) -> QAction:
    made = QAction(text, parent)
    made.triggered.connect(lambda: act())
    return made


def tick_box(text: str, on_click: Callable[[], object] | None = None, tip: str = "") -> QCheckBox:
    widget = QCheckBox(text)
    set_tip(widget, tip)
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


class Choice(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling past a setting must not change it.
        event.ignore()


def choice(name: str, options: Mapping[str, object], on_change: Callable[[], object] | None = None) -> QComboBox:
    widget = Choice()
    widget.setAccessibleName(name)
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    widget.setMinimumContentsLength(min(max(map(len, options), default=12), 24))
    widget.setMaxVisibleItems(16)
    set_options(widget, options)
    if on_change:
        widget.currentIndexChanged.connect(lambda: on_change())
    return widget


def set_options(box: QComboBox, options: Mapping[str, object]) -> None:
    """Replace the options without a signal, keeping the chosen one if it is still there."""
    chosen = box.currentData()
    box.blockSignals(True)
    box.clear()
    for text, value in options.items():
        box.addItem(directed(one_line(text, 100)), value)
    box.blockSignals(False)
    set_choice(box, chosen)


def set_choice(box: QComboBox, value: object) -> None:
    """Choose without a signal; the first option stands in for a value that is not offered."""
    box.blockSignals(True)
    box.setCurrentIndex(next((index for index in range(box.count()) if box.itemData(index) == value), 0))
    box.blockSignals(False)


def after_pause(parent: QWidget, action: Callable[[], object], milliseconds: int = 250) -> QTimer:
    """A timer to restart at each keystroke, so that the action waits until typing stops."""
    timer = QTimer(parent, singleShot=True, interval=milliseconds)
    timer.timeout.connect(action)
    return timer


def search_box(placeholder: str, on_change: Callable[[], object]) -> QLineEdit:
    widget = QLineEdit(placeholderText=placeholder, clearButtonEnabled=True)
    widget.setAccessibleName(placeholder)
    widget.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    timer = after_pause(widget, on_change, 200)
    widget.textChanged.connect(lambda: timer.start())
    widget.returnPressed.connect(timer.stop)
    widget.returnPressed.connect(lambda: on_change())
    return widget


def typed_text(editor: QPlainTextEdit) -> str:
    """`toPlainText` would turn no-break spaces into spaces."""
    return editor.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")


def _filled(layout: Box, items: tuple[Item, ...]) -> Box:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(8)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)
    return layout


def row(*items: Item) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items)


def column(*items: Item) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items)


def form(fields: Mapping[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(14)
    layout.setVerticalSpacing(8)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in fields.items():
        field.setAccessibleName(name)
        layout.addRow(name, field)
    return layout


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolled(content: QWidget | QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.viewport().setObjectName("scrolled")
    widget = content if isinstance(content, QWidget) else holder(content)
    area.setWidget(widget)
    widget.setAutoFillBackground(False)
    return area


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)


class Card(QFrame):
    def __init__(self, title: str = "", *items: Item) -> None:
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
