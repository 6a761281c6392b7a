"""Time searches and concordances in a corpus: python tests/benchmarks/search.py chat403.jsonl.gz

Each is timed as the window runs it, up to its rates and first 30 lines. The window builds an index once, in the
background, ahead of need.
"""

import gzip
import json
import sys
import time
from collections import defaultdict
from functools import partial

from stalling import stalls

from chatbio.fitness import assess
from chatbio.fitness.record import record
from chatbio.model import Material, Message, QuestionedText, Request, Role, Writer
from chatbio.progress import SILENT
from chatbio.results import Run
from chatbio.search import (
    Index,
    Query,
    QueryKind,
    Scope,
    clusters,
    collocates,
    keywords,
    rates,
    shared_strings,
    word_list,
)
from chatbio.workflows.search import index_as_analysed

SEARCHES = [
    ("lol", "text"),
    ("e", "text"),
    (":)", "text"),
    ("the", "word"),
    ("..", "text"),
    (r"\bwi(v|th)\b", "pattern"),
    (r"(\w)\1{3,}", "pattern"),
]
NGRAMS = [
    (" ", "characters"),
    ("n't ", "characters"),
    ("I think", "words"),
    ("⟨word⟩ ⟨word⟩", "word patterns"),
    ("a a", "outline"),
    ("⟨words⟩,", "punctuation"),
]


def read(path):
    known, questioned = defaultdict(list), []
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            (questioned if row["role"] == "questioned" else known[row["author"]]).append(Message(row["text"]))
    return Material(
        tuple(
            Writer(name, tuple(messages), Role.REFERENCE if at >= 10 else Role.CANDIDATE)
            for at, (name, messages) in enumerate(known.items())
        ),
        tuple(QuestionedText(f"Q{at}", (message,)) for at, message in enumerate(questioned[:200])),
    )


def timed(name, work, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    with stalls() as gaps:
        result = work(*arguments)
    print(
        f"{name:<50}{time.perf_counter() - wall:7.3f} s{time.process_time() - cpu:7.3f} s CPU, stall {max(gaps):.3f} s"
    )
    return result


def first_lines(found):
    return list(found.lines(found.tallies)[:30])


def search(index, text, kind):
    result = rates(index, Query(text, QueryKind(kind)))
    return result.summary, first_lines(result.found)


def listing(tool, *given, **settings):
    result = tool(*given, **settings)
    return result[:30], result and first_lines(result.found(0))


def time_tools(index):
    first, the = Scope(index.sources.names[:1]), index.search(Query("the", QueryKind.WORD))
    for name, work in {
        "word list, which reads the words": partial(listing, word_list, index),
        "word list again": partial(listing, word_list, index),
        "3-word strings": partial(listing, word_list, index, length=3),
        "keywords of a writer": partial(listing, keywords, index, first),
        "clusters of “the”": partial(listing, clusters, index, the, length=3),
        "collocates of “the”": partial(listing, collocates, index, the),
        "shared strings of one text": partial(listing, shared_strings, index, Scope(["Q199"])),
        "shared strings of 200 texts": partial(listing, shared_strings, index),
        f"sort {len(the):,} lines by three words": partial(the.lines().sorted, "R1", "R2", "R3"),
    }.items():
        timed(name, work)


def concordance(index, ngram, kind):
    return first_lines(index.ngram(ngram, kind))


def main(path):
    material = read(path)
    print(f"{sum(len(writer.messages) for writer in material.writers):,} known messages")
    index = timed("index for the Search page", Index.of, material)
    for text, kind in SEARCHES:
        timed(f"search, {kind}: {text}", search, index, text, kind)
    time_tools(index)
    fitness = timed("clean the material", assess, material)
    cleaning = timed("record that for the run", record, material, fitness.unmasked, fitness.material, SILENT)
    run = Run(request=Request(), candidates=(), profiles=fitness.profiles, cleaning=cleaning)
    index = timed("index for a run", index_as_analysed, material, run)
    for ngram, kind in NGRAMS:
        timed(f"concordance, {kind}: “{ngram}”", concordance, index, ngram, kind)


if __name__ == "__main__":
    main(sys.argv[1])
