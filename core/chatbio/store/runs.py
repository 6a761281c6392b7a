"""Stored runs, each with the material that it was given."""

from dataclasses import dataclass, replace

from chatbio.errors import CaseError
from chatbio.model import Material
from chatbio.progress import SILENT, Progress
from chatbio.results import Run
from chatbio.store.change import DECISION, material_state, now
from chatbio.store.codec import get_material, pack_run, put_material, unpack_run
from chatbio.store.database import Database
from chatbio.store.material import Snapshot
from chatbio.store.names import is_blind
from chatbio.store.sql import Sql
from chatbio.store.types import Lock, RunInfo
from chatbio.text.alphabet import folded

LONGEST_RUN_NAME = 80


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
            return sorted((_info(sql, run) for run in sql.items("run", StoredRun)), key=lambda info: info.number)

    def info(self, number: int) -> RunInfo:
        with self._database.read() as sql:
            return _info(sql, sql.numbered("run", number, StoredRun))

    def named(self, name: str) -> int:
        with self._database.read() as sql:
            if (number := _numbers(sql).get(folded(" ".join(name.split())))) is None:
                raise CaseError(f"The case has no run named “{name}”.")
        return number

    def check_name(self, name: str) -> None:
        """Refuse a name that a new run could not have, before the run is made."""
        with self._database.read() as sql:
            _checked_name(sql, 0, name)

    def rename(self, number: int, name: str) -> None:
        """An empty name takes the name away."""
        with self._database.change(DECISION) as change:
            run, name = change.numbered("run", number, StoredRun), _checked_name(change, number, name)
            change.put_item(f"run/{number}", replace(run, info=replace(run.info, name=name)))
            change.summary = f"Named run {number} “{name}”" if name else f"Took the name of run {number} away"

    def get(self, number: int) -> Run:
        with self._database.read() as sql:
            return unpack_run(sql.blob(shown_run(sql, number).info.sha256, f"Run {number}"), f"Run {number}")

    def material(self, number: int, progress: Progress = SILENT) -> Material:
        """Exactly what the run was given, whatever has been decided since."""
        with self._database.read() as sql:
            digest = shown_run(sql, number).material
            return get_material(sql, digest, f"The material of run {number}", progress)

    def labels(self, number: int) -> dict[str, str]:
        """The name behind each label of a blind run. Empty for as long as the case's labels are blind."""
        with self._database.read() as sql:
            return {} if is_blind(sql) else sql.numbered("run", number, StoredRun).labels

    def add(self, run: Run, snapshot: Snapshot, software: dict[str, str], progress: Progress = SILENT) -> int:
        packed, request = pack_run(run), run.request
        with self._database.change("run", progress) as change:
            number, lock = change.count_items("run") + 1, change.item("lock", Lock)
            as_locked = lock.is_kept_by(request) if lock else None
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


def _numbers(sql: Sql) -> dict[str, int]:
    return {folded(run.info.name): run.info.number for run in sql.items("run", StoredRun) if run.info.name}


def _checked_name(sql: Sql, number: int, name: str) -> str:
    name = " ".join(name.split())
    if name.isdecimal() or len(name) > LONGEST_RUN_NAME:
        raise CaseError(f"A run's name cannot be a number, or longer than {LONGEST_RUN_NAME} characters.")
    if (other := _numbers(sql).get(folded(name), number)) != number:
        raise CaseError(f"Run {other} is named “{name}” already. Choose another name.")
    return name


def _info(sql: Sql, run: StoredRun) -> RunInfo:
    return replace(run.info, stale=run.state != material_state(sql), hidden=is_blind(sql) and not run.info.blind)


def shown_run(sql: Sql, number: int) -> StoredRun:
    """Whatever shows or exports a run reads it through here."""
    run = sql.numbered("run", number, StoredRun)
    if _info(sql, run).hidden:
        raise CaseError(
            f"Run {number} was made with names, and would give the blind labels away. Analyse again, or show the names."
        )
    return run
