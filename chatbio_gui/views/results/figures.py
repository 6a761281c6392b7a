"""The report's figures, named without loading matplotlib on the window's thread."""

from importlib import import_module

from chatbio_gui.widgets.figure import Draw


def figure(name: str, *subjects: object) -> Draw:
    """The function of that name in `chatbio.report.figures`, given all but its look."""
    return lambda look: getattr(import_module("chatbio.report.figures"), name)(*subjects, look)
