"""The figures of docs/papers.md, as Markdown.

    python tests/benchmarks/papers.py CORPORA PART [NAME ...] [--tagger FOLDER] [--raw]

CORPORA is a folder of NAME.jsonl.gz files whose rows have role, author, text and perhaps time, thread and group.
NAME limits a part to some of its corpora or studies.
"""

import argparse
import gzip
import json
import random
import time
from collections import defaultdict
from datetime import datetime
from itertools import chain
from pathlib import Path

import numpy as np

from chatbio.evaluation.arms import Placings
from chatbio.evaluation.measures import macro_f1
from chatbio.features.feature_types import DEPENDENCY_TYPES, FEATURE_TYPES
from chatbio.fitness import as_for_a_run
from chatbio.methods import create_method
from chatbio.methods.gallery import Gallery
from chatbio.model import Material, Message, MethodChoice, QuestionedText, Writer
from chatbio.results import Table
from chatbio.workflows.studies import DESIGNS, conduct

PRESETS = {"c10": "c10", "portuguese100": "portuguese", "chat403": "copa", "eksi252": "eksisozluk"}
METHODS = ("pba", "scap", "cng", "rlp", "iba", "nb", "lowbow", "stylometry")


class Tags(dict):
    """An annotation cache, so that a corpus is tagged once."""

    def get(self, annotator, texts):
        return [super(Tags, self).get(text) for text in texts]

    def put(self, annotator, annotations):
        self.update(annotations)


def read(folder, name):
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def material(known, questioned=(), language=""):
    messages = defaultdict(list)
    for row in known:
        sent = datetime.fromisoformat(row["time"]).replace(tzinfo=None) if row.get("time") else None
        messages[row["author"]].append(Message(row["text"], sent, row.get("thread", "")))
    texts = tuple(QuestionedText(str(i), (Message(row["text"]),)) for i, row in enumerate(questioned))
    return Material(tuple(Writer(name, tuple(own)) for name, own in messages.items()), texts, language)


def having(rows, role):
    return [row for row in rows if row["role"] == role]


def held_out(known, questioned, language="", annotations=None, raw=False):
    """A function that fits a method on the known texts, and gives its accuracy and macro F on the questioned."""
    texts = material(known, questioned, language)
    gallery = Gallery.of(texts if raw else as_for_a_run(texts), annotations=annotations)
    truth = np.array([gallery.names.index(row["author"]) for row in questioned])

    def measure(name, **settings):
        method = create_method(MethodChoice(name, settings)).adapted(gallery).fit(gallery)
        placed = Placings.of(0, method.score(gallery.corpus.questioned), truth)
        return placed.accuracy, macro_f1(truth, placed.first)

    return measure


