"""Taking files into a case: first a preview that can be corrected, then one transaction."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from chatbio.errors import InputError
from chatbio.importers import (
    Batch,
    ColumnsNeeded,
    Exhibit,
    LayoutNeeded,
    LayoutPreview,
    Options,
    Reading,
    Reason,
    Record,
    Sender,
    SheetPreview,
    gather,
    read,
    unpack,
)
from chatbio.importers.records import CHAT, DOCUMENT, EMAIL
from chatbio.model import OWNER, Role
from chatbio.progress import SILENT, Progress
from chatbio.store import Case, NewExhibit, NewRecord, NewSender, Provenance
from chatbio.store.keys import keyed
from chatbio.store.sql import blob_digest
from chatbio.workflows.borrowing import borrowed
from chatbio.workflows.namesakes import namesake_notes


@dataclass(frozen=True)
class Preview:
    exhibit: Exhibit
    reading: Reading | None = None  # None where there is an error
    error: str = ""
    table: SheetPreview | None = None
    layout: LayoutPreview | None = None
    name_readings: tuple[tuple[str, str], ...] = ()  # of a zip whose names are unclear: each code page, with a name

    @property
    def needs_date_order(self) -> bool:
        return self.reading is not None and self.reading.date_order == "ambiguous"

    @cached_property
    def unnamed(self) -> str:
        """The label that stands in for a phone's owner, or for the sender of a mail that names none."""
        reading, given = self.reading, self.exhibit.options.names.values()
        for sender in reading.senders if reading else ():
            anonymous = reading and reading.genre == EMAIL and not (sender.stated or sender.role)
            if (anonymous or (sender.label == OWNER and not sender.identifier)) and sender.label not in given:
                return sender.label
        return ""

    @property
    def needs_owner(self) -> bool:
        return self.unnamed == OWNER

    def named(self, name: str) -> Options:
        """The options that give that sender a name or, without one, call them after the file."""
        name = name.strip() or f"{'Owner' if self.needs_owner else 'Sender'} of {_title(self.exhibit.name)}"
        return replace(self.exhibit.options, names={**self.exhibit.options.names, self.unnamed: name})


@dataclass(frozen=True)
class Intake:
    exhibits: tuple[int, ...]
    notes: tuple[str, ...] = ()


def preview(paths: Iterable[Path], progress: Progress = SILENT, options: Options | None = None) -> list[Preview]:
    """Read every file at the paths. One that cannot be read has an error, and does not hold up the others."""
    options = options or Options()
    return _previews(gather(paths, progress.part(0, 0.1, "Reading"), options.name_encoding), options, progress)


def preview_zip(unclear: Preview, name_encoding: str, progress: Progress = SILENT) -> list[Preview]:
    """Read the files of a zip, with its names in the code page that the analyst chose."""
    batch = unpack(unclear.exhibit, name_encoding, progress.part(0, 0.1, "Reading"))
    return _previews(batch, Options(name_encoding=name_encoding), progress)


def _previews(batch: Batch, options: Options, progress: Progress) -> list[Preview]:
    chosen = {name: value for name, value in vars(options).items() if value}
    previews = [
        Preview(
            failure.archive or Exhibit(failure.name, b""), error=failure.message, name_readings=failure.name_readings
        )
        for failure in batch.failures
    ]
    for exhibit, part in progress.part(0.1, 1, "Reading").each(batch.exhibits):
        names = exhibit.options.names | chosen.get("names", {})
        previews.append(correct(Preview(exhibit), replace(exhibit.options, **chosen | {"names": names}), part))
    return previews


def correct(preview: Preview, options: Options, progress: Progress = SILENT) -> Preview:
    """Read a file again with other options."""
    exhibit = replace(preview.exhibit, options=options)
    try:
        # The case applies the zone itself, so that it can be changed after the import.
        reading = read(replace(exhibit, options=replace(options, time_zone="")), progress)
    except LayoutNeeded as error:
        return Preview(exhibit, error=str(error), layout=error.preview)
    except InputError as error:
        return Preview(exhibit, error=str(error), table=error.table if isinstance(error, ColumnsNeeded) else None)
    return Preview(exhibit, reading, table=reading.table, layout=reading.layout)


def take_in(
    case: Case,
    previews: Sequence[Preview],
    role: Role | None = None,
    questioned: bool = False,
    join_names: bool = False,
    progress: Progress = SILENT,
    by_address: bool = False,
) -> Intake:
    """Store the previews that have no error.

    Their senders get `role`, or their messages are all `questioned`; otherwise a corpus's own roles apply.
    With `join_names`, a sender is the writer of the same name if the case has one.
    The sender of a mail is called by name and address or, with `by_address`, by the address alone.
    """
    present = (e for e in case.exhibits.all() if not e.withdrawn)
    held = {_identity(e.sha256, e.genre, e.name, e.options.get("sheet", "")): e.name for e in present}
    purged = {info.sha256: info for info in case.exhibits.all() if info.purged}
    exhibits, notes = [], []
    for one in previews:
        progress.check()
        if one.reading is None:
            continue
        name = one.exhibit.name
        sha256 = blob_digest(one.exhibit.data)
        identity = _identity(sha256, one.reading.genre, name, one.exhibit.options.sheet)
        # A known text that is questioned as well must reach the analysis, which reports it.
        if identity in held and not questioned:
            notes.append(f"{name} was left out: the case already holds the same file, as {held[identity]}.")
            continue
        held[identity] = name
        if before := purged.get(sha256):
            notes.append(f"{name} is the file that was purged as exhibit {before.number} ({before.purged}).")
        exhibits.append(new_exhibit(one.exhibit, one.reading, role, questioned, join_names, by_address))
        if role is not Role.IGNORED and any(sender.role is Role.IGNORED for sender in exhibits[-1].senders):
            notes.append(f"{name} holds texts of unknown authorship, which are ignored rather than taken as known.")
    infos = case.exhibits.add(exhibits, progress.part(0, 1, "Storing")) if exhibits else []
    numbers = tuple(info.number for info in infos)
    return Intake(numbers, (*notes, *(namesake_notes(case, numbers) if join_names else ())))


