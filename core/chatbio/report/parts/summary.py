"""The expert's opinion in brief, what was found, and what could be wrong. It is for a reader with no statistics."""

from chatbio.presentation import answers
from chatbio.presentation.checks import at_level, worded
from chatbio.report.blocks import Text
from chatbio.report.draft import ReportDraft, run_title
from chatbio.report.legible import shortened
from chatbio.report.limits import MOST_NAMED
from chatbio.report.parts import own
from chatbio.report.parts.questions import chapters
from chatbio.results import CheckCode, Level, LinkingRun, OneHandRun, Run
from chatbio.text.plural import counted, listed

_MOST_DOUBTS = 4
_LONGEST_DOUBT = 600  # characters: more than any check has, unless a name is very long
_ALWAYS = (
    "A way of writing is not unique to a person. It changes with the occasion, and it can be shared, disguised or "
    "copied. The comparison cannot show who was holding a telephone or using an account.",
    "Everything rests on the known texts being by the people that they are said to be by.",
)


def summary(draft: ReportDraft) -> None:
    analyses = draft.dossier.analyses
    if not draft.options.opinion:
        draft.say("This report sets out measurements only. It gives no opinion on who wrote any text.")
    elif draft.own("summary") or draft.own("opinion"):
        own.write(draft, "summary" if draft.own("summary") else "opinion")
    else:
        draft.say("The examiner has added no opinion to what the comparison found.")
    draft.heading("What the comparison found")
    for analysis in analyses:
        which = f"{run_title(analysis.record)}. " if len(analyses) > 1 else ""
        draft.say(which + _compared(analysis.run), leads=True)
        chapters(analysis.run).summary(draft)
    _how_to_read(draft)
    if others := len(draft.dossier.runs) - len(analyses):
        draft.say(
            f"The case has {counted(others, 'other run')} of the software. Nothing is left out: "
            f"{draft.where('runs')} gives the outcome of every run."
        )
    draft.heading("What could be wrong")
    for analysis in analyses:
        draft.say(draft.of_run(analysis, answers.reliability(analysis.run)))
    draft.say(f"These are the main limitations. All are in {draft.where('limitations')}.", leads=True)
    draft.bullets(*_doubts(draft))


def _how_to_read(draft: ReportDraft) -> None:
    runs = [analysis.run for analysis in draft.dossier.analyses if answers.ratio_meaning(analysis.run)]
    if not runs:
        return
    draft.say(*dict.fromkeys(map(answers.ratio_meaning, runs)))
    said = ["“Inconclusive” counts neither for nor against anyone."]
    if steps := [words.removesuffix(" support") for _, words in runs[0].request.scale.steps[1:]]:
        said.insert(0, f"Strength is given on a fixed scale, from the least to the most: {', '.join(steps)}.")
    draft.say(" ".join(said))


def _compared(run: Run) -> str:
    if isinstance(run, LinkingRun):
        accounts = counted(len(run.candidates) + len(run.reference) + len(run.questioned), "account")
        return f"Of the {accounts} in the case, each that has enough text was compared with every other."
    if isinstance(run, OneHandRun):
        writers = counted(len(run.candidates) + len(run.reference), "known writer")
        return (
            f"The {len(run.questioned):,} questioned texts were compared with each other, two at a time. Texts by "
            f"{writers} showed how alike one person's texts are, and how alike two people's."
        )
    texts = [profile for profile in run.profiles if profile.role is None]
    subject = f"The {len(run.questioned):,} questioned texts were each"
    if len(texts) == 1:
        subject = f"The questioned text, “{shortened(texts[0].name, 40)}” ({counted(texts[0].words, 'word')}), was"
    names = listed(run.candidates, MOST_NAMED)
    who = f"{names} (the candidate{'s' * (len(run.candidates) > 1)})"
    if len(run.candidates) > MOST_NAMED:
        who = f"{len(run.candidates):,} possible writers (the candidates)"
    others = f", and by {counted(len(run.reference), 'other writer')}, who are not suspected" if run.reference else ""
    return f"{subject} compared with texts known to be by {who}{others}."


def _doubts(draft: ReportDraft) -> list[Text]:
    doubts = ["The case file failed its integrity check."] if draft.dossier.integrity_problems else []
    for analysis in draft.dossier.analyses:
        doubts += chapters(analysis.run).doubts()
        doubts += (shortened(check.finding, _LONGEST_DOUBT) for check in at_level(analysis.run.checks, Level.WARNING))
        doubts += (worded(check).finding for check in analysis.run.checks if check.code is CheckCode.SHORT_TEXTS)
    return [*list(dict.fromkeys(doubts))[:_MOST_DOUBTS], *_ALWAYS]
