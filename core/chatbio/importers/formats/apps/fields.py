"""Messages as rows of named values, whether they come from JSON or from a table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Literal, NamedTuple

from chatbio.importers.decoding import unix_lines
from chatbio.importers.formats.apps.markup import marked_up, unescaped
from chatbio.importers.formats.apps.transcript import Transcript, UntypedPart
from chatbio.importers.records import Reason, Record, Sender, Span
from chatbio.importers.source import Source

POST = "post"  # the genre of what is written for anyone to read
ExportRow = dict[str, Any]
Rows = Iterable[tuple[str, str, ExportRow]]  # each with its locator, and the conversation that holds it
Listed = dict[str, tuple[str, str]]  # the number that rows give a person or conversation -> its name and account
_Getter = Callable[[ExportRow], Any]


class LeftOutWhen(NamedTuple):
    """A row is left out if it has a value at the path: one that `opens` so, or else any but those `unless` lists."""

    path: str
    reason: Reason
    opens: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()


@dataclass(frozen=True)
class RowFields:
    """Where a row holds each part. In a path, "a.b" is b within a, "a|b" is a or else b, and "a+b" is both."""

    text: str
    time: str
    sender: str = ""
    account: str = ""
    thread: str = ""
    id: str = ""  # only where the service never gives two messages of a conversation the same one
    recovered: str = ""
    genre: str = ""  # where the rows are not chat
    own: bool = False  # a row that names nobody is by the owner of the export
    prefix: str = ""  # before every account
    suffix: str = ""  # after every text
    zone: str = "UTC"  # of a time that states none
    markup: Literal["", "escaped", "html"] = ""
    kind: str = ""  # is "text" in a row that has no markup after all
    left_out: tuple[LeftOutWhen, ...] = ()
    cuts: tuple[UntypedPart, ...] = ()


def read_rows(source: Source, service: str, fields: RowFields, rows: Rows, people: Listed, titles: Listed) -> None:
    transcript = Transcript(source, service, fields.cuts, fields.zone)
    text_of, time_of, name_of, account_of = map(getter, (fields.text, fields.time, fields.sender, fields.account))
    thread_of, id_of, is_recovered, kind_of = map(getter, (fields.thread, fields.id, fields.recovered, fields.kind))
    rules = [(getter(path), reason, opens, unless) for path, reason, opens, unless in fields.left_out]
    html, escaped, suffix = fields.markup == "html", fields.markup == "escaped", fields.suffix

    @cache
    def sender_of(name: str, account: str) -> Sender | None:
        name, account = people.get(account, (name, account.removeprefix(fields.prefix)))
        return transcript.sender(name, account) or (transcript.owner if fields.own else None)

    for locator, conversation, row in rows:
        text = text_of(row) or ""
        if type(text) is not str:
            source.leave_out(str(text), locator)
            continue
        spans: Sequence[Span] = ()
        text = unix_lines(text.removesuffix(suffix))
        if html and kind_of(row) not in ("text", "Text"):
            text, spans = marked_up(text)
        elif escaped:
            text = unescaped(text)
        thread = str(thread_of(row) or conversation or transcript.thread)
        record = Record(text, sender_of(str(name_of(row) or ""), str(account_of(row) or "")), None, locator, thread)
        if titles and thread in titles:
            record.thread = titles[thread][0]
        if fields.id and (number := id_of(row)):
            record.message_id = f"{service}:{thread}:{number}"
        if fields.recovered and is_recovered(row):
            record.flag = "recovered"
        for value_of, reason, opens, unless in rules:
            if (value := value_of(row)) and (str(value).startswith(opens) if opens else value not in unless):
                record.reason = reason
                break
        transcript.add(record, str(time_of(row) or ""), spans)
    source.reading.genre = fields.genre or source.reading.genre
    transcript.finish(sort=True)


def getter(path: str) -> _Getter:
    """What gives a row's value at a path, or None."""
    if "|" in path:
        first, other = map(getter, path.split("|", 1))
        return lambda row: first(row) or other(row)
    if "+" in path:
        parts = list(map(getter, path.split("+")))
        return lambda row: "\n".join([str(value) for part in parts if (value := part(row))])
    key, _, rest = path.partition(".")
    if not rest:
        return lambda row: row.get(key)
    if rest.startswith("*."):
        return partial(_joined_pieces, key, getter(rest[2:]))
    inner = getter(rest)
    return lambda row: inner(value) if type(value := row.get(key)) is dict else None


def _joined_pieces(key: str, text_of: _Getter, row: ExportRow) -> str | None:
    if type(pieces := row.get(key)) is not list:
        return None
    return "".join([str(text_of(piece) or "") for piece in pieces if type(piece) is dict])