def show(table):
    print(f"\n{table.title}\n\n| {' | '.join(table.columns)} |\n|{' --- |' * len(table.columns)}")
    for row in table.rows:
        cells = ("–" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def study(texts, name, annotations=None, **settings):
    wall, processor = time.perf_counter(), time.process_time()
    found = conduct(texts, name, settings, annotations=annotations)
    print(f"\n## {name}: {time.perf_counter() - wall:.0f} s, {time.process_time() - processor:.0f} s of CPU\n")
    print(found.summary)
    for table in found.tables:
        show(table)


def split(folder, name):
    """The known and questioned rows. Of chat403's questioned texts, only the longest."""
    rows = read(folder, name)
    questioned = [row for row in having(rows, "questioned") if name != "chat403" or row["group"] == "50 msg"]
    return having(rows, "known"), questioned


def tables(options):
    """Tables 6.5 and 6.6: pba and iba with the thesis's presets and with their defaults, the others with theirs."""
    for name in options.names or PRESETS:
        known, questioned = split(options.corpora, name)
        measure = held_out(known, questioned, raw=options.raw)
        presets = ((f"{method}, preset", *measure(method, preset=PRESETS[name])) for method in ("pba", "iba"))
        results = chain(presets, ((method, *measure(method)) for method in METHODS))
        show(Table(f"{name}, {len(questioned)} questioned texts", ("method", "accuracy", "macro F"), results))


def causes(options):
    """What closes the gap to the thesis: longer queries, or another split."""

    def joined(known, questioned):
        texts = defaultdict(list)
        for row in questioned:
            texts[row["author"]].append(row["text"])
        return known, [{"author": author, "text": "\n".join(own)} for author, own in texts.items()]

    def shuffled(known, questioned):
        rows = random.Random(0).sample(known + questioned, len(known + questioned))
        return rows[: len(known)], rows[len(known) :]

    results = []
    for name, label, change in (
        ("chat403", "a writer's questioned texts joined", joined),
        ("eksi252", "a writer's questioned texts joined", joined),
        ("portuguese100", "a random split", shuffled),
    ):
        measure = held_out(*change(*split(options.corpora, name)))
        results.append((name, label, *(measure(m, preset=PRESETS[name])[0] for m in ("pba", "iba"))))
    show(Table("The presets, with one thing changed", ("corpus", "change", "pba", "iba"), results))


def steps(options):
    """The presets, with one of the thesis's steps replaced by ours."""
    changes = {
        "pba": ({"whiten": True},),
        "iba": ({"whiten": False}, {"first_axis": False}, {"ridge": 0.01, "units": 2000}, {"random_groups": 0}),
    }
    for name in options.names or ("portuguese100", "chat403", "eksi252"):
        measure = held_out(*split(options.corpora, name))
        results = ((m, str(c), measure(m, preset=PRESETS[name], **c)[0]) for m, own in changes.items() for c in own)
        show(Table(name, ("method", "change", "accuracy"), results))


def long_texts(options):
    """Unmasking beside Delta. The novels' passages are also joined, ten of a writer to a text."""
    known, passages = split(options.corpora, "lithuanian-novels")
    passages.sort(key=lambda row: row["author"])
    tens = [passages[first : first + 10] for first in range(0, len(passages), 10)]
    joined = [{"author": ten[0]["author"], "text": "\n".join(row["text"] for row in ten)} for ten in tens]
    corpora = {
        "federalist": split(options.corpora, "federalist"),
        "passages": (known, passages),
        "tens": (known, joined),
    }
    measures = ((name, len(rows[1]), held_out(*rows)) for name, rows in corpora.items())
    results = ((name, count, measure("unmasking")[0], measure("delta")[0]) for name, count, measure in measures)
    show(Table("Long texts", ("corpus", "texts", "unmasking", "delta"), results))


def thesis(options):
    """TEST-1 to TEST-8 on the known texts of c10."""
    known = material(having(read(options.corpora, "c10"), "known"))
    for name in options.names or list(DESIGNS)[:8]:
        study(known, name)


def author_set(options):
    """As in the 2015 paper, the folds are over all of a corpus."""
    for name in options.names or ("turkish69", "eksi252"):
        study(material(read(options.corpora, name), language="tr"), "author-set", features="fwd,chr2,chr3,lex1,lem1")


def lithuanian(options):
    """The 29 types in folds of the known books, and from the known books to another by each writer."""
    rows, tags = read(options.corpora, "lithuanian-novels"), Tags()
    study(material(having(rows, "known"), language="lt"), "all-features", tags, tagger=options.tagger)
    measure = held_out(having(rows, "known"), having(rows, "questioned"), "lt", tags)
    kinds = {"svm": {}, "nb": {"classifier": "nb"}, "svm, all features": {"size": 0}}
    results = [
        (name, *(measure("chi2", features=name, tagger=options.tagger, **settings)[0] for settings in kinds.values()))
        for name in (*FEATURE_TYPES, *DEPENDENCY_TYPES)
    ]
    show(Table("Another book", ("features", *kinds), results))


if __name__ == "__main__":
    parts = {
        part.__name__.replace("_", "-"): part
        for part in (tables, causes, steps, long_texts, thesis, author_set, lithuanian)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("part", choices=parts)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--tagger", help="the folder of lt_core_news_md")
    parser.add_argument("--raw", action="store_true", help="tables: without removing copies or masking names")
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
    print(f"\n{time.process_time():.0f} s of CPU in all")
