"""The analyst's decisions about single messages. The messages themselves never change."""

from collections.abc import Sequence
from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple

import msgspec

from chatbio.store.change import Change
from chatbio.store.names import shown_names, unused_name
from chatbio.store.selection import CURRENT
from chatbio.store.sql import AMONG, Sql, as_json
from chatbio.store.types import Cut, without_cuts
from chatbio.text.words import count_words


class MessageMark(NamedTuple):
    """A row of `marks`."""

    message: int
    reason: str
    cuts: str
    cut_words: int
    questioned: int | None
    no_copy: int  # the analyst has found that it is no copy of another message


def pack_cuts(text: str, cuts: Sequence[Cut]) -> tuple[str, int]:
    """Cuts as they are stored, and the number of words that they take away."""
    return (as_json(cuts), count_words(text) - count_words(without_cuts(text, cuts))) if cuts else ("", 0)


def unpack_cuts(cuts: str) -> tuple[Cut, ...]:
    return msgspec.json.decode(cuts or "[]", type=tuple[Cut, ...])


def marks_of(sql: Sql, ids: Sequence[int]) -> list[MessageMark]:
    rows = sql.many("id, reason, cuts, cut_words, questioned, no_copy", f"{CURRENT} WHERE id {AMONG}", as_json(ids))
    return list(map(MessageMark._make, rows))


def put_marks(change: Change, marks: Sequence[MessageMark]) -> None:
    """Store marks, keeping none that leaves its message as it was imported."""
    ids = as_json([mark.message for mark in marks])
    imported = set(change.many("id, reason, cuts, cut_words, NULL, 0", f"messages WHERE id {AMONG}", ids))
    change.set_rows("marks", {mark.message: None if mark in imported else mark for mark in marks})
    unused = change.many("id", "questioned WHERE id NOT IN (SELECT questioned FROM marks WHERE questioned NOT NULL)")
    change.delete("questioned", [key for (key,) in unused])


def copies_of(sql: Sql, ids: Sequence[int]) -> dict[int, int]:
    """The other copies of these messages, each with the message that it is a copy of."""
    original: dict[int, int] = dict(
        sql.many("message, original", "copies LEFT JOIN marks USING (message) WHERE no_copy IS NOT 1")
    )
    chosen = {original.get(message, message): message for message in ids}
    copies = {copy: chosen[first] for copy, first in original.items() if first in chosen} | chosen
    given = set(ids)
    return {copy: message for copy, message in copies.items() if copy not in given}


def question(
    change: Change, ids: Sequence[int], name: str = "", split: bool = False, accounts: Sequence[int] = ()
) -> int:
    """Make messages, and their copies, questioned. Tell how many were not part of that text before.

    The senders in `accounts` give their names to their texts, unless they have known messages too.
    """
    texts = change.many("id, name, made_from", "questioned")
    by_origin = {made_from: key for key, _, made_from in texts}
    # A blind label stands for its text.
    by_name = {other: key for key, other, _ in texts} | {v: k for k, v in shown_names(change, "questioned").items()}
    numbers = count(change.next_number("questioned"))
    new, text_of = {}, {}
    for message, made_from, wanted, qualifier in _groups(change, ids, name, split, accounts):
        key = by_name.get(name) if name else by_origin.get(made_from)
        if key is None:
            key = by_origin[made_from] = by_name[name] = next(numbers)
            new[key] = wanted, qualifier, made_from
        text_of[message] = key
    text_of |= {copy: text_of[message] for copy, message in copies_of(change, list(text_of)).items()}
    marks = [mark for mark in marks_of(change, list(text_of)) if mark.questioned != text_of[mark.message]]
    put_marks(change, [mark._replace(questioned=text_of[mark.message]) for mark in marks])
    _add_texts(change, new)
    return len(marks)


def _add_texts(change: Change, new: dict[int, tuple[str, str, str]]) -> None:
    """One that has no name of its own is Q1, Q2 and so on: a finding under a sender's name reads as about them."""
    taken, rows = {name for (name,) in change.many("name", "questioned")}, []
    own = {wanted for wanted, _, _ in new.values()}
    labels = (label for number in count(1) if (label := f"Q{number}") not in taken and label not in own)
    for key, (wanted, qualifier, made_from) in new.items():
        rows.append((key, unused_name(wanted, qualifier, taken) if wanted else next(labels), made_from))
        taken.add(rows[-1][1])
    change.put("questioned", rows)


def _groups(
    sql: Sql, ids: Sequence[int], name: str, split: bool, accounts: Sequence[int]
) -> list[tuple[int, str, str, str]]:
    """For each message, what its questioned text is made from, any name for it, and what tells it from a namesake."""
    rows = sql.many(
        """v.id, v.sender, v.writer, v.locator, e.genre, s.label, s.stated, i.body ->> 'name', e.first < e.last,
        v.status = 'known' OR v.status = 'questioned', v.time""",
        f"""{CURRENT} v CROSS JOIN senders s ON s.id = v.sender
        CROSS JOIN exhibits e ON e.number = v.exhibit CROSS JOIN items i ON i.key = 'exhibit/' || v.exhibit
        WHERE v.id {AMONG}""",
        as_json(ids),
    )
    # A writer's number may be given out again after a merge; a sender's never is.
    first_sender: dict[int, int] = dict(
        sql.many("writer, first", "(SELECT writer, min(id) AS first FROM senders GROUP BY 1)")
    )
    others = f"{CURRENT} WHERE status = 'known' AND id NOT {AMONG}"
    known = {writer for (writer,) in (sql.many("DISTINCT writer", others, as_json(ids)) if accounts else ())}
    named = set(accounts)
    if split:  # numbered in order of time, and those that do not count last, so that they leave no gap
        rows.sort(key=lambda row: (not row[-2], row[-1] or "", row[0]))
    groups = []
    for message, sender, writer, locator, genre, label, stated, exhibit, several, *_ in rows:
        if name:
            made_from, wanted = "", name
        elif split:
            made_from, wanted = f"message {message}", ""
        elif not stated:
            made_from, wanted = f"sender {sender}", label
        elif genre == "document":
            # Further down, a folder's name may be all that tells the documents apart.
            title = exhibit if exhibit.count("/") > 1 else PurePosixPath(exhibit).stem
            made_from, wanted = f"message {message}", f"{exhibit}, {locator}" if several else title
        else:
            made_from = f"writer of sender {first_sender[writer]}"
            wanted = label if sender in named and writer not in known else ""
        groups.append((message, made_from, wanted, exhibit))
    return groups
