from dataclasses import replace
from datetime import timedelta

import pytest

from chatbio.errors import MaterialError
from chatbio.fitness import assess
from chatbio.model import Material, Message, Question, Role, Writer
from chatbio.presentation.checks import at_level
from chatbio.results import InconclusiveReason, Level, Outcome
from chatbio.workflows.analyse import analyse
from material import FIRST_DAY, lines, make_material, make_questioned, make_writer

ASKED = (make_questioned("Letter", lines(0, 30, 1)),)
ONE, TWO = make_writer(0), make_writer(1)


def altered(item, **fields):
    return replace(item, messages=tuple(message._replace(**fields) for message in item.messages))


def respelt(writer, old, new):
    table = str.maketrans(old, new)
    return replace(writer, messages=tuple(m._replace(text=m.text.translate(table)) for m in writer.messages))


def warnings(fitness):
    return {check.subject: check.finding for check in at_level(fitness.checks, Level.WARNING)}


@pytest.mark.parametrize(
    ("writers", "asked", "question", "message"),
    [
        ([replace(ONE, role=Role.REFERENCE)], ASKED, Question.ATTRIBUTION, "no candidate"),
        ([ONE, replace(TWO, role=Role.IGNORED)], ASKED, Question.ROLLING, "“Writer 0” is the only candidate"),
        ([ONE, TWO, Writer("Mute", (Message(" "),))], ASKED, Question.ATTRIBUTION, "“Mute” has no known text"),
        ([ONE, TWO], (make_questioned("Note", ["\n"]),), Question.ROLLING, "“Note” is empty"),
        ([ONE, TWO], (), Question.ATTRIBUTION, "No text is questioned"),
        ([ONE, TWO], ASKED, Question.VERIFICATION, "2 candidates"),
        ([ONE, TWO], (), Question.LINKING, "three accounts"),
        ([], (), Question.LINKING, "three accounts"),
    ],
)
def test_what_cannot_be_analysed_is_named(writers, asked, question, message):
    with pytest.raises(MaterialError, match=message):
        assess(Material(tuple(writers), asked), question)


def test_sound_material_is_untouched_and_described():
    material = make_material()
    fitness = assess(material)
    assert fitness.material == material
    assert not warnings(fitness)
    first = fitness.profiles[0]
    assert (first.messages, first.words) == (200, len(" ".join(lines(0, 200)).split()))
    assert (first.first, first.genres, first.script, first.exhibits) == (FIRST_DAY, ("chat",), "Latin", (1,))
    assert [profile.name for profile in fitness.profiles if profile.role is None] == ["Q1", "Q2"]


def test_thin_old_and_retyped_material_is_warned_of():
    old = altered(TWO, time=FIRST_DAY - timedelta(days=1_000))
    writers = altered(ONE, retyped=True), old, make_writer(2, 10)
    found = warnings(assess(Material(writers, (altered(ASKED[0], time=FIRST_DAY),))))
    assert "“Writer 0”" in found["Retyped text"]
    assert "“Writer 1”" in found["Period"]
    assert "“Writer 2”" in found["Amount of known text"]
    assert "too few" in found["Reference writers"]


def test_reference_writers_of_another_script_or_language_are_left_out():
    material = make_material(writers=1, reference=6)
    *fit, greek, foreign = material.writers
    writers = (*fit, respelt(greek, "aeioubdklmnst", "αειουβδκλμνστ"), respelt(foreign, "aeiou", "yyåøæ"))
    fitness = assess(replace(material, writers=writers), Question.VERIFICATION)
    assert fitness.material.writers == fitness.unmasked.writers == tuple(fit)


def test_no_finding_where_one_candidate_alone_has_the_questioned_genre():
    run = analyse(Material((ONE, altered(TWO, genre="e-mail")), ASKED))
    finding = run.results[0].findings[0]
    assert (finding.outcome, finding.reason, finding.ratios) == (Outcome.INCONCLUSIVE, InconclusiveReason.UNLIKE, None)


def test_no_finding_for_a_text_that_is_among_the_known():
    run = analyse(Material((ONE, TWO), (make_questioned("Copy", lines(0, 30)),)))
    finding = run.results[0].findings[0]
    assert (finding.outcome, finding.reason) == (Outcome.INCONCLUSIVE, InconclusiveReason.DUPLICATE)
