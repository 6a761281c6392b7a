"""Writers who may be one person, on grounds other than their style. Only the analyst merges them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from chatbio.model import OWNER
from chatbio.store.names import mail_names, shown_names
from chatbio.store.namesakes import FEWEST_COPIES, SUBSCRIBER_DIGITS
from chatbio.store.sql import Sql, SqlRow
from chatbio.store.types import ExhibitInfo, Suggestion
from chatbio.text.alphabet import folded
from chatbio.text.plural import counted

_NUMBER = re.compile(r"\+?[\d\s().-]{7,}")


def suggest(sql: Sql) -> list[Suggestion]:
    senders = sql.many(
        "writer, exhibit, label, identifier",
        "senders JOIN exhibits ON number = exhibit AND NOT withdrawn WHERE stated AND label != ''",
    )
    present = {exhibit for _, exhibit, _, _ in senders}
    senders += [(writer, exhibit, name, "") for writer, exhibit, name in mail_names(sql) if exhibit in present]
    reasons: dict[tuple[int, ...], str] = {}
    for writers, reason in (*_by_copies(sql), *_by_name(senders), *_by_notice(sql, senders)):
        if len(writers) > 1:
            reasons.setdefault(tuple(sorted(writers)), reason)
    names = shown_names(sql, "writers")
    return [Suggestion(writers, tuple(names[key] for key in writers), reason) for writers, reason in reasons.items()]


def _by_copies(sql: Sql) -> Iterator[tuple[set[int], str]]:
    for first, second, copies in sql.rows(
        """SELECT a.writer, b.writer, count(*) FROM copies
        CROSS JOIN messages m ON m.id = original CROSS JOIN senders a ON a.id = m.sender
        CROSS JOIN messages n ON n.id = message CROSS JOIN senders b ON b.id = n.sender
        WHERE a.writer != b.writer GROUP BY 1, 2 HAVING count(*) >= ? ORDER BY 3 DESC""",
        FEWEST_COPIES,
    ):
        yield {first, second}, f"two exhibits give them the same {counted(copies, 'message')}"


def _by_name(senders: Sequence[SqlRow]) -> Iterator[tuple[set[int], str]]:
    alike = defaultdict(set)
    for writer, _, label, identifier in senders:
        for text in (label, identifier.removeprefix("tel:")):
            if _NUMBER.fullmatch(text):
                alike["number", re.sub(r"\D", "", text)[-SUBSCRIBER_DIGITS:]].add(writer)
        if label != OWNER:
            alike["name", " ".join(folded(label).split())].add(writer)
    for (kind, _), writers in alike.items():
        yield writers, f"they have the same {kind}"


def _by_notice(sql: Sql, senders: Sequence[SqlRow]) -> Iterator[tuple[set[int], str]]:
    writer_of = {(exhibit, label): writer for writer, exhibit, label, _ in senders}
    for exhibit in sql.items("exhibit", ExhibitInfo):
        for labels in exhibit.aliases:
            writers = {writer_of[key] for label in labels if (key := (exhibit.number, label)) in writer_of}
            yield writers, f"exhibit {exhibit.number} records a change of name"
