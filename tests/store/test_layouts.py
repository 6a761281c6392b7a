"""The stored format of results stands apart from the names in the code."""

import zlib
from dataclasses import dataclass, is_dataclass
from datetime import datetime

import msgspec
import numpy as np
import pytest

from casework import QUICK, START
from chatbio import results
from chatbio.errors import CaseError
from chatbio.model import Message, Request
from chatbio.populations import records
from chatbio.results import Rate
from chatbio.store import Lock
from chatbio.store.codebook import Coding
from chatbio.store.codec import pack, unpack, unpack_run
from chatbio.store.keys import KEYS, from_item_body, item_body
from chatbio.store.layouts import LAYOUTS
from chatbio.store.notes import Subject
from chatbio.store.spans import MessageSpan

RATE = Rate(0.5, 0.25, np.float32(0.75), np.int64(8))


def test_every_result_has_a_place_for_each_of_its_fields():
    for kind in filter(is_dataclass, vars(results).values()):
        if isinstance(kind, type) and kind not in (results.Run, results.RankedWriter):  # never stored themselves
            assert set(LAYOUTS[kind].split()) - {"-"} == set(kind.__dataclass_fields__), kind


def test_no_name_of_a_field_is_stored():
    assert msgspec.msgpack.decode(zlib.decompress(pack(RATE))) == [0.5, 0.25, 0.75, 8]


def test_fields_can_be_renamed_reordered_dropped_and_added(monkeypatch):
    @dataclass(frozen=True)
    class Later:
        tries: int
        share: float
        high: float
        writers: int = 7

    monkeypatch.setitem(LAYOUTS, Later, "share - high tries writers")
    assert unpack(pack(RATE), Later) == Later(8, 0.5, 0.75, 7)


def test_a_field_without_a_place_is_not_lost_in_silence(monkeypatch):
    @dataclass(frozen=True)
    class Later(Rate):
        writers: int = 7

    monkeypatch.setitem(LAYOUTS, Later, LAYOUTS[Rate])
    with pytest.raises(NotImplementedError, match="layouts"):
        pack(Later(0.5, 0, 1, 8))


def test_an_array_cannot_smuggle_in_objects():
    with pytest.raises(CaseError, match="cannot be read"):
        unpack(pack(("O", [1], bytes(8))), np.ndarray)


@pytest.mark.parametrize("stored", [["attribution", []], ["divination", []], {"request": 1}, ["linking", [1, 2]], 7])
def test_a_run_in_an_unknown_form_is_refused_by_name(stored):
    with pytest.raises(CaseError, match="Run 3 cannot be read"):
        unpack_run(zlib.compress(msgspec.msgpack.encode(stored)), "Run 3")


def test_a_field_of_a_smaller_record_can_be_renamed_dropped_and_added(monkeypatch):
    @dataclass(frozen=True)
    class Choice:
        method: str

    @dataclass(frozen=True)
    class Asked:
        choices: tuple[Choice, ...]

    @dataclass(frozen=True)
    class Commitment:
        earlier_runs: int
        when: datetime
        request: Asked
        witness: str = "none"

    monkeypatch.setitem(KEYS, "Choice", "method:name")
    monkeypatch.setitem(KEYS, "Asked", "choices:methods")
    monkeypatch.setitem(KEYS, "Commitment", "request when:time earlier_runs:runs_before witness")
    later = from_item_body(item_body(Lock(QUICK, START, 2)), Commitment)
    assert later == Commitment(2, START, Asked((Choice("scap"),)))
    assert from_item_body(item_body(later), Lock) == Lock(Request(methods=QUICK.methods), START, 2)


def test_a_field_without_a_key_is_not_stored_under_its_name():
    @dataclass(frozen=True)
    class Later:
        writers: int

    with pytest.raises(NotImplementedError, match="keys"):
        item_body(Later(7))


@pytest.mark.parametrize(
    ("kind", "stored"),
    [
        (Message, "text time thread exhibit locator id genre retyped addressee"),
        (Subject, "on number start end"),
        (Coding, "code span"),
        (MessageSpan, "message start end"),
        (records.Catalogue, "label members"),
        (records.PopulationLabel, "name language source terms"),
        (records.Member, "number samples first last sha256"),
        (records.Sample, "genre messages words line_length vocabulary"),
        (records.Pool, "members texts"),
    ],
)
def test_records_that_are_their_own_layout_only_grow(kind, stored):
    """They are read by the thousand, straight to their type. A struct renames a field by `msgspec.field(name=...)`."""
    names = getattr(kind, "__struct_encode_fields__", None) or kind._fields
    assert " ".join(names).startswith(stored)
