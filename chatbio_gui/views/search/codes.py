"""The analyst's tree of codes, counted by writer."""

from functools import partial

from PySide6.QtWidgets import QAbstractItemView

from chatbio.habits.wording import short_names
from chatbio.text.plural import counted
from chatbio.workflows.coding import CodeCounts, CodeUse, coded_spans, count_codes
from chatbio_gui.dialogs import ask
from chatbio_gui.session import Session
from chatbio_gui.theme import colours
from chatbio_gui.views.coding.dialogs import ask_code
from chatbio_gui.views.habits.adding import codes_as_variable
from chatbio_gui.views.search.tool import Export, SearchRequest, Tool, Work, exported
from chatbio_gui.widgets.controls import button
from chatbio_gui.widgets.table import CellStyle, Column

_SHOWN = 40  # writers' columns; the export has them all
_HOW = "To code, select words in a message, here or on the Texts page, and press Code."


def _columns(counts: CodeCounts) -> list[Column[CodeUse]]:
    shown = counts.listed[:_SHOWN]

    def of_source(at: int, title: str) -> Column[CodeUse]:
        name, words = counts.sources.names[at], counted(counts.sources.words[at], "word")
        tip = f"Spans in the {words} of {name}"
        return Column(title, lambda use: use.found.tallies[at].occurrences if use.found else None, tip, numeric=True)

    code: Column[CodeUse] = Column(
        "Code",
        lambda use: str(use.code),
        "A code's counts include those of the codes below it",
        lambda use: "     " * (len(use.code.path) - 1) + use.code.name,
        style=lambda use: CellStyle("" if use.found else colours().muted, bold=use.code.parent is None),
    )
    spans: Column[CodeUse] = Column("Spans", lambda use: len(use.found) or None, "In the chosen texts", numeric=True)
    return [code, spans, *map(of_source, shown, short_names([counts.sources.names[at] for at in shown]))]


class Codes(Tool[CodeCounts]):
    title = "Codes"
    tip = "Your own tree of codes, and how often each writer has each"
    follows_case = True

    def __init__(self, session: Session) -> None:
        add = button("New code…", self._add, "add")
        self._for_one = [button("Edit…", self._edit, "edit"), button("Remove", self._remove, "remove")]
        super().__init__(session, add, *self._for_one, None)
        self._titles: list[str] = []
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.selection_changed.connect(self._chosen)
        self.table.row_activated.connect(lambda: self._edit())

    @property
    def chosen(self) -> CodeUse | None:
        return next(iter(self.table.selected_rows()), None)

    def work(self, asked: SearchRequest) -> Work[CodeCounts]:
        case = self.session.case
        return lambda index, progress: count_codes(case, asked.scope, index.sources, progress)

    def show_result(self, result: CodeCounts) -> None:
        self.result, chosen, columns = result, self.chosen, _columns(result)
        if [column.tip for column in columns] != self._titles:
            self._titles = [column.tip for column in columns]
            self.table.set_columns(columns)
            self.table.set_rows(result.uses)
            ids = [use.code.id for use in result.uses]
            self.table.select(ids.index(chosen.code.id) if chosen and chosen.code.id in ids else -1)
        else:
            self.table.update_rows(result.uses, lambda use: use.code.id)
        self.summary.setText(f"{_HOW} The counts are of what you have coded, and not of all there is.")
        self._chosen()

    def exports(self) -> dict[str, Export]:
        counts = {"Codes by writer": exported(self.result.table)} if self.result else {}
        return counts | {"Coded spans": exported(coded_spans, self.session.case)}

    @property
    def can_keep(self) -> bool:
        return self.chosen is not None

    def keep(self, asked: SearchRequest) -> None:
        """Its variants are the codes just below it that are in use."""
        if self.chosen and self.result:
            code = self.chosen.code
            below = [use.code for use in self.result.uses if use.code.parent == code.id and use.found]
            codes_as_variable(self, self.session, code.name, below or [code])

    def _chosen(self) -> None:
        for each in self._for_one:
            each.setEnabled(self.chosen is not None)
        self.lines_chosen.emit(self.chosen and self.chosen.found.lines())

    def _add(self) -> None:
        code = self.chosen and self.chosen.code
        ask_code(self, under=code and (code.parent or code.id))

    def _edit(self) -> None:
        if self.chosen:
            ask_code(self, self.chosen.code)

    def _remove(self) -> None:
        if use := self.chosen:
            remove = partial(self.session.edit, partial(self.session.case.codebook.remove, use.code.id))
            text = f"“{use.code}” and the codes below it are taken off every span. Edit > Undo takes that back."
            ask.confirm(self.window(), "Remove the code?", text, "Remove", remove)
