"""A cache of slow annotations, such as a tagger's, inside the case so that they are encrypted with it."""

import hashlib
from collections.abc import Mapping, Sequence

from chatbio.store.database import Database
from chatbio.store.sql import AMONG, as_json


class Annotations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, annotator: str, texts: Sequence[str]) -> list[bytes | None]:
        keys = [_key(text) for text in texts]
        with self._database.read() as sql:
            query = f"SELECT sha256, data FROM annotations WHERE annotator = ? AND sha256 {AMONG}"
            found: dict[str, bytes] = dict(sql.rows(query, annotator, as_json(keys)))
        return [found.get(key) for key in keys]

    def put(self, annotator: str, found: Mapping[str, bytes]) -> None:
        with self._database.write() as sql:
            sql.write("annotations", [(annotator, _key(text), data) for text, data in found.items()])


def _key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
