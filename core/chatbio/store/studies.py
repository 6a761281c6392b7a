"""Stored studies."""

from dataclasses import dataclass, replace

from chatbio.model import SettingValue
from chatbio.presentation.studies import worded
from chatbio.results import Study, StudyResult
from chatbio.store.change import material_state, now
from chatbio.store.codec import pack, unpack_study
from chatbio.store.database import Database
from chatbio.store.types import StudyInfo


@dataclass(frozen=True)
class StoredStudy:
    info: StudyInfo
    state: str


class Studies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[StudyInfo]:
        with self._database.read() as sql:
            stored, state = sql.items("study", StoredStudy), material_state(sql)
        return sorted((replace(one.info, stale=one.state != state) for one in stored), key=lambda info: info.number)

    def get(self, number: int) -> Study:
        stored = self.as_stored(number)
        return stored if isinstance(stored, Study) else worded(stored)

    def as_stored(self, number: int) -> StudyResult | Study:
        """A study that release 0.1.0 made is in that release's words."""
        name = f"Study {number}"
        with self._database.read() as sql:
            return unpack_study(sql.blob(sql.numbered("study", number, StoredStudy).info.sha256, name), name)

    def add(self, study: StudyResult, settings: dict[str, SettingValue] | None = None) -> int:
        with self._database.change("study") as change:
            number = change.count_items("study") + 1
            info = StudyInfo(number, now(), study.name, settings or {}, change.put_blob(pack(study)))
            change.put_item(f"study/{number}", StoredStudy(info, material_state(change)))
            change.summary = f"Study {number}: {info.title}"
        return number

    def set_in_report(self, number: int, in_report: bool) -> None:
        with self._database.change("report") as change:
            study = change.numbered("study", number, StoredStudy)
            change.put_item(f"study/{number}", replace(study, info=replace(study.info, in_report=in_report)))
            change.summary = f"Put study {number} {'into' if in_report else 'out of'} the report"
