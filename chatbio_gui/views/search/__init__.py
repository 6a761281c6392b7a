"""The Search page, and the concordance that the Results page shares with it."""

from chatbio_gui.views.search.page import SearchPage

__all__ = ["SearchPage"]
