"""A lone candidate whose own community is in none of the populations."""

import re
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pytest

from chatbio.decision import POLICY, Criterion, Ratios
from chatbio.errors import SettingError
from chatbio.evaluation import examination
from chatbio.fitness import as_for_a_run, assess
from chatbio.fitness.communities import Communities
from chatbio.fitness.vocabulary import Vocabularies
from chatbio.model import Material, MethodChoice, Question, Request, Role
from chatbio.presentation import findings, validation
from chatbio.presentation.checks import worded
from chatbio.presentation.populations import described
from chatbio.results import CheckCode, Outcome, SplitBy
from chatbio.store import Case
from chatbio.workflows import runs
from chatbio.workflows.analyse import analyse
from chatbio.workflows.attribute import take_in_files
from chatbio.workflows.populations import PopulationFile, attach
from material import lines, make_questioned, make_writer, name
from populations.communities import built, questioned, rows, saved

FUSION = Request(methods=(MethodChoice("fusion"),), explained=False)
NEAR, FAR, OUTSIDERS = range(20, 32), range(40, 64), range(100, 120)


def dialect(ending, initials="bdfghklmnprstv"):
    """A community ends its longer words in its own way."""
    return partial(re.sub, rf"\b[{initials}]\w{{4,}}", rf"\g<0>{ending}")


OWN_DIALECT = dialect("x")


def community(numbers, speak, role=Role.REFERENCE, exhibit=0):
    def spoken(writer):
        return tuple(m._replace(text=speak(m.text), exhibit=exhibit) for m in writer.messages)

    return tuple(replace(w, messages=spoken(w)) for w in (make_writer(number, 200, role) for number in numbers))


def case(*reference, speak=OWN_DIALECT, length=30):
    """The first three texts are the candidate's, and the others are by their neighbours."""
    authors = [0, 0, 0, *OUTSIDERS]
    texts = [make_questioned(f"Q{at}", map(speak, lines(who, length, at + 1))) for at, who in enumerate(authors)]
    return Material((*community([0], speak, Role.CANDIDATE, exhibit=1), *sum(reference, ())), tuple(texts))


def library():
    return community(NEAR, dialect("y")), community(FAR, dialect("z"))


@cache
def corrected(length=30):
    return analyse(case(*library(), length=length), FUSION)


def named(run):
    return [at for at, finding in enumerate(run.findings) if finding.names_one]


def test_one_distant_community_gives_no_ratio():
    run = analyse(case(library()[1]), FUSION)
    assert not run.reference and all(finding.ratios is None for finding in run.findings)


def test_two_distant_communities_give_ratios_that_tell_the_candidate_from_their_neighbours():
    run = corrected()
    assert run.split.by is SplitBy.COMMUNITY
    ratios = np.array([finding.ratios[0, 0] for finding in run.findings])
    assert ratios[:3].min() > 0.5 and ratios[3:].max() < 0.5 and np.median(ratios[3:]) < 0
    assert set(named(run)) <= {0, 1, 2}


def test_the_validation_of_a_corrected_run_states_the_lowest_ratio_that_it_can_give():
    low, high = corrected().results[0].validations[0].ratios.bounds
    assert 10**low == pytest.approx(1 / 5) and high > -low


def test_the_correction_is_what_keeps_the_neighbours_from_being_named(monkeypatch):
    monkeypatch.setattr("chatbio.workflows.analyse.assess", lambda *given: replace(assess(*given), stand_ins=()))
    assert len(named(analyse(case(*library()), FUSION))) > len(OUTSIDERS) / 2


def test_a_text_longer_than_any_trial_does_not_outscore_them(monkeypatch):
    def neighbours(run):
        return np.mean([finding.ratios[0, 0] for finding in run.findings[3:]])

    by_windows = neighbours(corrected(120))
    assert by_windows < 0
    monkeypatch.setattr(examination, "averaged", lambda whole, *_: whole)
    assert neighbours(analyse(case(*library(), length=120), FUSION)) > by_windows + 0.3


def test_the_ratio_is_limited_by_the_stand_ins_and_rules_nobody_out():
    run = corrected()
    check = next(check for check in run.checks if check.code is CheckCode.DISTANCE_CORRECTED)
    assert {*check.writers, *run.reference} == set(map(name, [*NEAR, *FAR])) and not {*check.writers} & {*run.reference}
    for finding in run.findings:
        assert finding.outcome is not Outcome.NONE
        assert 1 / 5.01 < 10 ** finding.ratios[0, 0] < len(check.writers) + 0.01
    assert "corrected" in worded(check).finding and "third community" in validation.reliability(run)
    assert findings.against(run) == "another writer of the candidate's community"
    assert all("corrected for that" in " ".join(findings.cautions(run, finding)) for finding in run.findings)
    lowest = min(run.findings, key=lambda finding: finding.ratios[0, 0])
    assert findings.interval_words(lowest, lowest.ranking(run.candidates)[0]) == "at the limit"


