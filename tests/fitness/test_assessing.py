from unittest.mock import patch

import pytest

from chatbio.fitness import assess
from chatbio.model import MethodChoice, Question, Request
from chatbio.progress import SILENT
from chatbio.store import Case, Selection
from chatbio.workflows import assessing, runs
from chatbio.workflows.demo import load_demo

FUSION = Request(methods=(MethodChoice("fusion"),))


@pytest.fixture
def case():
    with Case.in_memory() as case:
        load_demo(case)
        yield case


def looked_at(case, question=Question.ATTRIBUTION, restored=()):
    return assessing.assessed(case.snapshot(), question, SILENT, restored)


def test_a_run_takes_over_the_checks_that_the_analyst_saw_and_is_the_same_for_it(case):
    with patch.object(assessing, "assess", wraps=assess) as checking:
        seen = looked_at(case)
        number = runs.run(case, FUSION)
    assert checking.call_count == 1
    assert case.runs.get(number).checks == seen.checks
    assert runs.rerun(case, number).same


def test_a_run_after_a_decision_checks_the_material_again(case):
    before = looked_at(case).profiles[0]
    case.messages.exclude(Selection(ids=[message.id for message in case.material().writers[0].messages[:7]]))
    assert case.runs.get(runs.run(case, FUSION)).profiles[0].messages == before.messages - 7


def test_another_question_or_something_restored_is_checked_anew(case):
    seen = looked_at(case)
    assert looked_at(case) is seen
    assert seen.set_aside and not any(item.restored for item in seen.set_aside)
    assert looked_at(case, restored=(seen.set_aside[0].key,)).set_aside[0].restored
    assert looked_at(case, Question.LINKING).checks != seen.checks
