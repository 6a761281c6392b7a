"""How one file is read, with the means to correct it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QComboBox, QGridLayout, QTabWidget, QWidget

from chatbio.importers import ENCODINGS, FIELDS, FORMATS
from chatbio.importers.records import Options, Reason, Record, Sender, SheetPreview
from chatbio.results import Table
from chatbio.workflows.intake import Preview
from chatbio_gui.dialogs import ask
from chatbio_gui.models.formats import moment, reasons, zones
from chatbio_gui.models.previews import Offered
from chatbio_gui.session import Session
from chatbio_gui.views.exhibits.layout import LayoutMarker
from chatbio_gui.views.exhibits.questions import NamesQuestion, WhoseQuestion
from chatbio_gui.widgets.controls import button, choice, label, set_choice
from chatbio_gui.widgets.layouts import clear, column, holder, row
from chatbio_gui.widgets.panels import Card, Notice
from chatbio_gui.widgets.plain import abridged, one_line
from chatbio_gui.widgets.struck import Cuts, StruckCells
from chatbio_gui.widgets.table import Column, TableView

_ACROSS = 5
_RECORDS, _SENDERS, _CELLS, _LAYOUT = range(4)  # the tabs
_DATE_ORDERS = {"Day first": "dmy", "Month first": "mdy", "Year first": "ymd"}
_SHOWN: dict[str, Callable[[Record], bool]] = {
    "All records": lambda record: True,
    "Kept": lambda record: record.reason is None,
    "Excluded, wholly or in part": lambda record: (
        bool(record.spans) or record.reason not in (None, Reason.NOT_UNDERSTOOD)
    ),
    "Not understood": lambda record: record.reason is Reason.NOT_UNDERSTOOD,
}
_Naming = Callable[[Sender | None], str]


def _record_columns(name_of: _Naming) -> list[Column[Record]]:
    struck = "Struck-through text is not counted as the sender's."
    return [
        Column("Where", lambda record: record.locator, "The line, row or Message-ID in the file.", width=100),
        Column("Time", lambda record: moment(record.time), width=132),
        Column("Sender", lambda record: name_of(record.sender), width=130),
        Column("Text", lambda record: record.with_subject().text, struck, stretch=True),
        Column(
            "Excluded as", lambda record: record.reason or ", ".join({s.reason: 0 for s in record.spans}), width=116
        ),
    ]


def _sender_columns(name_of: _Naming) -> list[Column[tuple[Sender, int]]]:
    alone = "A number or account by which the sender can be recognised in other files."
    return [
        Column("Sender", lambda each: name_of(each[0]), stretch=True),
        Column("Identifier", lambda each: each[0].identifier, alone, width=260),
        Column("Messages", lambda each: each[1], numeric=True),
    ]


def _struck(record: Record) -> tuple[str, Cuts]:
    record = record.with_subject()
    return record.text, ((0, len(record.text), record.reason),) if record.reason else record.spans


class ReadingView(QWidget):
    def __init__(self, session: Session, correct: Callable[[Offered, dict[str, Any]], None]) -> None:
        super().__init__()
        self._session, self._on_correction = session, correct
        self._file: Offered | None = None
        self._name, self.counts, self.problem = label(style="heading"), label(style="muted"), label(style="warning")
        self.choices: dict[str, QComboBox] = {}
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(6)
        for place in range(_ACROSS):
            self._grid.setColumnStretch(place, 1)
        self.question = Notice(
            "The dates in this file could be read either way. Is 03/04 the 3rd of April or the 4th of March?",
            button("3 April", partial(self._correct, date_order="dmy")),
            button("4 March", partial(self._correct, date_order="mdy")),
        )

        self.whose, self.zip_names = WhoseQuestion(), NamesQuestion()
        self.records = TableView("Records", _record_columns(self._name_of))
        self.records.setItemDelegateForColumn(3, StruckCells(self.records, _struck))
        self._filter = choice("Records to show", {name: name for name in _SHOWN}, self._list_records)
        self.senders = TableView("Senders", _sender_columns(self._name_of))
        self.senders.row_activated.connect(lambda _: self._rename())
        self._cells = column()
        self.tabs = QTabWidget()
        self.tabs.addTab(self.records, "Records")
        rename = row(button("Correct the name…", self._rename, "edit"), None)
        self.tabs.addTab(holder(column(self.senders, rename)), "Senders")
        self.tabs.addTab(holder(self._cells), "The table's first rows")
        self.marker = LayoutMarker(self._correct)
        self.tabs.addTab(self.marker, "Layout")
        self.tabs.setCornerWidget(self._filter)
        self.tabs.currentChanged.connect(lambda at: self._filter.setEnabled(at == _RECORDS))
        heading = column(self._name, self.counts)
        heading.setSpacing(0)
        layout = column(
            Card("", heading, self.problem, self._grid), self.question, self.whose, self.zip_names, self.tabs
        )
        layout.setStretchFactor(self.tabs, 1)
        self.setLayout(layout)

    def show_file(self, file: Offered) -> None:
        if self._file is None or self._file.preview.exhibit.data is not file.preview.exhibit.data:
            self.tabs.setCurrentIndex(_RECORDS)
        self._file, preview = file, file.preview
        reading, table = preview.reading, preview.reading.table if preview.reading else preview.table
        self._name.setText(one_line(preview.exhibit.name, 120))
        excluded = f"{sum(file.excluded.values()):,} excluded" + (
            f" ({reasons(file.excluded)})" if file.excluded else ""
        )
        self.counts.setText(f"{file.kept:,} kept  ·  {excluded}  ·  {file.not_understood:,} not understood")
        self.counts.setVisible(reading is not None)
        self.problem.setText(abridged(" ".join(reading.warnings) if reading else preview.error, 500))
        self.problem.setVisible(bool(self.problem.text()))
        self.question.setVisible(preview.needs_date_order)
        self._offer_choices(file, table)
        self.senders.set_rows(file.senders.most_common())
        self.tabs.setTabText(_SENDERS, f"Senders ({len(file.senders):,})")
        self._show_layout(preview, table)
        self._list_records()

    def _show_layout(self, preview: Preview, table: SheetPreview | None) -> None:
        """A file that could not be read opens on the tab where that can be mended."""
        reading = preview.reading
        self.tabs.setTabVisible(_CELLS, table is not None)
        clear(self._cells)
        if table:
            rows = tuple((*cells, *[""] * len(table.headings)) for cells in table.rows)
            self._cells.addWidget(TableView.of(Table("The table's first rows", table.headings, rows)))
        if table and not reading:
            self.tabs.setCurrentIndex(_CELLS)
        self.tabs.setTabVisible(_LAYOUT, preview.layout is not None)
        if preview.layout:
            self.marker.show_preview(preview.layout)
            if not reading or self.tabs.currentIndex() == _LAYOUT:
                self.tabs.setCurrentIndex(_RECORDS if reading else _LAYOUT)

    def release(self) -> None:
        """Let go of the records, which may be a million."""
        self._file = None
        self._session.forget(self)
        self.records.set_rows(())

    def _offer_choices(self, file: Offered, table: SheetPreview | None) -> None:
        reading, options = file.preview.reading, file.preview.exhibit.options
        clear(self._grid)
        self.choices = {}
        by_title = {title: name for name, title in sorted(FORMATS.items(), key=lambda each: each[1].casefold())}
        chosen = reading.format if reading else options.format
        formats = {"Recognise it": "", **by_title}
        self._offer("Format", formats, chosen, lambda name: self._correct(format=name, layout=""))
        encoding = reading.encoding if reading else options.encoding
        if encoding or not reading:
            encodings = {"Detect it": "", **{name: name for name in (encoding, *ENCODINGS) if name}}
            self._offer("Encoding", encodings, encoding, lambda name: self._correct(encoding=name))
        if reading and reading.date_order:
            orders = {"Not chosen": None, **_DATE_ORDERS}
            self._offer("Date order", orders, reading.date_order, lambda order: self._correct(date_order=order))
        self._offer("Time zone", zones(), options.time_zone, lambda zone: self._correct(time_zone=zone))
        if table is not None:
            self._offer_columns(table, options.sheet)

    def _offer_columns(self, table: SheetPreview, sheet: str) -> None:
        if len(table.sheets) > 1:
            sheets = {"All with messages": "", **{name: name for name in table.sheets}}
            self._offer("Sheet", sheets, sheet, lambda name: self._correct(sheet=name, columns={}))
        headings = {"None": "", **{heading: heading for heading in table.headings if heading}}
        for field in FIELDS:
            chosen = table.columns.get(field, "")
            self._offer(f"{field.capitalize()} column", headings, chosen, partial(self._map, table, field))

    def _offer(self, name: str, among: dict[str, Any], chosen: object, change: Callable[[Any], None]) -> None:
        box: QComboBox = choice(name, among, lambda: change(box.currentData()))
        box.setMinimumContentsLength(6)
        box.view().setMinimumWidth(220)
        set_choice(box, chosen)
        field = column(label(name, "muted", wrap=False), box)
        field.setSpacing(2)
        self._grid.addLayout(field, *divmod(len(self.choices), _ACROSS))
        self.choices[name] = box

    def _name_of(self, sender: Sender | None) -> str:
        return self._file.name_of(sender) if self._file else ""

    def _map(self, table: SheetPreview, field: str, heading: str) -> None:
        others = {name: "" if used == heading else used for name, used in table.columns.items()}
        self._correct(columns={**others, field: heading})

    def _correct(self, **changes: Any) -> None:
        if self._file:
            self._on_correction(self._file, changes)

    def _list_records(self) -> None:
        records, wanted = self._file.records if self._file else [], _SHOWN[self._filter.currentData()]
        self._session.forget(self)
        self.records.set_rows(records if self._filter.currentIndex() == 0 else ())
        if self._filter.currentIndex():
            self._session.read(self, lambda _: list(filter(wanted, records)), self.records.set_rows)

    def _rename(self) -> None:
        if self._file is None or not self.senders.rows:
            return
        (sender, _), options = self.senders.current_row() or self.senders.rows[0], self._file.preview.exhibit.options
        text = "The file stays as it is; the correction is recorded with the exhibit."
        ask.texts(self, "Correct a sender", text, {"Name": sender.label}, partial(self._name_sender, options, sender))

    def _name_sender(self, options: Options, sender: Sender, name: str) -> None:
        earlier = {read: name if given == sender.label else given for read, given in options.names.items()}
        if name:
            self._correct(names={**earlier, sender.label: name})