def test_two_populations_are_each_said_to_be_distant_and_no_method_is_said_to_rank_a_lone_candidate(tmp_path):
    near, far = (
        built(tmp_path, rows(numbers, 200, change=dialect(ending)), ending)
        for numbers, ending in ((NEAR, "y"), (FAR, "z"))
    )
    known = saved(tmp_path / "known.jsonl", rows([0], 200, change=OWN_DIALECT))
    with Case.in_memory() as stored:
        take_in_files(stored, [known], [questioned(tmp_path, OUTSIDERS[0], change=OWN_DIALECT)])
        for path in near, far:
            with PopulationFile(path) as file:
                attach(stored, file)
        run = stored.runs.get(runs.run(stored, Request()))
    said = " ".join(described(run))
    assert said.count("found none of them to be of the candidate's community") == 2 and "kept them all" not in said
    assert findings.methods_agree(run, 0) is None and not findings.retests(run.findings[0])


def test_a_text_is_judged_alike_whatever_else_is_questioned():
    material = case(*library())
    alone = analyse(replace(material, questioned=material.questioned[:1]), FUSION)
    assert alone.findings[0].ratios == pytest.approx(corrected().findings[0].ratios, abs=1e-4)


def test_the_candidates_own_community_comes_before_any_correction():
    run = analyse(case(community(range(1, 7), dialect("x")), *library()), FUSION)
    assert run.reference == tuple(map(name, range(1, 7))) and run.split.by is SplitBy.DAY


def test_a_small_distance_in_the_library_does_not_measure_a_large_one():
    slightly_apart = community(NEAR, dialect("y", initials="bd")), community(FAR, dialect("z", initials="bd"))
    assert assess(case(*slightly_apart, speak=dialect("x", initials="bd")), Question.VERIFICATION).stand_ins
    very_far = case(*slightly_apart, speak=lambda text: dialect("x")(text).title().replace(" ", ", "))
    assert not assess(very_far, Question.VERIFICATION).stand_ins


def test_distant_writers_count_in_no_base_rate_or_study():
    assert [writer.name for writer in as_for_a_run(case(*library())).writers] == [name(0)]


def test_respelling_is_refused():
    with pytest.raises(SettingError, match="across communities"):
        analyse(case(*library()), replace(FUSION, normalise=True))


def test_a_community_with_the_same_words_and_another_manner_is_left_out():
    run = analyse(case(community(FAR, str), speak=str.capitalize), FUSION)
    assert not run.reference and not named(run)


def test_so_is_one_for_several_candidates_but_not_for_manners_of_their_own():
    def reference(*manners):
        candidates = [community([at], speak, Role.CANDIDATE)[0] for at, speak in enumerate(manners)]
        return as_for_a_run(Material((*candidates, *community(NEAR, str)))).writers[len(manners) :]

    assert not reference(str.capitalize, str.capitalize, str.capitalize)
    assert len(reference(str.capitalize, "{}!!".format, "{} :)".format)) == len(NEAR)


def test_the_people_in_the_candidates_own_exhibit_stay_whatever_their_manner():
    run = analyse(case(community(FAR, str, exhibit=1), speak=str.capitalize), FUSION)
    assert len(run.reference) == len(FAR) and CheckCode.REFERENCE_DOUBTFUL in [check.code for check in run.checks]


def test_where_the_fit_is_doubtful_a_text_must_be_as_like_the_candidate_as_their_own():
    run = analyse(case(community(FAR, str), speak=lambda text: text if len(text) % 8 else text.capitalize()), FUSION)
    assert CheckCode.REFERENCE_DOUBTFUL in [check.code for check in run.checks]
    stopped = [finding for finding in run.findings[3:] if finding.failed(Criterion.AS_OWN)]
    assert stopped and all(finding.decision.ratios is Ratios.HELD for finding in stopped)
    assert named(run) and set(named(run)) <= {0, 1, 2}
    assert 10 ** max(abs(finding.ratios).max() for finding in run.findings) == pytest.approx(20)
    said = " ".join(findings.cautions(run, run.findings[named(run)[0]]))
    assert "may be of another community" in said and "too few known passages" not in said


def test_longer_lines_widen_the_gap_though_none_is_too_long():
    texts = [[m.text for m in make_writer(number, 200).messages] for number in range(7)]
    vocabularies = Vocabularies.of(texts)

    def gap(words_a_line):
        measured = replace(vocabularies, line_lengths=np.array([5.0, *[words_a_line] * 6]))
        return Communities(measured, texts, POLICY).gap(np.array([0]), np.arange(1, 7)).size

    assert gap(7) == gap(5)
    assert gap(20) - gap(5) == pytest.approx(np.log(25 / 10) - 0.25)
