import math
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from chatbio.model import ENFSI_SCALE, Request
from chatbio.presentation import findings
from chatbio.presentation.numbers import percent, rate_text, ratio_text, ratio_words
from chatbio.presentation.validation import held_back
from chatbio.results import (
    AttributionRun,
    Finding,
    InconclusiveReason,
    MethodResult,
    Outcome,
    Rate,
    Split,
    SplitBy,
    Validation,
)

RUN = AttributionRun(
    request=Request(),
    candidates=("Ann", "Ben", "Cem"),
    reference=("Ref", "Ref 2"),
    split=Split(SplitBy.DAY, 5),
    results=(),
)


def finding(outcome, ratio=None, reason=None, text="Q1", **more):
    ratios = None if ratio is None else np.array([[-2, math.log10(ratio), -2]] * 3, np.float32)
    return Finding(text, outcome, reason, np.array([0.0, 2, 1]), ratios, ratio and (-3, 3), 500, **more)


@pytest.mark.parametrize(
    ("ratio", "text"),
    [
        (1, "1"),
        (0.99, "1"),
        (1.59, "1.5"),
        (60, "60"),
        (99.9, "99"),
        (100, "100"),
        (12_345, "12,000"),
        (1 / 60, "1/60"),
    ],
)
def test_a_ratio_has_two_digits_and_is_rounded_towards_one(ratio, text):
    assert ratio_text(float(np.float32(math.log10(ratio)))) == text


def test_the_printed_number_always_lies_in_the_step_that_the_words_name():
    chance = random.Random(0)
    edges = [math.log10(ratio) + nudge for ratio, _ in ENFSI_SCALE.steps for nudge in (-1e-4, -1e-7, 0)]
    for log10_lr in (*edges, *(chance.uniform(-7, 7) for _ in range(2000))):
        printed = float(ratio_text(log10_lr).removeprefix("1/").replace(",", ""))
        step = [words for start, words in ENFSI_SCALE.steps if printed >= start][-1]
        assert ratio_words(log10_lr, ENFSI_SCALE).removesuffix(" for another") == step


def test_support_is_worded_as_the_probability_of_the_findings():
    assert findings.sentence(RUN, finding(Outcome.CANDIDATE, 60)) == (
        "The findings are about 60 times more probable if Ben wrote Q1 than if another writer like those in this "
        "case did, which is moderate support for Ben as the writer."
    )


def test_a_conditional_finding_opens_with_its_condition():
    assert findings.sentence(RUN, finding(Outcome.CONDITIONAL, 60)).startswith("If one of the 3 candidates wrote Q1,")


def test_a_finding_against_all_gives_the_reciprocal():
    said = findings.sentence(RUN, finding(Outcome.NONE, 1 / 40))
    assert "away from all 3 candidates" in said
    assert "40 times more probable if another writer wrote it than if Ben" in said


@pytest.mark.parametrize("reason", findings._REASONS)
def test_an_inconclusive_finding_gives_its_reason_and_no_number(reason):
    said = findings.sentence(RUN, finding(Outcome.INCONCLUSIVE, 6, reason))
    assert findings._REASONS[reason] in said
    assert "does not show that any of them wrote it" in said
    assert "6" not in said


def test_a_tie_makes_no_one_the_most_similar():
    tied = finding(Outcome.INCONCLUSIVE, reason=InconclusiveReason.NOT_VALIDATED, first_without_topic="Cem")
    tied = replace(tied, scores=np.array([0.0, 0, -1]))
    run = replace(RUN, results=(MethodResult("unmasking", {}, (tied,), ()), MethodResult("delta", {}, (tied,), ())))
    said = " ".join([findings.sentence(run, tied), *findings.cautions(run, tied), findings.agreement_sentence(run, 0)])
    assert [name for name in RUN.candidates if name in said] == []
    assert [ranked.rank for ranked in tied.ranking(RUN.candidates)] == [1, 1, 3]


def test_a_text_named_after_its_sender_is_called_a_text():
    assert "if Ben wrote the text “Ben”" in findings.sentence(RUN, finding(Outcome.CANDIDATE, 60, text="Ben"))


def test_a_rerun_is_a_caution_only_where_it_changes_the_winner():
    checked = finding(Outcome.CANDIDATE, 60, first_without_topic="Cem", first_without_keyboard="Ben")
    [caution] = findings.cautions(RUN, checked)
    assert caution.startswith("Without the words that show the subject, Cem ranks first instead of Ben")


def test_a_small_error_rate_never_reads_as_none():
    assert rate_text(Rate(0.0002, 0, 0.012, 5000)) == "under 0.1% (0% to 1.2%, 5,000 trials)"
    assert percent(0.9999) == "over 99.9%"


def test_words_and_json_load_no_heavy_library():
    script = (
        "import sys, chatbio.workflows.export; print({'matplotlib', 'typst', 'docx', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("ratio", "more", "cause"),
    [
        (9, {}, "too weak either way"),
        (90, {}, "none of the 3 candidates stands out enough"),
        (90, {"closer_reference": True}, "a reference writer is more similar"),
        (1 / 90, {}, "no candidate fits the text"),
    ],
)
def test_only_a_weak_ratio_is_called_weak(ratio, more, cause):
    said = findings.sentence(RUN, finding(Outcome.INCONCLUSIVE, ratio, InconclusiveReason.WEAK, **more))
    assert cause in said
    assert ("too weak" in said) == (ratio == 9)


@pytest.mark.parametrize("reason", [InconclusiveReason.UNLIKE, InconclusiveReason.KEYBOARD])
def test_a_weakened_ratio_is_not_put_down_to_validation(reason):
    [caution] = findings.cautions(
        RUN, replace(finding(Outcome.INCONCLUSIVE, 5, reason), bounds=(-math.log10(5), math.log10(5)))
    )
    assert caution.endswith("weakened: they are kept within 1/5 to 5.")


@pytest.mark.parametrize(("chance", "explained"), [(1 / 3, False), (0.42, True)])
def test_a_chance_above_one_in_the_candidates_is_explained(chance, explained):
    validation = Validation(500, 5, Rate(1, 0.9, 1, 30), chance, 1, 0, np.ones(3), (), None)
    said = held_back(replace(RUN, split=Split(SplitBy.DAY, 2)), validation)
    assert "divided by day, and 2 parts were held back" in said
    assert ("more often than once in 3" in said) == explained
