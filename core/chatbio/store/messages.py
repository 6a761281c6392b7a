"""Finding and showing messages, and deciding what each of them counts as."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from chatbio.errors import CaseError
from chatbio.store.change import DECISION
from chatbio.store.clock import read_clock
from chatbio.store.database import Database
from chatbio.store.marks import MessageMark, copies_of, marks_of, pack_cuts, put_marks, question, unpack_cuts
from chatbio.store.names import Addressees, checked_name, distinct, id_of, shown_names
from chatbio.store.particulars import named, set_particulars
from chatbio.store.selection import CURRENT, addressees, selected
from chatbio.store.sql import AMONG, Sql, as_json
from chatbio.store.types import NOTHING_LEFT, Cut, MessageRow, Particulars, QuestionedInfo, Selection, Status
from chatbio.text.alphabet import folded
from chatbio.text.plural import counted, listed

BY_THE_ANALYST = "by the analyst"
EVERYTHING = Selection()


class Messages:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, selection: Selection = EVERYTHING) -> list[int]:
        """The ids of the messages, in the order of their exhibits."""
        with self._database.read() as sql:
            return _find(sql, selection)

    def count(self, selection: Selection = EVERYTHING) -> int:
        with self._database.read() as sql:
            source, values = selected(sql, selection)
            return int(sql.value(f"SELECT count(*) FROM {source}", *values))

    def rows(self, ids: Sequence[int]) -> list[MessageRow]:
        with self._database.read() as sql:
            return _rows(sql, list(ids))

    def around(self, message: int, reach: int = 20) -> list[MessageRow]:
        """A message between its neighbours in the same conversation."""
        near = [message]
        with self._database.read() as sql:
            source = "messages JOIN exhibits ON id BETWEEN first AND last WHERE id = ?"
            for thread, first, last in sql.rows(f"SELECT thread, first, last FROM {source}", message):
                for low, high, order in ((first, message - 1, "DESC"), (message + 1, last, "ASC")):
                    side = (
                        f"(SELECT id FROM messages WHERE id BETWEEN ? AND ? AND thread = ? ORDER BY id {order} LIMIT ?)"
                    )
                    near += [key for (key,) in sql.many("id", side, low, high, thread, reach)]
            return _rows(sql, sorted(near))

    def questioned(self) -> list[QuestionedInfo]:
        parts = defaultdict(list)
        with self._database.read() as sql:
            texts, writers = shown_names(sql, "questioned"), shown_names(sql, "writers")
            for text, *part in sql.many(
                "questioned, writer, zone, messages, words, first, last",
                f"""(SELECT questioned, writer, zone, count(*) AS messages, sum(words - cut_words) AS words,
                min(time) AS first, max(time) AS last FROM {CURRENT}
                WHERE id IN (SELECT message FROM marks) AND status = 'questioned' GROUP BY questioned, sender)""",
            ):
                parts[text].append(part)
        infos = []
        for text, rows in parts.items():
            times = [time for _, zone, _, _, *ends in rows for end in ends if (time := read_clock(end, zone))]
            messages, words = (sum(row[column] for row in rows) for column in (2, 3))
            first, last = min(times, default=None), max(times, default=None)
            infos.append(
                QuestionedInfo(texts[text], messages, words, first, last, distinct(writers[r[0]] for r in rows))
            )
        return infos

    def mark_questioned(self, selection: Selection, name: str = "", split: bool = False) -> int:
        """One questioned text for each writer or document; or one with the given name; or one for each message."""
        with self._database.change(DECISION) as change:
            changed = question(change, _find(change, selection), name.strip(), split)
            change.summary = f"Marked {counted(changed, 'message')} as questioned{_described(change, selection)}"
        return changed

    def mark_known(self, selection: Selection) -> int:
        return self._decide(selection, "Marked {} as known", lambda mark: mark._replace(questioned=None))

    def exclude(self, selection: Selection, reason: str = BY_THE_ANALYST) -> int:
        reason = reason.strip() or BY_THE_ANALYST
        return self._decide(selection, "Excluded {}", lambda mark: mark._replace(reason=mark.reason or reason))

    def restore(self, selection: Selection) -> int:
        """Count records that were excluded, not understood or taken for duplicates."""
        with self._database.change(DECISION) as change:
            source, values = selected(change, selection)
            source += " AND status NOT IN ('known', 'questioned') AND words"
            rows = change.many("id, status = 'duplicate', words = cut_words", source, *values)
            excluded = [key for key, duplicate, _ in rows if not duplicate]
            all_cut = {key for key, _, nothing_left in rows if nothing_left}
            marks = [
                mark._replace(reason="", cuts="", cut_words=0) if mark.message in all_cut else mark._replace(reason="")
                for mark in marks_of(change, [*excluded, *copies_of(change, excluded)])
            ]
            overruled = marks_of(change, [key for key, duplicate, _ in rows if duplicate])
            put_marks(change, marks + [mark._replace(no_copy=1) for mark in overruled])
            change.summary = f"Restored {counted(len(rows), 'message')}{_described(change, selection)}"
        return len(rows)

    def set_particulars(self, selection: Selection, **stated: str) -> int:
        """State some of the fields of `Particulars`. An empty one is taken back."""
        with self._database.change(DECISION) as change:
            ids, described = _find(change, selection), _described(change, selection)
            set_particulars(change, "message_particulars", ids, stated)
            change.summary = f"Set the {named(stated)} of {counted(len(ids), 'message')}{described}"
        return len(ids)

    def addressees(self) -> list[str]:
        with self._database.read() as sql:
            return sorted({name for names in addressees(sql).values() for name in names}, key=folded)

    def exclude_span(self, message: int, start: int, end: int, reason: str = BY_THE_ANALYST) -> None:
        self._cut(message, start, end, reason or BY_THE_ANALYST)

    def restore_span(self, message: int, start: int, end: int) -> None:
        self._cut(message, start, end, None)

    def rename_questioned(self, name: str, new: str) -> None:
        with self._database.change(DECISION) as change:
            key = id_of(change, "questioned", name)
            made_from = change.value("SELECT made_from FROM questioned WHERE id = ?", key)
            change.put("questioned", [(key, checked_name(change, "questioned", key, new), made_from)])
            change.summary = f"Renamed the questioned text {name} to {new}"

    def _decide(self, selection: Selection, summary: str, decide: Callable[[MessageMark], MessageMark]) -> int:
        with self._database.change(DECISION) as change:
            ids, described = _find(change, selection), _described(change, selection)
            marks = [new for mark in marks_of(change, [*ids, *copies_of(change, ids)]) if (new := decide(mark)) != mark]
            put_marks(change, marks)
            change.summary = summary.format(counted(len(marks), "message")) + described
        return len(marks)

    def _cut(self, message: int, start: int, end: int, reason: str | None) -> None:
        with self._database.change(DECISION) as change:
            rows = _rows(change, [message])
            if not rows or not 0 <= start < end <= len(rows[0].text):
                raise CaseError(f"The case has no message {message} with characters from {start} to {end}.")
            row = rows[0]
            cuts = sorted(_outside(row.cuts, start, end) + ([(start, end, reason)] if reason else []))
            packed, words = pack_cuts(row.text, cuts)
            alike = [copy.id for copy in _rows(change, list(copies_of(change, [message]))) if copy.text == row.text]
            marks = marks_of(change, [message, *alike])
            put_marks(change, [mark._replace(cuts=packed, cut_words=words) for mark in marks])
            verb = "Excluded" if reason else "Restored"
            change.summary = f"{verb} characters {start + 1} to {end} of exhibit {row.exhibit}, {row.locator}"


def _find(sql: Sql, selection: Selection) -> list[int]:
    source, values = selected(sql, selection)
    return sorted(msgspec.json.decode(sql.columns(["id"], source, *values)[0], type=list[int]))


def _rows(sql: Sql, ids: list[int]) -> list[MessageRow]:
    writers, texts = shown_names(sql, "writers"), shown_names(sql, "questioned")
    found, name_of = {}, Addressees(sql)
    for key, exhibit, locator, writer, time, zone, thread, text, cuts, status, *rest in sql.many(
        """id, exhibit, locator, writer, time, zone, thread, text, cuts, status, reason, questioned, flag, retyped,
        genre, addressee, device, police_number, (SELECT label != '' FROM senders WHERE senders.id = sender),
        (SELECT exhibit FROM messages m JOIN senders ON senders.id = m.sender WHERE m.id = original)""",
        f"{CURRENT} WHERE id {AMONG}",
        as_json(ids),
    ):
        reason, questioned, flag, retyped, genre, addressee, device, police_number, has_sender, counted_in = rest
        attributed = has_sender or not reason
        implied = {Status.DUPLICATE: f"counted in exhibit {counted_in}", Status.EXCLUDED: NOTHING_LEFT}
        found[key] = MessageRow(
            *(key, exhibit, locator),
            writer=writer if attributed else None,
            name=writers[writer] if attributed else "",
            time=read_clock(time, zone),
            thread=thread,
            text=text,
            cuts=unpack_cuts(cuts),
            status=Status(status),
            reason=reason or implied.get(status, ""),
            questioned=texts.get(questioned, ""),
            flag=flag,
            retyped=bool(retyped),
            particulars=Particulars(genre, _as_shown(time, zone), name_of[exhibit, addressee], device, police_number),
        )
    return [found[key] for key in ids if key in found]


def _as_shown(time: str | None, zone: str) -> str:
    """A day that was stated alone stays a day."""
    clock = read_clock(time, zone) if time and "T" in time else None
    return clock.isoformat(timespec="seconds") if clock else time or ""


def _outside(cuts: Sequence[Cut], start: int, end: int) -> list[Cut]:
    pieces = [piece for a, b, reason in cuts for piece in ((a, min(b, start), reason), (max(a, end), b, reason))]
    return [(a, b, reason) for a, b, reason in pieces if a < b]


def _described(sql: Sql, selection: Selection) -> str:
    """The selection in words, for the log, which holds no evidence."""
    names = shown_names(sql, "writers")
    parts = {
        "message": listed([str(key) for key in _given(selection.ids)]),
        "by": listed([names.get(key, str(key)) for key in _given(selection.writers)]),
        "exhibit": listed([str(number) for number in _given(selection.exhibits)]),
        "in": listed(_given(selection.questioned)),
        "from": selection.since,
        "to": selection.until,
        "sent": selection.addressee and "to one addressee",
        "between": selection.hours and "{:%H:%M} and {:%H:%M}".format(*selection.hours),
        "found by": selection.search and "a search",
    }
    described = "; ".join(f"{word} {value}" for word, value in parts.items() if value)
    return f" ({described})" if described else ""


def _given(part: Sequence[Any] | None) -> Sequence[Any]:
    return () if part is None else part
