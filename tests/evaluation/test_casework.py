"""What other than authorship could produce a finding, and the statistics beside it."""

import random
from dataclasses import replace

import numpy as np
import pytest

from chatbio.decision import Criterion, Decision, Ratios
from chatbio.errors import SettingError
from chatbio.model import Material, Message, MethodChoice, QuestionedText, Request, Role, VerbalScale, Writer
from chatbio.presentation import answers, criteria, findings
from chatbio.results import CheckCode, InconclusiveReason, Outcome, SplitBy
from chatbio.workflows.analyse import analyse
from material import lines, make_material, make_questioned, make_writer, name

FUSION = Request(methods=(MethodChoice("fusion"),), explained=False)
GALLERY = make_material(3, 200, reference=5)


def run(material, *texts, **options):
    questioned = tuple(make_questioned(f"Q{number}", text) for number, text in enumerate(texts, 1))
    return analyse(replace(material, questioned=questioned or material.questioned), replace(FUSION, **options))


def changed(material, number, change):
    """With one writer's messages put through a function."""
    writers = list(material.writers)
    writers[number] = replace(writers[number], messages=tuple(map(change, writers[number].messages)))
    return replace(material, writers=tuple(writers))


def test_the_error_rates_are_those_of_the_rule_that_decides(monkeypatch):
    material = make_material(3, 100, reference=4, length=2)
    assert run(material).results[0].validations[0].ratios.outsider_named.value < 0.1
    for outcome in (Outcome.CANDIDATE, Outcome.NONE):
        monkeypatch.setattr("chatbio.evaluation.validation.decide", lambda *_, o=outcome: Decision(o, Ratios.GIVEN, ()))
        rates = run(material).results[0].validations[0].ratios
        naming = outcome is Outcome.CANDIDATE
        assert rates.outsider_named.value == rates.named_right.value + rates.named_wrong.value == naming
        assert (rates.named_wrong.value > 0.1, rates.excluded.value) == (naming, not naming)


@pytest.mark.parametrize("seed", range(8))
def test_identical_writers_do_not_pass_validation(seed):
    writers = tuple(Writer(f"W{n}", tuple(map(Message, lines(0, 100, f"{seed} {n}")))) for n in range(2 + seed % 5))
    (finding,) = run(Material(writers), lines(0, 8, "asked")).findings
    assert (finding.reason, finding.ratios) == (InconclusiveReason.NOT_VALIDATED, None)


def test_the_limit_is_the_same_at_every_length_and_counts_no_text_twice():
    found = run(GALLERY, lines(0, 3, "short"), lines(0, 12, "longer"), lines(0, 200, "longest"))
    assert len({finding.bounds for finding in found.findings}) == 1
    longest = found.results[0].validations[-1]
    known = sum(len(message.text) + 1 for writer in GALLERY.writers for message in writer.messages)
    assert 20 < 10 ** found.findings[0].bounds[1] <= 1.2 * known / longest.length
    for text, finding in zip(found.questioned, found.findings, strict=True):
        assert finding.length <= len(text.text) + 2


def test_an_interval_has_width_or_gives_way_to_the_limit():
    found = run(GALLERY, *(lines(n, length, "asked") for n in range(3) for length in (2, 3, 60)))
    ranked = [(finding, one) for finding in found.findings for one in finding.ranking(found.candidates)]
    free = [one for _, one in ranked if not one.bounded]
    assert free and all(one.interval[0] < one.log10_lr < one.interval[1] for one in free)
    assert {findings.interval_words(finding, one) for finding, one in ranked if one.bounded} == {"at the limit"}


def test_parts_of_one_document_are_no_trials():
    document = Writer("Essayist", (Message(" ".join(lines(50, 200)), genre="chat"),))
    material = make_material(3, 200, (0,), length=12)
    (validation,) = run(replace(material, writers=(*material.writers, document))).results[0].validations
    by_the_others = sum(count for writer, _, count in validation.confusion if writer != "Essayist")
    assert validation.ratios.same_writer_trials == by_the_others < validation.accuracy.trials


def test_the_stated_alternative_is_the_one_calibrated():
    outsiders = [lines(writer, 20, "asked") for writer in range(100, 110)]
    found = run(make_material(6), *outsiders)
    assert findings.against(found) == "another writer like those in this case"
    assert any(finding.ratios[0].max() < 0 for finding in found.findings)
    found = run(make_material(6), *outsiders, closed_set="Only they have the password.")
    assert findings.against(found) == "another of the candidates"
    assert all(finding.ratios[0].max() >= 0 for finding in found.findings if finding.ratios is not None)
    assert "“Only they have the password.”" in answers.notices(found)[0]


