"""How well the table of habits finds itself: python tests/benchmarks/habits.py CHECK CORPUS.jsonl.gz [options]

first    the first spelling variables, to be read: of all writers, or with --writers 3 of several draws
planted  spellings planted at random: how many are found, and with exact counts
null     writers made of random parts of one person's days: how many cases show a distinctive variable
time     the table beside a `fusion` run on the same case, with its evidence and without
"""

import argparse
import gzip
import json
import random
import time
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import datetime

import regex

from chatbio.habits.forms import unaccented
from chatbio.model import Material, Message, MethodChoice, QuestionedText, Request, Role, Writer
from chatbio.workflows.habits import tabulate

WORD = regex.compile(r"[\p{L}\p{M}\p{N}_]+(?:['’‘`´][\p{L}\p{M}\p{N}_]+)*")
SELDOM = 10  # uses of a planted spelling, below which it does not count as planted


def read(path, problem, role):
    """The rows of one role are the candidates."""
    known, questioned = defaultdict(list), []
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if problem and row.get("problem") != problem:
                continue
            if row["role"] == role:
                when = datetime.fromisoformat(row["time"][:19]) if row.get("time") else None
                known[row["author"]].append(Message(row["text"], when, row.get("thread", "")))
            elif row["role"] == "questioned":
                questioned.append(QuestionedText(f"Q{len(questioned) + 1}", (Message(row["text"]),)))
    return Material(tuple(Writer(name, tuple(messages)) for name, messages in known.items()), tuple(questioned))


def draws(material, options, chance):
    if not options.writers:
        return [Material(material.writers)] * (1 if options.check == "first" else options.draws)
    return [Material(tuple(chance.sample(material.writers, options.writers))) for _ in range(options.draws)]


def first(material, options, chance):
    for drawn in draws(material, options, chance):
        rows = [row for row in tabulate(drawn).rows if row.variable.kind == "spelling"]
        sets = ("/".join(_names(row)) for row in rows[: 15 if options.writers else 30])
        print(f"{len(rows)} found:", "; ".join(sets))


def lower(word):
    """Python's own parts the Turkish İ from its dot. Beside another Turkish letter, I is taken for ı."""
    turkish = any(letter in word for letter in "İŞĞışğ")
    return word.replace("İ", "i").replace("I", "ı" if turkish else "i").lower()


def respelt(word, chance):
    at = chance.randrange(1, len(word) - 1)
    ways = {
        "accents dropped": unaccented(word),
        "vowels dropped": word[0] + "".join(c for c in word[1:] if unaccented(c) not in "aeiou"),
        "letter dropped": word[:at] + word[at + 1 :],
        "last letter dropped": word[:-1],
        "letter doubled": word[:at] + word[at] + word[at:],
        "letters swapped": word[:at] + word[at + 1] + word[at] + word[at + 2 :],
        "letter replaced": word[:at] + chance.choice("kxzwy") + word[at + 1 :],
    }
    return chance.choice([(way, form) for way, form in ways.items() if form != word and len(form) > 1])


