"""What the analyst decides about a report: its form."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from chatbio.errors import SettingError
from chatbio.report.outline import SECTIONS

REPORT_RESOURCES = files("chatbio_resources") / "report"
PAPERS = {"a4": "A4", "letter": "US Letter"}


@dataclass(frozen=True)
class Template:
    title: str
    expected: list[str]  # sections whose absence the report states
    wording: dict[str, str]


def load_template(name: str) -> Template:
    return Template(**tomllib.loads((REPORT_RESOURCES / f"{name}.toml").read_text("utf-8")))


TEMPLATES = {name: load_template(name).title for name in ("neutral", "england-and-wales", "united-states")}


def template_text(template: str) -> dict[str, str]:
    """The wording of each section until the analyst writes their own."""
    return {section.key: "" for section in SECTIONS} | load_template(template).wording


@dataclass(frozen=True)
class ReportOptions:
    """There is no option to leave out the limitations or the list of runs."""

    template: str = "neutral"
    paper: str = "a4"
    pseudonymised: bool = False
    opinion: bool = True
    examples: bool = True
    exploration: bool = False  # the map and the tree
    audit_log: bool = True
    habits: bool = True
    prosecution: bool = False  # the further declaration of an expert whom the prosecution instructs

    def __post_init__(self) -> None:
        for kind, value, known in (("template", self.template, TEMPLATES), ("paper size", self.paper, PAPERS)):
            if value not in known:
                raise SettingError(f"There is no {kind} “{value}”. Choose one of {', '.join(known)}.")
