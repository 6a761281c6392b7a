"""A figure of the report, drawn for the screen by a worker."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMargins, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from chatbio.progress import Progress
from chatbio.workflows.saving import Destination, save_figure
from chatbio_gui.dialogs import files
from chatbio_gui.dialogs.saving import save_to
from chatbio_gui.session import Session
from chatbio_gui.theme import colours
from chatbio_gui.widgets.controls import after_pause, quiet_button
from chatbio_gui.widgets.layouts import column, row

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from chatbio.report.figures import Look

DrawFigure = Callable[["Look"], "Figure"]

_DPI = 96
_MARGINS = QMargins(10, 10, 32, 10)  # with room on the right for the button
_FORMATS = {"Vector image": ".svg", "PDF": ".pdf", "Picture": ".png"}


def figure(name: str, *subjects: object) -> DrawFigure:
    """The function of that name in `chatbio.report.figures`, without loading matplotlib on the window's thread."""
    return lambda look: getattr(import_module("chatbio.report.figures"), name)(*subjects, look)


class FigureView(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(240, 180)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.image = QImage()
        self._draw: DrawFigure | None = None
        self._drawn: object = None
        self._resized = after_pause(self, self._redraw, 120)
        self._save = quiet_button("", self.save, "export", "Save the figure as SVG, PDF or PNG")
        self._save.hide()
        layout = column(row(None, self._save), None)
        layout.setContentsMargins(4, 4, 4, 4)
        self.setLayout(layout)

    def show_figure(self, draw: DrawFigure | None) -> None:
        self._draw, self.image, self._drawn = draw, QImage(), None
        self._save.setVisible(draw is not None)
        self.update()
        self._redraw()

    def save(self) -> None:
        draw, size, session = self._draw, self._inches(), Session.of(self)
        if draw is None or (path := files.save_as(self, "Save the figure", self.accessibleName(), _FORMATS)) is None:
            return

        def write(to: Destination, _: Progress) -> None:
            from chatbio.report import figures

            save_figure(session.case, to, draw(figures.Look(figures.PRINT, size)))

        save_to(self, "Saving the figure", path, write)

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resized.start()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange) and self.isVisible():
            self._resized.start()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(QColor(theme.border))
            painter.setBrush(QColor(theme.surface))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            room = self.rect() - _MARGINS
            if not self.image.isNull():
                target = self.image.rect()
                target.setSize(target.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
                target.moveCenter(room.center())
                painter.drawImage(target, self.image)
            elif self._draw is not None:
                painter.setPen(QColor(theme.muted))
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter, "Drawing…")

    def _inches(self) -> tuple[float, float]:
        room = self.rect() - _MARGINS
        return room.width() / _DPI, room.height() / _DPI

    def _redraw(self) -> None:
        draw, size, theme, scale = wanted = self._draw, self._inches(), colours(), self.devicePixelRatio()
        if draw is None or not self.isVisible() or wanted == self._drawn:
            return
        self._drawn = wanted

        def paint(progress: Progress) -> QImage:
            from chatbio.report import figures

            palette = replace(figures.DARK_PALETTE if theme.dark else figures.LIGHT_PALETTE, background=theme.surface)
            drawn = draw(figures.Look(palette, size))
            progress.check()
            return QImage.fromData(figures.render(drawn, "png", round(_DPI * scale)))

        def show(image: QImage) -> None:
            if self._drawn is wanted:
                self.image = image
                self.update()

        Session.of(self).read(self, paint, show)
