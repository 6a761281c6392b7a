"""The analyst's part of the report on the left, the report itself on the right."""

from functools import partial

from PySide6.QtWidgets import QSplitter, QTabWidget

from chatbio.progress import Progress
from chatbio.store import Stage
from chatbio.workflows.saving import Destination
from chatbio_gui.dialogs import files
from chatbio_gui.dialogs.saving import save_to
from chatbio_gui.models.formats import local_moment
from chatbio_gui.session import Session
from chatbio_gui.views.page import Command, Page
from chatbio_gui.views.report.options import OptionsForm
from chatbio_gui.views.report.preview import ReportPreview
from chatbio_gui.views.report.sections import Sections
from chatbio_gui.views.report.stages import Stages, described
from chatbio_gui.widgets.controls import action, button, choice, menu_button, set_choice, set_options
from chatbio_gui.widgets.panels import EmptyState, Notice

EXPORT_KINDS = {
    "PDF report": ".pdf",
    "Word document": ".docx",
    "Results as a spreadsheet": ".csv",
    "Results as JSON": ".json",
}


class ReportPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Report")
        self.run = choice("Run to report", {}, self.refresh)
        self.run.setMinimumContentsLength(26)
        self._latest = 0
        others = [action(self, f"{kind}…", partial(self.export, kind)) for kind in list(EXPORT_KINDS)[1:]]
        self.export_pdf = button("Export PDF…", self.export, "export", primary=True, tip="Ctrl+E")
        self._tools = (self.run, menu_button("Other formats", others), self.export_pdf)
        for widget in self._tools:
            self.actions_row.addWidget(widget)

        self.options = OptionsForm(session)
        self.options.changed.connect(self._save_options)
        self.sections, self.stages, self.preview = Sections(session), Stages(session), ReportPreview(session)
        self.sections.part_chosen.connect(self.preview.show_part)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.sections, "Your sections")
        self.tabs.addTab(self.options, "Options")
        self.tabs.addTab(self.stages, "Review and issue")
        sides = QSplitter(childrenCollapsible=False)
        sides.addWidget(self.tabs)
        sides.addWidget(self.preview)
        sides.setSizes([470, 600])
        self.stale = Notice(
            "The material has changed since this run. The report says so.",
            button("Analyse again", partial(session.go, "Analyse")),
        )
        self.body.addWidget(self.stale)
        self.body.addWidget(sides, 1)
        self._nothing = EmptyState(
            "report",
            "Nothing to report yet",
            "A report is made from a run. Analyse the case first.",
            button("Go to Analyse", partial(session.go, "Analyse"), primary=True),
        )
        advice = "Its report would give the blind labels away. Analyse again, or show the names on the Analyse page."
        to_analyse = button("Go to Analyse", partial(session.go, "Analyse"))
        self._named = EmptyState("lock", "This run was made with names", advice, to_analyse)

    def refresh(self) -> None:
        case = self.session.case
        runs = {run.number: run for run in reversed(case.runs.all())}
        for widget in self._tools:
            widget.setVisible(bool(runs))
        if not runs:
            self.set_empty(self._nothing)
            return
        titles = {f"{run.title} ({run.request.question}), {local_moment(run.time)}": n for n, run in runs.items()}
        set_options(self.run, titles)
        if max(runs) != self._latest:
            self._latest = max(runs)
            set_choice(self.run, self._latest)
        number, options, state = self.run.currentData(), self.options.value(), case.report.state()
        self.subtitle.setText(described(state, number))
        self.set_empty(self._named if runs[number].hidden else None)
        for widget in self._tools[1:]:
            widget.setEnabled(not runs[number].hidden)
        if runs[number].hidden:
            self.preview.clear()
            return
        self.stale.setVisible(runs[number].stale)
        self.sections.show_sections(options.template, state, number)
        self.options.show_runs(list(runs.values()), number, state.stage is Stage.FINAL)
        self.stages.show_state(state, number, options)
        self.preview.show_report(number, options)

    def reveal(self, target: object) -> None:
        if isinstance(target, int):
            set_choice(self.run, target)
            self.refresh()
        elif target is Command.START and self.run.count() and self.export_pdf.isEnabled():
            self.export()

    def export(self, kind: str = "PDF report") -> None:
        case, number, options = self.session.case, self.run.currentData(), self.options.value()
        # A pseudonymised report should not carry the case's title out in its file name.
        name = "Report" if options.pseudonymised else f"Report {case.settings.details().title}"
        if (path := files.save_as(self, "Export", name, {kind: EXPORT_KINDS[kind], **EXPORT_KINDS})) is None:
            return

        def work(to: Destination, progress: Progress) -> None:
            from chatbio.workflows.export import export

            export(case, number, to, options, progress)

        save_to(self, "Exporting", path, work)

    def _save_options(self) -> None:
        self.session.flushing.emit()
        self.options.keep()
