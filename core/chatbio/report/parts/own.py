"""What the expert wrote, with its live items."""

from collections.abc import Sequence

from chatbio.habits.wording import reservations
from chatbio.presentation import answers
from chatbio.report.blocks import Callout, Emphasis, ListItem, Piece, Text, TextLine, titled
from chatbio.report.draft import ReportDraft, run_title
from chatbio.report.habits import in_words
from chatbio.report.items import HabitItem, Missing, Quotations, RunFigure, RunFindings, ShownItem
from chatbio.report.limits import MOST_TEXTS_IN_BODY
from chatbio.report.outline import SECTIONS
from chatbio.report.parts import charts, quoting
from chatbio.report.parts.questions import chapters
from chatbio.text.markup import BOLD, BULLET, HEADING, ITALIC, PLAIN, Prose, Styled, StyledText, Tabular, plain

_MARKS = {PLAIN: Emphasis.PLAIN, ITALIC: Emphasis.ITALIC, BOLD: Emphasis.STRONG}


def write(draft: ReportDraft, key: str, headed: bool = False) -> None:
    for shown in draft.own(key):
        _show(draft, shown, headed)


def sections(draft: ReportDraft, *keys: str) -> None:
    """Each that has text, under its title. Those that the template expects are reported as missing."""
    chosen = [section for section in SECTIONS if section.key in keys]
    if missing := [s.title.lower() for s in chosen if s.key in draft.template.expected and not draft.own(s.key)]:
        draft.say(f"Not stated by the examiner: {'; '.join(missing)}.")
    for section in chosen:
        match draft.own(section.key):
            case [Prose(words, "")]:  # a heading would take more room than its one paragraph
                draft.say(TextLine((Piece(f"{section.title}. ", Emphasis.STRONG), *line(words).pieces)))
            case [_, *_]:
                draft.heading(section.title)
                write(draft, section.key, headed=True)


def lines(passages: Sequence[ShownItem]) -> tuple[Text, ...]:
    """For a place that has room for words only. Lists and tables lose their form there, and none of their words."""
    said: list[Text] = []
    for passage in passages:
        match passage:
            case Prose(words, label):
                said.append(line((StyledText(f"{label} " * (label not in ("", HEADING))), *words)))
            case Tabular(rows):
                said += ("; ".join(map(plain, row)) for row in rows)
            case Missing(_, cause):
                said.append(f"An item cannot be shown. {cause}")
    return tuple(said)


def line(words: Styled) -> TextLine:
    return TextLine(tuple(Piece(text.replace("\t", " "), _MARKS[style]) for text, style in words or [("", PLAIN)]))


def _show(draft: ReportDraft, shown: ShownItem, headed: bool) -> None:
    match shown:
        case Prose(words, ""):
            draft.say(line(words))
        case Prose(words, label) if label == HEADING:
            draft.heading(plain(words), below=headed)
        case Prose(words, label):
            draft.blocks.append(ListItem("•" if label == BULLET else label, line(words), inner=label.startswith("(")))
        case Tabular([titles, *rows]) if rows:
            draft.table("", list(map(plain, titles)), (list(map(line, row)) for row in rows), whole=True)
        case Tabular([row]):
            draft.table("", [""] * len(row), [list(map(line, row))])
        case Quotations():
            quoting.quotations(draft, shown)
        case HabitItem(at, examples) if table := draft.dossier.habits:
            known, *questioned = in_words(table, table.rows[at])
            draft.say(titled(table.rows[at].variable.name, f"{known} {reservations(table)}"))
            draft.bullets(*questioned[:MOST_TEXTS_IN_BODY])
            if examples.quotes:
                quoting.quotations(draft, examples)
        case RunFigure(number, figure):
            charts.draw(draft, draft.analysis(number).run, figure)
        case RunFindings(number):
            analysis = draft.analysis(number)
            draft.say(f"{run_title(analysis.record)}. {answers.QUESTIONS[analysis.run.request.question]}", leads=True)
            chapters(analysis.run).summary(draft)
        case Missing(item, cause):
            draft.blocks.append(Callout("An item cannot be shown", (cause,), (item,) * bool(item)))
