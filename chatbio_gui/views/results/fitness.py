"""The fitness checks and the comparability table, as they stood for a run."""

from chatbio.results import LinkingRun, Run
from chatbio_gui.views.results.tab import RunOnScreen, Tab, split, titled
from chatbio_gui.widgets.checks import PROFILE_COLUMNS, CheckList, ReferenceHint
from chatbio_gui.widgets.controls import label
from chatbio_gui.widgets.layouts import column, scrolled
from chatbio_gui.widgets.panels import Card
from chatbio_gui.widgets.set_aside import set_aside_table
from chatbio_gui.widgets.table import TableView


class FitnessTab(Tab[Run]):
    def __init__(self, reading: RunOnScreen[Run]) -> None:
        super().__init__(reading)
        run, hint = reading.run, ReferenceHint(reading.session)
        self.checks = CheckList(run.checks)
        self.profiles = TableView("Comparability", PROFILE_COLUMNS)
        self.profiles.set_rows(sorted(run.profiles, key=lambda profile: profile.role is not None))
        checks = titled(label("Checks", "strong"), scrolled(column(hint, Card("", self.checks), None)))
        tables = titled(label("Comparability", "strong"), self.profiles)
        if run.set_aside:
            self.set_aside = set_aside_table()
            self.set_aside.set_rows(run.set_aside)
            tables = split(tables, titled(label("Set aside", "strong"), self.set_aside), 0.55, stacked=True)
        self.setLayout(column(split(checks, tables, 0.42)))
        hint.show_for(len(run.candidates) + len(run.reference))
        if isinstance(run, LinkingRun):
            hint.hide()
