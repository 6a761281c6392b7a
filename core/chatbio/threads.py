"""Running NumPy work on every core. Sorting, sparse products and BLAS release the GIL."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

from chatbio.memory import release_freed_memory, release_if_much_is_used

T = TypeVar("T")
R = TypeVar("R")

# Each thread holds a block of working memory, and beyond this many the memory bus is the limit.
CORES = min(os.cpu_count() or 1, 8)
LONG_WORK = 0.5  # seconds; after less, fetching the memory again would cost more than it saves

PDFIUM = threading.Lock()  # around every use of pypdfium2, which serves one thread at a time
# Around an import inside a job. Two threads that begin with different parts of one package can deadlock on its cycles.
IMPORTING = threading.Lock()

_pool = threading.local()


def in_threads(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """`work` of each item, in order. Inside another `in_threads` it runs in turn, as the cores are taken."""
    return list(from_threads(work, items))


def from_threads(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """The same, one result at a time, for results that are too large to be held all at once."""
    items = list(items)
    if len(items) < 2 or getattr(_pool, "inside", False):
        yield from map(work, items)
        return
    began = time.monotonic()
    # With a thread on every core, BLAS's own threads would only wait for each other.
    with _blas().limit(limits=1), _workers(CORES) as pool:
        yield from pool.map(work, items)
    if time.monotonic() - began > LONG_WORK:
        release_if_much_is_used()


def in_background() -> ThreadPoolExecutor:
    """One thread that does what it is given in turn, on a core that the caller's work leaves idle."""
    return _workers(1)


def in_jobs(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """`in_threads` for the many fits of a study, by joblib.

    Always on threads: processes would each need the counts, which joblib hands over in unencrypted temporary files.
    """
    from joblib import Parallel, delayed

    def job(item: T) -> R:
        was_inside, _pool.inside = getattr(_pool, "inside", False), True
        try:
            return work(item)
        finally:
            _pool.inside = was_inside

    with _blas().limit(limits=1):
        results = list(Parallel(CORES, backend="threading")(map(delayed(job), items)))
    release_freed_memory()
    return results


def _workers(count: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, initializer=setattr, initargs=(_pool, "inside", True))


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
