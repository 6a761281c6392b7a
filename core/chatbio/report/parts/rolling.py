"""The results of rolling attribution: timelines, and where the style changes."""

from functools import partial

from chatbio.report import figures, wording
from chatbio.report.blocks import Column
from chatbio.report.draft import Draft, number
from chatbio.report.limits import MOST_TEXTS, MOST_TEXTS_IN_BODY
from chatbio.report.parts import titles
from chatbio.report.parts.sources import Sources
from chatbio.report.wording import ABSENT
from chatbio.text.plural import counted


def results(draft: Draft) -> None:
    run = draft.run
    texts = {text.name: text for text in run.questioned}
    for position, timeline in enumerate(run.timelines):
        draft.heading(timeline.text)
        draft.say(wording.timeline_sentence(timeline))
        if position < MOST_TEXTS_IN_BODY or (timeline.changes and position < MOST_TEXTS):
            draft.figure(
                f"Timeline of {timeline.text}",
                partial(figures.timeline, timeline, run.candidates),
                f"Scores in {counted(len(timeline.starts), 'overlapping window')}, for up to five leading candidates.",
            )
        if timeline.changes:
            sources = Sources(texts[timeline.text])
            draft.table(
                f"Changes of style in {timeline.text}",
                (
                    number("Line", 0.5),
                    Column("Source", 2),
                    Column("Most similar before", 2),
                    Column("Most similar after", 2),
                ),
                (
                    (
                        f"{change.line + 1:,}",
                        sources.at(change.offset) or ABSENT,
                        change.before or "a reference writer",
                        change.after or "a reference writer",
                    )
                    for change in timeline.changes
                ),
                f"Lines are numbered as in {draft.where(titles.TEXTS)}. Being the most similar does not show that "
                "someone wrote a passage.",
            )