def take_in_reference(case: Case, other: Case, progress: Progress = SILENT) -> Intake:
    """The known messages of another case's writers, as reference writers."""
    name = other.path.name if other.path else "another case"
    other.require_intact(progress.part(0, 0.1, "Checking the other case"))
    material = other.material(progress.part(0.1, 0.3, "Reading the other case"))
    writers = tuple(writer for writer in material.writers if not writer.population)
    exhibits = list(borrowed(writers, name, other.log.entries()[-1].hash))
    if not exhibits:
        raise InputError(f"{name} has no candidates or reference writers with known messages.")
    if {blob_digest(each.data) for each in exhibits} <= {
        info.sha256 for info in case.exhibits.all() if not info.withdrawn
    }:
        return Intake((), (f"The writers of {name} were left out: the case already holds them.",))
    return Intake(tuple(info.number for info in case.exhibits.add(exhibits, progress.part(0.3, 1, "Storing"))))


def _identity(sha256: str, genre: str, name: str, sheet: str) -> tuple[str, str]:
    # A document's name tells its author, so the same bytes under another name are another claim.
    return sha256, name if genre == DOCUMENT else sheet


def _title(name: str) -> str:
    path = PurePosixPath(name)
    return str(path.with_name(path.stem))


def shown_names(reading: Reading) -> dict[str, str]:
    """What to call each address of a mail. The name is only a claim, so the address stays beside it."""
    aliases = reversed(reading.aliases if reading.genre == EMAIL else ())
    return {address: f"{name} ({address})" for address, name in aliases}


def new_exhibit(
    exhibit: Exhibit,
    reading: Reading,
    role: Role | None = None,
    questioned: bool = False,
    join: bool = False,
    by_address: bool = False,
) -> NewExhibit:
    places = {sender: place for place, sender in enumerate(dict.fromkeys([r.sender for r in reading.records]))}
    # In a chat, the group itself and those who only sent pictures are senders too, but no candidates.
    wrote = {record.sender for record in reading.records if record.reason is None} if reading.genre == CHAT else places
    names = {} if by_address else shown_names(reading)
    senders = []
    for sender in places:
        # An owner whom the analyst has named is the same person in every file.
        joins = join or (sender is not None and sender.label == exhibit.options.names.get(OWNER))
        new = _new_sender(sender, role if sender in wrote else None, questioned, joins) if sender else NewSender("")
        senders.append(replace(new, name=names.get(new.label, ""), names_text=new.names_text and join))
    partners = _partners(reading)
    records = (_new_record(record, places[record.sender], partners) for record in reading.records)
    provenance = Provenance(
        exhibit.name,
        exhibit.origin,
        reading.format,
        reading.genre,
        options={key: value for key, value in keyed(exhibit.options).items() if value},
        warnings=tuple(reading.warnings),
        aliases=tuple(dict.fromkeys(reading.aliases)),
        zone=exhibit.options.time_zone,
    )
    return NewExhibit(provenance, exhibit.data, senders, records, len(reading.records))


def _partners(reading: Reading) -> dict[tuple[str, str], str]:
    """By thread and sender, the other person in each conversation of a chat in which only two take part."""
    people = defaultdict(list)
    records = reading.records if reading.genre == CHAT else ()
    for thread, label in {(r.thread, r.sender.label) for r in records if r.sender and r.reason is not Reason.NOTICE}:
        people[thread].append(label)
    pairs = ((thread, pair) for thread, pair in people.items() if len(pair) == 2)
    return {(thread, one): other for thread, pair in pairs for one, other in (pair, pair[::-1])}


def _new_record(r: Record, sender: int, partners: dict[tuple[str, str], str]) -> NewRecord:
    to = r.addressee or (partners.get((r.thread, r.sender.label), "") if r.sender else "")
    r = r.with_subject() if r.subject else r
    return sender, r.time, r.thread, r.locator, r.text, r.reason or "", r.spans, r.message_id, r.flag, r.genre, to


def _new_sender(sender: Sender, role: Role | None, questioned: bool, join: bool) -> NewSender:
    if questioned or (sender.role == "questioned" and role is None):
        role, questioned = None, True
    elif sender.role == "questioned":  # a text of unknown authorship is nobody's known text
        role = Role.IGNORED
    elif sender.role == "known":
        role = role or Role.CANDIDATE
    joins = join and sender.stated and sender.label != OWNER
    return NewSender(sender.label, sender.identifier, sender.stated, joins, role, questioned, names_text=joins)
