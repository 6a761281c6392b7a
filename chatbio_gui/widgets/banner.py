"""The one place where the window reports a failure."""

import logging
import traceback

from PySide6.QtWidgets import QFrame

from chatbio.errors import ChatBioError
from chatbio_gui.theme import RED, icon
from chatbio_gui.widgets.controls import label, picture, quiet_button
from chatbio_gui.widgets.layouts import row
from chatbio_gui.widgets.plain import abridged


def explain(error: BaseException) -> str:
    if isinstance(error, ChatBioError):
        return str(error)
    work = next((f"“{note}”" for note in getattr(error, "__notes__", ()) if note), "The last step")
    if isinstance(error, MemoryError):
        return f"{work} ran out of memory. The case is unharmed. Close other programs, or use less material."
    if isinstance(error, OSError):
        item = f" on {error.filename}" if error.filename else ""
        return f"{work} failed{item}: {error.strerror or 'the system refused'}. Check the disk and your permissions."
    # The error's own message may quote evidence, so only its kind and place are logged.
    kind = type(error).__name__
    logging.getLogger("chatbio").error("%s at\n%s", kind, "".join(traceback.format_tb(error.__traceback__)))
    return (
        f"{work} stopped because of a fault in ChatBio ({kind}). The case is unharmed. "
        "Try again, and report the fault if it recurs."
    )


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.setAccessibleName("Error")
        self._text = label()
        close = quiet_button("", self.dismiss, "close", "Dismiss this message")
        layout = row(picture(icon("warning", RED)), self._text, close)
        layout.setStretch(1, 1)
        layout.setContentsMargins(20, 8, 16, 8)
        self.setLayout(layout)
        self.hide()

    def text(self) -> str:
        return self._text.text()

    def show_error(self, error: BaseException) -> None:
        self._text.setText(abridged(explain(error), 800))
        self.setAccessibleDescription(self.text())
        self.show()

    def dismiss(self) -> None:
        self._text.clear()
        self.hide()
