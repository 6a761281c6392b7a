"""The analyst's part of the report, its way from draft to final, and every PDF that was issued."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec

from chatbio.errors import CaseError
from chatbio.model import SettingValue
from chatbio.store.change import decode_changes, now
from chatbio.store.database import Database
from chatbio.store.keys import item_body
from chatbio.store.merging import merged
from chatbio.store.review import add_remark, check_answered, check_reviewer, report_state, unfrozen
from chatbio.store.runs import StoredRun, shown_run
from chatbio.store.sql import Sql, as_json
from chatbio.store.types import Issued, RemarkKind, ReportLayout, ReportState, Stage
from chatbio.text.markup import literal
from chatbio.text.plural import listed


class _Section(NamedTuple):
    key: str
    text: str
    marked: bool = False  # release 0.1.0 stored plain text, in which an asterisk is an asterisk


class Report:
    def __init__(self, database: Database) -> None:
        self._database = database

    def sections(self) -> dict[str, str]:
        """In the marks of `text.markup`."""
        with self._database.read() as sql:
            return _sections(sql)

    def set_sections(self, sections: Mapping[str, str | None], seen: Mapping[str, str] | None = None) -> None:
        """Replace the given sections, or remove those given as None. A review does not outlive that.

        `seen` has the texts that they were made from: what another window has stored since then is kept.
        """
        with self._database.change("report") as change:
            before = _sections(change)
            sections = dict(sections)
            for key, start in (seen or {}).items():
                if before.get(key, start) != start:
                    sections[key] = merged(start, before[key], sections[key] or start)
            changed = {key: text for key, text in sections.items() if text != before.get(key)}
            if not changed:
                return
            change.put_item("report", ReportState(version=unfrozen(change).version))
            for key, text in changed.items():
                if text is None:
                    change.delete("items", [f"section/{key}"])
                else:
                    change.put_item(f"section/{key}", _Section(key, text, marked=True))
            change.summary = f"Edited the report: {', '.join(changed)}"

    def layout(self) -> ReportLayout:
        with self._database.read() as sql:
            return sql.item("report layout", ReportLayout) or ReportLayout()

    def set_layout(self, layout: ReportLayout) -> None:
        self._set("report layout", None if layout == ReportLayout() else layout, "Arranged the report")

    def logo(self) -> bytes:
        """A PNG, or nothing."""
        with self._database.read() as sql:
            return sql.item("report logo", bytes) or b""

    def set_logo(self, png: bytes) -> None:
        self._set("report logo", png or None, "Changed the report's logo")

    def translations(self) -> dict[int, str]:
        """By the id of the message."""
        with self._database.read() as sql:
            return dict(sql.items("translation", tuple[int, str]))

    def set_translation(self, message: int, text: str) -> None:
        """An empty one removes it."""
        with self._database.read() as sql:
            if not sql.value("SELECT 1 FROM messages WHERE id = ?", message):
                raise CaseError(f"The case has no message {message}.")
        translation = (message, text.strip()) if text.strip() else None
        self._set(f"translation/{message}", translation, f"Edited the translation of message {message}")

    def _set(self, key: str, value: object, summary: str) -> None:
        """As with a section, a review does not outlive a change, and a final report allows none."""
        with self._database.change("report") as change:
            if change.set_rows("items", {key: None if value is None else (key, item_body(value))}):
                change.put_item("report", ReportState(version=unfrozen(change).version))
                change.summary = summary

    def options(self) -> dict[str, SettingValue]:
        with self._database.read() as sql:
            body = sql.value("SELECT body FROM preferences WHERE key = 'report'")
            return msgspec.json.decode(body or "{}", type=dict[str, SettingValue])

    def set_options(self, options: Mapping[str, SettingValue]) -> None:
        with self._database.write() as sql:
            sql.write("preferences", [("report", as_json(dict(options)))])

    def state(self) -> ReportState:
        with self._database.read() as sql:
            return report_state(sql)

    def runs_since(self, section: str) -> list[int]:
        """The runs that were made after the section was last edited."""
        later: set[object] = set()
        with self._database.read() as sql:
            query = "SELECT action, changes FROM log WHERE action IN ('report', 'run') ORDER BY number DESC"
            for action, packed in sql.rows(query):
                keys = {key for _, key, _, _ in decode_changes(packed)}
                if f"section/{section}" in keys:
                    break
                later |= keys if action == "run" else set()
            return sorted(run.info.number for run in sql.items("run", StoredRun) if f"run/{run.info.number}" in later)

    def review(self, run: int, reviewer: str) -> None:
        """A second analyst approves the report as it stands."""
        with self._database.change("report") as change:
            check_reviewer(change, reviewer)
            check_answered(change)
            change.numbered("run", run, StoredRun)
            add_remark(change, RemarkKind.APPROVAL, reviewer)
            version = unfrozen(change).version
            change.put_item("report", ReportState(Stage.REVIEWED, version, run, reviewer.strip(), now()))
            change.summary = f"Version {version} of the report, on run {run}, was reviewed by {reviewer.strip()}"

    def check_review(self) -> None:
        """Refuse what `issue` would refuse of the review."""
        with self._database.read() as sql:
            _check_review(sql)

    def issue(self, run: int, name: str, pdf: bytes, despite: Sequence[str] = ()) -> Issued:
        """Freeze the report as final, and keep its PDF."""
        with self._database.change("export") as change:
            _check_review(change)
            change.numbered("run", run, StoredRun)
            state = report_state(change)
            if state.run != run:
                state = ReportState(version=unfrozen(change).version, run=run)
            issued = Issued(
                change.count_items("issued report") + 1, now(), run, state.version, name, change.put_blob(pdf)
            )
            change.put_item(f"issued report/{issued.number}", issued)
            change.put_item("report", replace(state, stage=Stage.FINAL))
            gaps = f", despite {listed(despite, len(despite))}," if despite else ""
            change.summary = (
                f"Issued version {state.version} of the report on run {run}{gaps} as {name}, SHA-256 {issued.sha256}"
            )
        return issued

    def reopen(self) -> None:
        """Start the next version of a final report, as a draft."""
        with self._database.change("report") as change:
            state = report_state(change)
            if state.stage is Stage.FINAL:
                change.put_item("report", ReportState(version=state.version + 1))
                change.summary = f"Began version {state.version + 1} of the report"

    def issued(self) -> list[Issued]:
        with self._database.read() as sql:
            return sorted(sql.items("issued report", Issued), key=lambda issued: issued.number)

    def pdf(self, number: int) -> bytes:
        with self._database.read() as sql:
            issued = sql.numbered("issued report", number, Issued)
            shown_run(sql, issued.run)
            return sql.blob(issued.sha256, f"Issued report {number}")


def _sections(sql: Sql) -> dict[str, str]:
    return {key: text if marked else literal(text) for key, text, marked in sql.items("section", _Section)}


def _check_review(sql: Sql) -> None:
    check_answered(sql)
    if reviewer := report_state(sql).reviewer:  # who may have been named as the examiner since
        check_reviewer(sql, reviewer)
