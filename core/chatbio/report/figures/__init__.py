"""One function a figure, for the screen and the report alike. Each may be called on any thread."""

from chatbio.report.figures.canvas import DARK_PALETTE, LIGHT_PALETTE, PRINT, Look, Palette, render
from chatbio.report.figures.exploring import chart, dendrogram, timeline, writer_map
from chatbio.report.figures.validation import accuracy_by_length, cmc, confusion, tippett

__all__ = [
    "DARK_PALETTE",
    "LIGHT_PALETTE",
    "PRINT",
    "Look",
    "Palette",
    "accuracy_by_length",
    "chart",
    "cmc",
    "confusion",
    "dendrogram",
    "render",
    "timeline",
    "tippett",
    "writer_map",
]
