"""TEST-1 to TEST-8 of Kuzu (2017, chapter 6). Whatever a test does not vary stays at its default, or a preset's."""

from dataclasses import replace
from typing import Any

import numpy as np

from chatbio.evaluation.arms import Arm
from chatbio.evaluation.measures import cmc
from chatbio.evaluation.queries import QueryFolds
from chatbio.features.dictionary import RANKINGS, select
from chatbio.features.matrices import column_sums
from chatbio.methods import METHOD_NAMES
from chatbio.methods.base import Setting
from chatbio.methods.iba import Iba
from chatbio.methods.pba import Pba
from chatbio.methods.presets import IBA_PRESETS, WEIGHTINGS
from chatbio.results import Chart, Series, Table
from chatbio.workflows.studies.bench import MESSAGES, Bench, Design, Observations
from chatbio.workflows.studies.classifiers import SEARCH, compare_classifiers
from chatbio.workflows.studies.comparison import Comparison, listing
from chatbio.workflows.studies.respelling import respelt

NGRAMS = (*(("characters", n) for n in range(2, 7)), ("words", 1), ("words", 2))
DICTIONARY_SIZES = (1000, 2500, 5000, 10_000)
COMPONENTS_TRIED = (2, 5, 10, 25, 50, 100, 200, 300, 500, 700)
QUERIES = (1, 2, 5, 10, 25, 50)
RANKS = (1, 2, 3, 5, 10, 25, 50, 75, 100)


def _feature_types(bench: Bench) -> Observations:
    ngrams = {f"{unit[:-1]} {n}-grams": bench.arm("iba", unit=unit, n=n) for unit, n in NGRAMS}
    common: dict[str, Any] = {"n": 5, "size": 2500, "ranking": "gfr"}
    kinds = {
        "character n-grams": bench.arm("svm", **common, **WEIGHTINGS["no weighting"]),
        "local histograms": bench.arm("lowbow", **common, histograms=12),
        "style features": bench.arm("stylometry", classifier="svm"),
    }
    return bench.compare(listing("N-grams in iba", "n-grams", ngrams), listing("Features in an SVM", "features", kinds))


def _dictionary(bench: Bench) -> Observations:
    arms = {(name, size): bench.arm("iba", ranking=name, size=size) for name in RANKINGS for size in DICTIONARY_SIZES}
    found = bench.compare(Comparison("Dictionaries in iba", "ranking", "size", arms))
    method = Iba(preset=bench.settings["preset"]).adapted(bench.trials.gallery)
    profiles = bench.trials.gallery.profiles().counts(method.view, method.n)
    totals = column_sums(profiles)
    chosen = {place: select(profiles, *place) for place, _ in bench.progress.part(1, 1).each(list(arms))}
    shares = {place: len(columns) / np.count_nonzero(totals).item() for place, columns in chosen.items()}
    title, label = f"Coverage of the character {method.n}-grams", "share of the distinct n-grams"
    rows = tuple((*at, len(kept), shares[at], float(totals[kept].sum() / totals.sum())) for at, kept in chosen.items())
    series = tuple(Series(name, tuple(shares[name, size] for size in DICTIONARY_SIZES)) for name in RANKINGS)
    table = Table(title, ("ranking", "size", "n-grams", label, "share of their occurrences"), rows)
    return found.plus((table,), (Chart(title, "size", label, DICTIONARY_SIZES, series),))


def _weighting(bench: Bench) -> Observations:
    arms = {(name, n): bench.arm("iba", n=n, **weights) for name, weights in WEIGHTINGS.items() for n in range(3, 7)}
    return bench.compare(Comparison("Weighting in iba", "weighting", "n", arms))


def _projection(bench: Bench) -> Observations:
    trials, gallery = bench.trials, bench.trials.gallery

    def subspaces(method: str, baseline: dict[str, Arm], kinds: tuple[str, ...], most: int, **fixed: Any) -> Comparison:
        counts = [*(count for count in COMPONENTS_TRIED if count < most), min(most, COMPONENTS_TRIED[-1])]
        arms = {(name, count): each for name, each in baseline.items() for count in counts}
        arms |= {(kind, n): bench.arm(method, projection=kind, components=n, **fixed) for kind in kinds for n in counts}
        return Comparison(f"Projection in {method}", "projection", "components", arms)

    known, unprojected = trials.known(0), bench.arm("iba", projection="none")
    instances = len(Iba(preset=bench.settings["preset"]).adapted(known).instances(known)[0])
    profiles = {"none (rlp)": bench.arm("rlp", n=4, size=10_000)}
    found = bench.compare(
        subspaces("iba", {"none": unprojected}, ("lsa",), max(instances, 2)),
        subspaces("pba", profiles, ("pca", "ica"), len(gallery.writers) - 1, n=4, size=10_000, ranking="ldr"),
    )
    fitted = Pba(projection="pca", seed=bench.seed).adapted(gallery).fit(gallery, bench.progress.part(1, 1))
    variances = fitted.projection_.singular_values.astype(float) ** 2 if fitted.projection_ else np.empty(0)
    shares = variances / variances.sum()
    series = Series("each component", tuple(shares.tolist())), Series("cumulative", tuple(shares.cumsum().tolist()))
    title, numbers = "Scree plot of the writers' profiles", tuple(range(1, len(shares) + 1))
    return found.plus(charts=(Chart(title, "principal component", "share of the variance", numbers, series),))


