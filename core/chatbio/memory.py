"""Giving back memory between the stages of large work."""

import ctypes
import sys

MUCH_MEMORY = 900e6  # bytes


def release_freed_memory() -> None:
    """The GNU C library keeps freed blocks for itself, where NumPy's large arrays can never use them."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def release_if_much_is_used() -> None:
    """Between stages that will fetch it again, which takes time."""
    import psutil

    if psutil.Process().memory_info().rss > MUCH_MEMORY:
        release_freed_memory()
