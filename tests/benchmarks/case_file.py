"""Times what the window asks of a large case: python tests/benchmarks/case_file.py chat403.jsonl.gz

With --whatsapp N in place of a corpus, it times the import of a generated export of N messages. `stall` is the
longest time for which another Python thread could not run.
"""

import argparse
import gzip
import json
import resource
import sys
import tempfile
import time
from datetime import date
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from stalling import stalls

from casework import add, json_lines, whatsapp
from chatbio.model import Role
from chatbio.store import Case, Selection
from chatbio.workflows.verify import verify
from material import lines


def timed(name, work):
    wall, cpu = time.perf_counter(), time.process_time()
    with stalls() as gaps:
        result = work()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{name:28} wall {wall:6.3f} s  cpu {cpu:6.3f} s  stall {max(gaps):5.3f} s  peak {peak:5} MB", flush=True)
    return result


def known_rows(corpus):
    with gzip.open(corpus, "rt", encoding="utf-8") as rows:
        for row in map(json.loads, rows):
            if row["role"] == "known":
                yield {key: row[key] for key in ("author", "text", "time", "thread") if key in row}


def chat_rows(count):
    texts = [lines(writer, 1_000) for writer in range(20)]
    return ((n // 3, f"Writer {n % 20}", f"{texts[n % 20][n % 997]} {n}") for n in range(count))


def measure(exhibit, path, passphrase):
    with Case.create(path, passphrase) as case:
        timed("import", lambda: add(case, exhibit, role=Role.CANDIDATE))
    with timed("open", lambda: Case.open(path, passphrase)) as case:
        messages = case.messages
        writers = timed("list the writers", case.writers.all)
        ids = timed("list every message", messages.find)
        timed("a page of 200", lambda: messages.rows(ids[len(ids) // 2 :][:200]))
        timed("a message's conversation", lambda: messages.around(ids[len(ids) // 2]))
        timed("search", lambda: messages.find(Selection(search="e :)")))
        timed("a date range", lambda: messages.find(Selection(since=date(2017, 1, 1))))
        busiest = Selection(writers=[max(writers, key=lambda writer: writer.messages).id])
        timed("question the busiest writer", lambda: messages.mark_questioned(busiest))
        timed("undo", case.log.undo)
        timed("collect the material", case.material)
        assert timed("verify", lambda: verify(case)).intact
    print(
        f"{len(ids):,} records, {exhibit.stat().st_size >> 20} MB as a file, {path.stat().st_size >> 20} MB as a case"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("corpus", type=Path, nargs="?")
    source.add_argument("--whatsapp", type=int, metavar="N")
    parser.add_argument("--encrypted", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.whatsapp:
            exhibit = whatsapp(Path(folder, "chat.txt"), chat_rows(options.whatsapp))
        else:
            exhibit = json_lines(Path(folder, "known.jsonl"), known_rows(options.corpus))
        measure(exhibit, Path(folder, "case.chatbio"), "benchmark" if options.encrypted else "")


if __name__ == "__main__":
    main()
