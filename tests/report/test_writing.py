"""The expert's own text, order and live items, and what is kept from case to case."""

import io
import re
import shutil
from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image

from chatbio.errors import CaseError, ExportError, InputError, SettingError
from chatbio.habits.editing import own_variable
from chatbio.habits.types import FormKind, Variant
from chatbio.model import Question
from chatbio.presentation.findings import strength
from chatbio.report.options import ReportOptions
from chatbio.store import Case, Stage
from chatbio.workflows import runs, templates, writing
from chatbio.workflows.dossier import runs_relied_on
from chatbio.workflows.export import export, issue, preview
from chatbio.workflows.issuing import Lack, gaps
from report.cases import QUICK, body_and_annexes, docx_parts, docx_text, pages, text_of

BRIEF = ReportOptions(habits=False, examples=False)


def parts_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [mark.get_title() for mark in document.get_toc() if mark.level == 0]


def test_italics_lists_tables_and_headings_reach_both_formats(case, tmp_path):
    text = "# My heading\nShe writes *dun*.\n- A point\n2. A step\n| Form | Uses |\n| **tmr** | 7 |"
    case.report.set_sections({"findings": text})
    export(case, 1, tmp_path / "out.docx", BRIEF)
    docx = (tmp_path / "out.docx").read_bytes()
    for words in (text_of(preview(case, 1, BRIEF)), docx_text(docx)):
        words = re.sub(r"Page \d+ of \d+ REF-7 Draft, version 1 ", "", words)
        assert re.search(r"My heading \d\.1 She writes dun\. • A point 2\. A step Table \d Form Uses tmr 7", words)
    assert re.search(r"<w:i/></w:rPr><w:t[^>]*>dun<", docx_parts(docx)["word/document.xml"])


def test_a_section_of_release_0_1_0_is_printed_as_it_was_typed(case):
    typed = "*sigh* and **so** on, C:\\*\n# 1 fan\n- dash\n| bar |\n{{run: 1}}\n3. Third"
    with case.report._database.change("report") as change:  # as that release stored it
        change.put_item("section/opinion", ("opinion", typed))
        change.summary = "Edited the report: opinion"
    text = text_of(preview(case, 1, BRIEF))
    assert " ".join(f"3.{number} {line}" for number, line in enumerate(typed.splitlines(), 1)) in text


def test_the_opinion_stands_for_a_summary_that_is_not_written(case):
    case.report.set_sections({"opinion": "My whole view."})
    pdf = preview(case, 1, BRIEF)
    assert ("Summary 3.1 My whole view." in pages(pdf)[0], text_of(pdf).count("My whole view.")) == (True, 1)
    case.report.set_sections({"summary": "In brief.", "first_proposition": "Ann did.", "second_proposition": "Bo did."})
    text = text_of(preview(case, 1, BRIEF))
    assert re.search(r"Proposition Ann did\. Alternative Bo did\. 2\.1 .+ the software weighed", text)
    assert re.search(r"Summary 3\.1 In brief\..+Opinion 6\.1 My whole view\.", text)


def test_the_expert_adds_orders_and_names_the_parts(case):
    own = writing.add_part(case, "Dialect", before="findings")
    case.report.set_sections({own: "Northern forms."})
    writing.move_part(case, "summary", before="instructions")
    writing.move_part(case, "examiner", before="texts")
    writing.rename_part(case, "limitations", "Cautions")
    pdf = preview(case, 1, BRIEF)
    assert parts_of(pdf)[:9] == [
        *("1. Summary", "2. Instructions", "3. The question", "4. The material", "5. Dialect", "6. Findings"),
        *("7. Cautions", "8. Declaration", "Annex A. The examiner"),
    ]
    assert "All are in section 7" in text_of(pdf)
    with pytest.raises(SettingError, match="Only a part of your own"):
        writing.remove_part(case, "limitations")
    writing.remove_part(case, own)
    assert own not in case.report.sections()


def test_arranging_lapses_a_review_and_is_refused_once_final(case, tmp_path):
    case.report.review(1, "Dr Second")
    case.report.set_translation(1, "Hello")
    assert case.report.state().stage is Stage.DRAFT
    issue(case, 1, tmp_path / "final.pdf", BRIEF)
    with pytest.raises(CaseError, match="final"):
        writing.move_part(case, "summary", before="instructions")
    assert (case.report.layout().order, case.check().problems) == ((), ())


def test_a_change_to_what_live_items_show_is_a_gap_in_the_review(case):
    case.report.review(1, "Dr Second")
    assert Lack.REVIEW not in [gap.lack for gap in gaps(case, 1, BRIEF)]
    case.codebook.apply(case.codebook.named("Abbreviation").id, [(2, 0, 3)])
    assert Lack.REVIEW in [gap.lack for gap in gaps(case, 1, BRIEF)]


def test_live_items_show_the_case_as_it_is(case):
    [first, second] = case.messages.rows([1, 2])
    word = first.text.split()[0]
    code = case.codebook.named("Abbreviation")
    case.codebook.apply(code.id, [(2, 0, 3)])
    case.variables.save(own_variable("Her word", [Variant(word, FormKind.WORD, (word,))]))
    case.report.set_translation(1, "<b>*Good* morning")
    items = ("variable: Her word", f"concordance: {word} | writer: Writer 0 | lines: 2", "code: Abbreviation")
    items += (f"message: exhibit 1, {first.locator}", "message: 2 | from: 1 | to: 3", "figure: cmc")
    case.report.set_sections({"findings": "\n".join(f"{{{{{item}}}}}" for item in items)})
    body, _ = body_and_annexes(preview(case, 1, BRIEF))
    for wanted in (
        *("Her word. ", "Examples of “Her word”", f"Uses of “{word}”", "2 of ", "reference writers"),
        *("Passages that the examiner coded as Spelling > Abbreviation", "A passage that the examiner coded as"),
        *(f"{first.text} Translation: <b>*Good* morning", second.text, "CMC curve"),
    ):
        assert " ".join(wanted.split()) in body
    case.codebook.apply(code.id, [(3, 0, 3)])
    assert "2 of 2 occurrences shown" in text_of(preview(case, 1, BRIEF))


