"""Forensic authorship analysis: who wrote a text, how strong the evidence is, and why."""

__version__ = "0.1.0"