def test_two_candidates_are_an_open_set_unless_it_is_declared_closed():
    texts = [lines(writer, 20, "asked") for writer in (0, 1, *range(100, 130))]
    named = [
        [
            finding.outcome is Outcome.CONDITIONAL
            for finding in run(make_material(2), *texts, closed_set=reason).findings
        ]
        for reason in ("", "Only they had the phone.")
    ]
    assert all(named[1][:2]) and sum(named[0][2:]) <= 3 < sum(named[1][2:])
    with pytest.raises(SettingError, match="two candidates or more"):
        run(make_material(1, reference=5), closed_set="It must be them.")


def test_a_naming_needs_support_on_the_laboratorys_scale():
    text, scale = lines(2, 30, "asked"), VerbalScale("strict", ((1, "no support"), (1000, "some support")))
    assert run(GALLERY, text).findings[0].outcome is Outcome.CANDIDATE
    strict = run(GALLERY, text, scale=scale)
    assert strict.policy.least_ratio == 1000 and strict.findings[0].failed(Criterion.RATIO)


def test_a_reference_writers_text_names_no_candidate():
    (finding,) = run(GALLERY, lines(5, 30, "asked")).findings
    assert (finding.outcome, finding.closest_reference) == (Outcome.NONE, name(5))


def test_no_one_is_named_for_one_habit_of_their_phone():
    tagged = changed(GALLERY, 0, lambda message: message._replace(text=f"{message.text} #sent"))
    found = run(tagged, *([f"{line} #sent" for line in lines(n, 15, "asked")] for n in (0, 1, 2, *range(100, 112))))
    own, *others = found.findings
    assert all(finding.scores.argmax() == 0 for finding in others) and own.outcome is Outcome.CANDIDATE
    assert not any(finding.names_one or finding.outcome is Outcome.NONE for finding in others[:2])
    assert sum(finding.names_one for finding in others) <= 1
    blamed = [finding for finding in others if finding.reason is InconclusiveReason.ONE_HABIT]
    assert blamed and "#sent" in answers.of_finding(found, blamed[0]).sentence and blamed[0].ratios.max() < 0.7


def test_the_habit_that_a_finding_rests_on_is_said_in_words():
    def capitalised(text):
        return text[0].upper() + text[1:]

    known = GALLERY
    for number in range(len(GALLERY.writers)):
        known = changed(known, number, lambda message: message._replace(text=message.text.lower()))
    known = changed(known, 0, lambda message: message._replace(text=capitalised(message.text)))
    found = run(known, [capitalised(line.lower()) for line in lines(0, 30, "asked")])
    assert criteria.weightiest_habit(found, found.findings[0]).startswith("a capital letter at the start of a")


def test_a_text_by_two_hands_names_neither_and_shows_the_turn():
    found = run(GALLERY, [*lines(0, 6, "first"), *lines(1, 14, "second")], lines(1, 3, "short"), explained=True)
    mixed, short = found.findings
    assert (mixed.reason, mixed.turn.before, mixed.turn.after) == (InconclusiveReason.TWO_HANDS, name(0), name(1))
    assert abs(mixed.turn.line - 6) <= 1 and mixed.ratios.max() < 0.7
    assert f"before line {mixed.turn.line + 1}," in answers.statement(found).sentence
    assert list(map(len, found.results[0].by_message)) == [20, 3]
    assert criteria.TOO_SHORT in [test.result for test in criteria.tests(short)]


def test_another_genre_gets_no_ratio_for_or_against():
    note = QuestionedText("Q", (Message("\n".join(lines(0, 30, "asked")), genre="note"),))
    (finding,) = run(replace(GALLERY, questioned=(note,))).findings
    assert finding.failed(Criterion.GENRE) and finding.ratios is None and finding.scores.argmax() == 0


def test_a_candidate_with_little_text_is_not_ruled_out():
    thin = replace(GALLERY, writers=(make_writer(0, 20), *GALLERY.writers[1:]))
    found = run(thin, *(lines(writer, 30, "asked") for writer in range(100, 106)))
    assert all(f.outcome is Outcome.INCONCLUSIVE and f.ratios[0, 0] >= -np.log10(5) - 1e-6 for f in found.findings)
    assert any(f"Add known text by {name(0)}" in said.remedy for said in answers.statements(found))


