"""Reading more text than fits in memory, a part at a time: the public corpora, and whatever else ChatBio imports."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

from chatbio.errors import InputError
from chatbio.importers.bulk.corpora import CORPORA, PublicCorpus, read_lines
from chatbio.importers.bulk.streams import StreamedFile, members, unpacking
from chatbio.importers.catalogue import recognised
from chatbio.importers.gathering import gather
from chatbio.importers.reading import read
from chatbio.importers.records import CHAT, Exhibit, Failure, Options, Reading, Reason
from chatbio.importers.source import Source
from chatbio.model import OWNER
from chatbio.progress import Progress
from chatbio.text.plural import counted, listed

_LOOKED_AT = 50  # files of a folder or archive, to tell whether it is a public corpus
_UNDATED = "day and month cannot be told apart, so it has no times. State the order of its dates."

TakeNote = Callable[[str], None]


def public_corpus(path: Path) -> PublicCorpus | None:
    try:
        with unpacking(path), closing(members(path)) as found:
            first = islice(found, _LOOKED_AT)
            return next((corpus for member in first for corpus in CORPORA if corpus.recognise(member)), None)
    except InputError:
        if path.is_dir():  # its other files can still be imported
            return None
        raise


def readings(paths: Sequence[Path], options: Options, note: TakeNote, progress: Progress) -> Iterator[Reading]:
    """What is at the paths, in parts. A path that yields nothing is an error; a bad file within one is only noted."""
    exhibits = []
    for path, part in progress.together(paths):
        if corpus := None if options.format else public_corpus(path):
            yield from _accounted(path, _of_corpus(path, corpus, note, part), note)
        elif not options.format and _is_json_lines(path):
            yield from _accounted(path, _of_lines(path, options, part), note)
        else:
            exhibits.append(path)
    if exhibits:
        # Together, as the names of the others may tell whose a file or folder is.
        yield from _of_exhibits(exhibits, options, note, progress.part(1 - len(exhibits) / len(paths), 1))


def _accounted(path: Path, parts: Iterator[Reading], note: TakeNote) -> Iterator[Reading]:
    found, undated, not_understood = False, False, 0
    for reading in parts:
        found, undated = found or bool(reading.senders), undated or reading.date_order == "ambiguous"
        not_understood += reading.exclusions[Reason.NOT_UNDERSTOOD]
        yield reading
    if not found:
        raise InputError(f"{path} holds no messages that anyone typed.")
    if not_understood:
        note(f"{path.name}: not understood, and left out: {counted(not_understood, 'line')}.")
    if undated:
        note(f"{path.name}: {_UNDATED}")


def _of_corpus(path: Path, corpus: PublicCorpus, note: TakeNote, progress: Progress) -> Iterator[Reading]:
    others = 0

    def belongs(member: StreamedFile) -> bool:
        nonlocal others
        others += not (its_own := corpus.recognise(member))
        return its_own

    with unpacking(path), closing(members(path, progress)) as found:
        yield from corpus.read(filter(belongs, found))
    if others:
        note(f"{path.name} was read as a public corpus, without {counted(others, 'other file')}: {corpus.source}.")


def _is_json_lines(path: Path) -> bool:
    """A single file of rows, which can be read a block at a time however large it is."""
    if not {".jsonl", ".ndjson"} & {suffix.lower() for suffix in path.suffixes} or not path.is_file():
        return False
    with unpacking(path), closing(members(path)) as found:
        rows = next(found, None)
        return bool(rows and rows.alone and _opens_with_a_row(rows))


def _opens_with_a_row(member: StreamedFile) -> bool:
    opening = member.head.startswith(b'{"') and member.head.partition(b"\n")[0].rstrip().endswith(b"}")
    return opening and recognised(Source(Exhibit(member.name, member.head.rpartition(b"\n")[0]))) == "jsonl"


def _of_lines(path: Path, options: Options, progress: Progress) -> Iterator[Reading]:
    with unpacking(path), closing(members(path, progress)) as found:
        yield from read_lines(next(found), replace(options, format="jsonl"))


def _of_exhibits(paths: Sequence[Path], options: Options, note: TakeNote, progress: Progress) -> Iterator[Reading]:
    batch = gather(paths, progress.part(0, 0.1))
    chosen = {name: value for name, value in vars(options).items() if value}
    failures, readable = list(batch.failures), set()
    chats: Counter[str] = Counter()  # in which each name stands without an account
    for exhibit, part in progress.part(0.1, 1).each(batch.exhibits):
        try:
            reading = read(replace(exhibit, options=replace(exhibit.options, **chosen)), part)
        except InputError as error:
            failures.append(Failure(exhibit.name, str(error)))
            continue
        readable.add(exhibit.name.partition("/")[0])
        for warning in [*reading.warnings, *[_UNDATED] * (reading.date_order == "ambiguous")]:
            note(f"{exhibit.name}: {warning}")
        if reading.genre == CHAT:
            chats.update({sender.label for sender in reading.senders if sender.stated and not sender.identifier})
        yield reading
    if pooled := [f"“{name}”" for name, count in sorted(chats.items()) if count > 1 and name != OWNER]:
        note(f"{listed(pooled)}: taken to be the same person in each chat, by the name alone.")
    unread = {name for path in paths for name in (path.name, path.resolve().name)} - readable
    for failure in failures:
        if not readable or failure.name.partition("/")[0] in unread:
            raise InputError(failure.message)
        note(f"Left out: {failure.message}")
