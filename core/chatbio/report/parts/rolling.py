"""The report's chapters on rolling attribution: timelines, and where the style changes."""

from chatbio.presentation import answers
from chatbio.presentation.outcomes import by_time
from chatbio.presentation.rolling import sides
from chatbio.report.blocks import Callout, titled
from chatbio.report.citing import Citations
from chatbio.report.draft import ReportDraft, number
from chatbio.report.items import FEWEST_POINTS
from chatbio.report.limits import MOST_IN_FULL, MOST_TEXTS
from chatbio.report.parts import charts
from chatbio.report.parts.chapters import Chapters, outcome_table
from chatbio.results import RollingRun

_ROLLING = (
    "One short stretch of each questioned text after another was scored against every candidate. A change is reported "
    "where the stretches before and after a point differ consistently. The stretches overlap, so they "
    "are not separate pieces of evidence, and a change can be placed only roughly."
)


class RollingChapters(Chapters):
    terms = ("score", "timeline")

    def __init__(self, run: RollingRun) -> None:
        self.run = run
        self.has_details = len(run.timelines) > MOST_IN_FULL

    def summary(self, draft: ReportDraft) -> None:
        if self.has_details:
            outcome_table(draft, self.run)
        else:
            said = (answers.statement(self.run, at) for at in by_time(self.run))
            draft.blocks += (Callout(f"{each.subject} – {each.headline}", (each.sentence,)) for each in said)

    def doubts(self) -> list[str]:
        return [caution for said in answers.statements(self.run) for caution in said.cautions]

    def findings(self, draft: ReportDraft) -> None:
        if self.has_details:
            draft.say(f"The finding and the timeline of each text are in {draft.where('results')}.")
        else:
            self.details(draft)

    def details(self, draft: ReportDraft) -> None:
        for position in by_time(self.run):
            _timeline(draft, self.run, position)

    def cites_lines(self, position: int) -> bool:
        return True

    def method(self, draft: ReportDraft) -> None:
        draft.say(_ROLLING)

    def validation(self, draft: ReportDraft) -> None:
        draft.say(answers.reliability(self.run))


def _source(draft: ReportDraft, citations: Citations, offset: int) -> str:
    [message] = citations.messages(offset, offset + 1)
    return draft.cite(message.exhibit, message.locator)


def _timeline(draft: ReportDraft, run: RollingRun, position: int) -> None:
    said, timeline = answers.statement(run, position), run.timelines[position]
    draft.say(titled(said.subject, " ".join((said.sentence, *said.cautions))))
    if len(timeline.starts) >= FEWEST_POINTS and position < (MOST_TEXTS if timeline.changes else MOST_IN_FULL):
        charts.timeline(draft, run, timeline)
    if timeline.changes:
        citations = Citations(run.questioned[position])
        draft.table(
            f"Changes of style in {timeline.text}",
            (number("Line"), "Source", "Most similar before", "Most similar after"),
            ((f"{c.line + 1:,}", _source(draft, citations, c.offset), *sides(c)) for c in timeline.changes),
            f"Lines are numbered as in {draft.where('texts')}.",
        )
