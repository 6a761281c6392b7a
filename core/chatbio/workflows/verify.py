"""Checking that nothing in a case has changed except as its audit log records."""

from chatbio.progress import SILENT, Progress
from chatbio.store import Case, Verdict


def verify(case: Case, progress: Progress = SILENT) -> Verdict:
    """Check the exhibits, messages, decisions, runs and issued reports. The case is not changed."""
    return case.check(progress.part(0, 1, "Verifying the case"))
