"""A population's file: a database like a case, and encrypted in the same way. Nothing in it is executed."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Self

import msgspec
import sqlcipher3

from chatbio import __version__
from chatbio.disk import DraftFile, sweep
from chatbio.errors import InputError
from chatbio.model import Message, Population
from chatbio.populations.records import Catalogue, Member, Pool, digest, unpack_messages
from chatbio.progress import Progress
from chatbio.store.connection import connect, explained, format_of, unlock
from chatbio.store.sql import Sql

POPULATION_SUFFIX = ".population"
FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"ChBp")
_TABLES = (
    "CREATE TABLE catalogue (sha256 TEXT NOT NULL, data BLOB NOT NULL) STRICT",
    "CREATE TABLE texts (sha256 TEXT NOT NULL, data BLOB NOT NULL) STRICT",
    "CREATE INDEX by_hash ON texts (sha256)",
)


class PopulationFile:
    """Its hash is that of its catalogue, which holds the hash of each writer's messages."""

    def __init__(self, path: Path, passphrase: str = "") -> None:
        self.path = path
        with explained(f"The population {path}"), ExitStack() as on_failure:
            connection, key = unlock(path, passphrase, _APPLICATION_ID, "population")
            on_failure.callback(connection.close)
            if format_of(connection) > FORMAT:
                raise InputError(f"{path} is from a newer ChatBio than {__version__}. Upgrade ChatBio to open it.")
            self._sql, self.encrypted = Sql(connection), bool(key)
            # A view in place of a table would be a program.
            if {made for (made,) in self._sql.rows("SELECT sql FROM sqlite_schema")} != set(_TABLES):
                raise self._altered()
            sha256 = self._sql.value("SELECT sha256 FROM catalogue")
            catalogue = msgspec.msgpack.decode(self._checked("catalogue", sha256), type=Catalogue)
            self.members, self.population = catalogue.members, catalogue.described(sha256)
            if not self.members or [member.number for member in self.members] != list(range(1, len(self.members) + 1)):
                raise self._altered()
            on_failure.pop_all()

    def messages(self, member: Member) -> tuple[Message, ...]:
        with explained(f"The population {self.path}"):
            return unpack_messages(self._checked("texts", member.sha256))

    def pool(self, members: Sequence[Member], progress: Progress) -> Pool:
        with explained(f"The population {self.path}"):
            return Pool(tuple(members), tuple(self._checked("texts", one.sha256) for one, _ in progress.each(members)))

    def check(self, progress: Progress) -> None:
        for member, _ in progress.each(self.members):
            self.pool([member], Progress())

    def _checked(self, table: str, sha256: str) -> bytes:
        data = self._sql.value(f"SELECT data FROM {table} WHERE sha256 = ?", sha256)
        if not isinstance(data, bytes) or digest(data) != sha256:
            raise self._altered()
        return data

    def _altered(self) -> InputError:
        return InputError(f"{self.path} has been altered or damaged since it was built. Use a copy, or build it again.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sql.connection.close()


@contextmanager
def new_population(path: Path, passphrase: str) -> Iterator["NewPopulation"]:
    """The file appears whole, or not at all."""
    with explained(f"The population {path}"):
        sweep(path)
        with DraftFile(path, named=True) as draft:
            with closing(_scratch(draft.path, passphrase)) as connection:
                connection.executescript(
                    f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {';'.join(_TABLES)}"
                )
                connection.execute("BEGIN")
                yield NewPopulation(Sql(connection))
                connection.commit()
            draft.publish()


class NewPopulation:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def add_text(self, packed: bytes) -> str:
        self._sql.write("texts", [(sha256 := digest(packed), packed)])
        return sha256

    def finish(self, catalogue: Catalogue) -> Population:
        data = catalogue.packed()
        self._sql.write("catalogue", [(sha256 := digest(data), data)])
        return catalogue.described(sha256)


class Spool:
    """Messages by sender, put aside on disk while a corpus is read. They still hold names, so nobody has the key."""

    def __init__(self, beside: Path) -> None:
        self._beside, self._stack = beside, ExitStack()
        self._sql: Sql | None = None

    def put(self, rows: Sequence[tuple[int, bytes]]) -> None:
        with self._on_disk():
            if self._sql is None:
                draft = self._stack.enter_context(DraftFile(self._beside, named=True))
                connection = self._stack.enter_context(closing(_scratch(draft.path, f"x'{secrets.token_hex(32)}'")))
                connection.executescript("CREATE TABLE parts (sender, data); CREATE INDEX by_sender ON parts (sender)")
                self._sql = Sql(connection)
            self._sql.write("parts", rows)

    def get(self, sender: int) -> list[bytes]:
        with self._on_disk():
            query = "SELECT data FROM parts WHERE sender = ? ORDER BY rowid"
            return [data for (data,) in self._sql.rows(query, sender)] if self._sql else []

    def close(self) -> None:
        self._stack.close()

    @contextmanager
    def _on_disk(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlcipher3.Error) as error:
            raise InputError(f"The work file beside {self._beside} failed ({error}). Free some space.") from error


def _scratch(path: Path, passphrase: str) -> Any:
    connection = connect(path, passphrase)
    connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    return connection
