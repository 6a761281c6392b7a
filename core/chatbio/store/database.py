"""Transactions on a case, from any thread.

On a local disk a file is switched to SQLite's write-ahead log at its first change, so that readers never wait for a
writer, and back when it is closed, so that a case at rest is one file that opens on read-only media. That log needs
memory that all its users share, so anywhere else the file keeps a rollback journal.
"""

import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import sqlcipher3

from chatbio.disk import DraftFile, is_local, sweep
from chatbio.errors import CaseError
from chatbio.progress import SILENT, Progress
from chatbio.store.change import Change
from chatbio.store.connection import connect, copy, explained, is_read_only
from chatbio.store.decrypting import ThrowawayKey
from chatbio.store.sql import Sql

_STEPS_BETWEEN_CHECKS = 1_000_000
_PIECE = 2**20  # bytes


class Database:
    def __init__(self, path: Path | None, passphrase: str, connection: Any, in_memory: bool = False) -> None:
        """With a path and `in_memory`, the connection is to a copy of the file, which can only be read."""
        self.path = path and path.resolve()
        self.in_memory = in_memory or path is None
        self.passphrase = passphrase
        self.name = f"The case {path}" if path else "The case"
        self._idle = [connection]
        self._lent = 0
        self._closed = False
        self._pool = threading.Condition()
        self._turn = threading.RLock()
        self._file = self._identity()

    @property
    def read_only(self) -> bool:
        with explained(self.name):
            return self.path is not None and (self.in_memory or is_read_only(self.path))

    @cached_property
    def _local(self) -> bool:
        return self.path is None or is_local(self.path)

    @contextmanager
    def read(self, progress: Progress = SILENT) -> Iterator[Sql]:
        """A view of the last committed state, which holds still while it is open."""
        # A case in memory has only one connection.
        with self._turn if self.in_memory else nullcontext(), self._borrow(progress) as connection:
            connection.execute("BEGIN")
            yield Sql(connection)

    @contextmanager
    def write(self, progress: Progress = SILENT) -> Iterator[Sql]:
        self.check_writable()
        with self._turn, self._borrow(progress) as connection:
            if self._local:
                connection.execute("PRAGMA journal_mode = WAL").fetchall()
            else:
                # Until the commit, the changes stay in memory, and the file stays open to readers.
                connection.executescript("PRAGMA journal_mode = DELETE; PRAGMA cache_spill = OFF")
            connection.execute("BEGIN IMMEDIATE")
            yield Sql(connection)
            connection.set_progress_handler(None, 0)
            with nullcontext() if self._local else self._alone(1):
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

    def check_writable(self) -> None:
        if self.read_only:
            raise CaseError(f"{self.name} is read-only, and was not changed. Work on a copy that you may write to.")

    def rewrite(self, action: str, work: Callable[[Change], object], passphrase: str, progress: Progress) -> None:
        """Make a change in a fresh copy of the case, which keeps nothing that was deleted, and put it in its place."""
        self.check_writable()
        if self.path is None:
            with self.change(action, progress) as change:
                work(change)
            return
        with self._turn, self._alone(0), explained(self.name), ExitStack() as stack:
            stack.callback(self._close_idle)
            draft = stack.enter_context(DraftFile(self.path, named=True))
            shutil.copymode(self.path, draft.path)
            throwaway = ThrowawayKey() if self.passphrase and not passphrase else None
            self._write_changed(draft.path, throwaway.passphrase if throwaway else passphrase, action, work, progress)
            if throwaway:
                encrypted, draft = draft, stack.enter_context(DraftFile(self.path))
                if sys.platform != "win32":  # where a new file takes its folder's permissions
                    os.fchmod(draft.file.fileno(), self.path.stat().st_mode)
                draft.file.writelines(throwaway.decrypted(encrypted.file, progress))
            self._replace_with(draft)
            self.passphrase, self._file = passphrase, self._identity()

    def copy(self, folder: Path, passphrase: str, progress: Progress) -> Iterator[bytes]:
        """The bytes of a copy under this passphrase, which is made in the folder and leaves nothing there."""
        sweep(target := folder / "copy")
        throwaway = ThrowawayKey()
        with DraftFile(target, named=True) as draft:
            with self._turn, self._borrow(progress) as connection:
                copy(connection, draft.path, passphrase or throwaway.passphrase)
            if passphrase:
                yield from iter(partial(draft.file.read, _PIECE), b"")
            else:
                yield from throwaway.decrypted(draft.file, progress)

    def _write_changed(
        self, target: Path, passphrase: str, action: str, work: Callable[[Change], object], progress: Progress
    ) -> None:
        with closing(connect(target, passphrase)) as fresh:
            fresh.executescript("PRAGMA journal_mode = MEMORY; PRAGMA secure_delete = ON")
            with self._borrow(progress) as connection:
                self._close_idle()
                # Both fail while another instance is at work on the case, and then keep it out.
                connection.execute("PRAGMA journal_mode = DELETE").fetchall()
                connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
                copy(connection, target, passphrase)
            _change_copy(fresh, action, work)

    def _replace_with(self, draft: DraftFile) -> None:
        if sys.platform == "win32":  # which replaces no file that is open
            self._close_idle()
        try:
            draft.publish(replace=True)
        except PermissionError as error:
            raise CaseError(
                f"{self.name} is open in another window or program, and was not changed. Close it there."
            ) from error

    @contextmanager
    def _alone(self, own: int) -> Iterator[None]:
        """Wait for this instance's readers, however long they take, and keep new ones out."""
        with self._pool:
            self._pool.wait_for(lambda: self._lent == own)
            yield

    def close(self) -> None:
        with self._turn, self._pool:
            self._closed = True
            self._pool.wait_for(lambda: not self._lent)
            if not self._idle:
                return
            last = self._idle.pop()
            self._close_idle()
            # Refused while another instance has the case open, which will do it in its turn.
            with suppress(sqlcipher3.Error, OSError, CaseError):
                if self._identity() == self._file:
                    last.executescript("PRAGMA busy_timeout = 0; PRAGMA user_version")  # which reads the mode anew
                    if last.execute("PRAGMA journal_mode").fetchall() == [("wal",)] and not self.read_only:
                        last.executescript("PRAGMA journal_mode = DELETE")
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
        return self.path.stat().st_ino if self.path and not self.in_memory else None


def _change_copy(connection: Any, action: str, work: Callable[[Change], object]) -> None:
    connection.execute("BEGIN")
    work(change := Change(connection, action))
    change.log()
    connection.commit()
    if change.value("PRAGMA freelist_count"):
        connection.execute("VACUUM")
    if change.value("PRAGMA quick_check(1)") != "ok":
        raise CaseError("The case could not be written anew, and stays as it was. Check its disk.")
