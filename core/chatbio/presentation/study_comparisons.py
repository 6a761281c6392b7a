"""How one comparison of a study reads: as a sentence, tables and charts."""

from typing import NamedTuple

from chatbio.presentation.numbers import percent
from chatbio.results import Cell, Chart, Series, Table
from chatbio.results.studies import ArmMeasures, ArmResult, ComparisonCode, ComparisonResult
from chatbio.text.plural import counted

_ACCURACY, _LOG_LOSS = "accuracy", "log loss"
MEASURE_COLUMNS = (
    "queries",
    "accuracy (micro F)",
    "deviation over folds",
    "macro F",
    "p, McNemar",
    "p, paired t",
    _LOG_LOSS,
)


class _Headings(NamedTuple):
    title: str  # with places for the comparison's values
    row: str  # what the rows vary
    column: str = ""  # what the columns vary


_HEADINGS = {
    ComparisonCode.NGRAMS: _Headings("N-grams in iba", "n-grams"),
    ComparisonCode.FEATURES_IN_SVM: _Headings("Features in an SVM", "features"),
    ComparisonCode.DICTIONARIES: _Headings("Dictionaries in iba", "ranking", "size"),
    ComparisonCode.WEIGHTING: _Headings("Weighting in iba", "weighting", "n"),
    ComparisonCode.PROJECTION: _Headings("Projection in {method}", "projection", "components"),
    ComparisonCode.CLASSIFIERS_ON_NGRAMS: _Headings("Classifiers on n-grams", "classifier"),
    ComparisonCode.CLASSIFIERS_ON_STYLE: _Headings("Classifiers on style features", "classifier"),
    ComparisonCode.METHODS: _Headings("Methods", "method"),
    ComparisonCode.METHODS_BY_LENGTH: _Headings("Methods by length of text", "method", "messages"),
    ComparisonCode.SINGLE_TEXT: _Headings("One known text for each writer", "method"),
    ComparisonCode.NORMALISATION: _Headings("Normalisation in {method}", "text", "messages"),
    ComparisonCode.FULL_SETS: _Headings("Full", "features", "writers"),
    ComparisonCode.BALANCED_SETS: _Headings("Balanced, at most {texts:,} texts a writer", "features", "writers"),
    ComparisonCode.FEATURE_TYPES: _Headings("Feature types", "features", "classifier"),
    ComparisonCode.SEARCH: _Headings("The search over all the known text", "settings"),
}
# Other rows go by the name of their method or setting.
_ROW_NAMES = {
    (ComparisonCode.FEATURES_IN_SVM, "svm"): "character n-grams",
    (ComparisonCode.FEATURES_IN_SVM, "lowbow"): "local histograms",
    (ComparisonCode.FEATURES_IN_SVM, "stylometry"): "style features",
    (ComparisonCode.PROJECTION, "rlp"): "none (rlp)",
}


def measure_cells(measures: ArmMeasures | None) -> tuple[Cell, ...]:
    """In the order of `MEASURE_COLUMNS`."""
    if measures is None:
        return (None,) * len(MEASURE_COLUMNS)
    accuracy = measures.queries, measures.accuracy, measures.deviation, measures.macro_f
    return *accuracy, measures.mcnemar, measures.paired_t, measures.log_loss


