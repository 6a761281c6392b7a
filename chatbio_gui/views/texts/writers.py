"""The writers of a case, with their roles and names."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from chatbio.model import Role
from chatbio.store import Subject, SubjectKind, Suggestion, WriterInfo
from chatbio.text.alphabet import folded
from chatbio.text.plural import counted, listed
from chatbio_gui.dialogs import ask
from chatbio_gui.models.formats import brief_period, period
from chatbio_gui.session import Session
from chatbio_gui.views.coding.dialogs import ask_note
from chatbio_gui.widgets.controls import button, label, menu_button, search_box
from chatbio_gui.widgets.layouts import column, row
from chatbio_gui.widgets.panels import Notice
from chatbio_gui.widgets.plain import one_line
from chatbio_gui.widgets.table import CellStyle, Column, TableView


def _role(writer: WriterInfo) -> str:
    return (
        "questioned" if writer.role is Role.IGNORED and writer.questioned and not writer.messages else writer.role.value
    )


_MANY = 15
_HINT = "Select writers to see their messages alone."
_ROLES = {Role.CANDIDATE: "Candidate", Role.REFERENCE: "Reference writer", Role.IGNORED: "Ignored"}
_COLUMNS: list[Column[WriterInfo]] = [
    Column(
        "Writer",
        lambda writer: writer.name,
        "Tick the candidates: the people who may have written the questioned text.",
        stretch=True,
        style=lambda writer: CellStyle(ticked=writer.role is Role.CANDIDATE),
    ),
    Column("Role", _role, "Reference writers stand for whoever else might have written.", width=86),
    Column("Words", lambda writer: writer.words, "In known messages, after exclusions.", numeric=True, width=62),
    Column(
        "Dates",
        lambda writer: period(writer.first, writer.last),
        "Of the first and last known message.",
        lambda writer: brief_period(writer.first, writer.last),
        width=106,
    ),
]
_SUGGESTIONS: list[Column[Suggestion]] = [
    Column("Writers", lambda each: listed(each.names), stretch=True),
    Column("Why", lambda each: each.reason, stretch=True),
]


def _about(writer: WriterInfo) -> str:
    aliases = [one_line(alias, 40) for alias in writer.aliases if alias != writer.name]
    known = ", ".join(filter(None, (counted(writer.messages, "known message"), period(writer.first, writer.last))))
    said = [
        f"{known}.",
        f"{writer.questioned:,} questioned." if writer.questioned else "",
        f"Also {listed(aliases, 4)}." if aliases else "",
        f"Basis: {one_line(writer.basis, 90)}" if writer.basis else "",
    ]
    return " ".join(filter(None, said))


class WritersPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._writers: list[WriterInfo] = []
        self._suggestions: list[Suggestion] = []
        self.table = TableView("Writers", _COLUMNS)
        self.table.row_ticked.connect(self._toggle)
        self._search = search_box("Find a writer", self._list)
        self.hint = Notice("", button("Review…", self._review))
        self.hint.hide()

        add = self.table.add_action
        roles = [add(title, partial(self.set_role, role)) for role, title in _ROLES.items()]
        self._one = [add("Rename…", self._rename, "F2"), add("Separate the merged senders", self._separate)]
        self._one.append(add("Add a note…", self._add_note))
        others = [add("Record the basis…", self._record_basis), *self._one]
        self._merge_action = add("Merge…", self._merge)
        self._menus = [menu_button("Role", roles), menu_button("More", others)]
        self.merge = button("Merge…", self._merge, "merge", tip="Select two or more names that are one person")
        self.about = label(style="muted")
        heading = row(label("Writers", "heading", wrap=False), None, self._menus[0], self.merge, self._menus[1])
        self.setLayout(column(heading, self._search, self.hint, self.table, self.about))
        self.enable()

    def show_writers(self, writers: list[WriterInfo], suggestions: list[Suggestion]) -> None:
        self._writers, self._suggestions = sorted(writers, key=lambda writer: not writer.messages), suggestions
        self._search.setVisible(len(writers) > _MANY or bool(self._search.text()))
        self.hint.text.setText(f"Some names may be one person ({counted(len(suggestions), 'suggestion')}).")
        self.hint.setVisible(bool(suggestions))
        self._list()

    def select(self, writer: int) -> None:
        self._search.clear()
        self._list()
        self.table.select(next((at for at, each in enumerate(self.table.rows) if each.id == writer), -1))

    def enable(self) -> None:
        chosen = len(self.table.selected_positions())
        for menu in self._menus:
            menu.setEnabled(chosen > 0)
        for action in self.table.actions():
            action.setEnabled(chosen == 1 if action in self._one else chosen > 0)
        self.about.setText(_about(self.table.selected_rows()[0]) if chosen == 1 else _HINT)
        self.merge.setEnabled(chosen > 1)
        self._merge_action.setEnabled(chosen > 1)

    def set_role(self, role: Role, ids: list[int] | None = None) -> None:
        case, chosen = self._session.case, ids or self._chosen()
        # Shown at once: counting a large case's messages again takes a moment.
        among = set(chosen)
        self._writers = [replace(each, role=role) if each.id in among else each for each in self._writers]
        self._list()
        self._session.forget("overview")
        self._session.edit(lambda: case.writers.set_role(chosen, role))

    def _chosen(self) -> list[int]:
        return [writer.id for writer in self.table.selected_rows()]

    def _list(self) -> None:
        wanted = folded(self._search.text())
        found = [w for w in self._writers if any(wanted in folded(name) for name in (w.name, *w.aliases))]
        self.table.update_rows(found, lambda writer: writer.id)

    def _toggle(self, writer: WriterInfo) -> None:
        unticked = Role.IGNORED if writer.questioned else Role.REFERENCE
        if writer.role is Role.CANDIDATE:
            self.set_role(unticked, [writer.id])
        else:
            self.set_role(Role.CANDIDATE, self._chosen() if writer.id in self._chosen() else [writer.id])

    def _add_note(self) -> None:
        ask_note(self, {writer.name: Subject(SubjectKind.WRITER, writer.id) for writer in self.table.selected_rows()})

    def _rename(self) -> None:
        case, writer = self._session.case, self.table.selected_rows()[0]
        ask.texts(
            self,
            "Rename a writer",
            "The name in the exhibit is kept as an alias.",
            {"Name": writer.name},
            lambda name: self._session.edit(lambda: case.writers.rename(writer.id, name)),
        )

    def _record_basis(self) -> None:
        case, ids = self._session.case, self._chosen()
        ask.texts(
            self,
            "Record the basis",
            "Why are these messages accepted as this person's? An account or a phone is not a person.",
            {"Basis": self.table.selected_rows()[0].basis},
            lambda basis: self._session.edit(lambda: case.writers.set_basis(ids, basis)),
        )

    def _merge(self) -> None:
        case, ids, names = self._session.case, self._chosen(), [each.name for each in self.table.selected_rows()]
        ask.texts(
            self,
            "Merge into one writer",
            f"{listed(names)} will count as one person. A shared name alone does not show that they are.",
            {"Name": names[0]},
            lambda name: self._session.edit(lambda: case.writers.merge(ids, "" if name == names[0] else name)),
            "Merge",
        )

    def _separate(self) -> None:
        case, writer = self._session.case, self._chosen()[0]
        self._session.edit(lambda: case.writers.separate(writer))

    def _review(self) -> None:
        case, table = self._session.case, TableView("Suggested merges", _SUGGESTIONS)
        table.set_rows(self._suggestions)
        table.select(0)

        def merge() -> None:
            groups = joined([each.writers for each in table.selected_rows()])
            self._session.edit(lambda: [case.writers.merge(group) for group in groups])

        advice = label("Select those that you know to be one person. A shared name alone does not show it.", "muted")
        dialog = ask.Dialog(self, "Names that may be one person", "Merge the selected", merge, advice, table)
        dialog.resize(760, 420)
        dialog.open()


def joined(groups: list[tuple[int, ...]]) -> list[list[int]]:
    """Groups that share a writer become one, as a writer can be merged away only once."""
    whole: list[set[int]] = []
    for group in map(set, groups):
        whole = [*(each for each in whole if not each & group), group.union(*(each for each in whole if each & group))]
    return [sorted(each) for each in whole]
