"""The searches that the analyst has kept as markers."""

from dataclasses import replace

from PySide6.QtWidgets import QAbstractItemView, QWidget

from chatbio.errors import SettingError
from chatbio.store import Marker
from chatbio_gui.dialogs import ask
from chatbio_gui.session import Session
from chatbio_gui.widgets.controls import label, quiet_button
from chatbio_gui.widgets.layouts import column, row
from chatbio_gui.widgets.table import CellStyle, Column, TableView

_WHY = "The report gives its rates, how consistent and distinctive it is, and examples. It changes no ratio."


class MarkerList(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        name: Column[Marker] = Column(
            "Ticked ones go in the report",
            lambda marker: marker.name,
            _WHY,
            stretch=True,
            style=lambda marker: CellStyle(ticked=marker.in_report),
        )
        self.table: TableView[Marker] = TableView("Markers", [name])
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.setMinimumHeight(120)
        self.table.row_ticked.connect(self._tick)
        self.table.row_activated.connect(self.keep)
        self.table.selection_changed.connect(self._enable)
        self.edit = quiet_button("", lambda: self.keep(*self.table.selected_rows()), "edit", "Edit the name and note")
        self.remove = quiet_button("", self._remove, "remove", "Remove the marker")
        layout = column(row(label("Your markers", "strong", wrap=False), None, self.edit, self.remove), self.table)
        layout.setSpacing(4)
        self.setLayout(layout)

    def refresh(self) -> None:
        if (markers := self._session.case.markers.all()) != self.table.rows:
            self.table.set_rows(markers)
        self._enable()

    def keep(self, marker: Marker) -> None:
        """Ask for a name and a note. A marker that has a name already is replaced."""
        markers = self._session.case.markers

        def save(name: str, note: str) -> None:
            if not name:
                raise SettingError("Give the marker a name.")
            if name != marker.name and any(name == other.name for other in markers.all()):
                raise SettingError(f"There is a marker called “{name}” already. Choose another name.")
            self._session.edit(lambda: markers.save(replace(marker, name=name, note=note), marker.name))

        suggested = f"“{marker.pattern}”" + (f" for “{marker.instead_of}”" if marker.instead_of else "")
        title = "Edit the marker" if marker.name else "Keep as a marker"
        ask.texts(self.window(), title, _WHY, {"Name": marker.name or suggested, "Note": marker.note}, save)

    def _enable(self) -> None:
        for each in (self.edit, self.remove):
            each.setEnabled(bool(self.table.selected_rows()))

    def _tick(self, marker: Marker) -> None:
        markers = self._session.case.markers
        self._session.edit(lambda: markers.save(replace(marker, in_report=not marker.in_report)))

    def _remove(self) -> None:
        markers, (marker,) = self._session.case.markers, self.table.selected_rows()
        self._session.edit(lambda: markers.remove(marker.name), lambda _: self._session.notify("Removed the marker."))
