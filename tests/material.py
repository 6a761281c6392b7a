"""Seeded synthetic writers, each with favourite words and habits of their own."""

import random
from datetime import datetime, timedelta

from chatbio.model import Material, Message, QuestionedText, Role, Writer

SYLLABLES = [c + v for c in "bdfghklmnprstv" for v in "aeiou"]
_shared = random.Random("vocabulary")
VOCABULARY = list(dict.fromkeys("".join(_shared.choices(SYLLABLES, k=1 + min(i // 40, 2))) for i in range(900)))
ENDINGS = ["", "", "", ".", "!", "?", "...", " :)", " 😀", "!!", " x"]
FIRST_DAY = datetime(2024, 3, 1, 9)


def lines(writer, count, seed=0):
    """Messages in the manner of the writer with this number."""
    manner, chance = random.Random(f"manner {writer}"), random.Random(f"lines {writer} {seed}")
    words = [manner.lognormvariate(0, 0.7) / (rank + 3) for rank in range(len(VOCABULARY))]
    endings = [manner.lognormvariate(0, 0.7) for _ in ENDINGS]
    return [
        " ".join(chance.choices(VOCABULARY, words, k=chance.randint(3, 12))) + chance.choices(ENDINGS, endings)[0]
        for _ in range(count)
    ]


def name(writer):
    return f"Writer {writer}"


def make_writer(writer, messages=200, role=Role.CANDIDATE, seed=0):
    """Ten messages a day."""
    return Writer(
        name(writer),
        tuple(
            Message(
                text,
                FIRST_DAY + timedelta(days=i // 10, minutes=7 * (i % 10) + writer),
                exhibit=1,
                locator=f"line {writer * messages + i + 1}",
                id=writer * messages + i + 1,
                genre="chat",
            )
            for i, text in enumerate(lines(writer, messages, seed))
        ),
        role,
    )


def make_questioned(title, texts):
    return QuestionedText(title, tuple(Message(text, exhibit=2, genre="chat") for text in texts))


def make_material(writers=6, messages=200, questioned=(0, 99), reference=0, length=30, seed=0):
    """Candidates, then reference writers. Questioned text Q1 is by the first number in `questioned`, and so on."""
    return Material(
        tuple(
            make_writer(w, messages, Role.CANDIDATE if w < writers else Role.REFERENCE, seed)
            for w in range(writers + reference)
        ),
        tuple(
            make_questioned(f"Q{i}", lines(w, length, f"questioned {i} {seed}")) for i, w in enumerate(questioned, 1)
        ),
    )
