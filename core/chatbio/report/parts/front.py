"""The head of the first page, the instructions, the question and the facts."""

from chatbio.presentation import answers
from chatbio.report.blocks import Callout, Contents, Fields, Letterhead, Title
from chatbio.report.dates import day
from chatbio.report.draft import ReportDraft, paragraphs
from chatbio.report.legible import shortened
from chatbio.report.parts import own
from chatbio.text.markup import Prose, plain


def head(draft: ReportDraft) -> str:
    """Gives the report's title."""
    dossier = draft.dossier
    if (lines := own.lines(draft.own("letterhead"))) or dossier.logo:
        draft.blocks.append(Letterhead(lines, dossier.logo))
    heading = " ".join(plain(each.words) for each in draft.own("heading") if isinstance(each, Prose)) or "Report"
    fields = {
        "Case reference": dossier.details.reference,
        "Examiner": dossier.details.examiner,
        "Instructed by": dossier.details.instructing_party,
        "Date and status": f"{day(dossier.date)}; {dossier.status}",
    }
    draft.blocks += [
        Title(shortened(heading, 200), shortened(dossier.details.title, 200)),
        Fields(tuple((name, shortened(value, 200) or "Not stated") for name, value in fields.items())),
    ]
    if notices := _notices(draft):
        draft.blocks.append(Callout("Before you read on", tuple(notices)))
    draft.blocks.append(Contents())
    return heading


def _notices(draft: ReportDraft) -> list[str]:
    dossier = draft.dossier
    notices: list[str] = []
    for analysis in dossier.analyses:
        said = answers.notices(analysis.run)
        if analysis.record.stale:
            said.append("The material of the case has changed since this analysis was run.")
        notices += (draft.of_run(analysis, each) for each in said)
    if draft.options.pseudonymised:
        notices.append("In this version labels stand for the writers, and █ hides names, numbers and addresses.")
    return notices


def instructions(draft: ReportDraft) -> None:
    if recorded := paragraphs(draft.dossier.details.instructions):
        draft.say(*recorded)
    elif not draft.own("instructions"):
        draft.say("The case records no instructions.")
    own.write(draft, "instructions")


def question(draft: ReportDraft) -> None:
    """The expert's propositions never replace those that the ratios were measured for."""
    own.write(draft, "question")
    stated = {"Proposition": draft.own("first_proposition"), "Alternative": draft.own("second_proposition")}
    if any(stated.values()):
        draft.blocks.append(Fields(tuple((title, own.lines(text) or "Not stated") for title, text in stated.items())))
    runs = (analysis.run for analysis in draft.dossier.analyses)
    for kind, (scope, first, second) in dict.fromkeys(
        (run.request.question, answers.propositions(run)) for run in runs
    ):
        if any(stated.values()):
            draft.say(f"For {scope}, the software weighed “{first.rstrip('.')}” against “{second.rstrip('.')}”.")
        else:
            opening = "" if draft.own("question") else f"{answers.QUESTIONS[kind]} "
            draft.say(f"{opening}For {scope}, two propositions were compared.", leads=True)
            draft.blocks.append(Fields((("First proposition", first), ("Second proposition", second))))


def facts(draft: ReportDraft) -> None:
    own.sections(draft, "facts", "own_knowledge", "assumptions")
