"""A case: one file that holds the exhibits, every decision about them, the runs and the audit log."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from glob import escape
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any, Self

from chatbio import __version__
from chatbio.disk import DraftFile, sweep
from chatbio.errors import CaseError
from chatbio.memory import release_freed_memory
from chatbio.model import Material
from chatbio.progress import SILENT, Progress
from chatbio.store.annotations import Annotations
from chatbio.store.change import Change, material_state
from chatbio.store.codebook import Codebook
from chatbio.store.connection import connect, copy, copy_to_memory, explained, format_of, is_read_only, migrate, unlock
from chatbio.store.database import Database
from chatbio.store.exhibits import Exhibits
from chatbio.store.integrity import IntegrityVerdict, check
from chatbio.store.log import Log
from chatbio.store.markers import Markers
from chatbio.store.material import Snapshot, read_material
from chatbio.store.messages import Messages
from chatbio.store.names import blind_labels
from chatbio.store.notes import Notes
from chatbio.store.populations import Populations, with_attached
from chatbio.store.report import Report
from chatbio.store.review import Review
from chatbio.store.runs import Runs
from chatbio.store.schema import MIGRATIONS
from chatbio.store.settings import Settings
from chatbio.store.studies import Studies
from chatbio.store.variables import Variables
from chatbio.store.writers import Writers

SUFFIX = ".chatbio"
_CREATED = f"Created the case with ChatBio {__version__}"


class Case:
    """Every call is safe from any thread, and every change is one logged transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._snapshot: Snapshot | None = None
        self._reading = Lock()  # so that those who want the material at one time share one reading of it
        self.settings = Settings(database)
        self.exhibits = Exhibits(database)
        self.writers = Writers(database)
        self.messages = Messages(database)
        self.populations = Populations(database)
        self.log = Log(database)
        self.runs = Runs(database)
        self.studies = Studies(database)
        self.markers = Markers(database)
        self.variables = Variables(database)
        self.codebook = Codebook(database)
        self.notes = Notes(database)
        self.annotations = Annotations(database)
        self.report = Report(database)
        self.review = Review(database)

    @classmethod
    def create(cls, path: Path | str, passphrase: str = "") -> Self:
        path = Path(path)
        if path.exists():
            raise CaseError(f"{path} already exists. Choose another name: a case is never written over.")
        with explained(f"The case {path}"):
            sweep(path)
            with DraftFile(path, named=True) as draft:
                with closing(connect(draft.path, passphrase)) as connection:
                    connection.execute("PRAGMA journal_mode = MEMORY").fetchall()
                    _build(connection, "create", _CREATED)
                draft.publish()
            return cls(Database(path, passphrase, connect(path, passphrase)))

    @classmethod
    def in_memory(cls) -> Self:
        """A case that leaves no trace on disk."""
        _build(connection := connect(None), "create", _CREATED)
        return cls(Database(None, "", connection))

    @classmethod
    def open(cls, path: Path | str, passphrase: str = "", upgrade: bool = True) -> Self:
        """A case of an older format that is read-only, or without `upgrade`, is read through a copy in memory."""
        path = Path(path)
        with explained(f"The case {path}"), ExitStack() as on_failure:
            connection, key = unlock(path, passphrase)
            on_failure.callback(connection.close)
            found = format_of(connection)
            if found > len(MIGRATIONS):
                raise CaseError(f"{path} is from a newer ChatBio than {__version__}. Upgrade ChatBio to open it.")
            sweep(path.resolve())
            if found < len(MIGRATIONS):
                if not upgrade or is_read_only(path):
                    migrate(held := copy_to_memory(path, key, found))
                    held.commit()
                    return cls(Database(path, key, held, in_memory=True))
                _upgrade(connection, path, key)
            on_failure.pop_all()
        return cls(Database(path, key, connection))

    @property
    def path(self) -> Path | None:
        return self._database.path

    @property
    def encrypted(self) -> bool:
        return bool(self._database.passphrase)

    @property
    def read_only(self) -> bool:
        return self._database.read_only

    def backups(self) -> list[Path]:
        """The copies that upgrades left beside it, which no later passphrase or purge reaches."""
        path = self.path
        return sorted(path.parent.glob(f"{escape(path.stem)}.format-*{escape(path.suffix)}")) if path else []

    def set_passphrase(self, passphrase: str, progress: Progress = SILENT) -> None:
        """Encrypt the case, change its passphrase or, with an empty one, decrypt it."""
        if self.path is None:
            raise CaseError("A case in memory has no file to encrypt.")
        if passphrase or self.encrypted:
            verb = "Removed" if not passphrase else "Changed" if self.encrypted else "Set"
            self._database.rewrite("passphrase", lambda new: new.note(f"{verb} the passphrase"), passphrase, progress)

    def copy(self, folder: Path, passphrase: str, progress: Progress = SILENT) -> Iterator[bytes]:
        return self._database.copy(folder, passphrase, progress)

    def snapshot(self, progress: Progress = SILENT) -> Snapshot:
        """The material, with the state of the case that it was read from. The latest is kept."""
        with _turn(self._reading, progress), self._database.read(progress) as sql:
            state, labels, latest = material_state(sql), blind_labels(sql), self._snapshot
            if latest is None or (latest.state, latest.labels) != (state, labels):
                latest = self._snapshot = None  # so that two never fill the memory together
                own = read_material(sql, progress.part(0, 0.9))
                latest = self._snapshot = Snapshot(with_attached(sql, own, progress.part(0.9, 1)), state, labels, {})
                release_freed_memory()
        return latest

    def material(self, progress: Progress = SILENT) -> Material:
        return self.snapshot(progress).material

    def check(self, progress: Progress = SILENT) -> IntegrityVerdict:
        with self._database.read(progress) as sql:
            return check(sql, progress)

    def require_intact(self, progress: Progress = SILENT) -> None:
        """Before its texts go into another case or a population, which could not tell that they had been altered."""
        if not self.check(progress).intact:
            raise CaseError(f"{self._database.name} fails its integrity check, so no writers are taken from it.")

    def close(self) -> None:
        self._database.close()
        self._snapshot = None
        release_freed_memory()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _upgrade(connection: Any, path: Path, passphrase: str) -> None:
    found = format_of(connection)
    names = (f"{path.stem}.format-{found}{f'-{n}' if n > 1 else ''}{path.suffix}" for n in count(1))
    backup = next(backup for name in names if not (backup := path.with_name(name)).exists())
    sweep(backup)
    with DraftFile(backup, named=True) as draft:
        shutil.copymode(path, draft.path)
        copy(connection, draft.path, passphrase)
        draft.publish()
    summary = f"Upgraded the case from format {found} to {len(MIGRATIONS)}; its backup is {backup.name}"
    _build(connection, "upgrade", summary)


@contextmanager
def _turn(lock: Lock, progress: Progress) -> Iterator[None]:
    while not lock.acquire(timeout=0.05):
        progress.check()
    try:
        yield
    finally:
        lock.release()


def _build(connection: Any, action: str, summary: str) -> None:
    """Bring the tables to the latest format and log it, in one transaction."""
    migrate(connection)
    change = Change(connection, action)
    change.note(summary)
    change.log()
    connection.commit()
