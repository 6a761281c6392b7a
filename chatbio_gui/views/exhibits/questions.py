"""What only the analyst can say about a file that waits to be added."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from chatbio.workflows.intake import Preview
from chatbio_gui.widgets.controls import button, choice, set_options, tick_box
from chatbio_gui.widgets.panels import Notice


class NamesQuestion(Notice):
    """How the names in a zip from Windows are to be read."""

    answered = Signal(str)  # the code page

    def __init__(self) -> None:
        self.names = choice("The name as it should be", {})
        self.names.setMinimumContentsLength(24)
        use = button("Read it so", lambda: self.answered.emit(self.names.currentData()))
        super().__init__("Which of these is spelt rightly?", self.names, use)

    def ask(self, preview: Preview) -> None:
        set_options(self.names, {name: page for page, name in preview.name_readings})
        self.setVisible(bool(preview.name_readings))


class WhoseQuestion(Notice):
    """Whose phone an export comes from, or who wrote a mail that names no sender."""

    answered = Signal(str, bool)  # the name, and whether it holds for all the files that ask

    def __init__(self) -> None:
        self.name = QLineEdit(placeholderText="Name")
        self.name.setAccessibleName("Whose it is")
        self.name.setFixedWidth(240)
        self.name.returnPressed.connect(self._name_given)
        self.all = tick_box("", tip="Only if all the files come from one person's phone or account")
        self._file = ""
        super().__init__("", self.all, self.name, button("Set", self._name_given), button("Not known", self._unknown))

    def ask(self, preview: Preview, asking: int) -> None:
        """`asking` files wait for an owner."""
        if preview.exhibit.name != self._file:
            self.name.clear()
            self.all.setChecked(False)
        self._file = preview.exhibit.name
        self.text.setText(
            "Whose phone or account is this? The file calls them only “Me”."
            if preview.needs_owner
            else "Who wrote this message? The file names no sender."
        )
        self.all.setText(f"All {asking:,} files")
        self.all.setVisible(preview.needs_owner and asking > 1)
        self.setVisible(bool(preview.unnamed))

    def _name_given(self) -> None:
        if name := self.name.text().strip():
            self.answered.emit(name, self.all.isChecked())
        else:
            self.name.setFocus()

    def _unknown(self) -> None:
        self.answered.emit("", self.all.isChecked())
