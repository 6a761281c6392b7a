"""Running NumPy work on every core. Sorting, sparse products and BLAS release the GIL."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Any, Self, TypeVar

from chatbio.memory import release_freed_memory
from chatbio.progress import Progress

T = TypeVar("T")
R = TypeVar("R")

# Each thread holds a block of working memory, and beyond this many the memory bus is the limit.
CORES = min(os.cpu_count() or 1, 8)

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
    if len(items) < 2 or free_cores() == 1:
        yield from map(work, items)
        return
    # With a thread on every core, BLAS's own threads would only wait for each other.
    with _blas().limit(limits=1), _workers(CORES) as pool:
        yield from pool.map(work, items)


def free_cores() -> int:
    """Those that `in_threads` would use, if it were called here."""
    return 1 if getattr(_pool, "inside", False) else CORES


class Background:
    """One thread that does what it is given in turn, whenever the caller's work leaves a core idle."""

    def __init__(self, progress: Progress) -> None:
        self._unseen = Progress(cancelled=lambda: self._left or progress.cancelled())
        self._left = False

    def __enter__(self) -> Self:
        # One limit throughout, or the last digits of a product would depend on what the other thread is doing.
        self._limit, self._pool = _blas().limit(limits=1), _workers(1)
        return self

    def __exit__(self, *_: object) -> None:
        """Work that nobody has waited for is cancelled."""
        self._left = True
        self._pool.shutdown(cancel_futures=True)
        self._limit.restore_original_limits()

    def start(self, work: Callable[..., R], *arguments: object) -> Future[R]:
        """`work` is given a `Progress` after the arguments, by which it is cancelled."""
        return self._pool.submit(work, *arguments, self._unseen)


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


def _blas() -> Any:
    """SciPy brings a BLAS of its own, whose last digits would otherwise depend on when it was imported."""
    return _loaded_blas("scipy.linalg" in sys.modules)


@cache
def _loaded_blas(_with_scipy: bool) -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
