"""Choosing the writers or messages that a tool looks at."""

from collections.abc import Mapping

from PySide6.QtCore import Signal

from chatbio.errors import SettingError
from chatbio.model import Role
from chatbio.search import Index, Scope
from chatbio.search.sources import ALL_TEXTS, KNOWN, QUESTIONED, REFERENCE
from chatbio.text.plural import counted, listed
from chatbio_gui.dialogs.ask import Dialog
from chatbio_gui.widgets.controls import Choice, label, set_choice, set_options
from chatbio_gui.widgets.plain import set_tip
from chatbio_gui.widgets.table import CellStyle, Column, TableView

SCOPES = {
    "All texts": ALL_TEXTS,
    "Known texts": KNOWN,
    "Candidates": Scope(roles=(Role.CANDIDATE,)),
    "Reference writers": REFERENCE,
    "Questioned texts": QUESTIONED,
}
EVERY_ROLE = (Role.CANDIDATE, None, Role.REFERENCE)

_SEVERAL = "several"
_HOW = "To choose by date, exhibit or addressee, or message by message, select on the Texts page and use More."


class ScopePicker(Choice):
    changed = Signal()

    def __init__(self, name: str, groups: Mapping[str, Scope], roles: tuple[Role | None, ...] = EVERY_ROLE) -> None:
        """It offers these groups, then each writer or questioned text of these roles."""
        super().__init__()
        self.setAccessibleName(name)
        set_tip(self, name)
        self.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setMaxVisibleItems(16)
        self.setMinimumWidth(100)
        self.setMaximumWidth(280)
        self._groups, self._roles = groups, roles
        self._names: dict[str, Role | None] = {}
        self._own: dict[str, Scope] = {}  # several names, or some messages
        self._last: object = None
        self.currentIndexChanged.connect(lambda: self._picked())
        self._list()

    @property
    def scope(self) -> Scope:
        return self._last if isinstance(self._last, Scope) else ALL_TEXTS

    def offer(self, index: Index | None) -> None:
        given = list(zip(index.sources.names, index.sources.roles, strict=True)) if index else []
        names = {name: role for wanted in self._roles for name, role in given if role is wanted}
        if names != self._names:
            self._names = names
            self._own = {title: own for title, own in self._own.items() if set(own.names or ()) <= set(names)}
            self._list()

    def take(self, ids: frozenset[int], pick: bool) -> None:
        """Offer the messages that the Texts page has handed over."""
        scope = Scope(where=lambda message: message.id in ids)
        self._own = {f"The {counted(len(ids), 'message')} from Texts": scope}
        self._list(scope if pick else None)

    def _list(self, wanted: Scope | None = None) -> None:
        singles = {name if role else f"{name} (questioned)": Scope((name,)) for name, role in self._names.items()}
        first, rest = (self._groups, singles) if self._groups else (singles, {})
        # A writer may be called what a group is.
        rest = {f"{name} " if name in first else name: scope for name, scope in rest.items()}
        set_options(self, {**first, **self._own, **({"Several…": _SEVERAL} if len(singles) > 1 else {}), **rest})
        set_choice(self, wanted or self._last)
        self._last = self.currentData()

    def _picked(self) -> None:
        if self.currentData() == _SEVERAL:
            set_choice(self, self._last)
            self._ask()
        else:
            self._last = self.currentData()
            self.changed.emit()

    def _ask(self) -> None:
        names, ticked = list(self._names), set(self.scope.names or ())
        columns: list[Column[str]] = [
            Column("Writer or text", str, stretch=True, style=lambda name: CellStyle(ticked=name in ticked)),
            Column("Role", lambda name: str(self._names[name] or "questioned"), width=100),
        ]
        table = TableView("Writers and questioned texts", columns)
        table.set_rows(names)
        table.setMinimumHeight(table.height_for(10))

        def tick(name: str) -> None:
            ticked.symmetric_difference_update({name})
            table.swap_rows(names)

        def choose() -> None:
            if not ticked:
                raise SettingError("Tick one writer or text at least.")
            scope = Scope(tuple(name for name in names if name in ticked))
            self._own = {listed(scope.names or (), 3): scope} if len(ticked) > 1 else {}
            self._list(scope)
            self.changed.emit()

        table.row_ticked.connect(tick)
        Dialog(self.window(), "Choose several", "Choose", choose, table, label(_HOW, "muted")).open()
