"""Writers and their messages: who is a candidate, what is questioned, what is left out."""

from chatbio_gui.views.texts.page import TextsPage

__all__ = ["TextsPage"]
