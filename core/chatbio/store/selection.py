"""Messages as they stand after the analyst's decisions, and a selection of them as SQL."""

from datetime import date, datetime, time

from chatbio.store.clock import instant, on_clock
from chatbio.store.names import Addressees, id_of
from chatbio.store.sql import AMONG, Sql, as_json
from chatbio.store.types import Selection
from chatbio.text.alphabet import folded

# A copy of a known message that is itself questioned (or the reverse) is a conflict for the analysis to report, so
# there both count. CROSS JOIN holds SQLite to one pass over the messages, in order.
CURRENT = """(
    SELECT m.id, s.exhibit, m.sender, s.writer, e.zone, m.thread, m.locator, m.text, m.flag, m.words,
        coalesce(nullif(p.date, ''), m.time, nullif(x.date, '')) AS time,
        coalesce(nullif(p.genre, ''), nullif(x.genre, ''), nullif(m.genre, ''), e.genre) AS genre,
        coalesce(nullif(p.addressee, ''), nullif(x.addressee, ''), m.addressee) AS addressee,
        coalesce(nullif(p.device, ''), x.device, '') AS device,
        coalesce(nullif(p.police_number, ''), x.police_number, '') AS police_number,
        e.retyped, k.questioned, coalesce(k.no_copy, 0) AS no_copy, c.original,
        coalesce(k.reason, m.reason) AS reason, coalesce(k.cuts, m.cuts) AS cuts,
        coalesce(k.cut_words, m.cut_words) AS cut_words,
        CASE
            WHEN coalesce(k.reason, m.reason) = 'not understood' THEN 'not understood'
            WHEN coalesce(k.reason, m.reason) != '' OR m.words = coalesce(k.cut_words, m.cut_words) THEN 'excluded'
            WHEN c.original IS NOT NULL AND k.no_copy IS NOT 1 AND (k.questioned IS NULL)
                = ((SELECT questioned FROM marks WHERE message = c.original) IS NULL) THEN 'duplicate'
            WHEN k.questioned IS NOT NULL THEN 'questioned'
            ELSE 'known'
        END AS status
    FROM messages m CROSS JOIN senders s ON s.id = m.sender
        CROSS JOIN exhibits e ON e.number = s.exhibit AND NOT e.withdrawn
        LEFT JOIN marks k ON k.message = m.id LEFT JOIN copies c ON c.message = m.id
        LEFT JOIN message_particulars p ON p.message = m.id LEFT JOIN exhibit_particulars x ON x.exhibit = s.exhibit
)"""
AUTHORED = "iif(cuts = '', text, authored(text, cuts))"
TIME_SQL = "substr(time || 'T00:00:00', 1, 19)"  # a day that was stated without a time is at its start

# A day alone is not midnight, whether the analyst stated it or an exhibit gives nothing but days.
_TIMED = """length(time) > 10 AND (substr(time, 12, 8) != '00:00:00' OR exhibit IN (SELECT number FROM exhibits
    WHERE EXISTS (SELECT 1 FROM messages WHERE id BETWEEN first AND last AND substr(time, 12, 8) != '00:00:00')))"""
_ZONED = "substr(time, 20) GLOB '*[Z+-]*'"
_OTHER_CASES = {"i": "İ", "İ": "i", "ı": "I", "I": "ı", "σ": "ς", "ς": "σ", "Σ": "ς", "ß": "ẞ"}


def selected(sql: Sql, selection: Selection) -> tuple[str, list[object]]:
    """What follows FROM in a query for the selection, and the values for its places."""
    conditions, values = ["1"], list[object]()
    texts = None if selection.questioned is None else [id_of(sql, "questioned", name) for name in selection.questioned]
    for column, wanted in (
        ("id", selection.ids),
        ("writer", selection.writers),
        ("exhibit", selection.exhibits),
        ("status", selection.statuses),
        ("questioned", texts),
    ):
        if wanted is not None:
            conditions.append(f"{column} {AMONG}")
            values.append(as_json(list(wanted)))
    if selection.thread is not None:
        conditions.append("thread = ?")
        values.append(selection.thread)
    if selection.addressee:
        conditions.append(f"exhibit || '/' || addressee {AMONG}")
        values.append(as_json(_addressed_to(sql, selection.addressee)))
    if selection.hours:
        first, last = (f"{end:%H:%M}" for end in selection.hours)
        minute = "iif(zone = '', substr(time, 12, 5), minute_of_day(time, zone))"
        conditions.append(f"{_TIMED} AND ({minute} >= ? {'AND' if first <= last else 'OR'} {minute} <= ?)")
        values += [first, last]
    if selection.search:
        conditions.append("instr(text, ?)" if selection.match_case else "text GLOB ?")
        values.append(selection.search if selection.match_case else _any_case(selection.search))
    for bound, operator, hour in ((selection.since, ">=", time.min), (selection.until, "<=", time.max)):
        if bound is not None:
            conditions.append(_bounded(sql, bound, operator, hour, values))
    return f"{CURRENT} WHERE {' AND '.join(conditions)}", values


def addressees(sql: Sql) -> dict[tuple[int, str], list[str]]:
    """The names of those whom each exhibit's labels for addressees stand for."""
    names = Addressees(sql)
    found = sql.many("exhibit, addressee", f"(SELECT DISTINCT exhibit, addressee FROM {CURRENT} WHERE addressee != '')")
    return {key: names.each(*key) for key in found}


def _addressed_to(sql: Sql, name: str) -> list[str]:
    wanted = folded(name.strip())
    return [
        f"{exhibit}/{label}"
        for (exhibit, label), names in addressees(sql).items()
        if wanted in map(folded, (*names, *label.split(", ")))
    ]


def _bounded(sql: Sql, bound: date | datetime, operator: str, hour: time, values: list[object]) -> str:
    moment = (bound if isinstance(bound, datetime) else datetime.combine(bound, hour)).replace(microsecond=0)
    by_clock, by_instant = f"{TIME_SQL} {operator} ?", f"unixepoch(time) {operator} ?"
    cases = ["0"]
    for (zone,) in sql.rows("SELECT DISTINCT zone FROM exhibits"):
        cases.append(f"zone = ? AND iif(? AND {_ZONED}, {by_instant}, {by_clock})")
        values += [zone, bool(zone or moment.tzinfo), instant(moment, zone), on_clock(moment, zone).isoformat()]
    return f"({' OR '.join(cases)})"


def _any_case(search: str) -> str:
    """A GLOB pattern for the text in any letter case. LIKE knows the cases of ASCII only."""
    parts = []
    for character in search:
        forms = {character, character.lower(), character.upper(), _OTHER_CASES.get(character, "")}
        letters = "".join(form for form in forms if len(form) == 1)
        parts.append(f"[{letters}]" if len(letters) > 1 or character in "*?[" else character)
    return f"*{''.join(parts)}*"
