"""The demonstration case, which is fiction."""

import tomllib
from dataclasses import fields
from importlib.resources import files
from typing import Any

from chatbio.importers import Exhibit, Options
from chatbio.model import Role
from chatbio.populations.records import PopulationLabel
from chatbio.progress import SILENT, Progress
from chatbio.store import Case, Details, Selection
from chatbio.workflows.intake import Preview, correct, take_in
from chatbio.workflows.populations.building import in_memory

_FOLDER = files("chatbio_resources") / "demo"


def load_demo(case: Case, progress: Progress = SILENT) -> None:
    """Fill an empty case with the exhibits and roles of the demonstration, ready to be analysed."""
    plan = _plan()

    def read(name: str) -> Preview:
        return correct(Preview(Exhibit(name, (_FOLDER / name).read_bytes())), Options(date_order="dmy"))

    case.settings.set_details(Details(**{field.name: plan[field.name] for field in fields(Details)}))
    take_in(case, [read(name) for name in plan["known"]], Role.CANDIDATE, progress=progress.part(0, 0.6))
    case.writers.set_basis([writer.id for writer in case.writers.all()], plan["basis"])
    for text, part in progress.part(0.6, 1).each(plan["questioned"]):
        taken = take_in(case, [read(text["file"])], progress=part)
        case.messages.mark_questioned(Selection(exhibits=taken.exhibits), text["name"])
    stated = dict(plan["population"])
    reading = read(stated.pop("file")).reading
    assert reading is not None
    case.populations.attach(*in_memory(reading, PopulationLabel(**stated)))


def demo_writers() -> dict[str, str]:
    """The character for whom each questioned text was written; empty for an outsider."""
    return {text["name"]: text["writer"] for text in _plan()["questioned"]}


def _plan() -> dict[str, Any]:
    return tomllib.loads((_FOLDER / "case.toml").read_text("utf-8"))
