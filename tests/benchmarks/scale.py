"""Time and peak memory of `chatbio attribute` on very large cases.

    python tests/benchmarks/scale.py CORPORA WRITERS MESSAGES QUESTIONED [OPTION...]

Each writer is made of two groups of chat403's writers, with one member for each 3,000 messages. A message starts like
one group's and ends like the other's, every third word being left out at random so that few are copies.
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path

from papers import having, read

chance = random.Random(0)
writers, messages, questioned = map(int, sys.argv[2:5])
sources = defaultdict(list)
for row in having(read(Path(sys.argv[1]), "chat403"), "known"):
    sources[row["author"]].append(row["text"].split() or ["ok"])
members = min(1 + messages // 3000, len(sources))


def group():
    return [words for member in chance.sample(list(sources.values()), members) for words in member]


parents = [(group(), group()) for _ in range(writers)]


def message(writer):
    first, second = map(chance.choice, parents[writer])
    words = first[: (3 * len(first) + 3) // 4] + second[len(second) // 4 :]
    return " ".join([word for word in words if chance.random() > 1 / 3] or words)


with tempfile.TemporaryDirectory() as folder:
    known, asked = Path(folder, "known.jsonl"), Path(folder, "questioned.jsonl")
    times = [str(datetime(2020, 1, 1) + timedelta(hours=number)) for number in range(messages)]
    with known.open("w") as file:
        for writer in range(writers):
            file.writelines(
                json.dumps({"author": f"w{writer}", "text": message(writer), "time": t}) + "\n" for t in times
            )
    with asked.open("w") as file:
        for number in range(questioned):
            text = "\n".join(message(number % writers) for _ in range(10))
            file.write(json.dumps({"id": f"q{number}", "text": text}) + "\n")
    characters = sum(len(json.loads(line)["text"]) + 1 for line in known.open())
    started = time.perf_counter()
    command = ["chatbio", "attribute", "--known", known, "--questioned", asked, "--top", "10", "--json"]
    printed = subprocess.run(command + sys.argv[5:], stdout=subprocess.PIPE, check=True).stdout
    seconds, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
results = json.loads(printed)["results"]
right = sum(result["ranking"][0]["author"] == f"w{int(result['id'][1:]) % writers}" for result in results)
print(
    f"{characters / 1e6:.0f} million characters: {seconds:.0f} s, {peak:.0f} MB; ranked first {right / questioned:.2f}"
)
