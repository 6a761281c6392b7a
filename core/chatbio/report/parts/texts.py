"""The annex with the questioned texts."""

from itertools import groupby

from chatbio.model import QuestionedText
from chatbio.presentation.outcomes import by_time
from chatbio.report.blocks import Content, Emphasis, Piece, TextLine, marked
from chatbio.report.citing import Citations
from chatbio.report.dates import sent
from chatbio.report.draft import ReportDraft, number
from chatbio.report.limits import MOST_QUESTIONED_CHARACTERS, MOST_TEXTS
from chatbio.report.parts.questions import chapters
from chatbio.report.parts.quoting import Quoted, messages_table, translation
from chatbio.results import Evidence, Run
from chatbio.text.plural import counted

_UNDERLINING = "Solid underlining points to {}, dotted underlining away."


def questioned_texts(draft: ReportDraft) -> None:
    draft.say(
        "Each text is given without the parts that were excluded. Times are as each exhibit records them. A character "
        "that is invisible, or that no font here can show, is spelt as its code, such as [U+202E]."
    )
    printed: set[tuple[QuestionedText, bool]] = set()
    for analysis in draft.dossier.analyses:
        run = analysis.run
        answer = chapters(run)
        keys = {at: (run.questioned[at], answer.cites_lines(at)) for at in by_time(run) if at < MOST_TEXTS}
        if positions := [at for at, key in keys.items() if key not in printed]:
            if len(draft.dossier.analyses) > 1:
                draft.heading(f"As run {analysis.record.number} read them")
            _of_run(draft, run, positions)
        printed.update(keys.values())


def _of_run(draft: ReportDraft, run: Run, positions: list[int]) -> None:
    if len(run.questioned) > MOST_TEXTS:
        draft.say(f"These are the first {MOST_TEXTS} of {len(run.questioned):,} texts.")
    room, lone = MOST_QUESTIONED_CHARACTERS // len(positions), []
    answer, underlined = chapters(run), False
    for at in positions:
        text = run.questioned[at]
        evidence = answer.evidence(at) if draft.options.examples else None
        notes = [_UNDERLINING.format(evidence.writer)] if evidence else []
        if (size := len(text.text)) > room:
            notes.append(f"Only the first {room:,} of {counted(size, 'character')} are shown.")
        rows, title = _messages(text, evidence, room), f"The questioned text {text.name}"
        if answer.cites_lines(at):
            draft.table(title, (number("Line"), "Text"), _lines(draft, rows), " ".join(notes))
        elif len(text.messages) == 1 < len(positions) and size <= room:
            lone.append(rows[0]._replace(name=text.name))
            underlined |= bool(evidence)
        else:
            messages_table(draft, title, rows, " ".join(notes))
    if lone:
        note = _UNDERLINING.format("the candidate whose writing the text is most like") * underlined
        messages_table(draft, "The questioned texts of one message", lone, note)


def _messages(text: QuestionedText, evidence: Evidence | None, room: int) -> list[Quoted]:
    shown = text.text[:room]
    marks = [Emphasis.PLAIN] * len(text.text)
    places = [(*place, habit.weight) for habit in evidence.habits for place in habit.places] if evidence else []
    for start, end, weight in places or [(s.start, s.end, s.weight) for s in (evidence.spans if evidence else ())]:
        marks[start:end] = [Emphasis.SUPPORTING if weight > 0 else Emphasis.OPPOSING] * (end - start)
    rows = []
    for start, message in zip(Citations(text).starts, text.messages, strict=True):
        runs = groupby(range(start, min(start + len(message.text), len(shown))), marks.__getitem__)
        if pieces := tuple(Piece("".join(shown[at] for at in offsets), mark) for mark, offsets in runs):
            rows.append(Quoted("", message, TextLine(pieces, verbatim=True)))
    return rows


def _lines(draft: ReportDraft, messages: list[Quoted]) -> list[tuple[Content, ...]]:
    """In the order in which they were read, and numbered as the findings cite them."""
    rows: list[tuple[Content, ...]] = []
    for _, message, words in messages:
        about = marked(
            "; ".join(filter(None, (sent(message), draft.cite(message.exhibit, message.locator)))), Emphasis.MUTED
        )
        lines = "".join(piece.text for piece in words.pieces).split("\n")
        for place, line in enumerate(lines, 1):
            after = (*translation(draft, message.id), about) if place == len(lines) else ()
            rows.append((f"{len(rows) + 1:,}", (TextLine((Piece(line),), verbatim=True), *after)))
    return rows
