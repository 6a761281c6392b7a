"""An exhibit while it is being read: its bytes as text, and the reading so far."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath
from typing import TypeVar, cast

from chatbio.errors import InputError
from chatbio.importers.archives import GZIP_SIGNATURE, ZIP_SIGNATURES, Archive, gunzip
from chatbio.importers.records import Exhibit, Reading, Reason, Record
from chatbio.progress import SILENT, Progress

T = TypeVar("T")

ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be"),
    *(f"windows-{page}" for page in range(1250, 1259)),
    *("iso-8859-2", "iso-8859-15", "koi8-r", "mac-roman", "cp850", "cp874", "gb18030", "big5", "shift_jis", "euc-kr"),
)
HEAD_BYTES = 64_000
_BLOCK_BYTES = 250_000
_SAMPLE_BYTES = 200_000
_PIECE_BYTES = 1_000
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
_LETTERS_TO_A_FAULT = 4  # text in another encoding, read as UTF-8, is mostly faults
# IRC's colour and style codes would make a log pass for binary data.
_IRC_CODES_AS_SPACES = bytes.maketrans(b"\x02\x03\x0f\x16\x1d\x1f", b" " * 6)


def detect_encoding(data: bytes) -> str:
    """The encoding of bytes that declare none; empty if they are not text."""
    import chardet

    sample = _sample(data)
    found = chardet.detect(
        sample.translate(_IRC_CODES_AS_SPACES),
        max_bytes=_SAMPLE_BYTES,
        prefer_superset=False,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO | chardet.EncodingEra.LEGACY_MAC,
        # Ordinary punctuation and Windows text are mistaken for these far more often than they occur.
        exclude_encodings=("utf-7", "hz", "mac-latin2", "mac-iceland", "mac-turkish"),
    )
    encoding = (found["encoding"] or "").lower()
    return "utf-8" if encoding and not encoding.startswith("utf") and _is_damaged_utf8(sample) else encoding


def _sample(data: bytes) -> bytes:
    """The opening of a file, and the later pieces that tell encodings apart: its first accent may come very late."""
    pieces = (data[start : start + _PIECE_BYTES] for start in range(HEAD_BYTES, len(data), _PIECE_BYTES))
    telling = islice((piece for piece in pieces if not piece.isascii()), _SAMPLE_BYTES // _PIECE_BYTES)
    return b"".join([data[:HEAD_BYTES], *telling])


def _is_damaged_utf8(data: bytes) -> bool:
    """One stray byte, or a cut through the last letter, must not turn every other accented letter into two."""
    letters = b" ".join(_BEYOND_ASCII.findall(data)).decode("utf-8", "replace").replace(" ", "")
    return len(letters) > _LETTERS_TO_A_FAULT * letters.count("\ufffd") > 0


def in_blocks(data: bytes, overlap: int = 0) -> Iterator[bytes]:
    """A pattern or parser holds the GIL for as long as it runs, so it is given a large file a block at a time."""
    return (data[start : start + _BLOCK_BYTES + overlap] for start in range(0, len(data), _BLOCK_BYTES))


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def join_surrogates(text: str) -> str:
    """Make characters of the UTF-16 halves in which some formats escape emoji."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class Source:
    def __init__(self, exhibit: Exhibit, progress: Progress = SILENT) -> None:
        self.name, self.options, self.progress = exhibit.name, exhibit.options, progress
        self.data = gunzip(self.name, exhibit.data) if exhibit.data.startswith(GZIP_SIGNATURE) else exhibit.data
        self.path = PurePosixPath(self.name.removesuffix(".gz"))
        self.reading = Reading()

    @cached_property
    def archive(self) -> Archive | None:
        return Archive(self.name, self.data) if self.data.startswith(ZIP_SIGNATURES) else None

    @cached_property
    def encoding(self) -> str:
        return "" if self.archive else self.options.encoding or detect_encoding(self.data)

    @cached_property
    def head(self) -> str:
        """Enough text to recognise a format by; empty if the file is not text."""
        return self.data[:HEAD_BYTES].decode(self.encoding, "replace").lstrip("\ufeff") if self.encoding else ""

    def text(self) -> str:
        with self._open() as stream:
            return stream.read().lstrip("\ufeff")

    def utf8(self) -> bytes:
        """The text for a parser that takes UTF-8."""
        with self._open() as stream:
            blocks = [block.encode() for block in iter(lambda: stream.read(_BLOCK_BYTES), "")]
        return b"".join(blocks).removeprefix(BOM_UTF8)

    def lines(self) -> Iterator[str]:
        """Each line with its own line end, without ever holding the whole text."""
        with self._open() as stream:
            if first := stream.readline().lstrip("\ufeff"):
                yield first
            while block := stream.readlines(_BLOCK_BYTES):
                yield from block
                self.progress.report(cast(io.BytesIO, stream.buffer).tell() / len(self.data))

    def paced(self, items: Sequence[T], every: int = 2_000) -> Iterator[T]:
        """The items, with progress reported and cancellation checked between blocks of them."""
        for start in range(0, len(items), every):
            self.progress.report(start / len(items))
            yield from items[start : start + every]

    def leave_out(self, text: str, locator: str, reason: Reason = Reason.NOT_UNDERSTOOD) -> None:
        self.reading.records.append(Record(text, None, None, locator, reason=reason))

    def warn(self, warning: str) -> None:
        if warning not in self.reading.warnings:
            self.reading.warnings.append(warning)

    def refusal(self, cause: str) -> InputError:
        """The error for a cause that reads on from the file's name."""
        return InputError(f"{self.name} {cause}")

    def _open(self) -> io.TextIOWrapper:
        if not self.encoding:
            raise self.refusal("holds binary data, not text in a known format. Save it as text, or ask for an export.")
        self.reading.encoding = self.encoding
        # What cannot be decoded stays visible as U+FFFD, and the finished reading warns of it.
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, "replace", newline="")
