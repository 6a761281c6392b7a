"""How the analysis works, in plain words."""

from pathlib import Path

from chatbio.presentation.methods import described, methods_used
from chatbio.report.blocks import titled
from chatbio.report.dates import moment
from chatbio.report.draft import ReportDraft
from chatbio.report.parts import own
from chatbio.report.parts.questions import chapters


def method(draft: ReportDraft) -> None:
    own.write(draft, "method")
    draft.say(
        "People differ in small habits of writing: how they spell, abbreviate and punctuate, and which common words "
        "they favour. The software ChatBio counts such habits and compares the counts."
    )
    literature: list[str] = []
    for analysis in draft.each_run():
        run, record = analysis.run, analysis.record
        draft.say(
            f"The analysis was carried out on {moment(record.time)}, as run {record.number} of this case; "
            f"{draft.where('runs')} gives the settings with which it can be repeated."
        )
        used = {choice.name: described(choice.name) for choice in methods_used(run)}
        for position, (name, about) in enumerate(used.items()):
            use = "For comparison" if position else "Main method"
            draft.say(titled(f"{use}: {about.title} ({name})", about.summary))
        if run.request.normalise:
            source = f"the word list {Path(run.request.words).name}" if run.request.words else "the known texts"
            draft.say(
                f"In this run, spelling was normalised by {source} before anything was counted, which removes some of "
                "what tells writers apart. The examples show the texts as they were typed."
            )
        chapters(run).method(draft)
        literature += (*(about.citation for about in used.values() if about.citation), *chapters(run).literature)
    if literature or draft.own("literature"):
        draft.heading("Literature")
        draft.bullets(*dict.fromkeys(literature))
        own.write(draft, "literature", headed=True)
