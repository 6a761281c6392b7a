"""The case's details, its protection and its audit log."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTabWidget

from chatbio.progress import Progress
from chatbio.store import Details, IntegrityVerdict, LogEntry
from chatbio.workflows.verify import verify
from chatbio_gui.dialogs import ask, files
from chatbio_gui.models.formats import languages, local_moment
from chatbio_gui.session import Session
from chatbio_gui.theme import RED, TEAL, icon
from chatbio_gui.views.page import Command, Page
from chatbio_gui.widgets.autosave import Autosave
from chatbio_gui.widgets.controls import button, choice, label, picture, set_choice, typed_text
from chatbio_gui.widgets.layouts import clear, column, form, holder, row, scrolled
from chatbio_gui.widgets.panels import Card
from chatbio_gui.widgets.table import Column, TableView

_LOG: list[Column[LogEntry]] = [
    Column("No.", lambda entry: entry.number, numeric=True, width=56),
    Column("Time", lambda entry: entry.time.isoformat(), text=lambda entry: local_moment(entry.time)),
    Column("Action", lambda entry: entry.action),
    Column("What was done", lambda entry: entry.summary, stretch=True),
    Column("Examiner", lambda entry: entry.examiner, width=130),
    Column("Hash", lambda entry: entry.hash, "Each entry's hash covers all the entries before it.", width=110),
]


class CasePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Case", "These details go on the report's title page. All of them are optional.")
        details = self._seen = session.case.settings.details()
        autosave = self._autosave = Autosave(self, session, self._save)
        self.title, self.reference = QLineEdit(details.title), QLineEdit(details.reference)
        self.examiner, self.party = QLineEdit(details.examiner), QLineEdit(details.instructing_party)
        self.instructions = QPlainTextEdit(details.instructions, tabChangesFocus=True)
        self.instructions.setPlaceholderText("What you were asked to do, and what you were told")
        self.language = choice("Language", languages(), autosave.touch)
        set_choice(self.language, details.language)
        for field in (self.title, self.reference, self.examiner, self.party, self.instructions):
            field.textChanged.connect(autosave.touch)
        fields = form(
            {
                "Title": self.title,
                "Reference": self.reference,
                "Examiner": self.examiner,
                "Instructing party": self.party,
                "Language": self.language,
                "Instructions": self.instructions,
            }
        )

        self._protection = label(style="muted")
        self._set = button("", lambda: ask.new_passphrase(self, self._set_passphrase), "lock")
        self._remove = button("Remove it…", self._remove_passphrase)
        self.verdict = column(label("Compares the exhibits, messages, runs and log with their hashes.", "muted"), None)
        path = session.case.path
        protection = Card(
            "Case file",
            label(str(path)),
            self._protection,
            row(self._set, self._remove, None),
            row(button("Check integrity", self.check, "shield"), button("Against a report…", self._check_report), None),
            scrolled(self.verdict),
        )
        protection.body.insertSpacing(4, 6)
        cards = row(Card("Details", fields), protection)
        cards.setSpacing(14)
        cards.setStretch(0, 3)
        cards.setStretch(1, 2)

        self.log = TableView("Audit log", _LOG)
        export = row(label("Each import, decision, run and export. Entries cannot be changed or removed.", "muted"))
        export.setStretch(0, 1)
        export.addWidget(button("Export…", self.log.export, "export"))
        self.tabs = QTabWidget()
        self.tabs.addTab(holder(cards), "Details and protection")
        self.tabs.addTab(holder(column(export, self.log)), "Audit log")
        self.body.addWidget(self.tabs)

    def refresh(self) -> None:
        case = self.session.case
        if self._autosave.settled and (details := case.settings.details()) != self._seen:
            self._show_details(details)
        state = "Encrypted with a passphrase." if case.encrypted else "Not encrypted."
        backups = (f"{backup.name}, the backup from an upgrade, is as it was then." for backup in case.backups())
        self._protection.setText(" ".join([state, *(["It is read-only."] if case.read_only else []), *backups]))
        self._set.setText(" Change the passphrase…" if case.encrypted else " Set a passphrase…")
        self._set.setAccessibleName(self._set.text().strip())
        self._remove.setVisible(case.encrypted)
        self.session.read("log", lambda _: case.log.entries()[::-1], self.log.set_rows)

    def reveal(self, target: object) -> None:
        if target is Command.START:
            self.tabs.setCurrentIndex(0)
            self.check()

    def check(self, reports: Sequence[Path] = ()) -> None:
        case = self.session.case
        clear(self.verdict)
        self.session.run("Checking the case", lambda progress: verify(case, progress, reports), self._show_verdict)

    def _check_report(self) -> None:
        if path := files.open_one(self, "Check the case against a report", "Reports (*.pdf *.docx *.csv *.json)"):
            self.check([path])

    def _show_details(self, details: Details) -> None:
        self._seen = details
        lines = {
            self.title: details.title,
            self.reference: details.reference,
            self.examiner: details.examiner,
            self.party: details.instructing_party,
        }
        for field, text in lines.items():
            if field.text().strip() != text:
                with QSignalBlocker(field):
                    field.setText(text)
        if typed_text(self.instructions) != details.instructions:
            with QSignalBlocker(self.instructions):
                self.instructions.setPlainText(details.instructions)
        set_choice(self.language, details.language)

    def _show_verdict(self, verdict: IntegrityVerdict) -> None:
        clear(self.verdict)
        mark = picture(icon("check", TEAL) if verdict.intact else icon("warning", RED))
        self.verdict.addLayout(row(mark, label(verdict.summary, "strong")))
        if verdict.problems:
            self.verdict.addWidget(label("\n".join(verdict.problems), "danger"))
        else:
            self.verdict.addWidget(
                label(f"The log ends in the hash\n{verdict.head[:32]}\n{verdict.head[32:]}", "muted")
            )
        self.verdict.addStretch()

    def _save(self) -> None:
        case = self.session.case
        details = Details(
            title=self.title.text().strip(),
            reference=self.reference.text().strip(),
            examiner=self.examiner.text().strip(),
            instructing_party=self.party.text().strip(),
            instructions=typed_text(self.instructions),
            language=self.language.currentData(),
        )

        def store() -> None:
            case.settings.set_details(details, self._seen)
            self._seen = details

        self.session.store_typed("details", store)

    def _set_passphrase(self, passphrase: str) -> None:
        case = self.session.case

        def change(progress: Progress) -> None:
            case.set_passphrase(passphrase, progress)

        self.session.run("Encrypting the case" if passphrase else "Decrypting the case", change)

    def _remove_passphrase(self) -> None:
        text = "Anyone who has the case file will be able to read it."
        ask.confirm(self, "Remove the passphrase?", text, "Remove", lambda: self._set_passphrase(""))
