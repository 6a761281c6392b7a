"""What a new population is made from, and what the laboratory states about it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from chatbio.errors import SettingError
from chatbio.importers import Options
from chatbio.text.plural import listed
from chatbio.workflows.populations import POPULATION_SUFFIX, PopulationLabel
from chatbio_gui.dialogs import ask, files
from chatbio_gui.session import Session
from chatbio_gui.widgets.controls import button, choice, label, quiet_button, tick_box
from chatbio_gui.widgets.layouts import form, holder, row
from chatbio_gui.widgets.plain import abridged

_HINTS = {
    "Name": "Its name in reports",
    "Language": "A code, such as en",
    "Genre": "Leave empty to go by the files",
    "Source": "Who wrote the texts, and how they were collected",
    "Terms of use": "Licence, consent or legal basis",
}


@dataclass(frozen=True)
class BuildRequest:
    target: Path
    paths: tuple[Path, ...]
    from_case: bool
    label: PopulationLabel
    genre: str
    options: Options
    passphrase: str


class BuildDialog(ask.Dialog):
    def __init__(self, parent: QWidget, then: Callable[[BuildRequest], object]) -> None:
        self._then = then
        self._paths: list[Path] = []
        self._listed = label(style="muted")
        self.from_case = tick_box("The reference writers of this case")
        self.fields = {name: QLineEdit(placeholderText=hint) for name, hint in _HINTS.items()}
        self._dates = choice("Dates", {"As the files show": None, "Day first": "dmy", "Month first": "mdy"})
        self.encrypted = tick_box("Encrypt it with a passphrase")
        self.typed = [QLineEdit(echoMode=QLineEdit.EchoMode.Password) for _ in range(2)]
        passphrase = holder(form(dict(zip(("Passphrase", "Again"), self.typed, strict=True))))
        sources = row(
            button("Add files…", lambda: self.add(files.open_many(self, "Add files")), "add"),
            button("Add a folder…", lambda: self.add(files.open_folder(self, "Add a folder")), "folder"),
            quiet_button("Clear", self._clear),
            None,
        )
        purpose = label(
            "From anything that ChatBio imports, or from a public corpus as it is distributed. Writers get numbers, "
            "and their names, links, addresses and telephone numbers are taken out of the texts.",
            "muted",
        )
        stated = form({**self.fields, "Dates": self._dates})
        items = purpose, sources, self._listed, self.from_case, stated, self.encrypted, passphrase
        super().__init__(parent, "Build a population", "Build…", self._order, *items)
        self.setMinimumWidth(560)
        self.encrypted.toggled.connect(passphrase.setEnabled)
        passphrase.setEnabled(False)
        self.encrypted.setChecked(Session.of(parent).case.encrypted)
        self._clear()
        self.resize(560, self.heightForWidth(560))

    def add(self, paths: list[Path]) -> None:
        self._paths = list(dict.fromkeys([*self._paths, *paths]))
        self._listed.setText(abridged(listed([path.name for path in self._paths]), 300) or "No files are chosen.")

    def accept(self) -> None:
        self.waits = False
        super().accept()
        self.setEnabled(True)

    def _clear(self) -> None:
        self._paths = []
        self.add([])

    def _order(self) -> None:
        if not self._paths and not self.from_case.isChecked():
            raise SettingError("Add files or a folder, or tick this case's reference writers.")
        passphrase = ask.typed_twice(*self.typed) if self.encrypted.isChecked() else ""
        name, language, genre, source, terms = (field.text() for field in self.fields.values())
        stated = PopulationLabel(name, language, source, terms).checked()
        target = files.save_as(
            self, "Build a population", name or "Population", {"ChatBio population": POPULATION_SUFFIX}
        )
        if target is None:
            self.waits = True  # so that what was typed stays
        elif target.exists():
            raise SettingError(
                f"{target.name} already exists. Choose another name: a population is never written over."
            )
        else:
            options = Options(date_order=self._dates.currentData())
            self._then(
                BuildRequest(target, tuple(self._paths), self.from_case.isChecked(), stated, genre, options, passphrase)
            )
