"""Writing, previewing and issuing the report."""

from chatbio_gui.views.report.page import ReportPage

__all__ = ["ReportPage"]