def planted(material, options, chance):
    """A third of the writers, or at least one, respell each word four times in five."""
    tried, found, missed, inexact = Counter(), Counter(), [], []
    for drawn in draws(material, options, chance):
        counts = Counter(lower(w) for writer in drawn.writers for m in writer.messages for w in WORD.findall(m.text))
        common = [word for word, _ in counts.most_common(200) if len(word) >= 4 and word.isalpha()]
        plants = {word: respelt(word, chance) for word in chance.sample(common, options.plants)}
        plants = {word: plant for word, plant in plants.items() if plant[1] not in counts}
        users = {word: chance.sample(drawn.writers, max(len(drawn.writers) // 3, 1)) for word in plants}
        writers = []
        for writer in drawn.writers:
            own = {word: form for word, (_, form) in plants.items() if any(writer is user for user in users[word])}

            def respell(match, own=own):
                return own[lower(match[0])] if lower(match[0]) in own and chance.random() < 0.8 else match[0]

            messages = tuple(message._replace(text=WORD.sub(respell, message.text)) for message in writer.messages)
            writers.append(replace(writer, messages=messages))
        typed = [Counter(w for m in writer.messages for w in WORD.findall(m.text)) for writer in writers]
        truth = [_folded(own, {*plants, *(form for _, form in plants.values())}) for own in typed]
        rows = [row for row in tabulate(Material(tuple(writers))).rows if row.variable.kind == "spelling"]
        for word, (way, form) in plants.items():
            if sum(own[form] for own in truth) < SELDOM:
                continue
            tried[way] += 1
            row = next((row for row in rows if {word, form} <= set(_names(row))), None)
            if row is None:
                missed.append(f"{word}/{form}")
                continue
            found[way] += 1
            counted = row.known.written[:, [_names(row).index(word), _names(row).index(form)]].tolist()
            if counted != [[own[word], own[form]] for own in truth]:
                inexact.append(f"{word}/{form}")
    print(f"{found.total()} of {tried.total()} found, {found.total() - len(inexact)} with exact counts")
    print("; ".join(f"{way} {found[way]} of {tried[way]}" for way in sorted(tried)))
    print("missed:", *missed, "\ninexact:", *inexact)


def _folded(typed, wanted):
    """The Turkish ARTIK is a use of artık, though nothing in it says that it is Turkish."""
    counts = Counter()
    for word, times in typed.items():
        dotless = lower(word.replace("I", "ı"))
        counts[dotless if dotless in wanted else lower(word)] += times
    return counts


def _names(row):
    return [variant.name for variant in row.variable.variants]


def null(material, options, chance):
    parts, shown = options.writers or 2, []
    people = [writer for writer in material.writers if len(_by_day(writer)) >= 8 * parts]
    people = chance.sample(people, min(options.draws, len(people)))
    for writer in people:
        days = _by_day(writer)
        chance.shuffle(days)
        halves = [sorted((m for day in days[part::parts] for m in day), key=lambda m: m.time) for part in range(parts)]
        table = tabulate(Material(tuple(Writer(f"Part {n}", tuple(half)) for n, half in enumerate(halves))))
        if names := [row.variable.name for row in table.rows if row.distinctive]:
            shown.append(names)
    print(f"{len(shown)} of {len(people)} cases of {parts} show a distinctive variable", shown)


def _by_day(writer):
    days = defaultdict(list)
    for message in writer.messages:
        days[message.time.date()].append(message)
    return list(days.values())


def timed(material, options, chance):
    from chatbio.workflows.analyse import analyse

    writers = chance.sample(material.writers, options.writers) if options.writers else material.writers
    material = Material(tuple(replace(w, role=Role.CANDIDATE) for w in writers), material.questioned[:10])
    request = Request(methods=(MethodChoice("fusion"),))
    works = {
        "table": lambda: tabulate(material),
        "run": lambda: analyse(material, request),
        "bare ranking": lambda: analyse(material, replace(request, explained=False)),
    }
    for name, work in works.items():
        clock, processor = time.perf_counter(), time.process_time()
        work()
        print(f"{name}: {time.perf_counter() - clock:.2f} s, {time.process_time() - processor:.2f} s of the processor")


if __name__ == "__main__":
    checks = {"first": first, "planted": planted, "null": null, "time": timed}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("check", choices=checks)
    parser.add_argument("corpus")
    parser.add_argument("--problem", help="one problem of a corpus that has several")
    parser.add_argument("--role", default="known", help="whose rows are the writers: known or reference")
    parser.add_argument("--writers", type=int, help="draw so many")
    parser.add_argument("--draws", type=int, default=5)
    parser.add_argument("--plants", type=int, default=10, help="in each draw")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    checks[given.check](read(given.corpus, given.problem, given.role), given, random.Random(given.seed))
