"""Writers: the people whom the analyst takes the senders of the exhibits to be."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from chatbio.errors import CaseError
from chatbio.model import Role
from chatbio.store.change import DECISION, Change, tracked_rows
from chatbio.store.clock import read_clock
from chatbio.store.database import Database
from chatbio.store.names import checked_name, distinct, id_of, is_blind, mail_names, shown_names, unused_name
from chatbio.store.namesakes import Namesakes, namesakes
from chatbio.store.selection import CURRENT
from chatbio.store.sql import AMONG, Sql, SqlRow, as_json
from chatbio.store.suggestions import suggest
from chatbio.store.types import NOTHING_LEFT, Status, Suggestion, WriterInfo
from chatbio.text.alphabet import folded
from chatbio.text.plural import listed

_ROLE_WORDS = {Role.CANDIDATE: "a candidate", Role.REFERENCE: "a reference writer", Role.IGNORED: "ignored"}


@dataclass(frozen=True)
class Identity:
    name: str
    role: Role
    basis: str
    aliases: tuple[str, ...]  # the real names, even where labels are blind
    exhibits: tuple[int, ...]


def identities(sql: Sql) -> dict[int, Identity]:
    """The writers who have a sender in an exhibit that is not withdrawn."""
    senders = defaultdict(list)
    source = "senders JOIN exhibits ON number = exhibit AND NOT withdrawn"
    for writer, *sender in sql.many("writer, exhibit, label, identifier, stated", source):
        senders[writer].append(sender)
    present = {exhibit for rows in senders.values() for exhibit, *_ in rows}
    for writer, exhibit, name in mail_names(sql):
        if exhibit in present:
            senders[writer].append([exhibit, name, "", True])
    source = f"{CURRENT} WHERE id IN (SELECT message FROM marks WHERE questioned NOT NULL)"
    questioned = {writer for (writer,) in sql.many("DISTINCT writer", source)}
    names, found = shown_names(sql, "writers"), {}
    for key, name, role, basis in sql.many("id, name, role, basis", "writers"):
        if key in senders:
            # The rest of a questioned sender's messages may be by the very person sought: no sample of others.
            default = Role.IGNORED if key in questioned else Role.REFERENCE
            aliases = [alias for _, *sender in senders[key] for alias in _aliases(*sender)]
            aliases += [name] if name != names[key] else []
            exhibits = tuple(sorted({exhibit for exhibit, *_ in senders[key]}))
            found[key] = Identity(names[key], Role(role or default), basis, distinct(aliases), exhibits)
    return found


def _aliases(label: str, identifier: str, stated: int) -> tuple[str, ...]:
    scheme, _, address = identifier.partition(":")
    return (label, address if scheme in ("mailto", "tel") else "") if stated else ()


class Writers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[WriterInfo]:
        tallies = defaultdict(list)
        with self._database.read() as sql:
            writers, blind = identities(sql), is_blind(sql)
            named = {writer for (writer,) in sql.many("writer", "senders WHERE label != ''")}
            for writer, *tally in sql.many(
                "writer, status, reason, messages, words, cut_words, zone, first, last",
                f"""(SELECT writer, status, reason, count(*) AS messages, sum(words) AS words, zone,
                sum(cut_words) AS cut_words, min(time) AS first, max(time) AS last
                FROM {CURRENT} GROUP BY sender, status, reason)""",
            ):
                tallies[writer].append(tuple(tally))
        infos = [_info(key, identity, tallies[key], blind) for key, identity in writers.items()]
        shown = [info for info in infos if info.id in named or info.messages or info.questioned]
        return sorted(shown, key=lambda info: info.id) if blind else sorted(shown, key=lambda info: folded(info.name))

    def names(self) -> dict[int, str]:
        with self._database.read() as sql:
            return shown_names(sql, "writers")

    def labels(self) -> dict[int, tuple[str, ...]]:
        """Every name, number and address of every writer, whether blind or withdrawn, for hiding them in a report."""
        with self._database.read() as sql:
            labels = {key: [name] for key, name in sql.many("id, name", "writers")}
            for writer, *sender in sql.many("writer, label, identifier, stated", "senders"):
                labels[writer] += _aliases(*sender)
            for writer, _, name in mail_names(sql):
                labels[writer].append(name)
            unnamed = {writer for (writer,) in sql.many("writer", "senders WHERE label = ''")}
        return {key: distinct(names) for key, names in labels.items() if key not in unnamed or any(names[1:])}

    def named(self, name: str) -> int:
        with self._database.read() as sql:
            return id_of(sql, "writers", name)

    def suggestions(self) -> list[Suggestion]:
        with self._database.read() as sql:
            return suggest(sql)

    def namesakes(self, exhibits: Sequence[int]) -> list[Namesakes]:
        with self._database.read() as sql:
            return namesakes(sql, exhibits)

    def set_role(self, ids: Sequence[int], role: Role) -> None:
        with self._database.change(DECISION) as change:
            change.put("writers", [(key, name, role, basis) for key, name, _, basis in _rows(change, ids)])
            change.summary = f"Set as {_ROLE_WORDS[role]}: {_listed(change, ids)}"

    def set_basis(self, ids: Sequence[int], basis: str) -> None:
        with self._database.change(DECISION) as change:
            change.put("writers", [(key, name, role, basis) for key, name, role, _ in _rows(change, ids)])
            change.summary = f"Recorded the basis for the known texts of {_listed(change, ids)}"

    def rename(self, writer: int, name: str) -> None:
        with self._database.change(DECISION) as change:
            [(_, _, role, basis)] = _rows(change, [writer])
            before = _listed(change, [writer])
            change.put("writers", [(writer, checked_name(change, "writers", writer, name), role, basis)])
            change.summary = f"Renamed the writer {before} to {_listed(change, [writer])}"

    def merge(self, ids: Sequence[int], name: str = "") -> int:
        """Make several writers into the first of them, who is a candidate if any of them was."""
        with self._database.change(DECISION) as change:
            rows = _rows(change, ids)
            if len(rows) < 2:
                raise CaseError("A merge needs two writers or more.")
            keys, names, roles, bases = zip(*rows, strict=True)
            merged = _listed(change, keys)
            change.put("senders", [(*sender[:-1], keys[0]) for sender in _senders(change, keys)])
            change.delete("writers", keys[1:])
            name = checked_name(change, "writers", keys[0], name) if name else names[0]
            role = Role.CANDIDATE if Role.CANDIDATE in roles else roles[0]
            change.put("writers", [(keys[0], name, role, "; ".join(distinct(bases)))])
            change.summary = f"Merged {merged} into {_listed(change, keys[:1])}"
        return int(keys[0])

    def separate(self, writer: int) -> None:
        """Make each sender of a writer, but the first, a writer of their own."""
        with self._database.change(DECISION) as change:
            _rows(change, [writer])
            taken = {name for (name,) in change.many("name", "writers")}
            for key, sender in enumerate(_senders(change, [writer])[1:], change.next_number("writers")):
                name = unused_name(sender[2], f"exhibit {sender[1]}", taken)
                taken.add(name)
                change.put("writers", [(key, name, "", "")])
                change.put("senders", [(*sender[:-1], key)])
            change.summary = f"Separated the senders of {_listed(change, [writer])}"


def _rows(change: Change, ids: Sequence[int]) -> list[SqlRow]:
    rows = tracked_rows(change, "writers", list(ids))
    if missing := [str(key) for key in ids if key not in rows]:
        raise CaseError(f"The case has no writer with the number {listed(missing)}.")
    return [rows[key] for key in dict.fromkeys(ids)]


def _senders(sql: Sql, writers: Sequence[int]) -> list[SqlRow]:
    return sql.rows(f"SELECT * FROM senders WHERE writer {AMONG} ORDER BY id", as_json(writers))


def _listed(sql: Sql, ids: Sequence[int]) -> str:
    names = shown_names(sql, "writers")
    return listed([names[key] for key in ids])


def _info(key: int, identity: Identity, tallies: Sequence[SqlRow], blind: bool) -> WriterInfo:
    counts: Counter[str] = Counter()
    excluded: Counter[str] = Counter()
    words, words_before, times = 0, 0, []
    for status, reason, messages, all_words, cut_words, zone, *ends in tallies:
        counts[status] += messages
        words_before += 0 if status == Status.QUESTIONED else all_words
        if status == Status.KNOWN:
            words += all_words - cut_words
            times += [time for end in ends if (time := read_clock(end, zone))]
        elif status != Status.QUESTIONED:
            excluded[reason or (status if status == Status.DUPLICATE else NOTHING_LEFT)] += messages
    return WriterInfo(
        *(key, identity.name, identity.role, identity.basis),
        aliases=() if blind else identity.aliases,
        exhibits=identity.exhibits,
        messages=counts[Status.KNOWN],
        words=words,
        first=min(times, default=None),
        last=max(times, default=None),
        questioned=counts[Status.QUESTIONED],
        excluded=dict(excluded),
        words_before=words_before,
    )
