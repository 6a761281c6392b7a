"""From bytes to text."""

import re
from itertools import islice

ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be"),
    *(f"windows-{page}" for page in range(1250, 1259)),
    *("iso-8859-2", "iso-8859-15", "koi8-r", "mac-roman", "cp850", "cp874", "gb18030", "big5", "shift_jis", "euc-kr"),
)
HEAD_BYTES = 64_000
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


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def join_surrogates(text: str) -> str:
    """Make characters of the UTF-16 halves in which some formats escape emoji."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
