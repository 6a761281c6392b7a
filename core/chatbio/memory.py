"""Giving back memory between the stages of large work."""

import ctypes
import sys


def release_freed_memory() -> None:
    """The GNU C library keeps freed blocks for itself, where NumPy's large arrays can never use them."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def memory_in_use() -> int:
    """By this process, in bytes."""
    import psutil

    return int(psutil.Process().memory_info().rss)
