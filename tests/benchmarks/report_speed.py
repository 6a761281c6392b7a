"""How long a report takes, and how long it keeps other threads waiting.

python tests/benchmarks/report_speed.py            the demo case, from a cold start
python tests/benchmarks/report_speed.py CASE       the latest run of a case file, which is not changed
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from chatbio.store import Case
from chatbio.workflows import export, runs
from chatbio.workflows.demo import load_demo


def measure(case):
    with ThreadPoolExecutor(1) as pool:
        start = tick = time.perf_counter()
        work, stall = pool.submit(export.preview, case, case.runs.all()[-1].number), 0
        while not work.done():
            time.sleep(0.005)
            stall, tick = max(stall, time.perf_counter() - tick), time.perf_counter()
    print(f"PDF of {len(work.result()) / 1e6:.1f} MB in {tick - start:.2f} s; longest stall {stall * 1000:.0f} ms")


if __name__ == "__main__":
    with Case.open(Path(sys.argv[1])) if sys.argv[1:] else Case.in_memory() as case:
        if not sys.argv[1:]:
            load_demo(case)
            runs.run(case)
        measure(case)
