"""The parts that each run fills in its own way."""

from chatbio.report.draft import ReportDraft
from chatbio.report.parts import own
from chatbio.report.parts.chronology import in_findings, in_results
from chatbio.report.parts.questions import chapters


def findings(draft: ReportDraft) -> None:
    own.write(draft, "findings")
    for analysis in draft.each_run():
        chapters(analysis.run).findings(draft)
        in_findings(draft, analysis)


def results(draft: ReportDraft) -> None:
    for analysis in draft.each_run(lambda each: chapters(each.run).has_details):
        chapters(analysis.run).details(draft)
        in_results(draft, analysis)


def features(draft: ReportDraft) -> None:
    for analysis in draft.each_run(lambda each: chapters(each.run).has_features):
        chapters(analysis.run).features(draft)


def tests(draft: ReportDraft) -> None:
    for analysis in draft.each_run(lambda each: chapters(each.run).has_tests):
        chapters(analysis.run).tests(draft)


def validation(draft: ReportDraft) -> None:
    for analysis in draft.each_run():
        chapters(analysis.run).validation(draft)
