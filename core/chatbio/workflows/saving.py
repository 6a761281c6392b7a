"""Writing anything out of a case. Every export passes through `save`: it destroys nothing, and the log has it."""

import hashlib
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from chatbio.disk import PAGE, PLAIN, DraftFile, is_writable, sweep
from chatbio.errors import ExportError
from chatbio.presentation.answers import CASE_FAILED
from chatbio.store import SUFFIX, Case

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from chatbio.results import Table

_JOURNAL = re.compile(r"-(wal|shm|journal)$", re.IGNORECASE)
_COMPRESSED = (b"%PDF", b"PK", b"\x89PNG", b"7z")


@dataclass(frozen=True)
class Destination:
    path: Path
    replace: bool = False  # the analyst has agreed to replace a file of that name
    unlogged: bool = False  # and, if the case is read-only, to an export that its log cannot record
    inputs: tuple[Path, ...] = ()  # the files and folders that are being analysed

    @staticmethod
    def of(target: "Path | Destination") -> "Destination":
        return target if isinstance(target, Destination) else Destination(target)


def check_destination(case: Case | None, target: Path | Destination, suffixes: tuple[str, ...] = ()) -> None:
    """Refuse what `save` would refuse. Call it before the work whose result goes there."""
    to = Destination.of(target)
    with _refusing(to.path):
        if cause := _obstacle(case, to):
            raise ExportError(f"{to.path} cannot be written: {cause}")
        with DraftFile(to.path):
            pass
    if suffixes and to.path.suffix.lower() not in suffixes:
        raise ExportError(f"{to.path} cannot be written: its name must end in {' or '.join(suffixes)}.")


def save(
    case: Case,
    target: Path | Destination,
    data: bytes | Iterable[bytes] | Callable[[BinaryIO], object],
    subject: str = "",
    record: Callable[[], object] | None = None,
) -> None:
    """Write the file beside its place, log it, and only then put it there. `record` logs it in its own way."""
    to = Destination.of(target)
    check_destination(case, to)
    sweep(to.path)
    with _refusing(to.path), DraftFile(to.path) as draft:
        if callable(data):
            data(draft.file)
        else:
            draft.file.writelines([data] if isinstance(data, bytes) else data)
        draft.file.seek(0)
        digest = hashlib.file_digest(draft.file, "sha256")
        draft.seal()
        logged = not (to.unlogged and case.read_only)
        if record:
            record()
        elif logged:
            case.log.record_export(f"{subject} as {to.path.name}" if subject else to.path.name, digest.hexdigest())
        try:
            draft.publish(to.replace)
        except OSError:
            if logged:
                case.log.record("export", f"{to.path.name} could not be written after all")
            raise


def save_table(case: Case, target: Path | Destination, table: "Table") -> None:
    from chatbio.report.spreadsheet import table_csv, with_warning

    pieces = table_csv(table)
    save(case, target, pieces if case.check().intact else with_warning(pieces, CASE_FAILED))


def save_figure(case: Case, target: Path | Destination, figure: "Figure") -> None:
    from chatbio.report.figures import render

    to = Destination.of(target)
    check_destination(case, to, (".svg", ".pdf", ".png"))
    if not case.check().intact:
        figure.supxlabel(CASE_FAILED, color="firebrick", fontsize="small")
    save(case, to, render(figure, to.path.suffix.lower().removeprefix("."), dpi=300))


def save_exhibit(case: Case, number: int, target: Path | Destination) -> None:
    save(case, target, case.exhibits.data(number), f"exhibit {number}")


def save_issued(case: Case, number: int, target: Path | Destination) -> None:
    """The very bytes that were issued."""
    save(case, target, case.report.pdf(number), f"issued report {number}")


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ExportError(f"{path} cannot be written: {error.strerror}. Choose another place or name.") from error


def _obstacle(case: Case | None, to: Destination) -> str | None:
    path = to.path
    if not path.parent.is_dir():
        return f"there is no folder {path.parent}. Choose another place."
    if _has_name_of_case(path, case):
        return "that is the name of a case, or of its journal. Choose another name."
    if path.exists() or path.is_symlink():
        if not path.is_file():
            return "it is a folder or a device. Give the name of a file."
        if evidence := _evidence(case, to):
            return f"it is {evidence}, which is never replaced. Choose another name."
        if not is_writable(path):
            return "it is read-only. Choose another name."
        if not to.replace:
            return "it exists already. Choose another name, or give --force to replace it."
        if _is_held_open(path):
            return "it is open in another program. Close it there, or choose another name."
    if _is_among_inputs(to):
        return "that folder is being analysed, so the next analysis would take it for evidence. Choose another place."
    if case and case.read_only and not to.unlogged:
        return "the case is read-only, so its log cannot record the export. Work on a copy, or give --unlogged."
    return None


def _has_name_of_case(path: Path, case: Case | None) -> bool:
    owner = Path(_JOURNAL.sub("", str(path)))
    return owner.suffix.lower() == SUFFIX or bool(case and case.path and owner.exists() and owner.samefile(case.path))


def _is_among_inputs(to: Destination) -> bool:
    path = to.path
    places = filter(Path.exists, {*path.resolve().parents, *(path.parent.resolve() / path.name).parents, path})
    return any(given.exists() and place.samefile(given) for place in places for given in to.inputs)


def _evidence(case: Case | None, to: Destination) -> str | None:
    path, size = to.path, to.path.stat().st_size
    if _is_among_inputs(to):
        return "one of the files to be analysed"
    with path.open("rb") as file:
        if not size % PAGE and _looks_like_case(file.read(PAGE)):
            return "a case, or looks like one"
        exhibits = [each for each in case.exhibits.all() if each.size == size or each.origin] if case else []
        file.seek(0)
        digest = hashlib.file_digest(file, "sha256").hexdigest() if exhibits else ""
    # An exhibit's origin gives the hash of the archive that it came in.
    original = next((each for each in exhibits if digest == each.sha256 or digest in each.origin), None)
    return f"the original of exhibit {original.number}" if original else None


def _looks_like_case(page: bytes) -> bool:
    """An encrypted case is whole pages of noise."""
    return page.startswith(PLAIN) or (len(zlib.compress(page)) > PAGE and not page.startswith(_COMPRESSED))


def _is_held_open(path: Path) -> bool:
    """On Windows a viewer keeps others from writing to its file."""
    try:
        path.open("r+b").close()
        if sys.platform == "win32":  # where a viewer may let others write to its file, yet not replace it
            path.rename(path)
    except PermissionError:
        return True
    return False
