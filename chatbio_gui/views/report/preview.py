"""The report as it will be exported, made again after each change. It never leaves memory."""

from PySide6.QtWidgets import QSpinBox, QWidget

from chatbio.progress import Progress
from chatbio.report.options import ReportOptions
from chatbio.report.pages import Pages, pages_of
from chatbio_gui.session import Session
from chatbio_gui.views.report.sheets import Sheets
from chatbio_gui.widgets.banner import explain
from chatbio_gui.widgets.controls import choice, label
from chatbio_gui.widgets.layouts import column, row
from chatbio_gui.widgets.plain import abridged


class ReportPreview(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None  # everything that decided the preview on show
        self.view = Sheets(session)
        self.view.setAccessibleName("Preview of the report")
        self.state = label(style="muted")
        self.page = QSpinBox(prefix="Page ", minimum=1, maximum=1)
        self.page.setKeyboardTracking(False)
        self.page.setAccessibleName("Page")
        self.page.valueChanged.connect(self._turn)
        self.view.turned.connect(lambda number: self.page.setValue(number + 1))
        zoom = choice("Zoom", {"Page width": False, "Whole page": True}, lambda: self.view.fit(zoom.currentData()))
        tools = row(self.state, self.page, zoom)
        tools.setStretch(0, 1)
        self.setLayout(column(tools, self.view))

    def show_report(self, run: int, options: ReportOptions) -> None:
        self.state.setText("Updating the preview…")
        case, shown = self._session.case, self._shown

        def work(progress: Progress) -> tuple[object, Pages | None]:
            from chatbio.workflows.export import preview

            last_change = max((entry.number for entry in case.log.entries() if entry.action != "export"), default=0)
            basis = run, options, case.report.state(), last_change
            return basis, None if basis == shown else pages_of(preview(case, run, options, progress))

        self._session.read(self, work, self._show, lambda error: self.state.setText(abridged(explain(error), 300)))

    def show_part(self, title: str) -> None:
        for heading, number in self.view.pages.sections if self.view.pages else ():
            if heading.partition(". ")[2] == title:
                self.view.turn_to(number)

    def clear(self) -> None:
        self._session.forget(self)
        self._shown = None
        self.view.show_pages(None)

    def _show(self, made: tuple[object, Pages | None]) -> None:
        self._shown, pages = made
        if pages is not None:
            self.page.setMaximum(pages.total)
            self.page.setSuffix(f" of {pages.total}")
            self.view.show_pages(pages)
        self.state.setText("Preview")

    def _turn(self, page: int) -> None:
        if self.view.current() != page - 1:
            self.view.turn_to(page - 1)
