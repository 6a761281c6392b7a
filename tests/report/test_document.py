"""What the PDF and the DOCX say."""

import re
from dataclasses import replace
from string import ascii_uppercase

import pypdfium2
import pytest

from casework import a_study
from chatbio.model import Message, Question, QuestionedText, VerbalScale
from chatbio.presentation import criteria
from chatbio.presentation.answers import reliability
from chatbio.presentation.findings import agreement_sentence, headline, sentence
from chatbio.presentation.policy import limits
from chatbio.report.limits import MOST_TEXTS
from chatbio.report.options import ReportOptions
from chatbio.results import InconclusiveReason, Outcome
from chatbio.store import Case, Marker
from chatbio.workflows import runs
from chatbio.workflows.export import export, preview
from material import lines, make_material, make_questioned
from report.cases import QUICK, attached, body_and_annexes, docx_text, make_case, pages, text_of

BODY = (
    *("1. Instructions", "2. The question", "3. Summary", "4. The material", "5. Habits of writing"),
    *("6. Findings", "7. Limitations", "8. The examiner", "9. Declaration"),
)
ANNEXES = (
    *("Questioned texts", "The habits in detail", "Results in detail", "Features for and against", "Method"),
    "How each finding was decided",
    "Validation on this case",
    *("Validation on public corpora", "Exhibits", "Preparation of the material", "Glossary", "All runs", "Audit log"),
)
PARTS = (*BODY, *(f"Annex {letter}. {title}" for letter, title in zip(ascii_uppercase, ANNEXES, strict=False)))


@pytest.fixture(scope="module")
def pdf(analysed):
    with Case.open(analysed) as case:
        return preview(case, 1)


def test_the_pdf_is_archival_with_an_outline_and_numbered_pages(pdf):
    assert re.search(rb"<pdfaid:part>3</pdfaid:part>.*<pdfaid:conformance>U<", pdf, re.S)
    with pypdfium2.PdfDocument(pdf) as document:
        assert tuple(mark.get_title() for mark in document.get_toc() if mark.level == 0) == PARTS
    texts = pages(pdf)
    for number, page in enumerate(texts, 1):
        assert "REF-7" in page
        assert f"Page {number} of {len(texts)}" in page


def test_the_first_two_pages_say_what_was_found_how_strongly_and_what_could_be_wrong(pdf, case):
    run, summary = case.runs.get(1), " ".join(pages(pdf)[:2])
    assert run.results[0].findings[0].outcome is Outcome.CANDIDATE
    for finding in run.results[0].findings:
        assert sentence(run, finding) in summary
        assert f"{finding.text} – {headline(run, finding)} {sentence(run, finding)}" in summary
    assert reliability(run) in summary
    assert "It does not say how many times more likely they are to be the writer." in summary
    assert "None of them is the chance that this result is wrong" in summary
    assert "cannot show who was holding a telephone" in summary


@pytest.mark.parametrize("suffix", [".pdf", ".docx"])
def test_both_formats_give_the_evidence_and_its_validation(pdf, case, tmp_path, suffix):
    if suffix == ".docx":
        export(case, 1, tmp_path / "out.docx")
    text = text_of(pdf) if suffix == ".pdf" else docx_text((tmp_path / "out.docx").read_bytes())
    run = case.runs.get(1)
    finding = run.results[0].findings[0]
    ratios = next(v.ratios for v in run.results[0].validations if v.length == finding.length)
    example = next(span.examples[0] for span in finding.evidence[0].spans if span.examples)
    expected = [
        *(
            *PARTS,
            "Firm & Co",
            "CMC curve",
            "N-grams of “Q1”",
            "Tippett plot",
            f"{ratios.cllr:.3f}",
            "False attributions",
        ),
        *(exhibit.sha256 for exhibit in case.exhibits.all()),
        *(f"{ranked.rank}. {ranked.writer} " for ranked in finding.ranking(run.candidates)),
        agreement_sentence(run, 0),
        f"exhibit {example.exhibit}, {example.locator}",
    ]
    assert [each for each in expected if each not in text] == []


def test_the_annex_has_each_test_of_each_finding_and_the_policy(pdf, case):
    run, (_, annexes) = case.runs.get(1), body_and_annexes(pdf)
    for words in (words for finding in run.findings for words in criteria.tests(finding)):
        assert words.question in annexes
        assert f"{words.result} ({words.value})" in annexes or words.result == criteria.TOO_SHORT
    assert all(limit[:40] in annexes for limit, _ in limits(run.policy))


def test_no_sentence_claims_more_than_the_findings(pdf):
    assert not re.search(
        r"(?i)\bis the author|\bmatch|speaks? (for|against)|fingerprint|zero error|probability that", text_of(pdf)
    )


