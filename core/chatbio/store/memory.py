"""Giving back the memory that an import and SQLite's pages have used, since an analysis needs all there is."""

import ctypes
import sys


def release_freed_memory() -> None:
    """The GNU C library keeps freed blocks for itself, where NumPy's large arrays can never use them."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
