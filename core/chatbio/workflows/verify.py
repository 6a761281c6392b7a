"""Checking that nothing in a case has changed except as its audit log records."""

import hashlib
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from chatbio.errors import InputError, SettingError
from chatbio.progress import SILENT, Progress
from chatbio.results import Run
from chatbio.store import Case, IntegrityVerdict, LogEntry
from chatbio.store.types import SEAL
from chatbio.threads import PDFIUM

_SHORTEST_HASH = 12  # as the log's table in a report gives them


def verify(
    case: Case, progress: Progress = SILENT, reports: Sequence[Path] = (), hashes: Sequence[str] = ()
) -> IntegrityVerdict:
    """Check the exhibits, messages, decisions, runs and issued reports. The case is not changed.

    A log that was cut short or rewritten with care agrees with itself. Only `reports` that were exported from the
    case, and `hashes` of its log that were kept elsewhere, show that.
    """
    wanted = [_typed_hash(typed) for typed in hashes]
    verdict = case.check(progress.part(0, 1, "Verifying the case"))
    if not (reports or wanted):
        return verdict
    entries = case.log.entries()
    problems = [problem for path in reports for problem in _against_report(entries, path)]
    problems += [
        f"The audit log has no entry with the hash {each}: it was cut short or rewritten, or is another case's."
        for each in wanted
        if not any(entry.hash.startswith(each) for entry in entries)
    ]
    return replace(verdict, problems=(*verdict.problems, *problems))


def checked_run(case: Case, number: int, progress: Progress = SILENT) -> Run:
    """A stored run as it is shown or exported: marked, if the case fails verification."""
    run = case.runs.get(number)
    return run if verify(case, progress).intact else replace(run, case_failed=True)


def _typed_hash(typed: str) -> str:
    digits = _unbroken(typed).lower().removeprefix(SEAL).rstrip(".")
    if not re.fullmatch(f"[0-9a-f]{{{_SHORTEST_HASH},64}}", digits):
        raise SettingError(f"“{typed}” is not a hash. Give at least its first {_SHORTEST_HASH} characters.")
    return digits


def _against_report(entries: list[LogEntry], path: Path) -> Iterator[str]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    printed = set(re.findall(f"{SEAL}([0-9a-f]{{64}})", _unbroken(_words(path, data))))
    if printed and printed.isdisjoint(entry.hash for entry in entries):
        yield f"The audit log lacks the hash that {path.name} prints: it was cut short or rewritten, or is another's."
    digest = hashlib.sha256(data).hexdigest()
    if not any(entry.action == "export" and entry.summary.endswith(digest) for entry in entries):
        yield (
            f"The audit log has no export of {path.name}: entries were removed, or the file was changed since, "
            "or it was written from another or a read-only copy of the case."
        )


def _words(path: Path, data: bytes) -> str:
    from zipfile import BadZipFile, ZipFile

    import pypdfium2

    try:
        if data.startswith(b"%PDF"):
            with PDFIUM, pypdfium2.PdfDocument(data) as document:
                return "".join(page.get_textpage().get_text_range() for page in document)
        if path.suffix.lower() == ".docx":
            with ZipFile(io.BytesIO(data)) as archive:
                return re.sub("<[^<>]*>", "", archive.read("word/document.xml").decode(errors="replace"))
    except (pypdfium2.PdfiumError, BadZipFile, KeyError) as error:
        raise InputError(f"{path} cannot be read as a report: it is damaged.") from error
    return ""


def _unbroken(text: str) -> str:
    return re.sub(r"[\s\u200b\u00ad\ufffe]", "", text)