class ComparisonWords:
    def __init__(self, result: ComparisonResult) -> None:
        self.result = result
        self._headings = _HEADINGS[result.code]
        self._title = self._headings.title.format_map(result.values)

    def sentence(self) -> str:
        leader, rivals, worse = self.result.arms[self.result.leader], self.result.rivals, self.result.worse
        name = self._row(leader) if leader.column is None else f"{self._row(leader)} ({self._with(leader.column)})"
        tests = f"; {worse or 'none'} of the {rivals} others did significantly worse" if rivals else ""
        if rivals == 1:
            tests = f"; the other {'did' if worse else 'did not do'} significantly worse"
        accuracy = self._measured(leader.column)[self._row(leader)].accuracy
        return f"{self._title}: the highest accuracy was {percent(accuracy)}, by {name}{tests}."

    def overview(self) -> Table:
        columns, names = self.result.columns, dict.fromkeys(map(self._row, self.result.arms))
        rows = [(name, *(self._accuracy(name, column) for column in columns)) for name in names]
        if self.result.guessing:
            at_random = {each.column: each.at_random for each in self.result.guessing}
            majority = {each.column: each.majority for each in self.result.guessing}
            rows.append(("random baseline", *map(at_random.get, columns)))
            rows.append(("majority baseline", *map(majority.get, columns)))
        return Table(f"{self._title}: accuracy", (self._headings.row, *map(self._column, columns)), tuple(rows))

    def details(self) -> Table:
        """Every measure of every arm, and the paired tests against the best of its rivals."""
        varied = (self._headings.row, self._headings.column) if self.result.columns else (self._headings.row,)
        rows = tuple(
            (*(self._row(arm), arm.column)[: len(varied)], *measure_cells(arm.measures)) for arm in self.result.arms
        )
        return Table(f"{self._title}: measures, and tests against the best", (*varied, *MEASURE_COLUMNS), rows)

    def chart(self) -> Chart:
        """Numbered columns are drawn as lines, and named ones as bars."""
        names = tuple(dict.fromkeys(self._row(arm) for arm in self.result.arms if arm.measures))
        columns = self.result.columns or (_ACCURACY,)
        if isinstance(columns[0], int):
            lines = (Series(name, tuple(self._accuracy(name, column) for column in columns)) for name in names)
            return Chart(self._title, self._headings.column, _ACCURACY, columns, tuple(lines))
        bars = (Series(str(column), tuple(self._accuracy(name, column) for name in names)) for column in columns)
        return Chart(self._title, self._headings.row, _ACCURACY, names, tuple(bars))

    def box_plots(self) -> tuple[Chart, Chart]:
        """How accuracy and log loss vary over the folds, for each row in the column of the best arm."""
        column = self.result.arms[self.result.leader].column or next(iter(self.result.columns), None)
        title = self._title if column is None else f"{self._title} ({self._column(column)})"
        shown = self._measured(column)

        def plot(measure: str, rows: list[tuple[float, ...]]) -> Chart:
            series = tuple(Series(f"fold {number}", fold) for number, fold in enumerate(zip(*rows, strict=True), 1))
            name = f"{title}: {measure} over the folds"
            return Chart(name, self._headings.row, measure, tuple(shown), series, boxes=True)

        return (
            plot(_ACCURACY, [measures.accuracy_by_fold for measures in shown.values()]),
            plot(_LOG_LOSS, [measures.loss_by_fold for measures in shown.values()]),
        )

    def _row(self, arm: ArmResult) -> str:
        if self.result.code is ComparisonCode.NGRAMS:
            unit, _, n = arm.row.partition("=")
            return f"{unit.removesuffix('s')} {n}-grams"
        return _ROW_NAMES.get((self.result.code, arm.row), arm.row)

    def _column(self, column: str | int) -> str:
        return f"{self._headings.column} {column:,}" if isinstance(column, int) else column

    def _with(self, column: str | int) -> str:
        """For a sentence: “with 10 writers”, where a heading has “writers 10”."""
        heading = self._headings.column
        if isinstance(column, int) and heading.endswith("s"):
            return f"with {counted(column, heading.removesuffix('s'))}"
        return self._column(column)

    def _measured(self, column: str | int | None) -> dict[str, ArmMeasures]:
        """By the name of each row that was run in this column."""
        arms = self.result.arms
        return {self._row(arm): arm.measures for arm in arms if arm.measures and arm.column in (column, None)}

    def _accuracy(self, name: str, column: str | int) -> float | None:
        measures = self._measured(column).get(name)
        return measures.accuracy if measures else None
