"""Small questions. None of them interprets its text as markup."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from chatbio.errors import ChatBioError, SettingError
from chatbio_gui.widgets.banner import explain
from chatbio_gui.widgets.controls import button, label
from chatbio_gui.widgets.layouts import LayoutItem, column, form, row


class Dialog(QDialog):
    """Opens without blocking. `submit` acts on the answer; if it raises, the dialog stays open and says why."""

    waits = False  # for a worker's answer, which then calls `close_as_done` or `show_problem`

    def __init__(
        self, parent: QWidget, title: str, verb: str, submit: Callable[[], object], *items: LayoutItem
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(460)
        self._submit = submit
        self.problem = label(style="danger")
        self.problem.hide()
        go_ahead = button(verb, self.accept, primary=True)
        buttons = QDialogButtonBox()
        buttons.addButton(button("Cancel", self.reject), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.addButton(go_ahead, QDialogButtonBox.ButtonRole.AcceptRole)
        layout = column(label(title, "heading"), *items, self.problem, buttons)
        layout.setContentsMargins(20, 18, 20, 16)
        layout.setSpacing(12)
        self.setLayout(layout)
        go_ahead.setDefault(True)
        self.finished.connect(self.deleteLater)

    def accept(self) -> None:
        try:
            self._submit()
        except ChatBioError as error:
            self.show_problem(error)
        else:
            if self.waits:
                self.setEnabled(False)
            else:
                self.close_as_done()

    def close_as_done(self) -> None:
        super().accept()

    def show_problem(self, error: Exception) -> None:
        self.setEnabled(True)
        self.problem.setText(explain(error))
        self.problem.show()


def show(parent: QWidget, title: str, content: QWidget, width: int, height: int) -> None:
    """Something to read, which asks nothing."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.finished.connect(dialog.deleteLater)
    layout = column(label(title, "heading"), content, row(None, button("Close", dialog.reject)))
    layout.setContentsMargins(20, 18, 20, 16)
    dialog.setLayout(layout)
    dialog.resize(width, height)
    dialog.open()


def confirm(parent: QWidget, title: str, text: str, verb: str, then: Callable[[], object]) -> None:
    Dialog(parent, title, verb, then, label(text)).open()


def texts(
    parent: QWidget, title: str, text: str, given: Mapping[str, str], then: Callable[..., object], verb: str = "Save"
) -> None:
    """Ask for one line of text for each name in `given`, and pass the answers to `then` in that order."""
    fields = {name: QLineEdit(value) for name, value in given.items()}

    def submit() -> None:
        then(*(field.text().strip() for field in fields.values()))

    Dialog(parent, title, verb, submit, label(text, "muted"), form(fields)).open()


def passphrase(parent: QWidget, text: str, then: Callable[[str], object]) -> None:
    field = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
    fields = form({"Passphrase": field})
    Dialog(parent, "Open an encrypted file", "Open", lambda: then(field.text()), label(text), fields).open()


def typed_twice(first: QLineEdit, second: QLineEdit) -> str:
    if not first.text():
        raise SettingError("Type a passphrase.")
    if first.text() != second.text():
        raise SettingError("The two passphrases differ. Type them again.")
    return first.text()


def new_passphrase(parent: QWidget, then: Callable[[str], object]) -> None:
    first, second = (QLineEdit(echoMode=QLineEdit.EchoMode.Password) for _ in range(2))

    def submit() -> None:
        then(typed_twice(first, second))

    warning = label("The whole case is encrypted. Nobody can open it without the passphrase, so keep that safe.")
    Dialog(parent, "Set a passphrase", "Encrypt", submit, warning, form({"Passphrase": first, "Again": second})).open()
