"""The questioned messages one by one, with their habits and their own findings."""

from chatbio.presentation import chronology, findings
from chatbio.presentation.chronology import ChronologyEntry
from chatbio.report.blocks import Content, Emphasis, Piece, TextLine, marked
from chatbio.report.dates import sent
from chatbio.report.dossier import Analysis
from chatbio.report.draft import ReportDraft
from chatbio.report.parts.quoting import translation
from chatbio.results import AttributionRun
from chatbio.text.plural import counted

_MOST_IN_BODY = 24  # rows
_UNDERLINING = {0: Emphasis.SUPPORTING, 1: Emphasis.OPPOSING, None: Emphasis.PLAIN}


def in_findings(draft: ReportDraft, analysis: Analysis) -> None:
    """The first few of many messages would be an arbitrary selection, so a long table stands whole in an annex."""
    if _is_long(analysis):
        draft.say(f"{draft.where('results')} also gives a finding for each message alone.")
    else:
        _message_by_message(draft, analysis)


def in_results(draft: ReportDraft, analysis: Analysis) -> None:
    if _is_long(analysis):
        _message_by_message(draft, analysis)


def _is_long(analysis: Analysis) -> bool:
    run = analysis.run
    weighed = chronology.weighed_alone(run) if isinstance(run, AttributionRun) else ()
    return sum(len(run.questioned[at].messages) + 1 for at in weighed) > _MOST_IN_BODY


def _message_by_message(draft: ReportDraft, analysis: Analysis) -> None:
    run = analysis.run
    if not isinstance(run, AttributionRun) or not (weighed := chronology.weighed_alone(run)):
        return
    pair = chronology.contrasted(run, analysis.marks.values())
    entries = [entry for entry in chronology.entries(run) if entry.text in weighed]
    rows = [_row(draft, analysis, run, entry, pair) for entry in entries]
    for at in weighed:
        text, said = run.questioned[at], findings.headline(run, run.findings[at])
        together = f"{counted(len(text.messages), 'message')} together"
        rows.append(
            (
                marked(text.name, Emphasis.STRONG),
                marked(f"The {together}", Emphasis.STRONG),
                marked(said, Emphasis.STRONG),
            )
        )
    key = chronology.key(pair, "Solid underlining", "dotted underlining") if analysis.marks else ""
    draft.table(
        chronology.CHRONOLOGY_TITLE, ("Sent", "Message and its habits", "Finding"), rows, f"{key} {chronology.ALONE}"
    )


def _row(
    draft: ReportDraft, analysis: Analysis, run: AttributionRun, entry: ChronologyEntry, pair: tuple[str, ...]
) -> tuple[Content, ...]:
    message, marks = entry.message, analysis.marks.get(entry.message.id, ())
    about = filter(None, (sent(message), message.addressee and f"to {message.addressee}"))
    text = message.text[: chronology.LONGEST_SHOWN] + "…" * (len(message.text) > chronology.LONGEST_SHOWN)
    pieces = tuple(Piece(piece, _UNDERLINING[side]) for piece, side in chronology.pieces(text, marks, pair))
    habits = (marked(line, Emphasis.MUTED) for line in chronology.habits_shown(marks, len(run.candidates)))
    turn = [marked(entry.turn, Emphasis.STRONG)] * bool(entry.turn)
    return (
        (marked(entry.label, Emphasis.STRONG), *about),
        (TextLine(pieces, verbatim=True), *translation(draft, message.id), *habits),
        (*turn, chronology.verdict(run, entry), marked(chronology.leaning(run, entry), Emphasis.MUTED)),
    )
