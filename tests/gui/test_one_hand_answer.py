"""The window, the command line, JSON, the library and the PDF give one answer on whether texts are by one hand."""

import json

import pytest
from typer.testing import CliRunner

import chatbio
from casework import add, json_lines
from chatbio.cli import app
from chatbio.model import Question, Request, Role
from chatbio.report.options import ReportOptions
from chatbio.store import Case
from chatbio.workflows import runs
from chatbio.workflows.export import export, preview
from gui.driving import settle, words_on
from gui.test_one_answer import on_screen, squeezed
from hands import known_rows, typed
from report.cases import attached, text_of

TEXTS = {"Zebedee": (53, 90), "Quillon": (53, 90), "Yorick": (51, 12)}  # the writer, and how many messages


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    """A case without a candidate."""
    folder = tmp_path_factory.mktemp("one hand")
    known = json_lines(folder / "known.jsonl", known_rows(20))
    texts = [{"id": name, "text": "\n".join(typed(*by, name))} for name, by in TEXTS.items()]
    with Case.create(folder / "case.chatbio") as case:
        add(case, known, role=Role.REFERENCE)
        add(case, json_lines(folder / "questioned.jsonl", texts), questioned=True)
        runs.run(case, Request(Question.ONE_HAND))
        runs.run(case, Request(Question.LINKING))
    return folder / "case.chatbio"


def test_all_say_the_same(window, path):
    known, questioned = path.with_name("known.jsonl"), path.with_name("questioned.jsonl")
    command = ["case", "result", str(path), "--run", "1"]
    printed = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)
    at_once = ["one-hand", "--questioned", str(questioned), "--reference", str(known), "--explain"]
    terminals = [CliRunner().invoke(app, each).output for each in (command, at_once)]
    with Case.open(path) as case:
        pdf = preview(case, 1)
        assert runs.rerun(case, 1).same
    screens, tabs = on_screen(window, path, 1)

    said = printed["one_hand"]
    assert (attached(pdf), said["groups"]) == (printed, [["Zebedee", "Quillon"]])
    assert tabs[:2] == ["Pairs", "Validation"]
    for surface in (*terminals, text_of(pdf), screens[0], str(chatbio.one_hand(questioned, known))):
        for words in (said["headline"], *said["cautions"], *(pair["finding"] for pair in printed["pairs"])):
            assert squeezed(words) in squeezed(surface)
    page = window.open_page("Results", 1)
    page.open_tab("Validation")
    settle(window)
    for surface in (*terminals, text_of(pdf), words_on(page)):
        assert squeezed(printed["reliability"]) in squeezed(surface)
    for surface in (terminals[1], text_of(pdf)):
        assert "It does not give the odds that one person wrote them." in " ".join(surface.split())
        assert "Characters to compare in the shorter text" in surface


@pytest.mark.parametrize(
    ("run", "expected"), [(1, "Supports one hand for Q1 and Q2"), (2, "Q1 (questioned) with Q2 (questioned)")]
)
def test_the_pseudonymised_report_names_no_text(path, tmp_path, run, expected):
    with Case.open(path) as case:
        export(case, run, tmp_path / "out.pdf", ReportOptions(pseudonymised=True))
    pdf = (tmp_path / "out.pdf").read_bytes()
    assert expected in text_of(pdf)
    assert not [name for name in TEXTS if name in text_of(pdf) + json.dumps(attached(pdf))]
