"""The figures of docs/linking-and-rolling.md.

    python tests/benchmarks/questions.py CORPORA linking|rolling [--seed N]

CORPORA is a folder with chat403.jsonl.gz. Every case is drawn from its known messages, which are in order of date.
"""

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from papers import having, material, read

from chatbio.model import DEFAULT_METHOD, Material, MethodChoice, Question, QuestionedText, Request, Writer
from chatbio.workflows.analyse import analyse

KNOWN = 300
THREAD = 200
NEAR = 15


def ask(question, writers, texts=()):
    questioned = tuple(QuestionedText(f"Q{number}", tuple(messages)) for number, messages in enumerate(texts))
    request = Request(question, (MethodChoice(DEFAULT_METHOD),), explained=False)
    return analyse(Material(tuple(writers), questioned), request)


def row(*cells):
    print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def accounts(writers, twins, size):
    """The first writers give two accounts each, from their earlier and their later half; the others give one."""
    for number, writer in enumerate(writers):
        middle = len(writer.messages) // 2
        yield Writer(f"{number}/early", writer.messages[:middle][:size])
        if number < twins:
            yield Writer(f"{number}/late", writer.messages[middle:][:size])


def linking(writers, chance):
    row("twins", "single accounts", "messages", "galleries", "twin first", "twins linked", "links", "false links")
    designs = [(100, 100, None, 3), (100, 100, 100, 3), (0, 100, 300, 3), (1, 4, 150, 40), (0, 6, 150, 40)]
    for twins, singles, size, galleries in designs:
        first, true, false = 0, 0, 0
        for _ in range(galleries):
            links = ask(Question.LINKING, accounts(chance.sample(writers, twins + singles), twins, size)).linking.links
            same = {link: link.first.split("/")[0] == link.second.split("/")[0] for link in links}
            best = {name: link for link in reversed(links) for name in (link.first, link.second)}
            first += sum(same[link] for link in best.values())
            true += sum(link.linked and same[link] for link in links)
            false += sum(link.linked and not same[link] for link in links)
        shares = (first / (2 * twins * galleries), true / (twins * galleries)) if twins else ("", "")
        row(twins, singles, size or "all", galleries, *shares, true + false, false)


def known(writer):
    return replace(writer, messages=writer.messages[:KNOWN])


def later(writer):
    """The messages from the days after the known ones."""
    last = writer.messages[:KNOWN][-1].time.date()
    return [message for message in writer.messages if message.time.date() > last]


def rolling(writers, chance):
    wordy = [writer for writer in writers if len(later(writer)) >= 2 * THREAD]

    def thread(first, second, cut):
        start = chance.randrange(THREAD)
        return later(first)[start : start + cut] + later(second)[start + cut : start + THREAD]

    row("candidates", "writers of the thread", "threads", f"one change, within {NEAR}", "threads", "false change")
    for size, cases in ((2, 20), (5, 10), (40, 4)):
        placed, alarms = {}, {}
        for _ in range(cases):
            drawn = chance.sample(wordy, size + 10)
            members, outsiders = drawn[:size], drawn[size:]
            plans = []
            for _ in range(200 // cases):
                first, second = chance.sample(members, 2)
                outsider, cut = chance.choice(outsiders), chance.randint(40, THREAD - 40)
                plans += [("candidates", first, second, cut), ("candidates", first, first, THREAD)]
                plans += [("with an outsider", first, outsider, cut), ("with an outsider", outsider, outsider, THREAD)]
            run = ask(Question.ROLLING, map(known, members), [thread(*plan[1:]) for plan in plans])
            for (kind, _, _, cut), timeline in zip(plans, run.timelines, strict=True):
                lines = [change.line for change in timeline.changes]
                if cut == THREAD:
                    alarms.setdefault(kind, []).append(bool(lines))
                else:
                    placed.setdefault(kind, []).append(len(lines) == 1 and abs(lines[0] - cut) <= NEAR)
        for kind in placed:
            row(size, kind, len(placed[kind]), fmean(placed[kind]), len(alarms[kind]), fmean(alarms[kind]))


def main():
    parts = {part.__name__: part for part in (linking, rolling)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    writers = material(having(read(options.corpora, "chat403"), "known")).writers
    started = time.perf_counter()
    parts[options.part](writers, random.Random(options.seed))
    print(f"{time.perf_counter() - started:.0f} s")


if __name__ == "__main__":
    main()
