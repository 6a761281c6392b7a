"""The key under which each field of a case's smaller records is stored. This table is their stored format.

These records are JSON objects, which the log holds word for word, so a key never changes. To rename a field, write
`field:key` here. To add one, give it a default, which older cases get. A key that is no longer listed is passed over,
and must not be used again. A named tuple is stored as a list, so it only gains fields at its end.
"""

from functools import cache
from typing import Any, TypeVar

import msgspec

from chatbio.store.shapes import place_for, require_every_field, shape

T = TypeVar("T")

# By the name of each class, since most of them are defined in modules that need this one.
KEYS = {
    "Details": "title reference examiner instructing_party instructions language",
    "Lock": "request time runs_before",
    "Request": "question methods seed scale explained normalise words closed_set restored",
    "MethodChoice": "name settings",
    "VerbalScale": "name steps",
    "ExhibitInfo": (
        "name origin format genre retyped options warnings aliases zone number sha256 size imported kept excluded "
        "not_understood withdrawn purged source received extraction particulars"
    ),
    "Options": "format encoding date_order time_zone sheet columns author thread names layout name_encoding",
    "Particulars": "genre date addressee device police_number",
    "StoredRun": "info material state labels",
    "RunInfo": "number time request software candidates questioned as_locked sha256 blind stale hidden name",
    "StoredStudy": "info state",
    "StudyInfo": "number time name settings sha256 in_report stale",  # format 1 had a title too
    "Marker": "name pattern kind match_case note in_report instead_of",
    "Variable": "key name kind variants family keyboard searched belief decision note",
    "Variant": "name how forms match_case",
    "Strike": "variable message start",
    "Freeze": "variables time runs earlier reopened",
    "_Tree": "codes given",
    "Note": "number subject text time examiner blind",
    "Attached": "number population held sha256 candidates",
    "Population": "name language source terms genres first last writers messages words sha256",
    "ReportState": "stage version run reviewer reviewed",
    "ReportLayout": "order titles runs",
    "ReportOptions": "template paper pseudonymised opinion examples exploration audit_log habits prosecution",
    "Remark": "number kind reviewer time version text answer answered",
    "Issued": "number time run version name sha256",
}


def keyed(value: object) -> Any:
    """In JSON's own types, with each field under its key."""
    return msgspec.to_builtins(msgspec.convert(value, shape(type(value), _record), from_attributes=True))


def from_keyed(stored: object, kind: type[T]) -> T:
    record = msgspec.convert(stored, shape(kind, _record))
    return msgspec.convert(record, kind, from_attributes=True, str_keys=True)


def item_body(value: object) -> str:
    return msgspec.json.encode(keyed(value)).decode()


def from_item_body(body: str, kind: type[T]) -> T:
    return from_keyed(msgspec.json.decode(body), kind)


@cache
def _record(kind: type) -> type:
    entries = (entry.partition(":") for entry in KEYS.get(kind.__name__, "").split())
    keys = {name: key or name for name, _, key in entries}
    require_every_field(kind, list(keys), "store/keys.py")
    return msgspec.defstruct(kind.__name__, [place_for(kind, name, _record) for name in keys], rename=keys, gc=False)
