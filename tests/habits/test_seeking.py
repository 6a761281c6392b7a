import random

import pytest

from chatbio.habits import seeking
from chatbio.habits.lexicon import Lexicon
from chatbio.habits.texts import in_blocks
from chatbio.model import Material, Message, QuestionedText, Writer
from chatbio.progress import SILENT
from chatbio.search import Index, Query, QueryKind

PIECES = [
    "a",
    "A",
    "lot",
    "a lot",
    "don't",
    "DON’T",
    "donʼt",
    "don",
    "ılık",
    "ILIK",
    "İyi",
    "iyi",
    "café",
    "cafe\u0301",
    "你",
    "x_a",
]
JOINTS = [" ", " ", " ", "-", ", ", "", "'", "😀", "\n"]


@pytest.fixture
def index():
    chance = random.Random(0)
    texts = ["".join(chance.choice(PIECES) + chance.choice(JOINTS) for _ in range(3)) for _ in range(400)]
    messages = tuple(map(Message, texts))
    return Index.of(Material((Writer("Ann", messages[:380]),), (QuestionedText("Q1", messages[380:]),)))


@pytest.mark.parametrize("form", ["a", "a lot", "don't", "don", "ılık", "iyi", "café", "你", "never"])
def test_a_word_has_the_uses_that_reading_every_text_gives(index, form, monkeypatch):
    monkeypatch.setattr(seeking, "_SAMPLE", 10)
    breaks = index.sources.breaks
    lexicon = Lexicon.read(in_blocks(index.texts, breaks), breaks[index.sources.known])
    firsts, lasts = lexicon.find(form)
    found = seeking.uses_of_words(form, index, SILENT)
    assert (found.starts.tolist(), found.ends.tolist()) == (
        lexicon.starts[firsts].tolist(),
        lexicon.ends[lasts].tolist(),
    )
    assert bool(len(found)) == (form != "never")


@pytest.mark.parametrize("word", ["a", "lot", "don", "caf", "t", ","])
def test_whole_words_are_the_same_before_and_after_the_texts_are_read_as_words(index, word):
    before = index.search(Query(word, QueryKind.WORD)).starts.tolist()
    index.complete()
    assert index.search(Query(word, QueryKind.WORD)).starts.tolist() == before


def test_a_pattern_is_found_where_it_stands():
    index = Index.of(Material((Writer("Ann", tuple(map(Message, ["Yes.", "no", "So...", "Go. Now."]))),)))
    found = seeking.uses_of_pattern("ending/full stop", index, SILENT)
    assert [(line.message.text, line.start) for line in found.lines()] == [("Yes.", 3), ("Go. Now.", 7)]
