"""The stored format of results stands apart from the names in the code."""

import zlib
from dataclasses import dataclass, is_dataclass

import msgspec
import numpy as np
import pytest

from chatbio import results
from chatbio.errors import CaseError
from chatbio.results import Rate
from chatbio.store.codec import pack, unpack, unpack_run
from chatbio.store.layouts import LAYOUTS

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
