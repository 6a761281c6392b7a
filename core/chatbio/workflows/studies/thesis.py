"""TEST-1 to TEST-8 of Kuzu (2017, chapter 6). Whatever a test does not vary stays at its default, or a preset's."""

from dataclasses import replace
from typing import Any

import numpy as np

from chatbio.evaluation.arms import Arm
from chatbio.evaluation.comparison import Comparison, listing
from chatbio.evaluation.measures import cmc
from chatbio.evaluation.queries import QueryFolds
from chatbio.evaluation.respelling import respelt
from chatbio.features.dictionary import RANKINGS, select
from chatbio.features.matrices import column_sums
from chatbio.methods import METHOD_NAMES
from chatbio.methods.base import Setting
from chatbio.methods.iba import Iba
from chatbio.methods.pba import Pba
from chatbio.methods.presets import IBA_PRESETS, WEIGHTINGS
from chatbio.results import StudyResult
from chatbio.results.studies import (
    ComparisonCode,
    DictionaryCoverage,
)
from chatbio.workflows.studies.bench import MESSAGES, Bench, Design
from chatbio.workflows.studies.classifiers import SEARCH, compare_classifiers

NGRAMS = (*(("characters", n) for n in range(2, 7)), ("words", 1), ("words", 2))
DICTIONARY_SIZES = (1000, 2500, 5000, 10_000)
COMPONENTS_TRIED = (2, 5, 10, 25, 50, 100, 200, 300, 500, 700)
QUERIES = (1, 2, 5, 10, 25, 50)


def _feature_types(bench: Bench) -> StudyResult:
    ngrams = {f"{unit}={n}": bench.arm("iba", unit=unit, n=n) for unit, n in NGRAMS}
    common: dict[str, Any] = {"n": 5, "size": 2500, "ranking": "gfr"}
    kinds = {
        "svm": bench.arm("svm", **common, **WEIGHTINGS["no weighting"]),
        "lowbow": bench.arm("lowbow", **common, histograms=12),
        "stylometry": bench.arm("stylometry", classifier="svm"),
    }
    return bench.compare(listing(ComparisonCode.NGRAMS, ngrams), listing(ComparisonCode.FEATURES_IN_SVM, kinds))


def _dictionary(bench: Bench) -> StudyResult:
    arms = {(name, size): bench.arm("iba", ranking=name, size=size) for name in RANKINGS for size in DICTIONARY_SIZES}
    found = bench.compare(Comparison(ComparisonCode.DICTIONARIES, arms))
    method = Iba(preset=bench.settings["preset"]).adapted(bench.trials.gallery)
    profiles = bench.trials.gallery.profiles().counts(method.view, method.n)
    totals = column_sums(profiles)
    coverage = []
    for (ranking, size), _ in bench.progress.part(1, 1).each(list(arms)):
        kept = select(profiles, ranking, size)
        shares = len(kept) / np.count_nonzero(totals).item(), float(totals[kept].sum() / totals.sum())
        coverage.append(DictionaryCoverage(ranking, size, method.n, len(kept), *shares))
    return replace(found, coverage=tuple(coverage))


def _weighting(bench: Bench) -> StudyResult:
    arms = {(name, n): bench.arm("iba", n=n, **weights) for name, weights in WEIGHTINGS.items() for n in range(3, 7)}
    return bench.compare(Comparison(ComparisonCode.WEIGHTING, arms))


