"""Keeping freed memory for the next stage of large work, and giving it back."""

import ctypes
import sys
from typing import Any

LARGEST_KEPT = 1 << 24  # bytes; the system takes back a larger block as soon as it is freed
MOST_SPARE = 1 << 28  # bytes at the end of the heap
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # the GNU C library's numbers for its settings


def reuse_freed_memory() -> None:
    """Let any thread's arrays have what another's have freed. It holds for the whole process, so a program decides.

    The GNU C library would fetch each large array from the system afresh, which takes a tenth of a large run.
    """
    if choose := _from_c_library("mallopt"):
        choose(_ARENA_MAX, 1)
        choose(_MMAP_THRESHOLD, LARGEST_KEPT)
        choose(_TRIM_THRESHOLD, MOST_SPARE)


def release_freed_memory() -> None:
    """The GNU C library keeps freed blocks for itself."""
    if trim := _from_c_library("malloc_trim"):
        trim(0)


def release_if_short() -> None:
    """Between stages that will fetch it again. That adds a tenth to a large run, so only if the computer needs it."""
    import psutil

    if psutil.Process().memory_info().rss > psutil.virtual_memory().available:
        release_freed_memory()


def _from_c_library(function: str) -> Any:
    return getattr(ctypes.CDLL(None), function, None) if sys.platform == "linux" else None
