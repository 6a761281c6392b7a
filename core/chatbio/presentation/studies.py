"""What is said and shown of a study."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from chatbio.presentation.numbers import percent
from chatbio.presentation.study_comparisons import MEASURE_COLUMNS, ComparisonWords, measure_cells
from chatbio.results import Cell, Chart, Series, SplitBy, Study, StudyResult, Table
from chatbio.results.studies import UNCHANGED, DictionaryCoverage, GridSearch, StudyProtocol, TuningResult
from chatbio.text.plural import counted

_PAPER = "Kapočiūtė-Dzikienė, Šarkutė and Utka 2015"
_RANKS_TABLED = (1, 2, 3, 5, 10, 25, 50, 75, 100)


class Introduction(NamedTuple):
    title: str
    source: str
    question: str


INTRODUCTIONS = {
    "feature-types": Introduction(
        "Feature types",
        "Kuzu 2017, TEST-1",
        "Which tells these writers apart best: sequences of characters, of words, or measures of style?",
    ),
    "dictionary": Introduction(
        "Dictionary ranking and size",
        "Kuzu 2017, TEST-2",
        "How many n-grams are needed, and should they be the most frequent overall (gfr), each writer's most "
        "frequent (lfr) or each writer's most distinctive (ldr)?",
    ),
    "weighting": Introduction("Weighting", "Kuzu 2017, TEST-3", "Does weighting the counts of n-grams help?"),
    "projection": Introduction(
        "Projection and components",
        "Kuzu 2017, TEST-4",
        "Does projecting the n-grams onto fewer dimensions help, and how many are needed?",
    ),
    "classifiers": Introduction(
        "Classifiers", "Kuzu 2017, TEST-5", "Which classifier does best on n-grams, and which on measures of style?"
    ),
    "methods": Introduction(
        "Methods and length of text",
        "Kuzu 2017, TEST-6",
        "Which method does best, and how does accuracy grow with the number of messages in the text?",
    ),
    "single-text": Introduction(
        "A single known text",
        "Kuzu 2017, TEST-7",
        "How high does the true writer rank when each writer is known by only one text, as long as the one to be "
        "attributed?",
    ),
    "normalisation": Introduction(
        "Raw against normalised text",
        "Kuzu 2017, TEST-8",
        "How much of the accuracy is lost when spelling is made standard?",
    ),
    "author-set": Introduction(
        "Number of writers",
        _PAPER,
        "How fast does accuracy fall as writers are added, and does the best type of feature change?",
    ),
    "all-features": Introduction(
        "The 29 feature types",
        _PAPER,
        "Do characters, words, lemmas or grammar tell these writers apart best, and with an SVM or naive Bayes?",
    ),
    "tuning": Introduction(
        "Tuning", "nested cross-validation", "Do other settings suit these writers better than a method's defaults?"
    ),
}


def worded(result: StudyResult) -> Study:
    title, source, question = INTRODUCTIONS[result.name]
    comparisons = list(map(ComparisonWords, result.comparisons))
    summary = "\n".join([f"{question} ({source})", _protocol(result.protocol), *_sentences(result, comparisons)])
    shown = [*_of_comparisons(result, comparisons), *_besides(result)]
    tables = tuple(each for each in shown if isinstance(each, Table))
    charts = tuple(each for each in shown if isinstance(each, Chart))
    return Study(result.name, title, summary, tables, charts, result.best, result.seed)


def _protocol(protocol: StudyProtocol) -> str:
    by = f"by {protocol.by}"
    if protocol.by is SplitBy.BLOCK:
        by = "within one document or day, which makes the figures optimistic"
    return (
        f"The known texts of {protocol.writers:,} writers were split {by}, into {protocol.folds} parts (folds). "
        "Each part in turn was held back, and the method, having learnt from the rest, was asked who wrote passages of "
        f"it (queries). A query was {counted(protocol.messages, 'message')}. Always naming the same writer would be "
        f"right for {percent(protocol.majority)} of them."
    )


def _sentences(result: StudyResult, comparisons: list[ComparisonWords]) -> Iterator[str]:
    if result.respelt is not None:
        yield f"Making the spelling standard changed {result.respelt:.1%} of the words."
    if result.tuning:
        yield _tuning_sentences(result.tuning)
    if comparisons:
        yield from (each.sentence() for each in comparisons)
        yield (
            f"“Significantly” means by more than chance is likely to give (p < {result.protocol.significant} in "
            "McNemar's test), with no allowance for the number of comparisons. The best of several results is partly "
            "luck, so it would probably do less well on new texts."
        )
    yield from (f"Not run: {refusal}" for refusal in result.refusals)


def _of_comparisons(result: StudyResult, comparisons: list[ComparisonWords]) -> Iterator[Table | Chart]:
    yield from (each.overview() for each in comparisons if each.result.columns)
    yield from (each.details() for each in comparisons)
    # The curves begin with the accuracy, so they stand for its chart.
    yield from _cmc(result.cmc, result.protocol.writers) if result.cmc else (each.chart() for each in comparisons)
    yield from (plot for each in comparisons for plot in each.box_plots())


def _besides(result: StudyResult) -> Iterator[Table | Chart]:
    if result.coverage:
        yield from _coverage(result.coverage)
    if result.variances is not None:
        yield _scree_plot(result.variances)
    if result.searches:
        yield from _searches(result.searches)
    if result.tuning:
        yield from _tuning(result.tuning)


def _cmc(curves: Mapping[str, tuple[float, ...]], writers: int) -> tuple[Table, Chart]:
    title, ranks = "CMC curve", [rank for rank in _RANKS_TABLED if rank <= writers]
    rows: list[tuple[Cell, ...]] = [(name, *(curve[rank - 1] for rank in ranks)) for name, curve in curves.items()]
    series = tuple(Series(name, curve) for name, curve in curves.items())
    return (
        Table(title, ("method", *(f"rank {rank}" for rank in ranks)), tuple(rows)),
        Chart(title, "rank", "share of queries within the rank", tuple(range(1, writers + 1)), series),
    )


def _coverage(coverage: Sequence[DictionaryCoverage]) -> tuple[Table, Chart]:
    title, share = f"Coverage of the character {coverage[0].n}-grams", "share of the distinct n-grams"
    rows = tuple((each.ranking, each.size, each.ngrams, each.of_distinct, each.of_occurrences) for each in coverage)
    series = tuple(
        Series(ranking, tuple(each.of_distinct for each in coverage if each.ranking == ranking))
        for ranking in dict.fromkeys(each.ranking for each in coverage)
    )
    return (
        Table(title, ("ranking", "size", "n-grams", share, "share of their occurrences"), rows),
        Chart(title, "size", share, tuple(dict.fromkeys(each.size for each in coverage)), series),
    )


def _scree_plot(shares: tuple[float, ...]) -> Chart:
    series = Series("each component", shares), Series("cumulative", tuple(accumulate(shares)))
    numbers = tuple(range(1, len(shares) + 1))
    return Chart("Scree plot of the writers' profiles", "principal component", "share of the variance", numbers, series)


def _searches(searches: Sequence[GridSearch]) -> tuple[Table, Table]:
    columns = ("classifier", "settings", "accuracy")
    chosen = tuple(
        (each.classifier, each.best, each.tried.get(each.best), len(each.tried), each.combinations) for each in searches
    )
    tried = sorted((each.classifier, settings, share) for each in searches for settings, share in each.tried.items())
    return (
        Table("The best settings of each classifier", (*columns, "tried", "in the grid"), chosen),
        Table("The search", columns, tuple(tried)),
    )


def _tuning_sentences(tuning: TuningResult) -> str:
    search = tuning.search
    return (
        f"For each fold, the best of {search.rivals + 1} settings of {tuning.method} was chosen on the other folds "
        f"alone. Tuned in this way it was right for {percent(tuning.tuned.accuracy)} of the queries, and with its "
        f"defaults for {percent(tuning.defaults.accuracy)} (p = {tuning.tuned.mcnemar:.3f} in McNemar's test). Over "
        f"all the known text the search chose {search.arms[search.leader].row}; the accuracies in that search are "
        "optimistic, and are not the ones to report."
    )


def _tuning(tuning: TuningResult) -> Iterator[Table | Chart]:
    both = {"tuned": tuning.tuned, UNCHANGED: tuning.defaults}
    verdict = tuple((name, *measure_cells(measures)) for name, measures in both.items())
    yield Table("Accuracy on folds that the search did not see", ("settings", *MEASURE_COLUMNS), verdict)
    folds = enumerate(zip(tuning.choices, tuning.tuned.accuracy_by_fold, strict=True), 1)
    choices = tuple((fold, choice.settings, choice.in_search, held_out) for fold, (choice, held_out) in folds)
    yield Table("The choice in each fold", ("fold", "settings", "accuracy in the search", "accuracy held out"), choices)
    search = ComparisonWords(tuning.search)
    yield from (search.details(), search.chart(), *search.box_plots())
