"""Taking in files, and the list of what has been taken in."""

from chatbio_gui.views.exhibits.page import ExhibitsPage

__all__ = ["ExhibitsPage"]
