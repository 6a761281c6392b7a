"""The Results page: a stored run, one tab for each way to read it."""

from chatbio_gui.views.results.page import ResultsPage

__all__ = ["ResultsPage"]
