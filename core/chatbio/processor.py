"""What ChatBio's own programs set for this computer. The library leaves it to the program that uses it."""

import os
import re
import sys
from pathlib import Path

from chatbio.memory import reuse_freed_memory

_ZEN_4 = re.compile(r"AuthenticAMD\s+cpu family\s*: 25\b|Family 25 .*AuthenticAMD")  # as Linux and Windows put it


def suit_numpy() -> None:
    """Counting is sorting, and on AMD's Zen 4 NumPy sorts six times as slowly with AVX-512 as without it.

    NumPy reads the variable as it loads, and refuses to have both. Its arrays also come sooner from memory in hand.
    """
    reuse_freed_memory()
    # After a product, OpenBLAS's idle threads would spin on the cores that ChatBio's own threads need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    if "NPY_ENABLE_CPU_FEATURES" not in os.environ and _ZEN_4.search(_description()):
        os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", "X86_V4")


def _description() -> str:
    if sys.platform != "linux":
        return os.environ.get("PROCESSOR_IDENTIFIER", "")
    try:
        with Path("/proc/cpuinfo").open(encoding="ascii", errors="replace") as processors:
            return processors.read(200)
    except OSError:
        return ""
