"""Text that is pasted, or retyped from a screenshot or a note."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QDateTime, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDateTimeEdit, QLineEdit, QPlainTextEdit, QWidget

from chatbio.workflows.intake import Intake, take_in_retyped
from chatbio_gui.dialogs import ask, files
from chatbio_gui.session import Session
from chatbio_gui.widgets.controls import button, label, tick_box, typed_text
from chatbio_gui.widgets.layouts import column, form, holder, row, scrolled

IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".heic")
_IMAGE_WIDTH = 380


class RetypeDialog(ask.Dialog):
    """Stays open until the case has taken the text, so that a failure costs no typing."""

    waits = True

    def __init__(self, parent: QWidget, session: Session, done: Callable[[Intake], None]) -> None:
        self._session, self._done = session, done
        self._image: Path | None = None
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName("Text")
        self.text.setPlaceholderText("Copy spelling, capitals, spacing, punctuation and emoji exactly.")
        self.sender_name = QLineEdit(placeholderText="The name or number shown")
        self.time = QDateTimeEdit(QDateTime.currentDateTime(), calendarPopup=True, displayFormat="yyyy-MM-dd HH:mm")
        self.time.setAccessibleName("Time sent")
        self.time.setEnabled(False)
        self.dated = tick_box("Time is known", lambda: self.time.setEnabled(self.dated.isChecked()))
        self.questioned = tick_box("This text is questioned")
        self._picture = label("The screenshot or photograph is kept in the case as the exhibit.", "muted")
        self._picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._picture.setObjectName("dropzone")
        shown = scrolled(self._picture)
        shown.setFixedWidth(_IMAGE_WIDTH + 16)
        fields = form({"Sender": self.sender_name, "Sent": holder(row(self.dated, self.time, None))})
        sides = row(
            column(self.text, fields, self.questioned),
            column(shown, button("Choose an image…", self._choose, "folder")),
        )
        sides.setSpacing(14)
        caution = label("The text is flagged as retyped in every result.", "muted")
        super().__init__(parent, "Paste or retype a text", "Add to the case", self._store, caution, sides)
        self.resize(900, 520)

    def set_image(self, path: Path) -> None:
        self._image, picture, scale = path, QPixmap(str(path)), self.devicePixelRatio()
        if picture.isNull():
            self._picture.setText(f"{path.name} cannot be shown here, but it will be kept as the exhibit.")
            return
        picture = picture.scaledToWidth(round(_IMAGE_WIDTH * scale), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(scale)
        self._picture.setPixmap(picture)

    def _choose(self) -> None:
        if path := files.open_one(self, "Choose the image", f"Images (*{' *'.join(IMAGES)})"):
            self.set_image(path)

    def _store(self) -> None:
        text = typed_text(self.text)
        sender, image, questioned = self.sender_name.text().strip(), self._image, self.questioned.isChecked()
        sent = datetime.fromisoformat(self.time.dateTime().toString("yyyy-MM-dd HH:mm"))
        case, time = self._session.case, sent if self.dated.isChecked() else None

        def stored(result: Intake) -> None:
            self.close_as_done()
            self._done(result)

        self._session.edit(
            lambda: take_in_retyped(case, text, sender, image, time, questioned), stored, self.show_problem
        )
