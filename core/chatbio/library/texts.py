"""Texts as a script holds them, or files, as the material of an analysis."""

import os
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from chatbio.errors import InputError, MaterialError
from chatbio.fitness.inputs import checked_material
from chatbio.importers.records import CHAT
from chatbio.model import Material, Message, QuestionedText, Role, Writer
from chatbio.progress import Progress
from chatbio.store import Case
from chatbio.workflows.attribute import take_in_files
from chatbio.workflows.intake import Preview
from chatbio.workflows.populations import PopulationFile, attach_to_material

GivenTexts = str | Message | Path | Iterable[str | Message | Path]  # what one person wrote
GivenWriters = Mapping[str, GivenTexts] | Iterable[Writer] | str | Path | Iterable[Path]
GivenQuestioned = Mapping[str, GivenTexts] | QuestionedText | Iterable[QuestionedText] | Path | Iterable[Path]
GivenPopulations = str | Path | PopulationFile | Iterable[str | Path | PopulationFile]


def gather(
    known: GivenWriters,
    questioned: GivenTexts | GivenQuestioned,
    reference: GivenWriters,
    population: GivenPopulations,
    progress: Progress,
) -> tuple[Material, tuple[str, ...]]:
    """The material, and what the importers had to say about any files."""
    with ExitStack() as stack:
        files = [
            one if isinstance(one, PopulationFile) else stack.enter_context(PopulationFile(Path(one)))
            for one in _listed(population or ())
        ]
        reader = _Reader(progress)
        writers = (
            *reader.writers(known, Role.CANDIDATE),
            *reader.writers(() if reference is None else reference, Role.REFERENCE),
        )
        material = Material(writers, reader.questioned(questioned))
        if files:
            material = attach_to_material(checked_material(material), files, progress)
    return material, tuple(reader.notes)


class _Reader:
    def __init__(self, progress: Progress) -> None:
        self._progress = Progress(cancelled=progress.cancelled)
        self.notes: list[str] = []

    def writers(self, given: GivenWriters, role: Role) -> tuple[Writer, ...]:
        if isinstance(given, Mapping):
            return tuple(Writer(_as_it_reads(name), self._messages(name, texts), role) for name, texts in given.items())
        items = _listed(Path(given) if isinstance(given, str) else given)
        if all(isinstance(item, Writer) for item in items):
            return tuple(replace(item, role=role) if item.role == Role.CANDIDATE else item for item in items)
        if all(isinstance(item, Path) for item in items):
            return self._read(items, role).writers
        raise MaterialError(
            'Give the writers by name, as in {"Ann": [...], "Bob": [...]}, or as the Path of their files.'
        )

    def questioned(self, given: GivenTexts | GivenQuestioned) -> tuple[QuestionedText, ...]:
        if isinstance(given, Mapping):
            return tuple(
                QuestionedText(_as_it_reads(name), self._messages(name, texts)) for name, texts in given.items()
            )
        items = _listed(given)
        if all(isinstance(item, QuestionedText) for item in items):
            return tuple(items)
        if all(isinstance(item, Path) for item in items):
            return self._read(items, None).questioned
        return (QuestionedText("Q1", self._messages("Q1", items)),)

    def _messages(self, name: str, texts: object) -> tuple[Any, ...]:
        """Strings stay as they are, for `analyse` to check."""
        items = _listed(texts)
        if isinstance(texts, Mapping):
            raise MaterialError(f"The texts of “{name}” are a mapping. Give a list of messages or documents.")
        if len(items) == 1 and isinstance(items[0], str) and _names_a_file(items[0]):
            raise MaterialError(
                f"The text of “{name}” is the name of a file. To read the file, give Path({items[0]!r})."
            )
        return tuple(one for item in items for one in (self._of_one(name, item) if isinstance(item, Path) else [item]))

    def _of_one(self, name: str, path: Path) -> list[Message]:
        writers = self._read([path], Role.CANDIDATE, by_one=True).writers
        if len(writers) > 1 and any(message.genre == CHAT for writer in writers for message in writer.messages):
            raise InputError(
                f"{path} has {len(writers):,} senders, so it cannot all be by “{name}”. Give the path in place of the "
                "whole mapping, and each sender is a writer."
            )
        return [message for writer in writers for message in writer.messages]

    def _read(self, paths: list[Path], role: Role | None, by_one: bool = False) -> Material:
        known, reference, questioned = (
            paths if role is each else [] for each in (Role.CANDIDATE, Role.REFERENCE, None)
        )
        with Case.in_memory() as case:
            notes = take_in_files(case, known, questioned, reference, None, self._note, self._progress)
            self.notes += [] if by_one else notes  # they are on who is taken to have written which file
            return case.material(self._progress)

    def _note(self, preview: Preview) -> None:
        name = preview.exhibit.name
        self.notes += [f"Left out: {preview.error}"] if preview.error else []
        self.notes += [f"{name}: {warning}" for warning in (preview.reading.warnings if preview.reading else ())]
        if preview.needs_date_order:
            self.notes.append(f"{name}: day and month cannot be told apart, so it has no times.")


def _listed(given: object) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes | Message) else [given]


def _as_it_reads(name: str) -> str:
    """Two names that no reader could tell apart are one name, which `analyse` refuses."""
    return unicodedata.normalize("NFC", name).strip() if isinstance(name, str) else name


def _names_a_file(text: str) -> bool:
    return os.path.isfile(text)  # noqa: PTH113, as Path.is_file raises for a text that is too long for a name
