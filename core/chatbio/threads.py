"""Running NumPy work on every core. Sorting, sparse products and BLAS release the GIL."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

# Each thread holds a block of working memory, and beyond this many the memory bus is the limit.
CORES = min(os.cpu_count() or 1, 8)

_pool = threading.local()


def in_threads(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """`work` of each item, in order. Inside another `in_threads` it runs in turn, as the cores are taken."""
    items = list(items)
    if len(items) < 2 or getattr(_pool, "inside", False):
        return [work(item) for item in items]
    # With a thread on every core, BLAS's own threads would only wait for each other.
    with (
        _blas().limit(limits=1),
        ThreadPoolExecutor(CORES, initializer=setattr, initargs=(_pool, "inside", True)) as pool,
    ):
        return list(pool.map(work, items))


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
