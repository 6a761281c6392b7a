"""How often a candidate is named for a text whose writer is missing: the figures of docs/validation.md.

    python tests/benchmarks/outsiders.py CORPORA NAME [NAME ...]

A fifth of the writers are taken out of the gallery at random, five times over. Each corpus must hold one problem.
"""

import random
import sys
from pathlib import Path
from statistics import fmean

from papers import read
from unlike import REQUEST, problems

from chatbio.model import Material, Message, QuestionedText
from chatbio.workflows.analyse import analyse


def outsiders_named(writers, rows, seed):
    gone = set(random.Random(seed).sample(sorted(writer.name for writer in writers), round(len(writers) / 5)))
    texts = [row["text"] for row in rows if row["author"] in gone]
    questioned = tuple(QuestionedText(f"Q{number}", (Message(text),)) for number, text in enumerate(texts))
    run = analyse(Material(tuple(writer for writer in writers if writer.name not in gone), questioned), REQUEST)
    return fmean(finding.names_one for finding in run.results[0].findings)


if __name__ == "__main__":
    for name in sys.argv[2:]:
        writers, rows = next(problems(read(Path(sys.argv[1]), name)))
        shares = [outsiders_named(writers, rows, seed) for seed in range(5)]
        print(f"| {name} | {fmean(shares):.0%} | {min(shares):.0%} to {max(shares):.0%} |", flush=True)
