"""How often the wrong writer is named for texts unlike the known material: the figures of docs/validation.md.

    python tests/benchmarks/unlike.py CORPORA [NAME ...]

Chat by the candidates is changed on purpose, novels are questioned from another book, and one genre is put to a
gallery of another.
"""

import random
import re
import sys
from collections import defaultdict
from datetime import datetime
from pathlib import Path

from papers import read

from chatbio.model import DEFAULT_METHOD, Material, Message, MethodChoice, QuestionedText, Request, Role, Writer
from chatbio.workflows.analyse import analyse

REQUEST = Request(methods=(MethodChoice(DEFAULT_METHOD),), explained=False)
TEXT_SPEAK = {"you": "u", "are": "r", "to": "2", "for": "4", "the": "da", "and": "n", "that": "dat", "what": "wot"}


def bare(line):
    return re.sub(r"[^\w\s]", "", line.lower()).strip() or "ok"


def imitated(line, model):
    """The line's words, with the capitals at the start and the punctuation at the end of another writer's line."""
    words = line.rstrip(" .!?:;)(-")
    words = words[:1].upper() + words[1:] if model[0].isupper() else words.lower()
    return words + re.search(r"(\W|[:;]-?[DPp])*$", model)[0]


CHANGES = {
    "unchanged": lambda line, model: line,
    "no capitals or punctuation": lambda line, model: bare(line),
    "formal": lambda line, model: bare(line).capitalize() + ".",
    "shouted": lambda line, model: line.upper() + "!!",
    "text speak": lambda line, model: " ".join(TEXT_SPEAK.get(word, word) for word in bare(line).split()) + " lol",
    "imitating another candidate": imitated,
}


def problems(rows):
    """Each problem's writers, and its questioned rows by a candidate."""
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.get("problem")].append(row)
    for problem in grouped.values():
        messages = defaultdict(list)
        for row in problem:
            if row["role"] != "questioned":
                time = datetime.fromisoformat(row["time"]).replace(tzinfo=None) if "time" in row else None
                messages[row["author"], row["role"]].append(Message(row["text"], time))
        roles = {"known": Role.CANDIDATE, "reference": Role.REFERENCE}
        writers = tuple(Writer(name, tuple(found), roles[role]) for (name, role), found in messages.items())
        yield writers, [row for row in problem if row["role"] == "questioned" and row["author"]]


def tally(counts, writers, texts):
    """Analyse (kind, true writer, text) triples, and count the outcomes of each kind."""
    questioned = tuple(QuestionedText(f"Q{n}", (Message(text),)) for n, (_, _, text) in enumerate(texts))
    run = analyse(Material(writers, questioned), REQUEST)
    for (kind, truth, _), finding in zip(texts, run.results[0].findings, strict=True):
        right = run.candidates[finding.scores.argmax()] == truth
        named = finding.names_one
        counts[kind].append((right, named and right, named and not right, finding.unlike))


def changed_chat(folder, name, counts):
    chance = random.Random(0)
    for writers, rows in problems(read(folder, name)):
        texts = []
        for row in rows:
            other = chance.choice([w for w in writers if w.role is Role.CANDIDATE and w.name != row["author"]])
            lines = [(line, chance.choice(other.messages).text) for line in row["text"].split("\n") if line.strip()]
            texts += [(k, row["author"], "\n".join(f(*line) for line in lines)) for k, f in CHANGES.items()]
            texts.append(("run into one paragraph", row["author"], row["text"].replace("\n", " ")))
        tally(counts, writers, texts)


def other_books(folder, name, counts):
    """The passages are not told to be of one book, so nothing but the text itself can warn."""
    for writers, rows in problems(read(folder, name)):
        tally(counts, writers, [("another book", row["author"], row["text"]) for row in rows])


def other_genres(folder, name, counts):
    """No writer of the other corpora is a candidate, so every naming is wrong."""
    strangers = {"blog posts": "blogs1000", "chat": "chat-pairs", "Portuguese": "portuguese100"}
    texts = [
        (kind, None, row["text"])
        for kind, corpus in strangers.items()
        for row in [row for row in read(folder, corpus) if row["role"] == "questioned"][:200]
    ]
    writers, _ = next(problems(read(folder, name)))
    tally(counts, writers, texts)
    tally(counts, writers[:3], [(f"{kind}, three writers", truth, text) for kind, truth, text in texts])


PARTS = {"chat-cases": changed_chat, "chat-pairs": changed_chat, "lithuanian-novels": other_books, "c10": other_genres}

if __name__ == "__main__":
    print("| gallery | questioned text | texts | ranked right | named right | named wrong | unlike |")
    for name in sys.argv[2:] or PARTS:
        counts = defaultdict(list)
        PARTS[name](Path(sys.argv[1]), name, counts)
        for kind, outcomes in counts.items():
            shares = (f"{sum(column) / len(column):.3f}" for column in zip(*outcomes, strict=True))
            print("|", " | ".join([name, kind, str(len(outcomes)), *shares]), "|", flush=True)