def test_the_results_are_attached(pdf, case):
    run, first = case.runs.get(1), attached(pdf)["results"][0]
    ranking = run.results[0].findings[0].ranking(run.candidates)
    assert (first["id"], first["outcome"]) == ("Q1", "candidate")
    assert [row["author"] for row in first["ranking"]] == [ranked.writer for ranked in ranking]
    assert [row["log10_lr"] for row in first["ranking"]] == pytest.approx([r.log10_lr for r in ranking], abs=1e-5)


@pytest.mark.parametrize(
    ("material", "words"),
    [
        (make_material(3, questioned=(0,)), "Conditional: Writer 0, if a candidate wrote it"),
        (make_material(1, questioned=(99,), reference=12), "Points away from Writer 0"),
        (make_material(1, questioned=(0,), reference=2), "inconclusive, because there are too few other writers"),
    ],
    ids=["conditional", "none", "inconclusive"],
)
def test_an_outcome_reads_as_such_in_the_summary(tmp_path, material, words):
    with make_case(tmp_path, material) as case:
        first = " ".join(pages(preview(case, 1))[:2])
    assert words in first
    assert "Supports" not in first


def test_the_topic_and_keyboard_checks_are_stated_either_way(case):
    run = case.runs.get(1)
    first, second = run.results[0].findings
    first = replace(first, first_without_topic="Writer 3", first_without_keyboard="Writer 0")
    checked = replace(run, results=(replace(run.results[0], findings=(first, second)),))
    pdf = preview(case, case.runs.add(checked, case.snapshot(), {}))
    assert (
        "Without the words that show the subject, Writer 3 ranks first instead of Writer 0" in body_and_annexes(pdf)[0]
    )
    assert "Without the words that show the subject, another candidate ranks first" in " ".join(pages(pdf)[:2])
    assert "Without what a keyboard or autocorrect can supply, Writer 0 still ranks first." in text_of(pdf)


def with_findings(case, findings, length=None, paper="a4"):
    """The PDF of the case's run with other findings, each for a copy of the first questioned text."""
    run = case.runs.get(1)
    messages = run.questioned[0].messages if length is None else (Message("x" * length),)
    texts = tuple(QuestionedText(finding.text, messages) for finding in findings)
    altered = replace(run, questioned=texts, results=(replace(run.results[0], findings=tuple(findings)),))
    return preview(case, case.runs.add(altered, case.snapshot(), {}), ReportOptions(paper=paper))


@pytest.mark.parametrize("texts", [1, 9], ids=["in a ranking", "in the overview"])
def test_a_weakened_ratio_has_a_dagger_and_one_at_its_bound_a_star(case, texts):
    first = case.runs.get(1).results[0].findings[0]
    held = replace(first, ratios=first.ratios.clip(-1, 1), bounds=(-1, 1))
    weakened = replace(held, outcome=Outcome.INCONCLUSIVE, reason=InconclusiveReason.UNLIKE, unlike=True, decision=None)
    findings = [replace(weakened, text="Q9"), *(replace(held, text=f"Q{n}") for n in range(texts))]
    text = text_of(with_findings(case, findings))
    if texts == 1:
        assert re.search(r"candidates for Q9 [^*†]+ Writer 0 [\d.]+ 10† [^*]+† Weakened", text)
        assert re.search(r"candidates for Q0 [^*†]+ Writer 0 [\d.]+ 10\* [^†]+\* At the limit", text)
    else:
        assert re.search(r"Q9 Inconclusive[^*†]+ 10† Q0 Supports [^*†]+ 10\* .+ \* At .+ † Weakened", text)


@pytest.mark.parametrize("texts", [2, 6])
def test_the_summary_stays_within_two_pages_with_every_caution(case, texts):
    first = case.runs.get(1).results[0].findings[0]
    doubts = {"first_without_topic": "Writer 1", "first_without_keyboard": "Writer 2", "closer_reference": True}
    worst = replace(
        first, outcome=Outcome.INCONCLUSIVE, reason=InconclusiveReason.KEYBOARD, unlike=True, evidence=(), **doubts
    )
    findings = [replace(worst, text=f"Messages to the treasurer, part {n}.txt") for n in range(texts)]
    summary = " ".join(pages(with_findings(case, findings, paper="letter"))[:2])
    assert all(finding.text in summary for finding in findings)
    assert "cannot show who was holding a telephone" in summary