def _projection(bench: Bench) -> StudyResult:
    trials, gallery = bench.trials, bench.trials.gallery

    def subspaces(method: str, baseline: dict[str, Arm], kinds: tuple[str, ...], most: int, **fixed: Any) -> Comparison:
        counts = [*(count for count in COMPONENTS_TRIED if count < most), min(most, COMPONENTS_TRIED[-1])]
        arms = {(name, count): each for name, each in baseline.items() for count in counts}
        arms |= {(kind, n): bench.arm(method, projection=kind, components=n, **fixed) for kind in kinds for n in counts}
        return Comparison(ComparisonCode.PROJECTION, arms, values={"method": method})

    known, unprojected = trials.known(0), bench.arm("iba", projection="none")
    instances = len(Iba(preset=bench.settings["preset"]).adapted(known).instances(known)[0])
    profiles = {"rlp": bench.arm("rlp", n=4, size=10_000)}
    found = bench.compare(
        subspaces("iba", {"none": unprojected}, ("lsa",), max(instances, 2)),
        subspaces("pba", profiles, ("pca", "ica"), len(gallery.writers) - 1, n=4, size=10_000, ranking="ldr"),
    )
    fitted = Pba(projection="pca", seed=bench.seed).adapted(gallery).fit(gallery, bench.progress.part(1, 1))
    variances = fitted.projection_.singular_values.astype(float) ** 2 if fitted.projection_ else np.empty(0)
    return replace(found, variances=tuple((variances / variances.sum()).tolist()))


def _lengths(trials: QueryFolds) -> list[int]:
    return sorted({trials.messages, *(length for length in QUERIES if length <= trials.longest)})


def _methods(bench: Bench) -> StudyResult:
    names = bench.listed("methods") or [name for name in METHOD_NAMES if name != "unmasking"]
    arms = {
        (name, length): bench.arm(name, bench.trials, length) for name in names for length in _lengths(bench.trials)
    }
    return bench.compare(
        listing(ComparisonCode.METHODS, {name: bench.arm(name) for name in names}),
        Comparison(ComparisonCode.METHODS_BY_LENGTH, arms, apart=True),
    )


def _single_text(bench: Bench) -> StudyResult:
    trials, writers = replace(bench.trials, single=True), len(bench.trials.gallery.writers)
    arms = {name: bench.arm(name, trials) for name in bench.listed("methods") or ("pba", "scap", "cng", "rlp")}
    found = bench.compare(listing(ComparisonCode.SINGLE_TEXT, arms))
    ranks = {name: bench.placings[each].ranks for name, each in arms.items() if each in bench.placings}
    return replace(found, cmc={name: tuple(cmc(own, writers).tolist()) for name, own in ranks.items()})


def _normalisation(bench: Bench) -> StudyResult:
    gallery, changed = respelt(bench.trials.gallery, bench.settings["words"] or "", bench.progress.part(0, 0.2))
    versions = {"raw": bench.trials, "normalised": replace(bench.trials, gallery=gallery)}

    def both(method: str) -> Comparison:
        arms = {
            (name, n): bench.arm(method, trials, n) for name, trials in versions.items() for n in _lengths(bench.trials)
        }
        return Comparison(ComparisonCode.NORMALISATION, arms, apart=True, values={"method": method})

    comparisons = map(both, bench.listed("methods") or ("iba", "pba"))
    found = replace(bench, progress=bench.progress.part(0.2, 1)).compare(*comparisons)
    return replace(found, respelt=changed, best=None)


def _among(default: str) -> Setting:
    return Setting("methods", str, None, f"The methods, separated by commas; if automatic, {default}")


PRESET = Setting("preset", str, "none", "Run pba and iba as the thesis did on one of its corpora", tuple(IBA_PRESETS))
WORD_LIST = Setting("words", str, None, "A word list or Hunspell dictionary; if automatic, the gallery's own spellings")

THESIS_DESIGNS = (
    Design("feature-types", _feature_types, (MESSAGES, PRESET)),
    Design("dictionary", _dictionary, (MESSAGES, PRESET)),
    Design("weighting", _weighting, (MESSAGES, PRESET)),
    Design("projection", _projection, (MESSAGES, PRESET)),
    Design("classifiers", compare_classifiers, (MESSAGES, PRESET, SEARCH)),
    Design("methods", _methods, (MESSAGES, PRESET, _among("all but unmasking, which is slow and needs long texts"))),
    Design("single-text", _single_text, (MESSAGES, PRESET, _among("pba, scap, cng and rlp"))),
    Design("normalisation", _normalisation, (MESSAGES, PRESET, _among("iba and pba"), WORD_LIST)),
)
