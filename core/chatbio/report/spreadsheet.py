"""Tables as CSV in which a spreadsheet finds no formula."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from chatbio.report import wording
from chatbio.report.files import write_atomically
from chatbio.results import Cell, Run, Table

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_RANKING_COLUMNS = (
    *("text", "method", "outcome", "reason", "rank", "candidate", "score"),
    *("log10_lr", "log10_lr_low", "log10_lr_high", "words"),
)


def safe_cell(cell: Cell) -> str:
    """Text that a spreadsheet would evaluate gets a leading apostrophe. Numbers stay numbers."""
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def to_csv(table: Table) -> bytes:
    text = io.StringIO()
    # Text is always quoted: where the list separator is a semicolon, "a;=1+1" would otherwise open a new cell.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [safe_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in (table.columns, *table.rows)
    )
    return text.getvalue().encode("utf-8-sig", "replace")  # without the mark, Excel assumes the system's code page


def write_csv(table: Table, path: Path) -> None:
    write_atomically(path, to_csv(table))


def results_table(run: Run) -> Table:
    """The answer to the run's question: pairs of accounts, windows of a text, or rankings by every method."""
    if run.linking:
        links = ((link.first, link.second, link.score, "yes" if link.linked else "no") for link in run.linking.links)
        return Table("Pairs of accounts", ("first", "second", "score", "linked"), tuple(links))
    if run.timelines:
        return Table("Timelines", ("text", "start", "end", "candidate", "score"), tuple(_windows(run)))
    return Table("Rankings", _RANKING_COLUMNS, tuple(_rankings(run)))


def _rankings(run: Run) -> Iterator[tuple[Cell, ...]]:
    for result in run.results:
        for finding in result.findings:
            lead = (finding.text, result.method, finding.outcome.value, finding.reason and finding.reason.value)
            for ranked in finding.ranking(run.candidates):
                numbers = (ranked.score, ranked.log10_lr, *(ranked.interval or (None, None)))
                rounded = (number and round(number, 5) for number in numbers)
                words = wording.ratio_words(ranked.log10_lr, run.request.scale)
                yield (*lead, ranked.rank, ranked.writer, *rounded, words)


def _windows(run: Run) -> Iterator[tuple[Cell, ...]]:
    for timeline in run.timelines:
        for start, end, scores in zip(timeline.starts.tolist(), timeline.ends.tolist(), timeline.scores, strict=True):
            for candidate, score in zip(run.candidates, scores.tolist(), strict=True):
                yield timeline.text, start, end, candidate, round(score, 5)
