"""The files of a folder, zip or tar archive as streams, one after another, with any compression taken off."""

import bz2
import gzip
import lzma
import os
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from chatbio.errors import InputError
from chatbio.importers import limits
from chatbio.importers.archives import is_hidden
from chatbio.importers.source import HEAD_BYTES
from chatbio.progress import SILENT, Progress

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_BLOCK = 8 * limits.MEGABYTE
_LONGEST_LINE = 64 * limits.MEGABYTE
_TAR_ENDINGS = (".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    # Reddit's dumps are packed with a window of 2 GB, which a decoder refuses unless it is told.
    ".zst": partial(zstd.open, options={zstd.DecompressionParameter.window_log_max: 31}),
}
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError, tarfile.TarError, zipfile.BadZipFile, RuntimeError)


class StreamedFile:
    """It can be read once, and only until the next is asked for."""

    def __init__(self, name: str, stream: IO[bytes], advance: Callable[[], None], alone: bool = False) -> None:
        path = PurePosixPath(name.encode(errors="replace").decode())
        unpack = _UNPACKERS.get(path.suffix.lower())
        self.path = path.with_suffix("") if unpack else path
        self.name = str(self.path)
        self.alone = alone  # it is the very file that was given
        self._stream: IO[bytes] = unpack(stream) if unpack else stream
        self._advance = advance

    @cached_property
    def head(self) -> bytes:
        return self._stream.read(HEAD_BYTES)

    def whole(self) -> bytes:
        data = bytearray(self.head)
        while block := self._stream.read(_BLOCK):
            data += block
            limits.check_size(self.name, len(data))
            self._advance()
        return bytes(data)

    def blocks(self) -> Iterator[bytes]:
        """Whole lines, some megabytes at a time."""
        rest = self.head
        while block := self._stream.read(_BLOCK):
            lines, end, rest = (rest + block).rpartition(b"\n")
            if len(rest) > _LONGEST_LINE:
                raise InputError(f"{self.name} has a line of over {_LONGEST_LINE // limits.MEGABYTE} MB, the limit.")
            self._advance()
            if end:
                yield lines + end
        if rest.strip():
            yield rest


def members(path: Path, progress: Progress = SILENT) -> Generator[StreamedFile]:
    if path.is_dir():
        yield from _of_folder(path, progress)
    elif path.is_file():
        yield from _of_file(path, path.name, progress, alone=True)


@contextmanager
def unpacking(path: Path) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, OSError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"{error.filename or path} cannot be opened: {error.strerror}.") from error
        raise InputError(f"{path} is damaged or cut short ({error}). Fetch it again.") from error


def _of_folder(folder: Path, progress: Progress) -> Iterator[StreamedFile]:
    root = folder.resolve()
    names = sorted(
        Path(parent, name).relative_to(root).as_posix() for parent, _, files in os.walk(root) for name in files
    )
    # The folders above may be what dates a day's log.
    above = "/".join(root.parts[1:][-3:])
    for name, part in progress.each(names):
        if not is_hidden(PurePosixPath(name)) and os.access(root / name, os.R_OK) and (root / name).is_file():
            yield from _of_file(root / name, f"{above}/{name}", part)


def _of_file(path: Path, name: str, progress: Progress, alone: bool = False) -> Iterator[StreamedFile]:
    size = path.stat().st_size or 1
    with path.open("rb") as file:

        def advance() -> None:
            progress.report(file.tell() / size)

        if name.lower().endswith(".zip") and zipfile.is_zipfile(path):
            with zipfile.ZipFile(file) as archive:
                for info in archive.infolist():
                    limits.check_ratio(name, info.compress_size, info.file_size)
                    if not (info.is_dir() or info.flag_bits & 1 or is_hidden(PurePosixPath(info.filename))):
                        advance()
                        with archive.open(info) as stream:
                            yield StreamedFile(info.filename, stream, advance)
        elif name.lower().endswith(_TAR_ENDINGS):
            with tarfile.open(fileobj=file, mode="r|*") as tar:
                while entry := tar.next():
                    tar.members.clear()  # type: ignore[attr-defined]  # it would remember half a million
                    if entry.isfile() and (inner := tar.extractfile(entry)):
                        advance()
                        yield StreamedFile(entry.name, inner, advance)
        else:
            yield StreamedFile("/".join(path.resolve().parts[1:][-4:]) if alone else name, file, advance, alone)
