"""Stored studies."""

from dataclasses import dataclass, replace

from chatbio.model import SettingValue
from chatbio.results import Study
from chatbio.store.change import material_state, now
from chatbio.store.codec import pack, unpack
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
        with self._database.read() as sql:
            return unpack(sql.blob(sql.numbered("study", number, StoredStudy).info.sha256, f"Study {number}"), Study)

    def add(self, study: Study, settings: dict[str, SettingValue] | None = None) -> int:
        with self._database.change("study") as change:
            number = change.count_items("study") + 1
            info = StudyInfo(number, now(), study.name, study.title, settings or {}, change.put_blob(pack(study)))
            change.put_item(f"study/{number}", StoredStudy(info, material_state(change)))
            change.summary = f"Study {number}: {study.title}"
        return number

    def set_in_report(self, number: int, in_report: bool) -> None:
        with self._database.change("report") as change:
            study = change.numbered("study", number, StoredStudy)
            change.put_item(f"study/{number}", replace(study, info=replace(study.info, in_report=in_report)))
            change.summary = f"Put study {number} {'into' if in_report else 'out of'} the report"
