"""Who stands behind the labels of a blind run, once the names are shown again."""

from operator import itemgetter

from chatbio.presentation import answers
from chatbio.results import Run
from chatbio_gui.dialogs import ask
from chatbio_gui.views.results.tab import RunOnScreen
from chatbio_gui.widgets.controls import button
from chatbio_gui.widgets.panels import Notice
from chatbio_gui.widgets.plain import one_line
from chatbio_gui.widgets.table import Column, TableView

_LEADERS = 4


class BlindKey(Notice):
    def __init__(self) -> None:
        super().__init__("", button("All labels…", lambda: self._list()))
        self._names: dict[str, str] = {}

    def show_key(self, names: dict[str, str], reading: RunOnScreen[Run] | None) -> None:
        self._names = names
        self.show_leaders(reading)

    def show_leaders(self, reading: RunOnScreen[Run] | None) -> None:
        self.setVisible(reading is not None and bool(self._names))
        if reading is None:
            return
        labels = answers.leading_names(reading.run, reading.position, _LEADERS)
        key = (f"{each} is {one_line(self._names[each], 30)}" for each in dict.fromkeys(labels) if each in self._names)
        self.text.setText(f"This run was made blind: {'; '.join(key)}.")

    def _list(self) -> None:
        table: TableView[tuple[str, str]] = TableView(
            "Blind labels", [Column("Label", itemgetter(0)), Column("Name", itemgetter(1))]
        )
        table.set_rows(list(self._names.items()))
        ask.show(self, "Blind labels", table, 420, 460)
