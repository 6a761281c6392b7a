"""How the report is set: order of time, many exhibits, addresses, and a lone candidate."""

import re
from dataclasses import replace

import pypdfium2
import pytest

from casework import add, whatsapp
from chatbio.model import Role
from chatbio.presentation.corpora import measured
from chatbio.report.blocks import Grid, GridColumn
from chatbio.report.options import ReportOptions
from chatbio.report.short_names import short_names
from chatbio.report.widths import widths
from chatbio.store import Case, Details, Selection
from chatbio.workflows import runs
from chatbio.workflows.export import preview
from material import lines, make_material
from report.cases import QUICK, body_and_annexes, make_case, pages, text_of

BRIEF = ReportOptions(habits=False)


def test_messages_come_in_order_of_time_with_their_times(tmp_path):
    rows = [(300 * n, name, text) for w, name in enumerate(("Ann", "Bob")) for n, text in enumerate(lines(w, 70))]
    late, early = (
        [(start + n, "Ann", text) for n, text in enumerate(lines(1, 2, start))] for start in (60_000, 50_000)
    )
    with Case.in_memory() as case:
        add(case, whatsapp(tmp_path / "known.txt", sorted(rows)), role=Role.CANDIDATE)
        add(case, whatsapp(tmp_path / "a.txt", early), whatsapp(tmp_path / "b.txt", late), join_names=True)
        for number, message in enumerate(reversed(case.messages.find(Selection(exhibits=[2, 3]))), 1):
            case.messages.mark_questioned(Selection(ids=[message]), f"Q{number}")
        case.settings.set_details(Details(language="lt"))
        body, annexes = body_and_annexes(preview(case, runs.run(case, QUICK), BRIEF))
    sent = ["Q4 18 Apr 2024, 02:20", "Q3 18 Apr 2024, 02:21", "Q2 25 Apr 2024, 01:00", "Q1 25 Apr 2024, 01:01"]
    assert re.findall(r"Q\d \d+ Apr 2024, \d\d:\d\d", body + annexes) == sent * 3  # summary, material, annex
    assert "the language as Lithuanian" in body
    assert "Confusion between writers" not in annexes
    assert re.search("was taken for", annexes)


def test_many_mails_are_summed_up_and_no_address_is_broken_in_a_word(tmp_path):
    names = [f"Person {letter}" for letter in "ABCDE"]
    for number in range(60):
        name = names[number % 5]
        head = f"From: {name} <{name[-1].lower()}.featherstonehaugh@harrowgatelogistics.example>\n"
        head += f"Date: {1 + number // 5} Mar 2024 09:00 +0000\nMessage-ID: <{number}@mail.example>"
        (tmp_path / f"mail-{number:02}.eml").write_text(f"{head}\n\n{' '.join(lines(number % 5, 12, number))}", "utf-8")
    (tmp_path / "letter.txt").write_text(" ".join(lines(0, 12, "q")), "utf-8")
    with Case.in_memory() as case:
        add(case, *sorted(tmp_path.glob("*.eml")), role=Role.CANDIDATE)
        add(case, tmp_path / "letter.txt", questioned=True)
        case.report.set_sections({"facts": "See " + "a.featherstonehaugh@harrowgatelogistics.example and " * 9})
        pdf, exhibits = preview(case, runs.run(case, QUICK), BRIEF), case.exhibits.all()
    body, annexes = body_and_annexes(pdf)
    assert "1–60 60 files" in body
    assert (".eml" in body, body.count("@")) == (False, 9)
    assert all(each.sha256 in annexes and each.name in annexes for each in exhibits)
    with pypdfium2.PdfDocument(pdf) as document:
        printed = "\n".join(page.get_textpage().get_text_range() for page in document)
    assert printed.count("a.featherstonehaugh@harrowgatelogistics.example") >= 10


def test_two_writers_of_one_name_keep_their_addresses():
    names = ("Ann (a@x.example)", "ann (b@x.example)", "Bo (c@x.example)", "Cy (at home)")
    assert short_names(names) == {"Bo (c@x.example)": "Bo"}


def test_a_long_name_gets_the_room_that_an_empty_column_does_not_need():
    name = "Alexandra Featherstonehaugh-Whitmore of the Northern Regional Accounts Department " * 2
    wide, empty, number = widths(
        Grid("", (GridColumn("Writer"), GridColumn("Note"), GridColumn("Words")), ((name, "", "5"),))
    )
    assert wide > 3 * (empty + number)


def test_two_candidates_get_a_cmc_curve_over_all_the_writers(tmp_path):
    with make_case(tmp_path, make_material(2, questioned=(0,), reference=6)) as case:
        curve = case.runs.get(1).results[0].validations[0].cmc_of_all
        assert "the reference writers included" in text_of(preview(case, 1, BRIEF))
    assert (len(curve), curve[-1], sorted(curve) == list(curve)) == (8, 1, True)


def test_two_writers_alone_get_no_cmc_curve(tmp_path):
    with make_case(tmp_path, make_material(2, questioned=(0,))) as case:
        text = text_of(preview(case, 1, BRIEF))
    assert "CMC curve, at" not in text
    assert "too few writers to test how often it points to a candidate for someone else's text" in text


def test_a_lone_suspect_without_other_writers_is_told_what_would_settle_it(tmp_path):
    with make_case(tmp_path, make_material(1, questioned=(0,))) as case:
        body, _ = body_and_annexes(preview(case, 1))
    assert "What would settle it. Add texts by at least four other people" in body
    assert "Strength is given" not in body


def test_a_lone_candidate_never_ranks_first(tmp_path):
    with make_case(tmp_path, make_material(1, questioned=(0, 99), reference=12), replace(QUICK, seed=1)) as case:
        text = text_of(preview(case, 1, ReportOptions(audit_log=False)))
    assert re.findall(r".{30}(?:rank(?:s|ed)? first|Ranking|first place).{30}", text) == []
    assert "CMC curve" in text


@pytest.mark.parametrize("policy", [1, 99])
def test_the_annex_on_public_corpora_has_the_figures_of_the_run_s_own_policy(case, policy):
    run = case.runs.add(replace(case.runs.get(1), policy_version=policy), case.snapshot(), {"ChatBio": "0.1.0"})
    pdf = preview(case, run, BRIEF)
    text, hard = text_of(pdf), [row for row in measured().editions[0].rows if row.hard]
    assert ("There are no figures for that method and policy" in text) == (policy == 99)
    assert all((row.condition in text) == (policy == 1) for row in hard)
    assert "made under policy" in pages(pdf)[0]
