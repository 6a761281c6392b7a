"""The concordance of a piece of evidence, which opens in the place of another pane."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from chatbio.model import Role, as_account
from chatbio.presentation.answers import for_each_text
from chatbio.presentation.measures import NGRAM_KINDS
from chatbio.presentation.numbers import ngram_text
from chatbio.progress import Progress
from chatbio.results import Run
from chatbio_gui.views.results.tab import RunOnScreen
from chatbio_gui.views.search.concordance import Concordance
from chatbio_gui.widgets.controls import label, quiet_button
from chatbio_gui.widgets.layouts import column, holder, row
from chatbio_gui.widgets.plain import one_line

if TYPE_CHECKING:
    from chatbio.search import Found, Index, Tally


class Drawer(QStackedWidget):
    closed = Signal()

    def __init__(self, reading: RunOnScreen[Run], front: QWidget, tab: QWidget) -> None:
        super().__init__()
        self._reading = reading
        self._sought = ""
        self.title = label(style="strong", wrap=False)
        self.keep = quiet_button("Search…", self._search, "marker", "Refine this search, or keep it as a variable")
        close = quiet_button("", self.shut, "close", "Close the concordance (Esc)")
        heading = row(self.title, self.keep, close)
        heading.setStretch(0, 1)
        self.addWidget(front)
        self._kind = label(style="muted")
        above = column(heading, self._kind)
        above.setSpacing(0)
        self._back = column(above)
        self._back.setSpacing(4)
        self.addWidget(holder(self._back))
        self._escape = QShortcut(QKeySequence.StandardKey.Cancel, tab, self.shut)
        self._escape.setEnabled(False)

    @cached_property
    def concordance(self) -> Concordance:
        """Built at the first click, as its tables are a third of the time that a tab takes to open."""
        concordance = Concordance(self._reading.session)
        self._back.addWidget(concordance, 1)
        return concordance

    def open(
        self,
        typed: str,
        find: Callable[["Index", Progress], "Found"],
        writers: Sequence[str],
        kind: str = "",
        title: str = "",
    ) -> None:
        """`typed` is the stretch as its writer typed it. These writers come first, then the others by their rate."""
        name = self._reading.text.name if for_each_text(self._reading.run) else None
        self._sought = typed
        self._kind.setText(NGRAM_KINDS.get(kind, ""))
        self._kind.setVisible(kind in NGRAM_KINDS)
        self.title.setText("Concordance" if self._reading.lookup.ready else "Reading the known texts…")
        self.concordance.clear()
        self.setCurrentIndex(1)
        self._escape.setEnabled(True)

        def work(index: "Index", progress: Progress) -> tuple["Found", list["Tally"]]:
            found = find(index, progress)
            known = [tally for tally in found.tallies if tally.role]
            known.sort(key=lambda tally: (tally.name not in writers, tally.role is not Role.CANDIDATE, -tally.rate))
            asked = [t for t in found.tallies if not t.role and (t.name == name or as_account(t.name) in writers)]
            return found, known + asked

        def done(result: tuple["Found", list["Tally"]]) -> None:
            self.title.setText(one_line(title, 50) or f"Concordance of “{one_line(ngram_text(result[0].sought), 30)}”")
            self.concordance.show_found(*result, writers)

        self._reading.lookup.find(self, work, done, self._failed)

    def shut(self) -> None:
        if self.currentIndex():
            self._reading.lookup.cancel(self)
            self.setCurrentIndex(0)
            self._escape.setEnabled(False)
            self.closed.emit()

    def _failed(self, error: Exception) -> None:
        self.shut()
        self._reading.session.failed.emit(error)

    def _search(self) -> None:
        self._reading.session.go("Search", self._sought.strip("\n"))
