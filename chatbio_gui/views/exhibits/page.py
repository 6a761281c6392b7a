"""The exhibits of the case, and the ways to add one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from chatbio.importers import FORMATS
from chatbio.model import Role
from chatbio.progress import Progress
from chatbio.store import Case, ExhibitInfo
from chatbio.text.plural import counted, listed
from chatbio.workflows import intake
from chatbio_gui.cases import choose_case, with_passphrase
from chatbio_gui.dialogs import files
from chatbio_gui.dialogs.particulars import ParticularsDialog
from chatbio_gui.models.previews import Offered, offered
from chatbio_gui.session import Session
from chatbio_gui.tasks import soon
from chatbio_gui.views.exhibits.details import ExhibitDetails
from chatbio_gui.views.exhibits.preview import PreviewPanel
from chatbio_gui.views.exhibits.retype import IMAGES, RetypeDialog
from chatbio_gui.views.page import Command, Page
from chatbio_gui.widgets.controls import action, button, menu_button, quiet_button
from chatbio_gui.widgets.layouts import row
from chatbio_gui.widgets.panels import EmptyState, Notice
from chatbio_gui.widgets.plain import abridged
from chatbio_gui.widgets.table import CellStyle, Column, TableView

_SUBTITLE = "Each file is kept unchanged inside the case, with its SHA-256. Drop more at any time."
_COLUMNS: list[Column[ExhibitInfo]] = [
    Column("No.", lambda each: each.number, numeric=True, width=52),
    Column("Police no.", lambda each: each.particulars.police_number, "The police exhibit number.", width=80),
    Column("Name", lambda each: each.name, stretch=True, style=lambda each: CellStyle(struck=each.withdrawn)),
    Column("Format", lambda each: "Retyped" if each.retyped else FORMATS.get(each.format, each.format), width=104),
    Column("Kept", lambda each: each.kept, "Messages that count as their sender's words.", numeric=True, width=70),
    Column(
        "Excluded",
        lambda each: sum(each.excluded.values()),
        "Notices, placeholders, quotes and the like. They can be restored on the Texts page.",
        numeric=True,
    ),
    Column(
        "Not understood", lambda each: each.not_understood, "Parts that could not be read as messages.", numeric=True
    ),
]


class ExhibitsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Exhibits", _SUBTITLE)
        ways = {
            "Add a folder…": self._choose_folder,
            "Paste or retype messages…": self.retype,
            "Add another case's writers as reference…": self._choose_case,
        }
        self.actions_row.addWidget(button("Add files…", self._choose_files, "add"))
        self.actions_row.addWidget(menu_button("More", (action(self, *way) for way in ways.items())))

        self._nothing = EmptyState(
            "exhibits",
            "Drop files or folders here",
            "Exports of WhatsApp, Telegram, Discord, Messenger, Slack, SMS or IRC; e-mail; spreadsheets; "
            "documents; or a folder for each writer. You see how each file is read before it is added.",
            button("Choose files…", self._choose_files, primary=True),
            button("Choose a folder…", self._choose_folder, "folder"),
            button("Paste or retype…", self.retype, "edit"),
        )
        self._nothing.setObjectName("dropzone")
        self.preview = PreviewPanel(session, self._take_in)
        self.preview.changed.connect(self._arrange)

        self.notes = Notice("", quiet_button("", lambda: self.notes.hide(), "close", "Dismiss this note"))
        self.notes.hide()
        self.table = TableView("Exhibits", _COLUMNS)
        self.details = ExhibitDetails(session)
        self.table.row_chosen.connect(self.details.show_exhibit)
        self.table.row_activated.connect(lambda _: self.details.show_messages())
        self.details.particulars_wanted.connect(self._state_particulars)
        self.table.add_action("Particulars…", self._state_particulars)
        both = row(self.table, self.details)
        both.setSpacing(14)
        self.body.addWidget(self.notes)
        self.body.addLayout(both, 1)
        self.set_empty(self._nothing)

    def refresh(self) -> None:
        case = self.session.case
        self.session.read("exhibits", lambda _: case.exhibits.all(), self._show)

    def reveal(self, target: object) -> None:
        if target is Command.REFERENCE_FOLDER:
            self.offer(files.open_folder(self, "Add a folder of reference writers"), Role.REFERENCE)
        elif isinstance(target, list):
            self.offer(target)
        elif target is Command.REFERENCE_CASE:
            self._choose_case()

    def offer(self, paths: list[Path], role: Role | None = None) -> None:
        def read(progress: Progress) -> list[Offered]:
            return [offered(preview) for preview in intake.preview(paths, progress)]

        if len(paths) == 1 and paths[0].suffix.lower() in IMAGES:
            self.retype().set_image(paths[0])
        elif paths:
            self.session.run("Reading the files", read, lambda found: self.preview.add(found, role))

    def retype(self) -> RetypeDialog:
        dialog = RetypeDialog(self, self.session, self._taken_in)
        dialog.open()
        return dialog

    def _state_particulars(self) -> None:
        if chosen := self.table.selected_rows():
            title = f"Particulars of exhibit {listed([str(each.number) for each in chosen], 4)}"
            advice = "They apply to all its messages, whatever the file says. The date applies only to undated ones."
            store = partial(self.session.case.exhibits.set_particulars, [each.number for each in chosen])
            ParticularsDialog(self, self.session, title, advice, [each.particulars for each in chosen], store).open()

    def _choose_files(self) -> None:
        self.offer(files.open_many(self, "Add files"))

    def _choose_folder(self) -> None:
        self.offer(files.open_folder(self, "Add a folder"))

    def _choose_case(self) -> None:
        case, path = self.session.case, choose_case(self, "Add another case's writers as reference")
        if path is None:
            return

        def attempt(passphrase: str, failed: Callable[[Exception], None]) -> None:
            def borrow(progress: Progress) -> intake.Intake:
                with Case.open(path, passphrase) as other:
                    return intake.take_in_reference(case, other, progress)

            self.session.run("Adding reference writers", borrow, self._taken_in, failed)

        with_passphrase(self, path, attempt)

    def _take_in(self, previews: list[intake.Preview], role: Role | None, questioned: bool) -> None:
        case = self.session.case

        def done(result: intake.Intake) -> None:
            self.preview.discard(previews)
            self._taken_in(result)

        self.session.run(
            "Adding to the case",
            lambda progress: intake.take_in(case, previews, role, questioned, progress=progress),
            done,
        )

    def _taken_in(self, result: intake.Intake) -> None:
        self.notes.text.setText(abridged("\n".join(result.notes[:6]), 900))
        self.notes.setVisible(bool(result.notes))
        said = " ".join([f"Added {counted(len(result.exhibits), 'exhibit')}.", *result.notes[:6]])
        self.session.notify(said)
        if result.exhibits and not self.preview.files and self.isVisible():
            soon(self, lambda: self.session.go("Texts"))

    def _show(self, exhibits: list[ExhibitInfo]) -> None:
        self.table.setColumnHidden(1, not any(each.particulars.police_number for each in exhibits))
        self.table.update_rows(exhibits, lambda each: each.number)
        if (current := self.table.current_row()) is None:
            self.table.select(0)
        else:
            self.details.show_exhibit(current)
        self._arrange()

    def _arrange(self) -> None:
        previewing = bool(self.preview.files)
        self.subtitle.setText(
            "Check how these files are read. They are not yet in the case." if previewing else _SUBTITLE
        )
        if previewing:
            self.set_empty(self.preview)
        else:
            self.set_empty(None if self.table.rows else self._nothing)
