"""The question, the methods, and whether the material is fit for them."""

from chatbio_gui.views.analyse.page import AnalysePage

__all__ = ["AnalysePage"]