def _lengths(trials: QueryFolds) -> list[int]:
    return sorted({trials.messages, *(length for length in QUERIES if length <= trials.longest)})


def _methods(bench: Bench) -> Observations:
    names = bench.listed("methods") or [name for name in METHOD_NAMES if name != "unmasking"]
    arms = {
        (name, length): bench.arm(name, bench.trials, length) for name in names for length in _lengths(bench.trials)
    }
    return bench.compare(
        listing("Methods", "method", {name: bench.arm(name) for name in names}),
        Comparison("Methods by length of query", "method", "messages", arms, apart=True),
    )


def _single_text(bench: Bench) -> Observations:
    trials, writers = replace(bench.trials, single=True), len(bench.trials.gallery.writers)
    arms = {name: bench.arm(name, trials) for name in bench.listed("methods") or ("pba", "scap", "cng", "rlp")}
    found = bench.compare(listing("One known text for each writer", "method", arms))
    curves = {name: cmc(placed.ranks, writers).tolist() for (name, _), placed in found.grids[0].placings.items()}
    shown = [rank for rank in RANKS if rank <= writers]
    rows = tuple((name, *(curve[rank - 1] for rank in shown)) for name, curve in curves.items())
    series = tuple(Series(name, tuple(curve)) for name, curve in curves.items())
    title, label = "Cumulative match characteristic", "share of queries within the rank"
    chart = Chart(title, "rank", label, tuple(range(1, writers + 1)), series)
    return replace(found, charts=(chart, *found.grids[0].box_plots())).plus(
        (Table(title, ("method", *(f"rank {n}" for n in shown)), rows),)
    )


def _normalisation(bench: Bench) -> Observations:
    gallery, changed = respelt(bench.trials.gallery, bench.settings["words"] or "", bench.progress.part(0, 0.2))
    versions = {"raw": bench.trials, "normalised": replace(bench.trials, gallery=gallery)}

    def both(method: str) -> Comparison:
        arms = {
            (name, n): bench.arm(method, trials, n) for name, trials in versions.items() for n in _lengths(bench.trials)
        }
        return Comparison(f"Normalisation in {method}", "text", "messages", arms, apart=True)

    comparisons = map(both, bench.listed("methods") or ("iba", "pba"))
    found = replace(bench, progress=bench.progress.part(0.2, 1)).compare(*comparisons)
    return replace(found, sentences=(f"Normalising changed {changed:.1%} of the words.", *found.sentences), best=None)


def _among(default: str) -> Setting:
    return Setting("methods", str, None, f"The methods, separated by commas; if automatic, {default}")


PRESET = Setting("preset", str, "none", "Run pba and iba as the thesis did on one of its corpora", tuple(IBA_PRESETS))
WORD_LIST = Setting("words", str, None, "A word list or Hunspell dictionary; if automatic, the gallery's own spellings")

THESIS_DESIGNS = (
    Design(
        "feature-types",
        "Feature types",
        "Kuzu 2017, TEST-1",
        "Which tells these writers apart best: sequences of characters, of words, or measures of style?",
        _feature_types,
        (MESSAGES, PRESET),
    ),
    Design(
        "dictionary",
        "Dictionary ranking and size",
        "Kuzu 2017, TEST-2",
        "How many n-grams are needed, and should they be the most frequent overall (gfr), each writer's most "
        "frequent (lfr) or each writer's most distinctive (ldr)?",
        _dictionary,
        (MESSAGES, PRESET),
    ),
    Design(
        "weighting",
        "Weighting",
        "Kuzu 2017, TEST-3",
        "Does weighting the counts of n-grams help?",
        _weighting,
        (MESSAGES, PRESET),
    ),
    Design(
        "projection",
        "Projection and components",
        "Kuzu 2017, TEST-4",
        "Does projecting the n-grams onto fewer dimensions help, and how many are needed?",
        _projection,
        (MESSAGES, PRESET),
    ),
    Design(
        "classifiers",
        "Classifiers",
        "Kuzu 2017, TEST-5",
        "Which classifier does best on n-grams, and which on measures of style?",
        compare_classifiers,
        (MESSAGES, PRESET, SEARCH),
    ),
    Design(
        "methods",
        "Methods and length of query",
        "Kuzu 2017, TEST-6",
        "Which method does best, and how does accuracy grow with the number of messages in a query?",
        _methods,
        (MESSAGES, PRESET, _among("all but unmasking, which is slow and needs long texts")),
    ),
    Design(
        "single-text",
        "A single known text",
        "Kuzu 2017, TEST-7",
        "How high does the true writer rank when each writer is known by one text, as long as a query?",
        _single_text,
        (MESSAGES, PRESET, _among("pba, scap, cng and rlp")),
    ),
    Design(
        "normalisation",
        "Raw against normalised text",
        "Kuzu 2017, TEST-8",
        "How much of the accuracy is lost when spelling is made standard?",
        _normalisation,
        (MESSAGES, PRESET, _among("iba and pba"), WORD_LIST),
    ),
)
