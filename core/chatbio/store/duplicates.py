"""Finding the same message in two exhibits, such as the two phones of one conversation.

Copies share a Message-ID, or else their text and their minute. As two people may well write "ok" in the same minute,
and one person may send it to two others, the latter counts only between exhibits that are seen to overlap.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import combinations
from typing import NamedTuple

import msgspec

from chatbio.progress import Progress
from chatbio.store.change import Change, tracked_rows
from chatbio.store.clock import instant
from chatbio.store.selection import AUTHORED
from chatbio.store.sql import Sql

_TELLING = 20  # characters that two senders do not share by chance
_SHIFT_STEP = 15  # minutes: time zones differ by multiples of this
_LARGEST_SHIFT = 26 * 60
_PROOFS_OF_A_SHIFT = 3

_KEPT = """messages m CROSS JOIN senders s ON s.id = m.sender
    CROSS JOIN exhibits e ON e.number = s.exhibit AND e.comparable AND NOT e.withdrawn WHERE m.reason = ''"""


class _Copy(NamedTuple):
    id: int
    exhibit: int
    sender: int
    minute: int
    zoned: bool  # the instant is known, not only what a clock showed


_Group = tuple[int, list[_Copy]]  # the length of a text, and the messages that have it
_Shifts = dict[int, set[tuple[int, int]]]  # minutes -> the pairs of exhibits whose clocks differ by that


def find_copies(change: Change, progress: Progress) -> None:
    """Bring the table of copies into line with the exhibits and their time zones."""
    originals: dict[int, int] = {}
    if change.value("SELECT count(*) FROM exhibits WHERE comparable AND NOT withdrawn") > 1:
        originals = _by_message_id(change)
        for copy, original in _by_text_and_time(change, progress):
            originals.setdefault(copy, original)
        for copy in sorted(originals):
            originals[copy] = originals.get(originals[copy], originals[copy])
    gone = dict.fromkeys(tracked_rows(change, "copies"))
    change.set_rows("copies", gone | {copy: (copy, original) for copy, original in originals.items()})


def _by_message_id(sql: Sql) -> dict[int, int]:
    first: dict[str, tuple[int, int]] = {}
    originals = {}
    for key, exhibit, message_id in sorted(sql.many("m.id, exhibit, message_id", f"{_KEPT} AND message_id != ''")):
        original, its_exhibit = first.setdefault(message_id, (key, exhibit))
        if its_exhibit != exhibit:
            originals[key] = original
    return originals


def _by_text_and_time(sql: Sql, progress: Progress) -> Iterator[tuple[int, int]]:
    groups = _groups(sql, progress)
    shifts = _shifts(groups)
    shared: Counter[tuple[int, int]] = Counter()
    for length, copies in groups:
        progress.check()
        for senders in {(a.sender, b.sender) for b, near in _simultaneous(copies, shifts) for a in near}:
            shared[senders] += length
    twins = {senders for senders, length in shared.items() if length >= _TELLING}
    exhibit_of: dict[int, int] = dict(sql.many("id, exhibit", "senders"))
    label_of: dict[int, str] = dict(sql.many("id, label", "senders"))
    overlapping = {(exhibit_of[a], exhibit_of[b]) for a, b in twins}
    twins |= {(a, b) for a, b in shared if (exhibit_of[a], exhibit_of[b]) in overlapping and label_of[a] == label_of[b]}
    for _, copies in groups:
        progress.check()
        original_of: dict[int, int] = {}
        taken = set()  # a message has at most one copy in each exhibit, so what was sent twice stays twice
        for copy, near in _simultaneous(copies, shifts):
            for other in near:
                original = original_of.get(other.id, other.id)
                if (other.sender, copy.sender) in twins and (original, copy.exhibit) not in taken:
                    taken.add((original, copy.exhibit))
                    original_of[copy.id] = original
                    break
        yield from original_of.items()


def _groups(sql: Sql, progress: Progress) -> list[_Group]:
    """The dated messages whose text occurs in more than one exhibit."""
    lengths, members = sql.columns(
        ["size", "json(members)"],
        f"""(SELECT length({AUTHORED}) AS size,
        json_group_array(json_array(m.id, exhibit, sender, time, zone)) AS members
        FROM {_KEPT} AND time NOT NULL GROUP BY {AUTHORED} HAVING min(exhibit) < max(exhibit))""",
    )
    decode = msgspec.json.Decoder(list[tuple[int, int, int, datetime, str]]).decode
    groups = []
    packed = msgspec.json.decode(members, type=list[msgspec.Raw])
    for length, rows in zip(msgspec.json.decode(lengths), packed, strict=True):
        progress.check()
        copies = [
            _Copy(key, exhibit, sender, int(instant(time, zone) // 60), bool(zone or time.tzinfo))
            for key, exhibit, sender, time, zone in decode(rows)
        ]
        groups.append((length, sorted(copies)))
    return groups


def _shifts(groups: list[_Group]) -> _Shifts:
    """Where an exhibit's zone is unknown, the differences between clocks that several long texts agree on."""
    proofs: Counter[tuple[int, int, int]] = Counter()
    for length, copies in groups:
        once_each = len(copies) == len({copy.exhibit for copy in copies})
        if length >= _TELLING and once_each and not all(copy.zoned for copy in copies):
            for a, b in combinations(copies, 2):
                shift = round((b.minute - a.minute) / _SHIFT_STEP) * _SHIFT_STEP
                if 0 < abs(shift) <= _LARGEST_SHIFT and abs(b.minute - a.minute - shift) <= 1:
                    proofs[shift, a.exhibit, b.exhibit] += not (a.zoned and b.zoned)
    shifts: _Shifts = defaultdict(set)
    for (shift, first, second), number in proofs.items():
        if number >= _PROOFS_OF_A_SHIFT:
            shifts[shift].add((first, second))
    return shifts


def _simultaneous(copies: list[_Copy], shifts: _Shifts) -> Iterator[tuple[_Copy, list[_Copy]]]:
    """Each message with those in earlier exhibits that are within a minute of it, the closest first."""
    earlier: dict[int, list[_Copy]] = defaultdict(list)
    for copy in copies:
        near = [
            other
            for shift in (0, *shifts)
            for step in (0, -1, 1)
            for other in earlier.get(copy.minute - shift + step, ())
            if other.exhibit != copy.exhibit and (not shift or (other.exhibit, copy.exhibit) in shifts[shift])
        ]
        if near:
            yield copy, near
        earlier[copy.minute].append(copy)