def test_an_item_that_cannot_be_shown_is_named_and_stops_the_issue(case, tmp_path):
    causes = {
        "run: 9": "no run 9",
        "figure: timeline": "Run 1 has no figure",
        "concordance: ( | kind: pattern": "(",
        "concordance: u | lines: 0": "whole number",
        "concordance: u | colour: red": "no setting “colour”",
        "message: 99999999": "no message",
        "message: 1 | from: 5 | to: 9000": "characters from 5 to 9000",
        "code: Nothing": "no codes named",
        "picture: x": "no kind of item",
    }
    case.report.set_sections({"findings": "\n".join(f"{{{{{item}}}}}" for item in causes)})
    said = text_of(preview(case, 1, BRIEF)).split("An item cannot be shown")[1:]
    assert [cause in words for cause, words in zip(causes.values(), said, strict=True)] == [True] * len(causes)
    with pytest.raises(ExportError, match="no run 9"):
        issue(case, 1, tmp_path / "final.pdf", BRIEF)
    assert not case.report.issued()


def test_a_report_rests_on_several_runs_and_lists_the_outcomes_of_all(case):
    linking, third, _ = (
        runs.run(case, replace(QUICK, question=kind)) for kind in (Question.LINKING, *[QUICK.question] * 2)
    )
    writing.rest_on(case, [linking])
    case.report.set_sections({"findings": f"{{{{run: {third}}}}}"})
    assert runs_relied_on(case, 1) == [1, 2, 3]
    body, annexes = body_and_annexes(preview(case, 1, BRIEF))
    summary = body[: body.index("What could be wrong")]
    assert re.findall(r"Run (\d): (?:attribution|linking)\.", summary) == ["1", "2", "3"]
    assert "1 other run of the software" in summary
    assert "Error rates of linking" in annexes
    unused = (
        annexes.rpartition("Run 4: attribution")[2]
        if "Audit log" not in annexes
        else annexes.split("Run 4: attribution")[1]
    )
    assert all(f"{each.text}: {strength(case.runs.get(4), each)}" in unused for each in case.runs.get(4).findings)


def test_england_and_wales_has_a_place_for_each_prescribed_matter(case):
    case.report.set_sections({"code": "The regulator's code."})
    options = replace(BRIEF, template="england-and-wales")
    for prosecution, last in ((False, 13), (True, 14)):
        body, annexes = body_and_annexes(preview(case, 1, replace(options, prosecution=prosecution)))
        declaration = body.rpartition("The software declares nothing.")[2]
        assert re.findall(r" (\d+)\. (?:I|No|If) ", declaration) == [str(number) for number in range(1, last + 1)]
    assert "Not stated by the examiner: area of expertise; qualifications" in body
    assert re.search(r"Not stated by the examiner: departures from the code\. .+ The regulator's code\.", annexes)


def test_a_template_and_qualifications_pass_to_another_case_with_nothing_of_this_one(case, analysed, tmp_path):
    Image.new("CMYK", (2000, 400)).save(tmp_path / "logo.jpg")
    templates.use_logo(case, tmp_path / "logo.jpg")
    case.report.set_options({"template": "united-states", "paper": "letter"})
    own = writing.add_part(case, "Dialect")
    writing.move_part(case, "summary", before="instructions")
    standard = {"letterhead": "**North Lab**", "declaration": "Our words.\n{{concordance: secret}}", "truth": "True."}
    case.report.set_sections(standard | {"qualifications": "PhD.", own: "secret", "opinion": "secret"})
    templates.keep_template(case, tmp_path / "lab.toml")
    templates.keep_template(case, tmp_path / "me.toml", expert=True)
    assert "secret" not in (tmp_path / "lab.toml").read_text() + (tmp_path / "me.toml").read_text()

    with Case.open(shutil.copyfile(analysed, tmp_path / "next.chatbio")) as other:
        other.report.set_sections({"truth": "Mine."})
        assert templates.use_template(other, tmp_path / "lab.toml") == ["Statement of truth"]
        assert templates.use_template(other, tmp_path / "me.toml") == []
        (tmp_path / "lab.toml").unlink()
        pdf = preview(other, 1, replace(templates.options_of(other), habits=False))
        assert Image.open(io.BytesIO(other.report.logo())).size == (900, 180)
        assert "Dialect" in dict(writing.parts(other)).values()
    assert re.search(r"North Lab Expert report.+1\. Summary 1\.1.+PhD\..+Our words\..+Mine\.", text_of(pdf))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[wording", "not a template"),
        ("colour = 1", "colour"),
        ('[wording]\nfees = "x"', "fees"),
        ('paper = "b5"', "b5"),
    ],
)
def test_a_faulty_template_changes_nothing(case, tmp_path, text, cause):
    (tmp_path / "lab.toml").write_text(text)
    entries = case.log.entries()
    with pytest.raises((InputError, SettingError), match=cause):
        templates.use_template(case, tmp_path / "lab.toml")
    assert case.log.entries() == entries
