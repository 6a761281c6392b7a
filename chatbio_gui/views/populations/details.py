"""One population: what it says of itself, its writers, and their messages."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtWidgets import QWidget

from chatbio.model import Draw, Message, Population
from chatbio.populations.records import Member
from chatbio.presentation.populations import FIT_COLUMNS, MEMBER_COLUMNS, choice, fit_row, member_row, particulars
from chatbio.results import Cell
from chatbio.workflows.populations import PopulationFile
from chatbio_gui.session import Session
from chatbio_gui.widgets.controls import button, label
from chatbio_gui.widgets.layouts import column, row
from chatbio_gui.widgets.panels import Card
from chatbio_gui.widgets.plain import abridged
from chatbio_gui.widgets.table import Column, TableView

_Row = tuple[Cell, ...]
_NUMERIC = ("Messages", "Words", "Likeness")
_TIPS = {"Likeness": "How alike their vocabulary is to that of the nearest candidate, from 0 to 1."}
_MESSAGE_COLUMNS: list[Column[Message]] = [
    Column("Day", lambda each: f"{each.time:%Y-%m-%d}" if each.time else None, width=96),
    Column("Message", lambda each: each.text, text=lambda each: " ".join(each.text[:300].split()), stretch=True),
]


@dataclass(frozen=True)
class Opened:
    """A file that is being inspected."""

    population: Population
    members: tuple[Member, ...]
    path: Path
    passphrase: str = field(repr=False)

    def open(self) -> PopulationFile:
        return PopulationFile(self.path, self.passphrase)


ShownPopulation = Opened | Draw


class PopulationDetails(QWidget):
    def __init__(self, session: Session, attach: Callable[[Opened], object]) -> None:
        super().__init__()
        self._session = session
        self.shown: ShownPopulation | None = None
        self._stated, self.choice = label(), label()
        self._hash = label(style="muted")
        self._attach = button("Attach to this case", lambda: attach(self._opened()), "add", primary=True)
        self._detach = button("Detach", self._take_off, "remove", tip="Earlier runs keep the writers that they used")
        self.writers: TableView[_Row] = TableView("Writers of the population", [])
        self.messages = TableView("Messages of the writer", _MESSAGE_COLUMNS)
        self.writers.row_chosen.connect(self._read)
        about = row(column(self._stated, self._hash), column(self._attach, self._detach, None))
        about.setStretch(0, 1)
        tables = row(self.writers, self.messages)
        tables.setStretch(0, 3)
        tables.setStretch(1, 2)
        layout = column(Card("", about, self.choice))
        layout.addLayout(tables, 1)
        layout.setSpacing(12)
        self.setLayout(layout)

    def show_population(self, shown: ShownPopulation | None) -> None:
        if shown is None or shown == self.shown:
            return
        self.shown, stated = shown, particulars(shown.population)
        stated = {name: f"{name}: {abridged(value, 300)}" for name, value in stated.items()}
        lines = ("Text", "Language", "Genre", "Period"), ("Source",), ("Terms of use",)
        self._stated.setText("\n".join("  ·  ".join(stated[name] for name in line) for line in lines))
        self._hash.setText(stated["SHA-256"])
        self._attach.setVisible(isinstance(shown, Opened))
        self._detach.setVisible(isinstance(shown, Draw))
        if isinstance(shown, Draw):
            self.choice.setText(choice(shown))
            self._list(FIT_COLUMNS, list(map(fit_row, shown.fits)))
        else:
            self.choice.setText("The file agrees with its hash. It is not attached to this case.")
            self._list(MEMBER_COLUMNS, list(map(member_row, shown.members)))

    def _list(self, titles: tuple[str, ...], rows: list[_Row]) -> None:
        self.messages.set_rows([])
        self.writers.set_columns(map(_column, range(len(titles)), titles))
        self.writers.set_rows(rows)
        self.writers.select(0)

    def _read(self, chosen: _Row | None) -> None:
        shown, case = self.shown, self._session.case

        def messages(_: object) -> tuple[Message, ...]:
            if chosen is None:
                return ()
            if isinstance(shown, Opened):
                with shown.open() as file:
                    return file.messages(shown.members[int(str(chosen[0])) - 1])
            material = case.material()
            return next((w.messages for w in (*material.writers, *material.wider) if w.name == chosen[0]), ())

        self._session.read(self, messages, self.messages.set_rows)

    def _opened(self) -> Opened:
        assert isinstance(self.shown, Opened)
        return self.shown

    def _take_off(self) -> None:
        if self.shown:
            case, name = self._session.case, self.shown.population.name
            self._session.edit(lambda: case.populations.detach(name))


def _column(at: int, title: str) -> Column[_Row]:
    text = (lambda each: f"{each[at]:.2f}") if title == "Likeness" else None
    return Column(title, lambda each: each[at], _TIPS.get(title, ""), text, numeric=title in _NUMERIC)
