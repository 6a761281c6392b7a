"""Stating the genre, date, addressee, device and police exhibit number of exhibits or messages."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from chatbio.importers.records import CHAT, DOCUMENT, EMAIL
from chatbio.store import Particulars
from chatbio_gui.dialogs import ask
from chatbio_gui.session import Session
from chatbio_gui.widgets.controls import label
from chatbio_gui.widgets.layouts import form

# The field of Particulars, its label, and an example.
_FIELDS = (
    ("genre", "Genre", f"{CHAT}, {EMAIL}, {DOCUMENT}, or your own word"),
    ("date", "Date", "2024-03-14, or 2024-03-14 21:05"),
    ("addressee", "Addressee", "A writer's name, or anyone else's"),
    ("device", "Device", "The phone or computer"),
    ("police_number", "Police exhibit no.", "JN/1"),
)


def stated(particulars: Particulars) -> list[str]:
    """Each particular that is known, after its label."""
    values = ((title, _value(particulars, name)) for name, title, _ in _FIELDS)
    return [f"{title}: {value}" for title, value in values if value]


def _value(particulars: Particulars, name: str) -> str:
    value: str = getattr(particulars, name)
    return value.replace("T", " ") if name == "date" else value


class ParticularsDialog(ask.Dialog):
    """Shows what all of `present` share, and stores only the fields that are changed."""

    waits = True

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        title: str,
        advice: str,
        present: Sequence[Particulars],
        store: Callable[..., object],
    ) -> None:
        self._session, self._store = session, store
        self.fields: dict[str, QLineEdit] = {}
        self._before: dict[str, str] = {}
        for name, _, example in _FIELDS:
            values = {_value(each, name) for each in present}
            self._before[name] = min(values) if len(values) == 1 else ""
            hint = example if len(values) == 1 else f"Empty leaves each as it is. {example}"
            self.fields[name] = QLineEdit(self._before[name], placeholderText=hint)
        rows = form({title: self.fields[name] for name, title, _ in _FIELDS})
        super().__init__(parent, title, "Save", self._save, label(advice, "muted"), rows)
        self.setMinimumWidth(560)
        self._suggest("genre", [CHAT, EMAIL, DOCUMENT])
        writers = session.case.writers
        session.read(self, lambda _: writers.names(), lambda names: self._suggest("addressee", list(names.values())))

    def _suggest(self, name: str, words: list[str]) -> None:
        self.fields[name].setCompleter(QCompleter(words, self, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive))

    def _save(self) -> None:
        changed = {name: field.text() for name, field in self.fields.items() if field.text() != self._before[name]}
        self._session.edit(
            lambda: changed and self._store(**changed), lambda _: self.close_as_done(), self.show_problem
        )
