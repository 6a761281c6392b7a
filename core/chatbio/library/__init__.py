"""The library's front door: texts in, and a finding out that answers for itself."""

from dataclasses import replace
from typing import Any

from chatbio.errors import MaterialError, SettingError
from chatbio.fitness.inputs import checked_material
from chatbio.habits.table import HabitTable
from chatbio.library.attribution import Attribution
from chatbio.library.hands import Hands
from chatbio.library.texts import GivenPopulations, GivenQuestioned, GivenTexts, GivenWriters, gather
from chatbio.model import DEFAULT_METHOD, Material, MethodChoice, Question, Request
from chatbio.progress import SILENT, Progress
from chatbio.results import AttributionRun, OneHandRun
from chatbio.workflows.alone import comparison
from chatbio.workflows.analyse import analyse
from chatbio.workflows.habits import tabulate

__all__ = ["Attribution", "Hands", "attribute", "attribute_each", "one_hand", "variables"]

_OPTIONS = sorted(vars(Request()).keys() - {"question", "methods"})


def attribute(
    known: GivenWriters,
    questioned: GivenTexts | GivenQuestioned,
    reference: GivenWriters = (),
    *,
    population: GivenPopulations = (),
    method: str | MethodChoice = DEFAULT_METHOD,
    language: str = "",
    progress: Progress = SILENT,
    **options: Any,
) -> Attribution:
    """Which of the known writers, if any, wrote one text. With one writer, and reference writers, whether they did.

    `known` and `reference` give each name its messages or documents, or are the path of a file or folder.
    `questioned` is a string, a list of the messages that make up the text, or a `Path`.
    `population` is the path of a population's file, or several. Give an encrypted one as an open `PopulationFile`.
    `options` are those of a `Request`, such as `seed`.
    """
    request = _request(method, options)
    material, notes = gather(known, questioned, reference, population, progress.part(0, 0.1))
    if len(material.questioned) > 1:
        raise MaterialError(
            f"There are {len(material.questioned):,} questioned texts, and attribute() takes one. Use attribute_each()."
        )
    [found] = _answer(replace(material, language=language), request, notes, progress.part(0.1, 1))
    return found


def attribute_each(
    known: GivenWriters,
    questioned: GivenQuestioned,
    reference: GivenWriters = (),
    *,
    population: GivenPopulations = (),
    method: str | MethodChoice = DEFAULT_METHOD,
    language: str = "",
    progress: Progress = SILENT,
    **options: Any,
) -> dict[str, Attribution]:
    """The same for several texts, by name, learning the known writers only once."""
    request = _request(method, options)
    material, notes = gather(known, _named(questioned), reference, population, progress.part(0, 0.1))
    found = _answer(replace(material, language=language), request, notes, progress.part(0.1, 1))
    return {each.text: each for each in found}


def one_hand(
    questioned: GivenQuestioned,
    reference: GivenWriters = (),
    *,
    population: GivenPopulations = (),
    progress: Progress = SILENT,
    **options: Any,
) -> Hands:
    """Whether the questioned texts are by one hand, pair by pair. It needs reference writers or a population."""
    request = replace(_request(DEFAULT_METHOD, options), question=Question.ONE_HAND)
    material, notes = gather((), _named(questioned), reference, population, progress.part(0, 0.1))
    run = analyse(material, request, progress.part(0.1, 1))
    assert isinstance(run, OneHandRun)
    return Hands(run, notes)


def variables(
    known: GivenWriters,
    questioned: GivenTexts | GivenQuestioned = (),
    reference: GivenWriters = (),
    *,
    population: GivenPopulations = (),
    progress: Progress = SILENT,
) -> HabitTable:
    """The table of habits: the variables found in the known texts, counted for each writer and questioned text."""
    material, _ = gather(known, questioned, reference, population, progress.part(0, 0.1))
    return tabulate(checked_material(material), progress.part(0.1, 1))


def _named(questioned: GivenQuestioned) -> GivenQuestioned:
    """Each of several strings is a text."""
    if isinstance(questioned, list | tuple) and len(questioned) > 1 and all(isinstance(q, str) for q in questioned):
        return {f"Q{number}": text for number, text in enumerate(questioned, 1)}
    return questioned


def _request(method: str | MethodChoice, options: dict[str, Any]) -> Request:
    for name in options.keys() - _OPTIONS:
        raise SettingError(
            f"There is no option “{name}”. Besides method and language, there are {', '.join(_OPTIONS)}."
        )
    if not isinstance(method, str | MethodChoice):
        raise SettingError(f"Give one method, by its name or as a MethodChoice, and not {method!r}.")
    return Request(methods=(MethodChoice(method) if isinstance(method, str) else method,), **options)


def _answer(material: Material, request: Request, notes: tuple[str, ...], progress: Progress) -> list[Attribution]:
    run = analyse(material, request, progress)
    assert isinstance(run, AttributionRun)
    description = comparison(run, material)
    return [Attribution(run, finding, notes, description) for finding in run.findings]
