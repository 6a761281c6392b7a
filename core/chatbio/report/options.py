"""What the analyst decides about a report: its form, and their own sections."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple

from chatbio.errors import SettingError

RESOURCES = files("chatbio_resources") / "report"
PAPERS = {"a4": "A4", "letter": "US Letter"}


class Section(NamedTuple):
    key: str
    title: str
    help: str


SECTIONS = (
    Section("qualifications", "Qualifications", "Your qualifications, experience and accreditation."),
    Section("assistants", "Assistants", "Who else did work on which you rely, and their qualifications."),
    Section("conflicts", "Conflicts of interest", "Any interest in the case or its parties, or that there is none."),
    Section("publications", "Publications", "What you have published in the last ten years."),
    Section("testimony", "Previous testimony", "The cases in which you have testified in the last four years."),
    Section("compensation", "Compensation", "What you are paid for this work."),
    Section("facts", "Facts supplied", "What you were told about the case, and by whom."),
    Section("own_knowledge", "Facts within own knowledge", "Which of the facts you know for yourself."),
    Section("assumptions", "Assumptions", "What you took as given, such as a closed list of possible writers."),
    Section("population", "Choice of population", "Why the other writers stand for whoever else might have written."),
    Section("literature", "Further literature", "What you rely on besides the methods' own sources."),
    Section("limitations", "Further limitations", "Added to those that the report always lists."),
    Section("range", "Range of opinion", "Where experts differ, and the reasons for your own view."),
    Section("opinion", "Opinion", "In your own words. Speak of how probable the findings are, not of who wrote."),
    Section("declaration", "Declaration", "Check the wording against the rules in force. You sign it by hand."),
    Section("truth", "Statement of truth", "Check the wording against the rules in force. You sign it by hand."),
)


@dataclass(frozen=True)
class Template:
    title: str
    heading: str
    expected: list[str]  # sections whose absence the report states
    wording: dict[str, str]


def load_template(name: str) -> Template:
    return Template(**tomllib.loads((RESOURCES / f"{name}.toml").read_text("utf-8")))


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

    def __post_init__(self) -> None:
        for kind, value, known in (("template", self.template, TEMPLATES), ("paper size", self.paper, PAPERS)):
            if value not in known:
                raise SettingError(f"There is no {kind} “{value}”. Choose one of {', '.join(known)}.")
