from dataclasses import replace

import numpy as np
import pytest

import phone
from chatbio.evaluation.grouping import Grouper, Occurrences
from chatbio.habits.inventory import Inventory
from chatbio.habits.texts import HabitTexts
from chatbio.model import Message, MethodChoice, QuestionedText, Request
from chatbio.presentation.habits import habit_name, use_by, use_text
from chatbio.progress import SILENT
from chatbio.workflows.analyse import analyse


def evidence_on(text, method="fusion", **changed):
    material = phone.material()
    writers = tuple(replace(w, messages=changed.get(w.name, lambda m: m)(w.messages)) for w in material.writers)
    run = analyse(
        replace(material, writers=writers, questioned=(QuestionedText("Q", (Message(text),)),)),
        Request(methods=(MethodChoice(method),)),
    )
    finding = run.findings[0]
    return {each.writer: each for each in finding.evidence}, dict(zip(run.candidates, finding.scores, strict=True))


@pytest.fixture(scope="module")
def both():
    return evidence_on("\n".join([*phone.QUESTIONED[:4], "wat did ü say, wat"]))


def test_whole_words_and_named_patterns_are_listed_once_each_and_on_the_right_side(both):
    habits = {habit_name(habit): habit for habit in both[0]["Mei"].habits}
    assert len(habits) == len(both[0]["Mei"].habits)
    assert habits["“ü”"].weight > 0 > habits["“dont”"].weight
    assert habits["A full stop ending a line"].weight < 0
    assert len(habits["“wat”"].places) == 3
    assert {example.writer for example in habits["“dont”"].examples} == {"Darren"}
    assert use_text(use_by(habits["“ü”"], "Darren")) == "never"
    assert use_text(use_by(habits["“ü”"], "Mei")).endswith(" days")


def test_the_ngrams_add_up_to_the_score(both):
    evidence, scores = both
    assert {name: each.weights.sum() for name, each in evidence.items()} == pytest.approx(scores, abs=1e-3)


def grouper_of(text, material):
    material = replace(material, questioned=(QuestionedText("Q", (Message(text),)),))
    texts = [message.text for source in (*material.writers, *material.questioned) for message in source.messages]
    masked = HabitTexts.masked(material, texts, texts, SILENT)
    return Grouper(Inventory.of(masked, SILENT), masked.messages, 0, len(text))


def test_an_ngram_that_touches_several_habits_is_counted_in_one():
    grouper, yes = grouper_of("wat ü dun...", phone.material()), np.ones(3, bool)
    found = Occurrences(np.array([1.0, 2, 4]), np.array([0, 0, 9]), np.array([12, 3, 12]), yes, yes)
    habits = grouper.habits(found, "Mei", ["Mei", "Darren"])
    assert sum(habit.weight for habit in habits) == 7 and len(habits) > 1


@pytest.mark.parametrize(("where", "listed"), [((0,), False), ((0, 1, 2, 3), False), ((0, 40, 80, 120), True)])
def test_what_was_used_once_or_on_one_day_is_no_habit(where, listed):
    def planted(messages):
        return tuple(m._replace(text=f"zonk {m.text}") if at in where else m for at, m in enumerate(messages))

    evidence, _ = evidence_on("zonk", "pba", Mei=planted)
    assert ("zonk" in [habit.form for habit in evidence["Mei"].habits]) == listed


def test_a_mark_that_everybody_makes_alike_is_shown_by_its_rate_and_not_by_its_share():
    def asking(writer, every):
        asked = (m if at % every else m._replace(text=f"eh? {m.text}") for at, m in enumerate(writer.messages))
        return replace(writer, messages=tuple(asked))

    mei, darren = phone.material().writers
    grouper = grouper_of("eh?", replace(phone.material(), writers=(asking(mei, 2), asking(darren, 20))))
    found = Occurrences(np.ones(1), np.array([2]), np.array([3]), np.zeros(1, bool), np.ones(1, bool))
    (habit,) = grouper.habits(found, "Mei", ["Mei", "Darren"])
    assert habit.form.startswith("question marks")
    assert [use_text(use).partition(",")[0] for use in habit.usage] == ["100 times", "10 times"]
