"""Cases with stored runs, opened in the window."""

from casework import json_lines
from chatbio.model import MethodChoice, Request
from chatbio.store import Case
from chatbio.workflows import runs
from chatbio.workflows.attribute import take_in_files
from gui.driving import settle
from material import lines

NAMES = ("Ayşe", "Rūta", "Omar", "Wei", "Tom", "Ines")
QUICK = Request(methods=(MethodChoice("fusion"),))


def known(names=NAMES, messages=150):
    return {name: lines(manner, messages) for manner, name in enumerate(names)}


def open_case(window, folder, writers, questioned, *requests):
    """`writers` and `questioned` give the messages under each name. Returns the Results page."""
    rows = [
        {"author": name, "text": text, "time": f"2024-03-{1 + at // 10:02}T09:{at % 10:02}:00"}
        for name, texts in writers.items()
        for at, text in enumerate(texts)
    ]
    asked = [{"id": name, "text": "\n".join(texts)} for name, texts in questioned.items()]
    with Case.create(folder / "case.chatbio") as case:
        take_in_files(
            case, [json_lines(folder / "k.jsonl", rows)], [json_lines(folder / "q.jsonl", asked)] if asked else []
        )
        for request in requests:
            runs.run(case, request)
    window.take([folder / "case.chatbio"])
    settle(window)
    page = window.open_page("Results")
    settle(window)
    assert window.banner.text() == ""
    return page
