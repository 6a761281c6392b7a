"""Studies, and the figures for exploring."""

from functools import partial

from chatbio.presentation.numbers import ABSENT
from chatbio.report import figures
from chatbio.report.blocks import GridColumn
from chatbio.report.draft import ReportDraft, paragraphs
from chatbio.report.items import FEWEST_POINTS
from chatbio.report.parts import charts
from chatbio.results import Chart, Study, Table

_MOST_COLUMNS = 7


def studies(draft: ReportDraft) -> None:
    draft.say("These experiments used known texts only. They show how the choice of method and settings matters.")
    for each in draft.dossier.studies:
        draft.heading(each.title)
        study(draft, each)


def study(draft: ReportDraft, study: Study) -> None:
    draft.say(*paragraphs(study.summary))
    for table in study.tables:
        # A wide table is set in slices, each with the first column.
        for start in range(1, max(len(table.columns), 2), _MOST_COLUMNS - 1):
            _slice(draft, table, [0, *range(start, len(table.columns))][:_MOST_COLUMNS], continued=start > 1)
    for chart in study.charts:
        if len(chart.x) * len(chart.series) < FEWEST_POINTS:
            draft.say(_in_words(chart))
            continue
        height = max(2.7, 0.8 + 0.085 * chart.bars) + 0.06 * len(chart.series)
        draft.figure(chart.title, partial(figures.chart, chart), height=height)


def _in_words(chart: Chart) -> str:
    points = (
        f"{_number(value)} for {series.name} at {x if isinstance(x, str) else f'{x:,g}'}"
        for series in chart.series
        for x, value in zip(chart.x, series.values, strict=True)
    )
    return f"{chart.title}: {' and '.join(points)}."


def _slice(draft: ReportDraft, table: Table, positions: list[int], continued: bool) -> None:
    columns, contents = [], []
    for position in positions:
        cells = [row[position] for row in table.rows]
        columns.append(GridColumn(table.columns[position], numeric=not any(isinstance(cell, str) for cell in cells)))
        contents.append([cell if isinstance(cell, str) else _number(cell) for cell in cells])
    draft.table(table.title + ", continued" * continued, columns, zip(*contents, strict=True))


def _number(value: float | None) -> str:
    if isinstance(value, float):
        return "<0.001" if 0 < value < 0.0005 else f"{value:,.3f}"
    return ABSENT if value is None else f"{value:,}"


def exploration(draft: ReportDraft) -> None:
    for analysis in draft.each_run(lambda each: each.run.map):
        charts.draw(draft, analysis.run, "map")
        charts.draw(draft, analysis.run, "tree")
