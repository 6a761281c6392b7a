"""Writing exports so that a failure leaves no half-written file."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from chatbio.errors import ExportError


def check_writable(path: Path) -> None:
    """Refuse a path that cannot be written, before the work that would fill it."""
    with _draft_of(path):
        pass


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    with _draft_of(path) as draft:
        with draft.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """An empty file beside the path, removed afterwards."""
    draft = path.parent / f".chatbio-{secrets.token_hex(8)}.part"
    try:
        if path.exists() and not path.is_file():
            raise ExportError(f"{path} cannot be written: it is a folder or a device. Give the name of a file.")
        if path.exists() and not os.access(path, os.W_OK):
            raise ExportError(f"{path} cannot be written: it is read-only. Choose another name.")
        if not path.parent.is_dir():
            raise ExportError(f"{path} cannot be written: there is no folder {path.parent}. Choose another place.")
        draft.touch(exist_ok=False)
        yield draft
    except OSError as error:
        raise ExportError(f"{path} cannot be written: {error.strerror}. Choose another place or name.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
