import random
import textwrap
from dataclasses import replace
from datetime import timedelta

import pytest

from chatbio.errors import Cancelled
from chatbio.fitness import assess
from chatbio.model import Material, Message, QuestionedText, Writer
from chatbio.presentation.checks import worded
from chatbio.progress import Progress
from chatbio.text.corpus import HOLE
from chatbio.text.masking import ADDRESS, LINK, NAME, NUMBER, mask_contacts
from chatbio.text.words import count_words
from material import FIRST_DAY, lines, make_material, make_questioned, make_writer

PASSAGE = (
    "the council has resolved that every tenant shall keep the paths beside their plot clear of weeds and "
    "rubbish and shall not light any fire before dusk on a weekday"
)


def shown(text):
    return text.replace(HOLE, "")


def duplicated(fitness):
    return {name for name, standing in fitness.standings.items() if standing.copied}


def texts(item):
    return [shown(message.text) for message in item.messages]


def adding(writer, *added, day=40, **fields):
    when = None if day is None else FIRST_DAY + timedelta(days=day)
    return replace(writer, messages=(*writer.messages, *(Message(text, when, **fields) for text in added)))


def assessed(writers, *questioned):
    asked = [make_questioned(f"Q{number}", each) for number, each in enumerate(questioned or [["hello"]], 1)]
    # English among these writers' invented words would be set aside as another language.
    return assess(Material(tuple(writers), tuple(asked)), restored=["foreign"])


def pair():
    return make_writer(0, 40), make_writer(1, 40)


@pytest.mark.parametrize(
    ("typed", "counted"),
    [
        ("see https://example.org/a?b=1, ok", f"see {LINK}, ok"),
        ("(www.example.org)", f"({LINK})"),
        ("mail jo.b+x@mail.example.org.", f"mail {ADDRESS}."),
        ("ring 07700 900123 now", f"ring {NUMBER} now"),
        ("看https://example.org好", f"看{LINK}好"),
        ("£1,000 on 12/03/2024 @ 10.30", "£1,000 on 12/03/2024 @ 10.30"),
    ],
)
def test_contacts_become_placeholders(typed, counted):
    assert shown(mask_contacts(typed)) == counted
    assert len(mask_contacts(typed)) == len(typed)


@pytest.mark.parametrize(
    ("typed", "counted"),
    [
        ("thanks, Will Okoro", f"thanks, {NAME}"),
        ("OKORO's here", f"{NAME}'s here"),
        ("ask Will about it", f"ask {NAME} about it"),
        ("Will, are you in", f"{NAME}, are you in"),
        ("@will look", f"@{NAME} look"),
        ("bye - will", f"bye - {NAME}"),
        ("its billy here", f"its {NAME} here"),
        ("Ирина придёт", f"{NAME} придёт"),
        ("我是王小明啊", f"我是{NAME}啊"),
        ("Will you come", "Will you come"),
        ("yes I will", "yes I will"),
        ("the willow by example", "the willow by example"),
    ],
)
def test_names_are_masked_unless_used_as_ordinary_words(typed, counted):
    first, second = (adding(writer, f"we will see {n}", f"it will do {n}") for n, writer in enumerate(pair()))
    first = replace(adding(first, typed), name="Will Okoro", aliases=("billy@example.org", "ирина", "王小明"))
    material = assessed([first, second], [typed]).material
    assert texts(material.writers[0])[-1] == texts(material.questioned[0])[0] == counted


def test_a_signature_is_masked_on_both_sides_and_a_typed_farewell_is_not():
    disclaimer = f"\n\nHead of Purchasing\nAcme Limited\n{PASSAGE}"
    bodies = [f"{text} {last}" for text, last in zip(lines(0, 8), "abcdefgh", strict=True)]
    first = Writer("Ann", tuple(Message(text + disclaimer, genre="e-mail") for text in bodies))
    second = Writer("Bob", tuple(Message(text + "\nMany thanks,", genre="e-mail") for text in lines(1, 8)))
    fitness = assessed([first, second], ["please pay today" + disclaimer])
    assert [text.strip() for text in texts(fitness.material.writers[0])] == bodies
    assert fitness.material.writers[1] == second
    assert texts(fitness.material.questioned[0]) == ["please pay today"]
    assert not duplicated(fitness)


def test_hard_wrapping_is_read_as_spaces():
    paragraphs = [" ".join(lines(0, 12, seed)).translate(dict.fromkeys(map(ord, ".!?"))) for seed in (1, 2)]
    wrapped = "\n\n".join(textwrap.fill(text, 72, subsequent_indent="  ") for text in paragraphs).replace("\n", "\r\n")
    first, second = pair()
    assert texts(assessed([adding(first, wrapped), second]).material.writers[0])[-1] == "\n\n".join(paragraphs)


def test_lines_of_chat_are_not_unwrapped():
    first, second = pair()
    typed = "\n".join(lines(0, 30, 1))
    assert texts(assessed([adding(first, typed), second]).material.writers[0])[-1] == typed


