"""Opening, copying and upgrading the file, and the driver's errors in the analyst's words."""

import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import msgspec
import sqlcipher3

from chatbio.disk import PAGE, has_writable_folder, is_writable
from chatbio.errors import CaseError
from chatbio.store.clock import read_clock
from chatbio.store.schema import APPLICATION_ID, MIGRATIONS
from chatbio.store.types import without_cuts

BUSY_SECONDS = 10.0

_CAUSES = {
    "locked": "is in use by another window or command. Close it there, or wait until that has finished",
    "disk is full": "cannot be written: the disk is full. Free some space and try again",
    "I/O error": "cannot be read or written. Check that its disk is connected and not full",
    "readonly": "is read-only. Copy it to a folder that you may write to",
    "unable to open": "cannot be opened. Check that you may read and write it and its folder",
    "malformed": "is damaged. Use a copy of it",
}


class PassphraseNeeded(CaseError):
    """The case is encrypted, and the passphrase is missing or wrong."""


@contextmanager
def explained(name: str) -> Iterator[None]:
    try:
        yield
    except sqlcipher3.Error as error:
        cause = next((cause for sign, cause in _CAUSES.items() if sign in str(error)), f"cannot be used: {error}")
        raise CaseError(f"{name} {cause}. Nothing in it was changed.") from error
    except msgspec.DecodeError as error:
        raise CaseError(f"{name} holds a damaged record. Use a copy of it.") from error
    except UnicodeEncodeError as error:
        raise CaseError(f"{name} was not changed: a name or text holds a code that is no character.") from error
    except OSError as error:
        raise CaseError(f"{name} cannot be used: {error.strerror}. Nothing in it was changed.") from error


def is_read_only(path: Path) -> bool:
    """Changing a case needs its folder too, for the journal."""
    return not (is_writable(path) and has_writable_folder(path))


def connect(path: Path | None, passphrase: str = "") -> Any:
    connection = sqlcipher3.connect(
        ":memory:" if path is None else _address(path),
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        connection.execute("PRAGMA cipher_log_level = NONE")
        if passphrase:
            connection.execute("PRAGMA key = '{}'".format(_key(passphrase).replace("'", "''")))
            connection.execute("PRAGMA cipher_compatibility = 4")
        # Sorting and statement journals would otherwise put evidence into temporary files.
        connection.execute("PRAGMA temp_store = MEMORY")
        connection.execute("PRAGMA trusted_schema = OFF")
        connection.execute("PRAGMA synchronous = FULL")
        connection.executescript("PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON")  # for macOS
        connection.execute("PRAGMA journal_size_limit = 0")
        connection.execute("PRAGMA cache_size = -48000")
    except sqlcipher3.Error:
        connection.close()
        raise
    connection.create_function("authored", 2, lambda text, cuts: without_cuts(text, msgspec.json.decode(cuts)))
    connection.create_function("minute_of_day", 2, lambda time, zone: time and f"{read_clock(time, zone):%H:%M}")
    return connection


def unlock(path: Path, passphrase: str, application: int = APPLICATION_ID, noun: str = "case") -> tuple[Any, str]:
    """A connection to an existing case or population, and the passphrase that it turned out to need."""
    if not path.is_file():
        raise CaseError(f"{path} does not exist or is not a file. Check the name, or create the {noun} first.")
    foreign = CaseError(f"{path} is not a ChatBio {noun}, or has been cut short.")
    for key in dict.fromkeys(("", passphrase)):
        try:
            connection = connect(path, key)
        except sqlcipher3.DatabaseError as error:
            if "not a database" not in str(error):
                raise
            continue
        if connection.execute("PRAGMA application_id").fetchone()[0] != application:
            connection.close()
            raise foreign
        return connection, key
    if path.stat().st_size % PAGE:
        raise foreign
    if passphrase:
        raise PassphraseNeeded(f"The passphrase does not open {path}. Check it and try again.")
    raise PassphraseNeeded(f"{path} is encrypted, or is not a {noun}. Give its passphrase.")


def format_of(connection: Any) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: Any) -> None:
    """Run the migrations that the case has not had, in a transaction that is left for the caller to commit."""
    steps = ";".join(MIGRATIONS[format_of(connection) :])
    connection.executescript(f"BEGIN IMMEDIATE; {steps}; {_stamp('main', len(MIGRATIONS))}")


def copy(connection: Any, target: Path, passphrase: str) -> None:
    """Write the whole case into an empty file, under the given passphrase."""
    connection.execute("ATTACH ? AS copy KEY ?", (str(target.absolute()), _key(passphrase)))
    try:
        connection.execute("PRAGMA copy.cipher_compatibility = 4")
        connection.execute("PRAGMA copy.journal_mode = MEMORY").fetchall()
        connection.execute("BEGIN")
        connection.execute("SELECT sqlcipher_export('copy')").fetchall()
        connection.commit()
        connection.executescript(_stamp("copy", format_of(connection)))
    finally:
        connection.set_progress_handler(None, 0)
        connection.rollback()
        connection.execute("DETACH copy")


def copy_to_memory(path: Path, passphrase: str, version: int) -> Any:
    with ExitStack() as on_failure:
        connection = connect(None)
        on_failure.callback(connection.close)
        connection.execute("ATTACH ? AS original KEY ?", (_address(path), _key(passphrase)))
        connection.execute("SELECT sqlcipher_export('main', 'original')").fetchall()
        connection.executescript(f"DETACH original; {_stamp('main', version)}")
        on_failure.pop_all()
    return connection


def _address(path: Path) -> str:
    """A case that was copied while it was open asks for a write-ahead log, which cannot be made on a disc."""
    whole = not any(Path(f"{path}{journal}").exists() for journal in ("-wal", "-journal"))
    if whole and sys.platform != "win32" and os.statvfs(path).f_flag & os.ST_RDONLY:
        return f"{path.absolute().as_uri()}?immutable=1"
    return str(path.absolute())


def _stamp(schema: str, version: int) -> str:
    return f"PRAGMA {schema}.application_id = {APPLICATION_ID}; PRAGMA {schema}.user_version = {version};"


def _key(passphrase: str) -> str:
    # Systems differ in how they encode a typed accent.
    return unicodedata.normalize("NFC", passphrase)
