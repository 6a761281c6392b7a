"""Building a population from files, public corpora and the reference writers of cases."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate, takewhile
from pathlib import Path

from chatbio.errors import ExportError, InputError
from chatbio.importers import Options, Reading
from chatbio.importers.bulk import public_corpus, readings
from chatbio.model import Message, Population, Role
from chatbio.populations.hiding import Hider
from chatbio.populations.records import Catalogue, Member, Pool, PopulationLabel, digest, pack_messages
from chatbio.populations.samples import samples_of
from chatbio.progress import SILENT, Progress
from chatbio.store import Case
from chatbio.store.population_file import Spool, new_population
from chatbio.text.arrays import slices
from chatbio.text.plural import counted
from chatbio.workflows.populations.collecting import MOST_MEMBERS, MOST_SENDERS, Collection
from chatbio.workflows.saving import Destination, check_destination

_LEARNT_FROM = 1_000  # writers, from whose texts ordinary words are told from names
_LEARNT_TEXT = 4_000_000  # characters of them all
_AT_ONCE = 20  # writers
_MOST_NOTES = 20


@dataclass(frozen=True)
class BuiltPopulation:
    population: Population
    notes: tuple[str, ...]


def build(
    target: Path,
    sources: Sequence[Path | Case],
    label: PopulationLabel | None = None,
    *,
    genre: str = "",
    passphrase: str = "",
    in_clear: bool = False,
    options: Options | None = None,
    progress: Progress = SILENT,
) -> BuiltPopulation:
    """`genre` replaces the messages' own. Only `in_clear` lets an encrypted case's writers into a plain file."""
    cases = [source for source in sources if isinstance(source, Case)]
    _check_target(target, cases, protected=bool(passphrase) or in_clear)
    label = _completed((label or PopulationLabel()).checked(), target, sources)
    notes: list[str] = []
    with closing(Spool(target)) as spool:
        collection = Collection(spool, genre.strip().lower())
        for case, part in progress.part(0, 0.05, "Collecting the texts").each(cases):
            _collect_reference(case, collection, part)
        paths = [source for source in sources if isinstance(source, Path)]
        for reading in readings(paths, options or Options(), notes.append, progress.part(0.05, 0.5, "Reading")):
            collection.add_reading(reading)
        if not (writers := collection.writers()):
            raise InputError(
                "No text there has a stated writer. Give chats, mail, a folder for each writer, or rows with an author."
            )
        with new_population(target, passphrase) as new:
            members = _members(collection, new.add_text, progress.part(0.5, 1, "Taking out the names"))
            population = new.finish(Catalogue.of(label, members))
            for case in cases:
                case.log.record_export(f"the reference writers as the population {target.name}", population.sha256)
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"There are {len(notes) - _MOST_NOTES:,} more notes of this kind."]
    return BuiltPopulation(population, (*notes, *_left_out(collection, len(writers))))


def in_memory(reading: Reading, label: PopulationLabel) -> tuple[Population, Pool]:
    """A small population that needs no file."""
    texts: dict[str, bytes] = {}

    def keep(packed: bytes) -> str:
        texts[digest(packed)] = packed
        return digest(packed)

    collection = Collection(None)
    collection.add_reading(reading)
    catalogue = Catalogue.of(label, _members(collection, keep, SILENT))
    pool = Pool(catalogue.members, tuple(texts[member.sha256] for member in catalogue.members))
    return catalogue.described(digest(catalogue.packed())), pool


def _members(collection: Collection, keep: Callable[[bytes], str], progress: Progress) -> Iterator[Member]:
    """Each writer without names, yet to be numbered. `keep` takes their packed messages, and gives the hash."""
    writers = collection.writers()
    learnt = writers[:: 1 + len(writers) // _LEARNT_FROM]
    openings = [_opening(collection.messages(writer), _LEARNT_TEXT // len(learnt)) for writer in learnt]
    hider = Hider.learn(collection.labels, openings)
    threads = {"": ""}  # their names are subjects, or people's names
    for some, _ in progress.each(slices(len(writers), _AT_ONCE)):
        read = [collection.messages(writer) for writer in writers[some]]
        texts = iter(hider.hide([message.text for messages in read for message in messages]))
        hidden = [
            [Message(next(texts), m.time, threads.setdefault(m.thread, str(len(threads))), genre=m.genre) for m in each]
            for each in read
        ]
        for messages, samples in zip(hidden, samples_of(hidden), strict=True):
            times = [message.time for message in messages if message.time]
            yield Member(0, samples, min(times, default=None), max(times, default=None), keep(pack_messages(messages)))


def _opening(messages: Sequence[Message], size: int) -> list[str]:
    ends = takewhile(lambda end: end < size, accumulate(len(message.text) for message in messages))
    return [message.text[:size] for message in messages[: 1 + len(list(ends))]]


def _check_target(target: Path, cases: Sequence[Case], protected: bool) -> None:
    if target.exists():
        raise ExportError(f"{target} already exists. Choose another name: a population is never written over.")
    check_destination(None, Destination(target))
    for case in cases:
        if case.read_only:
            raise ExportError(f"{case.path} is read-only, so its log cannot record the population. Work on a copy.")
        if case.encrypted and not protected:
            raise ExportError(
                f"{case.path} is encrypted, and the population would hold its writers' messages in clear. "
                "Encrypt the population, or say that it is not to be."
            )


def _completed(label: PopulationLabel, target: Path, sources: Sequence[Path | Case]) -> PopulationLabel:
    """What is not stated comes from a public corpus or a case, but never a source's name, which may be a person's."""
    known = [_known_of(source) for source in sources]
    languages, cited = {one.language for one in known}, dict.fromkeys(one.source for one in known)
    return PopulationLabel(
        label.name or PopulationLabel(target.stem).checked().name,
        label.language or (languages.pop() if len(languages) == 1 else ""),
        label.source or ("" if "" in cited else "; ".join(cited)),
        label.terms or "; ".join(dict.fromkeys(one.terms for one in known if one.terms)),
    )


def _known_of(source: Path | Case) -> PopulationLabel:
    if isinstance(source, Case):
        return PopulationLabel("", source.settings.details().language, "The reference writers of an earlier case")
    corpus = public_corpus(source)
    return PopulationLabel("", corpus.language, corpus.source, corpus.terms) if corpus else PopulationLabel()


def _collect_reference(case: Case, collection: Collection, progress: Progress) -> None:
    case.require_intact(progress.part(0, 0))
    writers = [w for w in case.material(progress).writers if w.role is Role.REFERENCE and not w.population]
    if not writers:
        raise InputError(f"{case.path or 'The case'} has no reference writers of its own. Candidates are never taken.")
    # Everyone's names, since the reference writers speak of the candidates too.
    everyone = [label for labels in case.writers.labels().values() for label in labels]
    addressees = {name for writer in writers for m in writer.messages for name in m.addressee.split(", ") if name}
    collection.add_names([*everyone, *addressees], messages=MOST_SENDERS)
    for writer in writers:
        collection.add_messages((id(case), writer.name), writer.messages)


def _left_out(collection: Collection, kept: int) -> Iterator[str]:
    if collection.overflowed:
        yield f"Only the first {MOST_SENDERS:,} senders were followed, which is the limit."
    if kept == MOST_MEMBERS:
        yield f"The {MOST_MEMBERS:,} writers with most text were kept, which is the limit."
    elif few := collection.senders - kept:
        yield f"Left out, having fewer than {collection.fewest_words} words: {counted(few, 'sender')}."