def test_a_second_export_of_the_same_chat_is_left_out():
    first, second = pair()
    twice = replace(first, messages=first.messages + tuple(m._replace(exhibit=2) for m in first.messages))
    assert assessed([twice, second]).material.writers[0] == first


def test_a_near_copy_stays_with_the_writer_who_had_it_first():
    first, second = pair()
    edited = "look: " + PASSAGE.replace("their", "his").upper()
    writers = assessed([adding(first, edited, day=41), adding(second, PASSAGE)]).material.writers
    assert texts(writers[0])[-1] == texts(first)[-1]
    assert texts(writers[1])[-1] == PASSAGE


def test_a_passage_of_two_writers_without_dates_is_left_out_of_both():
    fitness = assessed([adding(writer, PASSAGE, day=None) for writer in pair()])
    assert fitness.material.writers == fitness.unmasked.writers == pair()


def test_one_person_under_two_labels_is_pointed_out():
    first, second = pair()
    fitness = assessed([first, second, replace(first, name="Unsaved number")])
    assert all(writer.messages for writer in fitness.material.writers)
    assert any("“Writer 0” with “Unsaved number”" in worded(check).finding for check in fitness.checks)


def test_a_repeated_ok_stays_and_an_automatic_reply_counts_once():
    first, second = pair()
    reply = "Driving, will answer you later"
    added = [text for line in lines(0, 4, 9) for text in ("ok", reply, line)]
    fitness = assessed([adding(first, *added), adding(second, "ok")], ["ok"], [reply])
    kept = texts(fitness.material.writers[0])
    assert (kept.count("ok"), kept.count(reply)) == (4, 1)
    assert not duplicated(fitness)
    assert [texts(text) for text in fitness.material.questioned] == [["ok"], [reply]]


def test_a_pasted_message_is_left_out_and_located():
    first, second = pair()
    pasted = adding(first, " ".join(lines(7, 60)), genre="chat", exhibit=1, locator="line 99")
    fitness = assessed([pasted, second])
    assert fitness.material.writers[0] == first
    assert any("exhibit 1, line 99" in worded(check).finding for check in fitness.checks)


def test_questioned_copies_are_flagged_and_a_quotation_is_masked():
    first, second = pair()
    own, fresh = texts(first), lines(0, 20, 5)
    chinese = "".join(map(chr, random.Random(0).choices(range(0x4E00, 0x5200), k=120)))
    asked = own[5:15], own[::3], [PASSAGE.replace("weeds", "couch grass")], [chinese[3:]], [*fresh, PASSAGE], fresh
    fitness = assessed([adding(first, PASSAGE, chinese), second], *asked)
    assert duplicated(fitness) == {"Q1", "Q2", "Q3", "Q4"}
    assert texts(fitness.material.questioned[4]) == [*fresh, ""]


def awkward_material(seed):
    chance = random.Random(seed)
    parts = [PASSAGE, "Writer", "www.a.bc", "0123456789", "\n", "\r\n", " ", "😀", "\ud83d", "İ", "ภาษาไทย", "-", "ok"]

    def messages(count):
        return tuple(Message("".join(chance.choices(parts, k=chance.randint(0, 9))), id=n) for n in range(count))

    writers = [Writer(f"Writer {n}", (*messages(8), Message("hello", id=8))) for n in range(3)]
    return Material(tuple(writers), tuple(QuestionedText(f"Q{n}", (*messages(3), Message("!"))) for n in range(4)))


@pytest.mark.parametrize("seed", range(25))
def test_offsets_hold_and_questioned_texts_are_independent(seed):
    material = awkward_material(seed)
    fitness = assess(material)
    for original, unmasked, masked in zip(
        material.writers, fitness.unmasked.writers, fitness.material.writers, strict=True
    ):
        assert unmasked.messages == tuple(original.messages[message.id] for message in masked.messages)
        assert [len(m.text) for m in masked.messages] == [len(m.text) for m in unmasked.messages]
    for original, masked in zip(material.questioned, fitness.material.questioned, strict=True):
        marks = f"{HOLE} {NAME}{LINK}{NUMBER}"
        assert all(new == old or new in marks for old, new in zip(original.text, masked.text, strict=True))
        alone = assess(replace(material, questioned=(original,)))
        assert alone.material == replace(fitness.material, questioned=(masked,))
        assert duplicated(alone) == duplicated(fitness) & {original.name}


def test_words_are_counted_in_scripts_without_spaces_too():
    assert count_words("don't  go\nyet") == 3
    assert count_words("我们明天早上一起吃饭") == 5
    assert (
        count_words("don't\u00a0 go\u3000😊\x1f我们明天早上一起吃饭\n" * 100) == 800
    )  # a long text is counted otherwise


def test_it_can_be_cancelled():
    with pytest.raises(Cancelled):
        assess(make_material(), progress=Progress(cancelled=lambda: True))


def test_daily_greetings_are_a_habit_and_no_copy():
    greetings = ["good morning all you happy people", "bye for now folks"] * 6
    first, second = pair()
    fitness = assessed([adding(first, *greetings), second], greetings)
    assert not duplicated(fitness)
    assert texts(fitness.material.questioned[0]) == greetings
