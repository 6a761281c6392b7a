"""The Studies page: experiments on the known texts."""

from chatbio_gui.views.studies.page import StudiesPage

__all__ = ["StudiesPage"]
