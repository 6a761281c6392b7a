from dataclasses import replace

import numpy as np
import pytest

from chatbio.evaluation.changes import find_changes
from chatbio.model import MethodChoice, Question, Request
from chatbio.workflows.analyse import analyse
from material import lines, make_material, make_questioned


def timelines(*texts, method="fusion", **gallery):
    asked = tuple(make_questioned(f"Q{number}", text) for number, text in enumerate(texts))
    request = Request(Question.ROLLING, (MethodChoice(method),), explained=False)
    return analyse(replace(make_material(**gallery), questioned=asked), request).timelines


def sides(timeline):
    return [(change.before, change.after) for change in timeline.changes]


@pytest.mark.parametrize(("writers", "method"), [(2, "fusion"), (6, "fusion"), (6, "pba")])
def test_a_change_is_placed_and_none_is_invented(writers, method):
    thread = lines(0, 70, 1) + lines(1, 130, 1)
    changed, single, short = timelines(thread, lines(1, 200, 2), ["hi"], writers=writers, method=method)
    assert sides(changed) == [("Writer 0", "Writer 1")]
    assert abs(changed.changes[0].line - 70) <= 15
    assert "\n".join(thread)[changed.changes[0].offset :].startswith(thread[changed.changes[0].line])
    assert (changed.starts[0], changed.ends[-1]) == (0, len("\n".join(thread)))
    assert changed.scores.shape == (len(changed.starts), writers)
    assert changed.scores[[0, -1]].argmax(axis=1).tolist() == [0, 1]
    assert not single.changes
    assert (short.starts.tolist(), short.ends.tolist(), short.changes) == ([0], [2], ())


def test_a_passage_by_a_reference_writer_is_found_in_the_middle():
    (timeline,) = timelines(lines(0, 100, 1) + lines(4, 70, 1) + lines(0, 100, 2), writers=3, reference=3)
    assert sides(timeline) == [("Writer 0", None), (None, "Writer 0")]


def test_a_document_without_line_breaks_is_cut_at_words():
    first, second = " ".join(lines(0, 100, 1)), " ".join(lines(2, 100, 1))
    (timeline,) = timelines([f"{first} {second}"])
    assert sides(timeline) == [("Writer 0", "Writer 2")]
    assert abs(timeline.changes[0].offset - len(first)) < 500


def test_a_timeline_does_not_depend_on_the_other_texts():
    thread = lines(0, 40, 1) + lines(1, 40, 1)
    alone, together = timelines(thread)[0], timelines(lines(3, 400, 1), thread)[1]
    assert alone.changes == together.changes
    assert np.allclose(alone.scores, together.scores, atol=1e-4)


def test_the_shift_of_a_worked_example():
    # Each writer's mean moves by 2, and the standard error of a difference of two means of 8 is 1/2: a shift of 8.
    scores = np.repeat([[1.0, -1.0], [-1.0, 1.0]], 8, axis=0)
    assert find_changes(scores, 7.9) == [8]
    assert find_changes(scores, 8.1) == []
    assert find_changes(scores + np.array([5, 0]), 1) == []  # the same writer leads throughout
