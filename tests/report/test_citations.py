"""Whatever the report quotes is in the message that it cites."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casework import add, whatsapp
from chatbio.model import Message, QuestionedText, Role
from chatbio.progress import SILENT
from chatbio.report.blocks import Emphasis, Grid, TextLine
from chatbio.report.citing import Citations
from chatbio.report.options import ReportOptions
from chatbio.report.parts import compose
from chatbio.store import Case, Selection
from chatbio.workflows import runs
from chatbio.workflows.dossier import gather
from material import lines
from report.cases import QUICK

CITATION = re.compile(r"exhibit (\d+), (line \d+)")


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.text("ab\n", min_size=1, max_size=4), min_size=1, max_size=5), st.data())
def test_a_passage_cites_just_the_messages_that_it_has_a_character_of(texts, data):
    text = QuestionedText("Q1", tuple(Message(each, id=number) for number, each in enumerate(texts)))
    owners = [owner for number, each in enumerate(texts) for owner in (*[number] * len(each), None)]
    start = data.draw(st.integers(0, len(text.text) - 1))
    end = data.draw(st.integers(start + 1, len(text.text)))
    wanted = sorted(set(owners[start:end]) - {None}) or [owners[start - 1]]
    assert [message.id for message in Citations(text).messages(start, end)] == wanted


def is_ngram(line):
    return line.pieces[-1].mark is Emphasis.MUTED and ";" in line.pieces[-1].text


def quotations(document):
    """Each line of evidence in a table, with the citation that stands next after it or else before it."""
    for row in (row for block in document.blocks if isinstance(block, Grid) for row in block.rows):
        texts = [text for cell in row for text in (cell if isinstance(cell, tuple) else (cell,))]
        texts = [text for text in texts if isinstance(text, TextLine)]
        cited = {
            at: found
            for at, text in enumerate(texts)
            if (found := CITATION.findall("".join(p.text for p in text.pieces)))
        }
        for at, text in enumerate(texts):
            if text.verbatim and cited and len(text.pieces) > 1 and not is_ngram(text):
                yield text, cited[min((place for place in cited if place > at), default=min(cited))]


def from_line_breaks(dossier):
    """Every second feature is made to begin with the line break before its message."""
    [analysis], run = dossier.analyses, dossier.run
    [finding], text = run.findings, run.questioned[0].text
    spans = list(finding.evidence[0].spans)
    spans[::2] = [replace(span, ngram_start=max(text.rfind("\n", 0, span.ngram_start + 1), 0)) for span in spans[::2]]
    finding = replace(finding, evidence=(replace(finding.evidence[0], spans=tuple(spans)),))
    run = replace(run, results=(replace(run.results[0], findings=(finding,)),))
    return replace(dossier, analyses=(replace(analysis, run=run),))


@pytest.mark.parametrize("seed", range(3))
def test_every_quotation_in_a_report_is_in_its_source(tmp_path, seed):
    said = [(f"W{w}", f"{'zqx'[w % 3]}{w}! {line}") for w in range(5) for line in lines(w, 60, seed)]
    rows = [(997 * at % 30_000, name, text) for at, (name, text) in enumerate(said)]
    asked = [(40_000 + at, "Unknown", f"z0! {line}") for at, line in enumerate(lines(0, 12, f"q{seed}"))]
    with Case.in_memory() as case:
        add(case, whatsapp(tmp_path / "chat.txt", sorted(rows + asked)), role=Role.CANDIDATE)
        case.messages.mark_questioned(Selection(writers=[case.writers.named("Unknown")]))
        case.writers.set_role([case.writers.named("Unknown")], Role.IGNORED)
        case.report.set_sections({"findings": "{{concordance: ! | kind: text | lines: 40}}"})
        number = runs.run(case, replace(QUICK, seed=seed))
        document = compose(from_line_breaks(gather(case, number, ReportOptions(), SILENT)), ReportOptions(), SILENT)
        messages = {(str(row.exhibit), row.locator): row.text for row in case.messages.rows(case.messages.find())}
    found = list(quotations(document))
    for line, places in found:
        quoted = "".join(text for text, mark in line.pieces if mark is not Emphasis.MUTED).replace("¶", "\n")
        assert quoted.strip("\n") in "\n".join(messages[place] for place in places)
        assert len(places) == len(quoted.strip("\n").splitlines())
    assert len(found) > 60
    assert any(piece.text.startswith("¶") for line, _ in found for piece in line.pieces)
