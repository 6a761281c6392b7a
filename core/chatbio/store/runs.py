"""Stored runs and studies."""

from dataclasses import dataclass, replace

from chatbio.model import Material, Request, SettingValue
from chatbio.progress import SILENT, Progress
from chatbio.results import Run, Study
from chatbio.store.change import material_state, now
from chatbio.store.codec import get_material, pack, put_material, unpack
from chatbio.store.database import Database
from chatbio.store.material import Snapshot
from chatbio.store.names import is_blind
from chatbio.store.types import Lock, RunInfo, StudyInfo


@dataclass(frozen=True)
class StoredRun:
    info: RunInfo
    material: str  # its SHA-256
    state: str
    labels: dict[str, str]


@dataclass(frozen=True)
class StoredStudy:
    info: StudyInfo
    state: str


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[RunInfo]:
        with self._database.read() as sql:
            stored, state = sql.items("run", StoredRun), material_state(sql)
        return sorted((replace(run.info, stale=run.state != state) for run in stored), key=lambda info: info.number)

    def info(self, number: int) -> RunInfo:
        with self._database.read() as sql:
            run = sql.numbered("run", number, StoredRun)
            return replace(run.info, stale=run.state != material_state(sql))

    def get(self, number: int) -> Run:
        with self._database.read() as sql:
            return unpack(sql.blob(sql.numbered("run", number, StoredRun).info.sha256, f"Run {number}"), Run)

    def material(self, number: int, progress: Progress = SILENT) -> Material:
        """Exactly what the run was given, whatever has been decided since."""
        with self._database.read() as sql:
            digest = sql.numbered("run", number, StoredRun).material
            return get_material(sql, digest, f"The material of run {number}", progress)

    def labels(self, number: int) -> dict[str, str]:
        """The name behind each label of a blind run. Empty for as long as the case's labels are blind."""
        with self._database.read() as sql:
            return {} if is_blind(sql) else sql.numbered("run", number, StoredRun).labels

    def add(self, run: Run, snapshot: Snapshot, software: dict[str, str], progress: Progress = SILENT) -> int:
        packed, request = pack(run), run.request
        with self._database.change("run", progress) as change:
            number, lock = change.count_items("run") + 1, change.item("lock", Lock)
            as_locked = _keeps_to(request, lock.request) if lock else None
            sizes = len(run.candidates), len(run.questioned)
            info = RunInfo(
                number, now(), request, software, *sizes, as_locked, change.put_blob(packed), bool(snapshot.labels)
            )
            material = put_material(change, snapshot.material, progress)
            change.put_item(f"run/{number}", StoredRun(info, material, snapshot.state, snapshot.labels))
            methods = ", ".join(method.name for method in request.methods)
            departure = ", not with the locked settings" if as_locked is False else ""
            change.summary = f"Run {number}: {request.question} by {methods}, seed {request.seed}{departure}"
        return number


def _keeps_to(request: Request, locked: Request) -> bool:
    """The lock is on how the texts are examined, not on what is asked or how the answer is worded."""
    return replace(request, question=locked.question, scale=locked.scale, explained=locked.explained) == locked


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
