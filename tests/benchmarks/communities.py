"""A lone suspect beside reference writers of their own community, of another, and of two others.

    python tests/benchmarks/communities.py CORPORA [--draws N] [--seed N]

Every community supplies suspects in turn, and twenty outsiders for each. The reference writers come from a community of
the same language and broad kind, and no genre is stated, so that only the texts can give a misfit away.
"""

import argparse
import random
from collections import defaultdict
from datetime import datetime
from itertools import combinations
from pathlib import Path

import numpy as np
from papers import read

from chatbio.evaluation.measures import cllr
from chatbio.model import Material, Message, MethodChoice, QuestionedText, Request, Role, Writer
from chatbio.workflows.analyse import analyse

# The corpus of each community, and which of its rows.
SOURCES = {
    "Raku": ("chat403", lambda row: row["role"] == "known"),
    "#ubuntu": ("one-suspect", lambda row: row["role"] == "reference" and row["problem"].startswith("far chat")),
    "commits": ("two-genres", lambda row: row["role"] == "reference" and row["genre"] == "note"),
    "blogs": ("blogs1000", lambda row: row["role"] == "known"),
    "Reuters": ("c50", lambda row: row["role"] == "known"),
    "essays": ("disguise", lambda row: row["role"] == "known" and row["problem"] == "all"),
    "fan fiction": ("pan19", lambda row: row["role"] == "known" and row["text"].count(" the ") > 8),
    "Ekşisözlük": ("eksi252", lambda row: row["role"] == "known"),
    "columns": ("turkish69", lambda row: row["role"] == "known"),
}
# The communities of each kind, and the characters of a questioned text and of a suspect.
KINDS = [
    ("chat", ["Raku", "#ubuntu", "commits"], 900, 20_000),
    ("prose", ["blogs", "Reuters", "essays", "fan fiction"], 2_000, 36_000),
    ("prose", ["Ekşisözlük", "columns"], 2_000, 36_000),
]
OUTSIDERS, REFERENCE, LONGEST_MESSAGE = 20, 20, 3_000
FUSION = Request(methods=(MethodChoice("fusion"),), explained=False)


def community(corpora, corpus, wanted):
    """Each writer's messages. One who is in several problems, under other labels, is taken once."""
    found = defaultdict(list)
    for row in filter(wanted, read(corpora, corpus)):
        time = datetime.fromisoformat(row["time"]).replace(tzinfo=None) if row.get("time") else None
        found[row.get("problem"), row["author"]].append(Message(row["text"][:LONGEST_MESSAGE], time))
    writers, seen = [], set()
    for messages in sorted(found.values(), key=len, reverse=True):
        telling = {message.text for message in messages if len(message.text) > 40}
        if len(telling & seen) <= len(telling) / 20:
            writers.append(messages)
        seen |= telling
    return writers


def size(messages):
    return sum(len(message.text) + 1 for message in messages)


def first(messages, characters):
    return messages[: 1 + int(np.searchsorted(np.cumsum([len(m.text) + 1 for m in messages]), characters))]


def passages(messages, length):
    found = []
    while size(messages) >= length:
        part = first(messages, length)
        found.append(tuple(Message(message.text[:length]) for message in part))
        messages = messages[len(part) :]
    return found


def case(own, others, length, most, chance):
    """The suspect's last quarter is questioned, and one passage by each outsider."""
    people = chance.sample([writer for writer in own if size(writer) > 1.2 * length], OUTSIDERS + 1)
    suspect, *outsiders = sorted(people, key=lambda writer: -min(size(writer), most / 2))
    suspect = first(suspect, most)
    known = len(suspect) * 3 // 4
    writers = [Writer("S-0", tuple(suspect[:known]))]
    for pool in others:
        for writer in chance.sample([writer for writer in pool if writer not in people], REFERENCE):
            writers.append(Writer(f"R-{len(writers)}", tuple(first(writer, most / 2)), Role.REFERENCE))
    texts = {f"own {at}": part for at, part in enumerate(passages(suspect[known:], length)[:5])}
    texts |= {f"other {at}": passages(first(writer, most / 2), length)[-1] for at, writer in enumerate(outsiders)}
    return Material(tuple(writers), tuple(QuestionedText(*text) for text in texts.items()))


def show(kind, condition, runs):
    findings = [finding for run in runs for finding in run.findings]
    own = np.array([finding.text.startswith("own") for finding in findings])
    named = np.array([finding.names_one for finding in findings])
    ratios = np.array([0 if finding.ratios is None else finding.ratios[0, 0] for finding in findings])
    rated = sum(any(finding.ratios is not None for finding in run.findings) for run in runs)
    figures = f"{named[own].mean():.0%}", f"{named[~own].mean():.1%}", f"{cllr(ratios, own):.2f}"
    print(f"| {kind}", condition, len(runs), rated, *figures, sep=" | ", end=" |\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--draws", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, runs = random.Random(options.seed), defaultdict(list)
    for kind, names, length, most in KINDS:
        pools = {name: community(options.corpora, *SOURCES[name]) for name in names}
        for own in names:
            far = [name for name in names if name != own]
            for others in [[own], [own], *combinations(far, 1), *combinations(far, 2)] * options.draws:
                run = analyse(case(pools[own], [pools[name] for name in others], length, most, chance), FUSION)
                condition = "their own" if own in others else "another" if len(others) == 1 else "two others"
                runs[kind, condition].append(run)
                if run.split.by == "community":
                    runs[kind, "two others, where corrected"].append(run)
    print("| kind | reference writers' community | cases | with ratios | named rightly | outsiders named | Cllr |")
    for (kind, condition), found in runs.items():
        show(kind, condition, found)


if __name__ == "__main__":
    main()
