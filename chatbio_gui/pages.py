"""The steps of the rail. A page's module is imported when the page is first shown, to keep the start quick."""

from importlib import import_module
from typing import NamedTuple

from chatbio_gui.session import Session
from chatbio_gui.views.page import Page


class Step(NamedTuple):
    name: str  # the page is the class <name>Page of the module views.<name>
    icon: str
    tip: str


STEPS = (
    Step("Case", "case", "The case's details, passphrase, integrity check and audit log"),
    Step("Exhibits", "exhibits", "Take in chats, e-mails and documents"),
    Step("Texts", "texts", "Tick the candidates and mark what is questioned"),
    Step("Analyse", "analyse", "Put the question, and see whether the material is fit for it"),
    Step("Results", "results", "The findings, and the evidence for and against"),
    Step("Search", "search", "Search all texts, and keep markers of your own"),
    Step("Studies", "studies", "Experiments on the known texts"),
    Step("Report", "report", "Write, preview and export the report"),
)


def build(name: str, session: Session) -> Page:
    page: Page = getattr(import_module(f"chatbio_gui.views.{name.lower()}"), f"{name}Page")(session)
    return page
