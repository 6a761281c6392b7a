"""A missing person's phone: two messages by its owner, and then four by someone else."""

import json
import random
from dataclasses import replace
from datetime import date

import pytest

from casework import add, whatsapp
from chatbio.model import MethodChoice, Request, Role
from chatbio.presentation import chronology
from chatbio.report.options import ReportOptions
from chatbio.report.results_json import json_pieces
from chatbio.results import WriterChange
from chatbio.store import Case, Selection
from chatbio.workflows import runs
from chatbio.workflows.export import export
from gui.driving import pdf_text, settle, shown, words_on
from material import lines

DAY = 24 * 60
FUSION = Request(methods=(MethodChoice("fusion"),))


def written(name, count, seed=0):
    """Jenny writes ü and, half the time, i. Dave writes u, and always i."""
    chance, jenny = random.Random(seed), name == "Jenny"
    return [
        f"{text} see {'ü' if jenny else 'u'} then {chance.choice('iI') if jenny and not seed else 'i'} will go {more}"
        for text, more in zip(lines(jenny, count, seed), lines(jenny, count, f"{seed} more"), strict=True)
    ]


@pytest.fixture(scope="module")
def phone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("phone")
    rows = [
        (at // 8 * DAY + at % 8 * 30 + offset, name, text)
        for offset, name in enumerate(("Jenny", "Dave"))
        for at, text in enumerate(written(name, 160))
    ]
    asked = written("Jenny", 2, 1) + written("Dave", 4, 2)
    rows += [(30 * DAY + 60 * at, "Jenny", text) for at, text in enumerate(asked)]
    with Case.create(folder / "case.chatbio") as case:
        add(case, whatsapp(folder / "WhatsApp Chat with Dave.txt", sorted(rows)), role=Role.CANDIDATE)
        case.messages.mark_questioned(Selection(since=date(2024, 4, 10)))
        runs.run(case, FUSION)
    return folder / "case.chatbio"


def test_the_window_gives_each_message_its_time_addressee_habits_and_finding(window, phone):
    window.take([phone])
    settle(window)
    tab = window.open_page("Results").open_tab("Message by message")
    settle(window)
    labels, times, addressees, _, habits, found = (shown(tab.table, column) for column in range(6))
    assert labels == [f"Q1.{number}" for number in range(1, 7)] and times == sorted(times)
    assert set(addressees) == {"Dave"} and "The 6 messages of Q1 together" in words_on(tab)
    assert all("Like Jenny: “ü”" in each and "Like Dave" not in each for each in habits[:2])
    assert all("Like Dave: “u”" in each for each in habits[2:])
    assert ["Jenny" in each for each in found] == [True] * 2 + [False] * 4
    assert [bool(entry.turn) for entry in tab.table.rows] == [at == 2 for at in range(6)]


def test_the_report_and_the_json_say_the_same_and_pseudonyms_hold(application, phone, tmp_path):
    with Case.open(phone) as case:
        run = case.runs.get(1)
        export(case, 1, tmp_path / "named.pdf")
        export(case, 1, tmp_path / "hidden.pdf", ReportOptions(pseudonymised=True))
    entries = chronology.entries(run)
    messages = json.loads(b"".join(json_pieces(run)))["results"][0]["messages"]
    assert [(each["id"], each["turn"]) for each in messages] == [(entry.label, entry.turn) for entry in entries]
    assert [each["closest"] for each in messages] == ["Jenny"] * 2 + ["Dave"] * 4
    named, hidden = pdf_text(tmp_path / "named.pdf"), pdf_text(tmp_path / "hidden.pdf")
    assert all(words in named for words in ("Message by message", "Q1.6", "Like Jenny: “ü”", entries[2].turn))
    assert "Q1.6" in hidden and "Like K" in hidden and "Jenny" not in hidden and "Dave" not in hidden


def test_a_turn_is_shown_at_its_message_and_messages_are_in_order_of_time(phone):
    with Case.open(phone) as case:
        run = case.runs.get(1)
    [text], [result] = run.questioned, run.results
    turn = WriterChange(text.text.index(text.messages[4].text), 4, "Jenny", "Dave")
    first, *rest = text.messages
    run = replace(
        run,
        questioned=(replace(text, messages=(first._replace(time=None), *rest)),),
        results=(replace(result, findings=(replace(result.findings[0], turn=turn),), by_message=()),),
    )
    entries = chronology.entries(run)
    assert [entry.label for entry in entries] == ["Q1.2", "Q1.3", "Q1.4", "Q1.5", "Q1.6", "Q1.1"]
    assert [entry.label for entry in entries if entry.turn] == ["Q1.5"]
    assert {chronology.verdict(run, entry) for entry in entries} == {"Not analysed alone"}
