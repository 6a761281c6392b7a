"""Stored runs, each with the material that it was given."""

from dataclasses import dataclass, replace

from chatbio.model import Material, Request
from chatbio.progress import SILENT, Progress
from chatbio.results import Run
from chatbio.store.change import material_state, now
from chatbio.store.codec import get_material, pack, put_material, unpack
from chatbio.store.database import Database
from chatbio.store.material import Snapshot
from chatbio.store.names import is_blind
from chatbio.store.types import Lock, RunInfo


@dataclass(frozen=True)
class StoredRun:
    info: RunInfo
    material: str  # its SHA-256
    state: str
    labels: dict[str, str]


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
            info = RunInfo(
                number,
                now(),
                request,
                software,
                candidates=len(run.candidates),
                questioned=len(run.questioned),
                as_locked=as_locked,
                sha256=change.put_blob(packed),
                blind=bool(snapshot.labels),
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