def test_among_many_texts_the_summary_says_who_and_a_caution_is_listed_once(case):
    first = case.runs.get(1).results[0].findings[0]
    findings = [replace(first, text=f"Q{n}", first_without_topic=f"Writer {1 + n % 4}") for n in range(15)]
    pdf = with_findings(case, findings)
    named = r"Q0, Q1, .+ Q13 and Q14 Supports Writer 0 as the writer \([a-z ]+ support\)"
    assert re.search(named, " ".join(pages(pdf)[:2]))
    body, appendices = body_and_annexes(pdf)
    assert body.count("Without the words that show the subject,") == 2  # in the summary, and among the limitations
    assert appendices.count("ranks first instead of Writer 0") == 15


def test_beyond_the_texts_that_are_set_out_each_keeps_its_outcome(case):
    first = case.runs.get(1).results[0].findings[0]
    bare = [replace(first, text=f"Q{n}", evidence=()) for n in range(1, MOST_TEXTS + 1)]
    pdf = with_findings(case, [*bare, replace(first, text="Last")], length=1)
    text, last = text_of(pdf), attached(pdf)["results"][-1]
    assert "Last Supports Writer 0" in text
    assert "candidates for Last" not in text
    assert f"with examples for the first {MOST_TEXTS} texts" in text
    assert (last["id"], len(last["ranking"]), last["evidence"]) == ("Last", 5, [])


def test_the_opinion_can_go_but_limitations_and_runs_stay(case):
    case.report.set_sections({"opinion": "My own view.", "limitations": "My own doubt."})
    case.settings.set_scale(VerbalScale("of our laboratory", ((1, "nil"), (3, "some weight"))))
    runs.run(case, replace(QUICK, seed=77))
    assert "My own view." in text_of(preview(case, 1))
    text = text_of(preview(case, 2, ReportOptions(opinion=False, examples=False, audit_log=False)))
    assert not re.search("My own view|Features for and against|Audit log", text)
    for kept in ("My own doubt.", "The case has 2 runs", "seed 0", "seed 77", "3 or more some weight"):
        assert kept in text


def test_a_template_has_its_own_wording_until_that_is_edited(case):
    options = ReportOptions("england-and-wales", "letter")
    pdf = preview(case, 1, options)
    assert "to help the court achieve" in text_of(pdf)
    with pypdfium2.PdfDocument(pdf) as document:
        assert document.get_page_size(0) == (612, 792)
    case.report.set_sections({"declaration": "As the rules now have it."})
    text = text_of(preview(case, 1, options))
    assert "As the rules now have it." in text
    assert "to help the court achieve" not in text


def test_studies_markers_and_the_map_go_in_when_chosen(case):
    for name, chosen in (("weighting", True), ("projection", False)):
        case.studies.set_in_report(case.studies.add(a_study(name)), chosen)
    case.markers.save(Marker("Smiley", ":)"))
    text = text_of(preview(case, 1, ReportOptions(exploration=True, audit_log=False)))
    for wanted in ("Does weighting", "0.562 for accuracy at scap", "best, continued", "0.750", "Smiley", "Map of"):
        assert wanted in text
    assert "Does projecting" not in text


def test_long_tables_move_to_the_annexes(tmp_path):
    with make_case(tmp_path, make_material(30, 60, questioned=range(26), length=8)) as case:
        body, appendices = body_and_annexes(preview(case, 1))
    assert "Ranking of the candidates" not in body
    assert "The first 10 of 26 rows" in body
    assert len(set(re.findall(r"Ranking of the candidates for Q\d+", appendices))) == 26
    assert len(re.findall(r"Writer \d+ \(candidate\)", appendices)) == 30


def test_linking_lists_the_pairs(tmp_path):
    material = make_material(12, questioned=())
    twin = replace(make_material(1, seed=1).writers[0], name="Twin")
    material = replace(material, writers=(*material.writers, twin))
    with make_case(tmp_path, material, replace(QUICK, question=Question.LINKING)) as case:
        pdf = preview(case, 1)
    assert "1 pair of accounts is" in " ".join(pages(pdf)[:2])
    assert re.search(r"(Twin Writer 0|Writer 0 Twin) [\d.]+ linked", text_of(pdf))
    assert "Error rates of linking" in text_of(pdf)


def test_rolling_places_the_change(tmp_path):
    thread = make_questioned("Q1", lines(0, 100, "thread") + lines(1, 100, "thread"))
    material = replace(make_material(), questioned=(thread,))
    with make_case(tmp_path, material, replace(QUICK, question=Question.ROLLING)) as case:
        pdf, [change] = preview(case, 1), case.runs.get(1).timelines[0].changes
    assert f"changes at about line {change.line + 1}" in " ".join(pages(pdf)[:2])
    assert "Timeline of Q1" in text_of(pdf)
    assert "Writer 0 Writer 1" in text_of(pdf)
