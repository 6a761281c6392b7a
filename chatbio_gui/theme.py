"""Colours, icons and the style sheet, light or dark after the system."""

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

import chatbio_resources

RESOURCES = Path(chatbio_resources.__file__).parent

# Mid-tones, which stand out from both themes, so that no icon needs redrawing when the theme changes.
NEUTRAL, TEAL, AMBER, RED, WHITE = "#7c8693", "#159183", "#c98500", "#dc5450", "#ffffff"


@dataclass(frozen=True)
class Colours:
    dark: bool
    window: str
    surface: str
    raised: str
    border: str
    text: str
    muted: str
    faint: str
    accent: str
    on_accent: str
    link: str
    selection: str
    support: str  # blue and orange stay apart in each common form of colour blindness
    against: str
    warning: str
    danger: str


LIGHT = Colours(
    dark=False,
    window="#f5f6f8",
    surface="#ffffff",
    raised="#eef0f3",
    border="#d9dde3",
    text="#1b222b",
    muted="#5c6775",
    faint="#9aa3af",
    accent="#0f766e",
    on_accent=WHITE,
    link="#0f766e",
    selection="#dcefec",
    support="#1f6fc2",
    against="#c8620a",
    warning="#946200",
    danger="#c0342f",
)
DARK = Colours(
    dark=True,
    window="#15181d",
    surface="#1e232a",
    raised="#292f38",
    border="#363e49",
    text="#e5e9ee",
    muted="#9ca7b5",
    faint="#66717f",
    accent="#138578",
    on_accent=WHITE,
    link="#55cdbd",
    selection="#1c403f",
    support="#62a8f0",
    against="#f0a050",
    warning="#e5b54a",
    danger="#f2827d",
)


def colours() -> Colours:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def follow_system(app: QApplication) -> None:
    def follow(scheme: Qt.ColorScheme) -> None:
        apply(app, DARK if scheme == Qt.ColorScheme.Dark else LIGHT)

    app.setStyle("Fusion")
    font = app.font()
    font.setPointSizeF(max(font.pointSizeF(), 10))
    app.setFont(font)
    follow(app.styleHints().colorScheme())
    app.styleHints().colorSchemeChanged.connect(follow)


def apply(app: QApplication, theme: Colours) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.surface), QColor(theme.window))
    inks = (role.Text, role.WindowText, role.ButtonText, role.HighlightedText, role.ToolTipText)
    for roles, colour in (
        (inks, theme.text),
        ((role.Base, role.ToolTipBase), theme.surface),
        ((role.AlternateBase,), theme.raised),
        ((role.Highlight,), theme.selection),
        ((role.Accent,), theme.accent),
        ((role.Link, role.LinkVisited), theme.link),
        ((role.PlaceholderText,), theme.muted),
        ((role.Dark, role.Mid), theme.border),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    app.setPalette(palette)
    sheet = Template((RESOURCES / "window.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.safe_substitute(asdict(theme), icons=(RESOURCES / "icons").as_posix()))


@cache
def icon(name: str, colour: str = NEUTRAL) -> QIcon:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_bytes()
    renderer = QSvgRenderer(drawing.replace(b"currentColor", colour.encode()))
    result = QIcon()
    for size in (16, 20, 32, 40, 64, 128):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        result.addPixmap(pixmap)
    return result
