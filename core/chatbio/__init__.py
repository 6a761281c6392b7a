"""Forensic authorship analysis: who wrote a text, how strong the evidence is, and why."""

import os

__version__ = "0.1.0"

# Counting is sorting, and on AMD's Zen 4 NumPy sorts six times as slowly with AVX-512 as without it.
# NumPy reads this as it loads, and refuses to have both variables.
if "NPY_ENABLE_CPU_FEATURES" not in os.environ:
    os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", "X86_V4")