def test_a_second_account_is_named_and_rules_no_one_out():
    twin = replace(make_writer(0, 200, Role.REFERENCE, seed=1), name="Other phone")
    # The second phone's own habit makes it the closer of the two.
    twin = replace(twin, messages=tuple(message._replace(text=f"{message.text} xx") for message in twin.messages))
    found = run(replace(GALLERY, writers=(*GALLERY.writers, twin)), [f"{line} xx" for line in lines(0, 30, "asked")])
    (finding,), said = found.findings, answers.statement(found)
    assert (finding.outcome, finding.second_account_of) == (Outcome.INCONCLUSIVE, name(0))
    assert finding.ratios[0, 0] >= 0 and "Other phone" in said.sentence
    assert "merge them" in " ".join([said.remedy, *said.cautions])


def of_another_community(number):
    """They share a hundred words that the others never use."""
    chance, writer = random.Random(number), make_writer(number, 200, Role.REFERENCE)
    jargon = [f"zq{a}{b}" for a in "abcdefghij" for b in "abcdefghij"]

    def spoken(text):
        return " ".join(word if len(word) < 4 else chance.choice(jargon) for word in text.split())

    return replace(writer, messages=tuple(message._replace(text=spoken(message.text)) for message in writer.messages))


def test_reference_writers_who_do_not_fit_are_left_out_and_named():
    own, far = make_material(1, 200, reference=6), tuple(map(of_another_community, range(20, 30)))
    bloggers = tuple(Writer(f"B{n}", (Message(" ".join(lines(n, 40))),) * 3, Role.REFERENCE) for n in range(40, 43))
    mailers = tuple(replace(w, name=f"M{w.name}", messages=(Message("hi", genre="e-mail"),)) for w in far[:2])
    found = run(replace(own, writers=(*own.writers, *far, *bloggers, *mailers)))
    assert found.reference == tuple(map(name, range(1, 7)))
    left_out = {check.code: len(check.writers) for check in found.checks if check.code.name.startswith("LEFT_OUT")}
    assert left_out == {CheckCode.LEFT_OUT_COMMUNITY: 10, CheckCode.LEFT_OUT_LINES: 3, CheckCode.LEFT_OUT_GENRE: 2}
    assert [finding.outcome for finding in found.findings] == [Outcome.CANDIDATE, Outcome.NONE]

    alone = run(replace(own, writers=(own.writers[0], *far)), explained=True)
    assert all((f.reason, f.ratios) == (InconclusiveReason.TOO_FEW_WRITERS, None) for f in alone.findings)
    assert "of the candidate's kind" in answers.statement(alone).sentence


def notes(writer, count, seed):
    """The same words in another genre, with capitals, full stops and a subject of its own."""
    return [f"{line.rstrip('.!?:) 😀x').capitalize()} fixed." for line in lines(writer, count, f"note {seed}")]


def with_notes(material, numbers):
    writers = list(material.writers)
    for n in numbers:
        more = tuple(Message(text, genre="note") for text in notes(n, 100, "known"))
        writers[n] = replace(writers[n], messages=writers[n].messages + more)
    asked = [Message("\n".join(notes(n, 40, "asked")), genre="note") for n in (0, 1, *range(100, 108))]
    return Material(tuple(writers), tuple(QuestionedText(f"Q{n}", (message,)) for n, message in enumerate(asked)))


def test_reference_writers_with_both_genres_validate_across_them():
    found = run(with_notes(make_material(2, 200, reference=10), range(2, 12)), explained=True)
    assert found.split.by is SplitBy.GENRE and CheckCode.ACROSS_GENRES in [check.code for check in found.checks]
    assert {profile.genres for profile in found.profiles if profile.role} == {("chat",)}
    assert [finding.scores.argmax() for finding in found.findings[:2]] == [0, 1] and found.findings[0].names_one
    assert {finding.outcome for finding in found.findings[2:]} == {Outcome.INCONCLUSIVE}
    first = found.findings[0]
    assert first.evidence[0].weights.sum() == pytest.approx(first.scores[0], abs=1e-3)


@pytest.mark.parametrize("option", [{"closed_set": "Only they could."}, {"normalise": True}])
def test_what_trials_across_genres_cannot_validate_is_refused(option):
    with pytest.raises(SettingError, match="across genres"):
        run(with_notes(make_material(2, 60, reference=5), range(2, 7)), **option)


def test_four_writers_with_both_genres_are_too_few():
    found = run(with_notes(make_material(2, 200, reference=10), range(2, 6)))
    assert all(finding.failed(Criterion.GENRE) and finding.ratios is None for finding in found.findings)


def test_the_questioned_genre_is_preferred_where_every_candidate_has_it():
    found = run(with_notes(make_material(2, 200, reference=6), range(7)))
    assert {profile.genres for profile in found.profiles} == {("note",)} and name(7) not in found.reference
    assert found.findings[0].outcome is Outcome.CANDIDATE
