import random
from datetime import datetime, timedelta
from itertools import product

import pytest

from chatbio.habits.forms import SpellingChange, change
from chatbio.habits.oddness import oddness, stem_chances
from chatbio.habits.register import editedness
from chatbio.habits.texts import HabitTexts
from chatbio.model import Material, Message, Writer
from chatbio.progress import SILENT
from chatbio.workflows.habits import tabulate

SYLLABLES = ["".join(pair) for pair in product("bdklmnprst", "aeiou")]
WORDS = sorted({"".join(random.Random(n).sample(SYLLABLES, 3)) for n in range(600)})


def offered(choices):
    """Three writers of a made-up language each fill one place, on every third day, from their own forms."""
    chance, writers = random.Random(0), []
    for number, forms in enumerate(choices):
        messages = []
        for day in range(60):
            words = chance.choices(WORDS, k=60)
            if not day % 3:
                words[30] = forms[day // 3 % len(forms)]
            messages.append(Message(" ".join(words), datetime(2024, 1, 1) + timedelta(days=day)))
        writers.append(Writer(f"Writer {number}", tuple(messages)))
    rows = tabulate(Material(tuple(writers))).rows
    return [{variant.name for variant in row.variable.variants} for row in rows if row.variable.kind == "spelling"]


def test_two_ordinary_words_with_different_users_are_not_one():
    assert offered([["mesa"], ["mesa"], ["meta"]]) == []


def test_an_odd_form_is_found_where_only_its_user_has_the_word():
    assert offered([["dana"], ["kilo"], ["mxsa", "mxsa", "mesa"]]) == [{"mesa", "mxsa"}]


def test_a_word_is_odd_by_the_other_words_and_not_by_itself():
    *ordinary, odd = oddness([*WORDS, "tmr"])
    assert odd > 3 * max(ordinary)
    assert oddness([]).size == 0


@pytest.mark.parametrize(
    ("one", "other", "how"),
    [
        ("nieko", "nk", SpellingChange.VOWELS_DROPPED),
        ("nieko", "no", None),
        ("büyük", "byk", SpellingChange.VOWELS_DROPPED),
        ("pats", "pxts", SpellingChange.LETTER),
        ("html", "htmx", None),
    ],
)
def test_forms_without_vowels(one, other, how):
    assert change(one, other) is change(other, one) is how


def test_edited_prose_is_told_from_chat_and_from_long_texts_in_small_letters():
    sentence = " ".join(WORDS[:20])
    texts = [f"{sentence.capitalize()}. " * 4, f"{sentence}. " * 4, "Fine. See you."]
    writers = tuple(Writer(f"Writer {n}", (Message(text),)) for n, text in enumerate(texts))
    material = Material(writers)
    assert editedness(HabitTexts.masked(material, texts, texts, SILENT), SILENT).tolist() == [1, 0, 0]


def test_a_last_letter_is_grammar_where_other_words_lose_it_too():
    words = ["cat", "cats", "hat", "hats", "rat", "rats", "could", "would", "should", "shoul"]
    chances = dict(zip(words, stem_chances(words), strict=True))
    assert chances["cats"] > chances["should"] + 1
