"""A copy of a case in clear that SQLite never writes.

SQLite writes only to a file with a name, which a kill would leave behind. So it writes the copy under a key that is
kept nowhere, and the pages are decrypted from there to wherever they are wanted.
"""

import secrets
from collections.abc import Iterator
from typing import BinaryIO

from chatbio.disk import PAGE, PLAIN
from chatbio.errors import CaseError
from chatbio.progress import Progress

# SQLCipher 4 encrypts each page with AES-256 in CBC mode. The page's last bytes, which SQLite leaves unused, hold
# its initialisation vector and then its HMAC. The file begins with a salt, in place of SQLite's name.
_KEY, _VECTOR, _UNUSED = 32, 16, 80  # bytes
_PAGES_AT_A_TIME = 256
_LAYOUT = PAGE.to_bytes(2) + bytes([1, 1, _UNUSED])  # how SQLite's header goes on in such a file


class ThrowawayKey:
    def __init__(self) -> None:
        self._key = secrets.token_bytes(_KEY)
        self.passphrase = f"x'{self._key.hex()}'"  # which SQLCipher takes as the key itself

    def decrypted(self, file: BinaryIO, progress: Progress) -> Iterator[bytes]:
        first = self._page(file.read(PAGE)[len(PLAIN) :])
        if not first.startswith(_LAYOUT):
            raise CaseError("The case could not be decrypted, and stays as it was. Check its disk.")
        yield PLAIN + first
        while pages := file.read(PAGE * _PAGES_AT_A_TIME):
            progress.check()
            yield b"".join(self._page(pages[start : start + PAGE]) for start in range(0, len(pages), PAGE))

    def _page(self, page: bytes) -> bytes:
        from Cryptodome.Cipher import AES

        content, unused = page[:-_UNUSED], page[-_UNUSED:]
        return AES.new(self._key, AES.MODE_CBC, unused[:_VECTOR]).decrypt(content) + bytes(_UNUSED)
