"""Transactions on a case, from any thread.

A file is switched to SQLite's write-ahead log at its first change, so that readers never wait for a writer, and back
when it is closed, so that a case at rest is one file that opens on read-only media.
"""

import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import sqlcipher3

from chatbio.errors import CaseError
from chatbio.progress import SILENT, Progress
from chatbio.store.change import Change
from chatbio.store.connection import connect, copy, explained
from chatbio.store.sql import Sql

_STEPS_BETWEEN_CHECKS = 1_000_000


class Database:
    def __init__(self, path: Path | None, passphrase: str, connection: Any) -> None:
        self.path = path and path.resolve()
        self.passphrase = passphrase
        self.name = f"The case {path}" if path else "The case"
        self._idle = [connection]
        self._lent = 0
        self._closed = False
        self._pool = threading.Condition()
        self._turn = threading.RLock()
        self._file = self._identity()

    @contextmanager
    def read(self, progress: Progress = SILENT) -> Iterator[Sql]:
        """A view of the last committed state, which holds still while it is open."""
        # A case in memory has only one connection.
        with nullcontext() if self.path else self._turn, self._borrow(progress) as connection:
            connection.execute("BEGIN")
            yield Sql(connection)

    @contextmanager
    def write(self, progress: Progress = SILENT) -> Iterator[Sql]:
        with self._turn, self._borrow(progress) as connection:
            connection.execute("PRAGMA journal_mode = WAL").fetchall()
            connection.execute("BEGIN IMMEDIATE")
            yield Sql(connection)
            connection.set_progress_handler(None, 0)
            connection.commit()
            # The change is safe by now. This only brings the main file up to date, for whoever copies it alone.
            with suppress(sqlcipher3.Error):
                connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    @contextmanager
    def change(self, action: str, progress: Progress = SILENT) -> Iterator[Change]:
        """One transaction, with its entry in the audit log."""
        with self.write(progress) as sql:
            change = Change(sql.connection, action)
            yield change
            change.log()

    def set_passphrase(self, passphrase: str, summary: str, progress: Progress) -> None:
        """Write the case anew beside itself, and put it in the old one's place in one step."""
        if self.path is None:
            raise CaseError("A case in memory has no file to encrypt.")
        fresh = self.path.with_name(f"{self.path.name}.new")
        with self._turn, self._pool, explained(self.name):
            self._pool.wait_for(lambda: not self._lent)
            try:
                with self._borrow(progress) as connection:
                    self._close_idle()
                    # Both fail while another instance is at work on the case, and then keep it out.
                    connection.execute("PRAGMA journal_mode = DELETE").fetchall()
                    connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
                    for leftover in ("", "-journal", "-wal", "-shm"):
                        Path(f"{fresh}{leftover}").unlink(missing_ok=True)
                    copy(connection, fresh, passphrase)
                _log_in_copy(fresh, passphrase, summary)
                shutil.copymode(self.path, fresh)
                if sys.platform == "win32":  # which replaces no file that is open
                    self._close_idle()
                fresh.replace(self.path)
                self.passphrase, self._file = passphrase, self._identity()
            finally:
                self._close_idle()
                fresh.unlink(missing_ok=True)

    def close(self) -> None:
        with self._turn, self._pool:
            self._closed = True
            self._pool.wait_for(lambda: not self._lent)
            if not self._idle:
                return
            last = self._idle.pop()
            self._close_idle()
            # Refused while another instance has the case open, which will do it in its turn.
            with suppress(sqlcipher3.Error, OSError):
                if self._identity() == self._file:
                    last.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE;")
            last.close()

    @contextmanager
    def _borrow(self, progress: Progress) -> Iterator[Any]:
        with explained(self.name):
            with self._pool:
                if self._closed:
                    raise CaseError(f"{self.name} has been closed.")
                if self._identity() != self._file:
                    raise CaseError(f"{self.name} was replaced, or its passphrase changed, elsewhere. Open it again.")
                connection = self._idle.pop() if self._idle else None
                self._lent += 1
            try:
                connection = connection or connect(self.path, self.passphrase)
                connection.set_progress_handler(progress.cancelled, _STEPS_BETWEEN_CHECKS)
                yield connection
            except sqlcipher3.OperationalError:
                progress.check()
                raise
            finally:
                self._give_back(connection)

    def _give_back(self, connection: Any) -> None:
        try:
            if connection:
                connection.set_progress_handler(None, 0)
                connection.rollback()
        finally:
            with self._pool:
                self._idle += [connection] if connection else []
                self._lent -= 1
                self._pool.notify_all()

    def _close_idle(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _identity(self) -> int | None:
        return self.path.stat().st_ino if self.path else None


def _log_in_copy(path: Path, passphrase: str, summary: str) -> None:
    database = Database(path, passphrase, connect(path, passphrase))
    try:
        with database.change("passphrase") as change:
            change.note(summary)
    finally:
        database.close()
