"""The populations of the case, and the files that could become so."""

from collections.abc import Callable
from pathlib import Path

from chatbio.model import Draw, Role, Taken
from chatbio.presentation.populations import own_people_advice, own_people_used
from chatbio.progress import Progress
from chatbio.store import Case
from chatbio.workflows import populations
from chatbio.workflows.populations import POPULATION_SUFFIX, CopiedInClear, OwnWriter, PopulationFile
from chatbio_gui.cases import with_passphrase
from chatbio_gui.dialogs import ask, files
from chatbio_gui.session import Session
from chatbio_gui.views.page import Command, Page
from chatbio_gui.views.populations.building import BuildDialog, BuildRequest
from chatbio_gui.views.populations.details import Opened, PopulationDetails, ShownPopulation
from chatbio_gui.widgets.controls import button, quiet_button
from chatbio_gui.widgets.layouts import column, holder
from chatbio_gui.widgets.panels import EmptyState, Notice
from chatbio_gui.widgets.plain import abridged
from chatbio_gui.widgets.table import Column, TableView

_MOST_ROWS = 3  # in view


def _chosen_writers(shown: ShownPopulation) -> int | None:
    return sum(fit.taken is Taken.CHOSEN for fit in shown.fits) if isinstance(shown, Draw) else None


_COLUMNS: list[Column[ShownPopulation]] = [
    Column("Population", lambda each: each.population.name, stretch=True),
    Column("In this case", lambda each: "attached" if isinstance(each, Draw) else "not attached", width=130),
    Column("Writers", lambda each: each.population.writers, numeric=True, width=90),
    Column("Chosen", _chosen_writers, "As reference writers for this case's candidates.", numeric=True, width=120),
]


class PopulationsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Populations", "Reference writers that are collected once and serve many cases.")
        self.actions_row.addWidget(button("Open a population…", self._choose, "folder"))
        self.actions_row.addWidget(button("Build a population…", self.ask_to_build, "add"))
        self._opened: dict[str, Opened] = {}
        self._wanted = ""  # the hash of the population to show next
        self._ignored: list[int] = []
        self._use_own = button("Use them", self._make_reference, "writers", tip="Make them reference writers")
        self.own = Notice("", self._use_own)
        self.notes = Notice("", quiet_button("", lambda: self.notes.hide(), "close", "Dismiss this note"))
        self.table = TableView("Populations", _COLUMNS)
        self.details = PopulationDetails(session, self._attach)
        self.table.row_chosen.connect(self.details.show_population)
        both = column(self.table)
        both.addWidget(self.details, 1)
        both.setSpacing(12)
        self._both = holder(both)
        self._nothing = EmptyState(
            "writers",
            "No population is attached",
            "A ratio needs other people to compare with. A population supplies them, from an earlier case, an export "
            "or a public corpus. ChatBio takes the writers who are most like the candidates, and shows why.",
            button("Open a file…", self._choose, primary=True),
        )
        for each in (self.own, self.notes, self._both):
            each.hide()
        for widget, stretch in ((self.own, 0), (self.notes, 0), (self._both, 1), (self._nothing, 1)):
            self.body.addWidget(widget, stretch)

    def refresh(self) -> None:
        case = self.session.case

        def read(progress: Progress) -> tuple[tuple[Draw, ...], list[OwnWriter]]:
            return case.material(progress).draws if case.populations.all() else (), populations.own_people(case)

        self.session.read(self, read, lambda found: self._show(*found))

    def reveal(self, target: object) -> None:
        if isinstance(target, Path):
            self.open(target)
        elif target is Command.START:
            self._choose()

    def open(self, path: Path, passphrase: str = "") -> None:
        def attempt(passphrase: str, failed: Callable[[Exception], None]) -> None:
            def inspect(progress: Progress) -> Opened:
                with PopulationFile(path, passphrase) as file:
                    file.check(progress)
                    return Opened(file.population, file.members, path, passphrase)

            self.session.run("Checking the population", inspect, self._inspect, failed)

        with_passphrase(self, path, attempt, passphrase)

    def ask_to_build(self) -> None:
        BuildDialog(self, self._build).open()

    def _choose(self) -> None:
        if path := files.open_one(self, "Open a population", f"ChatBio populations (*{POPULATION_SUFFIX})"):
            self.open(path)

    def _inspect(self, opened: Opened) -> None:
        self._wanted = opened.population.sha256
        self._opened[self._wanted] = opened
        self.refresh()

    def _build(self, order: BuildRequest) -> None:
        sources: list[Path | Case] = [*order.paths, *[self.session.case] * order.from_case]

        def work(progress: Progress) -> populations.BuiltPopulation:
            return populations.build(
                order.target,
                sources,
                order.label,
                genre=order.genre,
                passphrase=order.passphrase,
                in_clear=True,  # for an encrypted case the box was ticked, so the analyst has cleared it
                options=order.options,
                progress=progress,
            )

        def done(built: populations.BuiltPopulation) -> None:
            self.notes.text.setText(abridged("\n".join(built.notes[-4:]), 600))
            self.notes.setVisible(bool(built.notes))
            self.session.notify(f"Built {order.target.name}.")
            self.open(order.target, order.passphrase)

        self.session.run("Building the population", work, done)

    def _attach(self, opened: Opened, in_clear: bool = False) -> None:
        case = self.session.case

        def work(progress: Progress) -> None:
            with opened.open() as file:
                populations.attach(case, file, progress, in_clear)

        def failed(error: Exception) -> None:
            if isinstance(error, CopiedInClear):
                ask.confirm(
                    self, "Attach it without encryption?", str(error), "Attach", lambda: self._attach(opened, True)
                )
            else:
                self.session.failed.emit(error)

        def done(_: None) -> None:
            self._wanted = opened.population.sha256
            self._opened.pop(self._wanted, None)
            self.session.notify(f"Attached {opened.population.name}.")

        self.session.run("Attaching the population", work, done, failed)

    def _make_reference(self) -> None:
        case, ignored = self.session.case, self._ignored
        self.session.edit(lambda: case.writers.set_role(ignored, Role.REFERENCE))

    def _show(self, draws: tuple[Draw, ...], people: list[OwnWriter]) -> None:
        ignored = [one.writer for one in people if one.overlooked]
        used = [one.writer.name for one in people if one.beside_a_candidate and not one.overlooked]
        self._ignored = [writer.id for writer in ignored]
        said = own_people_advice([writer.name for writer in ignored]) if ignored else own_people_used(used)
        self.own.text.setText(abridged(said, 600))
        self.own.setVisible(bool(ignored or used))
        self._use_own.setVisible(bool(ignored))

        rows: list[ShownPopulation] = [*draws, *self._opened.values()]
        current = self.table.current_row()
        wanted, self._wanted = self._wanted or (current.population.sha256 if current else ""), ""
        self.table.set_rows(rows)
        height = self.table.verticalHeader().defaultSectionSize()
        heading = self.table.horizontalHeader().sizeHint().height()
        self.table.setFixedHeight(heading + height * min(len(rows), _MOST_ROWS) + 6)
        self._both.setVisible(bool(rows))
        self._nothing.setVisible(not rows)
        if rows:
            self.table.select(max((at for at, one in enumerate(rows) if one.population.sha256 == wanted), default=0))
            self.details.show_population(self.table.current_row())
