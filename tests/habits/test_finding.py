import random
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

import chatbio
import phone
from chatbio.errors import MaterialError
from chatbio.habits import wording
from chatbio.habits.naming import pattern_name
from chatbio.habits.rules import RULES
from chatbio.habits.table import NO_HABIT
from chatbio.habits.types import VariableKind
from chatbio.model import Material, Message, Writer
from chatbio.store import Case
from chatbio.workflows.demo import load_demo
from chatbio.workflows.habits import habit_table, suggested, tabulate
from material import VOCABULARY, make_material


@pytest.fixture(scope="module")
def table():
    return tabulate(phone.material(reference=3))


def sets(table, kind=VariableKind.SPELLING):
    return [{variant.name for variant in row.variable.variants} for row in table.rows if row.variable.kind is kind]


def named(table, key):
    return next(row for row in table.rows if row.variable.key == key)


def test_the_spellings_that_decide_the_case_are_found_as_sets(table):
    expected = [{"you", "u", "ü"}, {"don't", "dont", "dun"}, {"tomorrow", "tmr"}, {"what", "wat"}, {"people", "ppl"}]
    assert [each for each in expected if each not in sets(table)] == []
    assert {"a lot", "alot"} in sets(table, VariableKind.JOINING)


def test_dropped_apostrophes_are_one_family_which_a_keyboard_can_decide(table):
    family, members = next(group for group in table.grouped() if group[0].variable.key == "family/apostrophes")
    assert {"can't / cant", "that's / thats"} <= {member.variable.name for member in members}
    assert family.variable.keyboard and family.distinctive and family.usual.tolist() == [0, 1]


def test_the_words_name_the_rivals_variant(table):
    said = wording.about_text(table, named(table, "spelling/you"), 3)
    assert said.startswith("Q4 has “u” once. That differs from Mei, who has “ü”") and "agrees with Darren" in said
    assert wording.about_text(table, named(table, "spelling/you"), 5) == "Q6 has no place where this choice arises."
    assert "“tmr”" in next(line for line in wording.overview(table, 0) if line.startswith("Usual for Mei alone"))


def test_the_questioned_texts_have_no_part_in_the_list(table):
    without = tabulate(replace(phone.material(reference=3), questioned=()))
    assert [row.variable for row in without.rows] == [row.variable for row in table.rows]


def test_a_spelling_planted_in_a_made_up_language_is_found_with_its_counts():
    material, word = make_material(writers=6, messages=300), next(word for word in VOCABULARY if len(word) == 4)
    common = VOCABULARY[0]

    def respelt(text, number):
        return " ".join({common: word * 2 if number % 2 else word + word[0] + word}.get(w, w) for w in text.split(" "))

    writers = [
        replace(w, messages=tuple(m._replace(text=respelt(m.text, n)) for m in w.messages))
        for n, w in enumerate(material.writers)
    ]
    row = next(
        r
        for r in tabulate(Material(tuple(writers))).rows
        if {v.name for v in r.variable.variants} == {word * 2, word + word[0] + word}
    )
    counts = [sum(m.text.split(" ").count(common) for m in writer.messages) for writer in material.writers]
    assert row.known.written.max(axis=1).tolist() == row.known.written.sum(axis=1).tolist() == counts


@pytest.mark.parametrize("seed", range(4))
def test_random_halves_of_one_persons_days_have_no_distinctive_variable(seed):
    """Each day is in one of two moods, so a test that took every use as independent would find differences."""
    chance, halves = random.Random(seed), ([], [])
    for day in range(24):
        texts = phone.texts(chance.choice(["Mei", "Darren"]), 15, f"{seed} {day}")
        halves[day % 2].extend(Message(text, phone.START + timedelta(days=day)) for text in texts)
    table = tabulate(Material(tuple(Writer(name, tuple(half)) for name, half in zip("AB", halves, strict=True))))
    assert len(table.rows) > 10 and not [row.variable.name for row in table.rows if row.distinctive]


def test_one_suspect_alone_has_habits_that_a_text_can_lack():
    table = chatbio.variables({"Ann": phone.texts("", 200)}, "i dont know")
    row = named(table, "family/apostrophes")
    assert (row.verdict(0, 0), row.distinctive) == ("differs", False)
    assert wording.overview(table, 0)[-1].startswith("Seldom or never used by Ann:")
    assert "apostrophes dropped" in wording.overview(table, 0)[-1]


@pytest.mark.parametrize("text", ["a", "😀", "...", "你好吗，我很好", "\uffff", "' ' -", "12 34"])
def test_next_to_no_text_gives_a_table(text):
    assert chatbio.variables({"Ann": [text] * 8, "Bob": [text]}, text).candidates == ("Ann", "Bob")


def test_a_candidate_is_needed():
    with pytest.raises(MaterialError, match="no candidate"):
        tabulate(Material(()))


def test_every_variant_of_a_rule_has_a_name_that_stands_alone():
    names = [pattern_name(variant.forms[0]) for rule in RULES.values() for variant in rule.variable.variants]
    assert len(set(names)) == len(names) and not [name for name in names if ": " in name or "{" in name]


def test_a_word_that_keepers_of_the_apostrophe_use_too_is_no_dropped_apostrophe(tmp_path):
    with Case.create(tmp_path / "demo.chatbio") as case:
        load_demo(case)
        dropped = named(habit_table(case), "family/apostrophes").variable.variants[1].forms
    assert {"dont", "its", "ill"} <= set(dropped) and "were" not in dropped


def changed(**changes):
    """The phone case with each message of these writers changed, by its number and text."""
    material = phone.material()

    def anew(writer):
        change = changes.get(writer.name, lambda _, text: text)
        messages = (message._replace(text=change(at, message.text)) for at, message in enumerate(writer.messages))
        return replace(writer, messages=tuple(messages))

    return tabulate(replace(material, writers=tuple(map(anew, material.writers))))


def test_the_overview_does_not_leave_out_what_is_like_a_writer_who_varies():
    table = changed(Mei=lambda at, text: f"{text} ok" + ("!", "", "...")[at % 3], Darren=lambda _, text: f"{text} ok.")
    said = wording.overview(table, 5)  # "Leave the key"
    assert any(line.startswith("Often used by Mei alone") and "a line ending in no mark" in line for line in said)


def test_one_word_is_suggested_where_its_family_tells_nothing(table):
    family = named(table, "family/apostrophes")
    members = [row.variable for row in table.rows if row.variable.family == family.variable.key]
    assert family.variable in suggested(table) and not set(members) & set(suggested(table))
    undecided = replace(family, usual=np.full(2, NO_HABIT))
    chosen = suggested(replace(table, rows=tuple(undecided if row is family else row for row in table.rows)))
    assert family.variable not in chosen and len(set(members) & set(chosen)) == 1


def test_a_digit_that_numbers_things_is_no_spelling():
    def spellings(*numbers):
        table = changed(
            Mei=lambda at, text: text.replace("parcel", f"p{numbers[at % len(numbers)]}").replace("ticket", "p6"),
            Darren=lambda _, text: text.replace("ticket", "parcel"),
        )
        return {
            variant.name for row in table.rows if row.variable.kind == "spelling" for variant in row.variable.variants
        }

    assert "p6" in spellings(6) and "p6" not in spellings(5, 6)


def test_a_digit_for_an_everyday_word_is_found_between_two_writers():
    table = changed(Darren=lambda at, text: text.replace(" to ", " 2 ") if at % 5 else text)
    assert {"to", "2"} in [{variant.name for variant in row.variable.variants} for row in table.rows]
