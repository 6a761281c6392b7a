"""Filling a case from files whose roles are given, as a command that runs once needs it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from chatbio.errors import InputError
from chatbio.importers import Options, Reason
from chatbio.importers.authors import is_subfolder
from chatbio.importers.records import CHAT, DOCUMENT
from chatbio.model import Role
from chatbio.progress import SILENT, Progress
from chatbio.store import Case
from chatbio.text.plural import listed
from chatbio.workflows.intake import Preview, preview, take_in


def take_in_files(
    case: Case,
    known: Sequence[Path],
    questioned: Sequence[Path] = (),
    reference: Sequence[Path] = (),
    options: Options | None = None,
    on_preview: Callable[[Preview], None] = lambda preview: None,
    progress: Progress = SILENT,
) -> list[str]:
    """Take in the candidates' files, then the reference writers', then the questioned. Equal names are one writer.

    A path that yields nothing is an error. A bad file inside a folder only goes to `on_preview`, as each file does.
    """
    notes: list[str] = []
    roles = [(known, Role.CANDIDATE), (reference, Role.REFERENCE), (questioned, None)]
    for (paths, role), part in progress.each([(paths, role) for paths, role in roles if paths]):
        previews = _for_role(preview(paths, part.part(0, 0.5), options), role)
        if role is None and set(paths) <= set(known):
            previews = [one for one in previews if _filed_as(one, "questioned")] or previews
        _refuse_unusable(previews, paths, role)
        for one in previews:
            on_preview(one)
        notes += _assumptions(previews, role) if role else []
        notes += take_in(
            case, previews, role, role is None, join_names=True, progress=part.part(0.5, 1), by_address=True
        ).notes
    return notes


def _assumptions(previews: list[Preview], role: Role) -> Iterator[str]:
    """What was taken for granted about who the writers are."""
    if role is Role.CANDIDATE and (silent := _silent_senders(previews)):
        yield f"No words by {listed(silent)} were kept, so they are not among the candidates."
    if loose := _loose_documents(previews):
        yield (
            f"Each file in {', '.join(loose)} is taken to be by a different writer. If that is wrong, give a "
            "folder with a folder for each writer, or name the files Author_Title.txt."
        )
    if divided := _subfolders(previews):
        yield (
            f"The folders {listed(divided)} are each taken to be a writer. If some are one person's, put their "
            "files in one folder."
        )


def _for_role(previews: list[Preview], role: Role | None) -> list[Preview]:
    """A corpus that has known and questioned files can be given whole for either role."""
    other = "known" if role is None else "questioned"
    fitting = [one for one in previews if not _filed_as(one, other)]
    return fitting if any(one.reading for one in fitting) else previews


def _filed_as(one: Preview, role: str) -> bool:
    return one.exhibit.options.author is not None and one.exhibit.options.author.role == role


def _silent_senders(previews: list[Preview]) -> list[str]:
    """Those who sent a chat only pictures, or messages since deleted."""
    chats = [one.reading for one in previews if one.reading and one.reading.genre == CHAT]
    left_out = (record for chat in chats for record in chat.records if record.reason not in (None, Reason.NOTICE))
    silent = {record.sender.label for record in left_out if record.sender}
    return sorted(
        silent - {sender.label for one in previews if silent and one.reading for sender in one.reading.senders}
    )


def _loose_documents(previews: list[Preview]) -> list[str]:
    """The folders that hold several documents of which nothing tells the writer."""
    documents = (one.exhibit for one in previews if one.reading and one.reading.genre == DOCUMENT)
    folders = Counter(e.name.partition("/")[0] for e in documents if e.options.author and not e.options.author.stated)
    return [folder for folder, count in folders.items() if count > 1]


def _subfolders(previews: list[Preview]) -> list[str]:
    documents = (one.reading for one in previews if one.reading and one.reading.genre == DOCUMENT)
    return sorted({sender.label for document in documents for sender in document.senders if is_subfolder(sender)})


def _refuse_unusable(previews: list[Preview], paths: Sequence[Path], role: Role | None) -> None:
    named = {name for path in paths for name in (path.name, path.resolve().name)}
    readable = {one.exhibit.name.partition("/")[0] for one in previews if one.reading}
    for one in previews:
        root = one.exhibit.name.partition("/")[0]
        if one.error and (one.exhibit.name in named or (root in named and root not in readable) or not readable):
            raise InputError(one.error)
    if role is not Role.REFERENCE:
        _refuse_empty(previews, known=role is not None)


def _refuse_empty(previews: list[Preview], known: bool) -> None:
    empty = {}
    for one in previews:
        author = one.exhibit.options.author
        if one.error and author and author.stated and known:
            empty[author.label] = one.error
        elif one.reading and one.reading.genre != CHAT:
            empty |= {
                record.sender.label: f"{one.exhibit.name}, {record.locator}, is empty."
                for record in one.reading.records
                if record.reason is Reason.EMPTY and record.sender and not (record.message_id or record.spans)
            }
    written = {sender.label for one in previews if one.reading for sender in one.reading.senders} if empty else set()
    for label, cause in empty.items():
        if label not in written:
            subject = "The candidate" if known else "The questioned text"
            raise InputError(f"{subject} “{label}” has no text: {cause} Add the text, or leave it out.")
