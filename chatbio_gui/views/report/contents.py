"""The report's parts and their sections, to choose from and to arrange."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from chatbio.report.outline import ANNEXES, OWN, Part, Section, sections_of
from chatbio.workflows import writing
from chatbio_gui.dialogs import ask
from chatbio_gui.session import Session
from chatbio_gui.widgets.controls import quiet_button
from chatbio_gui.widgets.layouts import column, row
from chatbio_gui.widgets.table import Column, TableView

_HEAD = Part("", "Head of the first page")


class ContentsEntry(NamedTuple):
    title: str
    part: Part
    section: Section | None  # None where the software writes all of it

    @property
    def key(self) -> str:
        return self.section.key if self.section else f"part {self.part.key}"


class ContentsList(QWidget):
    def __init__(self, session: Session, whose: Callable[[Section], str]) -> None:
        super().__init__()
        self._session = session
        self._parts: list[Part] = []
        self._final = False
        columns: list[Column[ContentsEntry]] = [
            Column("Part or section", lambda entry: entry.title, stretch=True),
            Column("Wording", lambda entry: whose(entry.section) if entry.section else "", width=84),
        ]
        self.table = TableView("Parts and sections", columns)
        self.table.horizontalHeader().hide()
        self.table.setMinimumHeight(self.table.height_for(4))
        self.table.row_chosen.connect(lambda _: self._enable())
        self.up = quiet_button("", partial(self._move, -1), "up", "Move the part up")
        self.down = quiet_button("", partial(self._move, 1), "down", "Move the part down")
        self.add = quiet_button("", self._add, "add", "Add a part of your own…")
        self.rename = quiet_button("", self._rename, "edit", "Give the part another title…")
        self.remove = quiet_button("", self._remove, "remove", "Remove the part…")
        buttons = column(self.up, self.down, self.add, self.rename, self.remove, None)
        buttons.setSpacing(0)
        layout = row(self.table, buttons)
        layout.setSpacing(2)
        self.setLayout(layout)
        self.refresh(final=False)

    def refresh(self, final: bool) -> None:
        self._final = final
        if (parts := writing.parts(self._session.case)) != self._parts:
            self._parts = parts
            self.table.update_rows([entry for part in (_HEAD, *parts[:-1]) for entry in _entries(part)], _key)
            self.table.scrollTo(self.table.currentIndex())
        self._enable()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.table.scrollTo(self.table.currentIndex())

    def choose(self, key: str) -> None:
        self.table.select([entry.key for entry in self.table.rows].index(key))

    @property
    def _part(self) -> Part:
        entry = self.table.current_row()
        return entry.part if entry else _HEAD

    def _enable(self) -> None:
        part = self._part
        place = self._parts.index(part) if part in self._parts and not self._final else None
        self.up.setEnabled(bool(place))
        self.down.setEnabled(place is not None and place < len(self._parts) - 2)
        self.add.setEnabled(not self._final)
        self.rename.setEnabled(place is not None and part.key != ANNEXES)
        self.remove.setEnabled(place is not None and part.key.startswith(OWN))

    def _move(self, step: int) -> None:
        case, key = self._session.case, self._part.key

        def move() -> None:
            keys = [part.key for part in writing.parts(case)]
            before = keys.index(key) + (-1 if step < 0 else 2)
            writing.move_part(case, key, keys[min(max(before, 0), len(keys) - 1)])

        self._session.edit(move)

    def _add(self) -> None:
        keys = [part.key for part in (_HEAD, *self._parts)]
        before = keys[keys.index(self._part.key) + 1]

        def show(key: str) -> None:
            self.refresh(self._final)
            self.choose(key)

        def add(title: str) -> None:
            self._session.edit(partial(writing.add_part, self._session.case, title, before), show)

        ask.texts(self, "Add a part", "It goes after the part that is selected.", {"Title": ""}, add, "Add")

    def _rename(self) -> None:
        rename = partial(writing.rename_part, self._session.case, self._part.key)
        given = {"Title": self._part.title}
        ask.texts(self, "Title of the part", "", given, lambda title: self._session.edit(partial(rename, title)))

    def _remove(self) -> None:
        part = self._part

        def remove() -> None:
            self.choose("opinion")
            self._session.edit(partial(writing.remove_part, self._session.case, part.key))

        ask.confirm(self, "Remove the part?", f"“{part.title}” and its text will be deleted.", "Remove", remove)


def _entries(part: Part) -> list[ContentsEntry]:
    if part.key == ANNEXES:
        return [ContentsEntry("— What follows is annexed —", part, None)]
    sections = {section.key: section for section in sections_of(part)}
    main = sections.pop(part.key, None) if part.key not in ("facts", "code") else None
    return [
        ContentsEntry(part.title, part, main),
        *(ContentsEntry(f"      {each.title}", part, each) for each in sections.values()),
    ]


def _key(entry: ContentsEntry) -> str:
    return entry.key
