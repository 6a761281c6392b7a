"""The experiments of Kapočiūtė-Dzikienė, Šarkutė and Utka (2015): feature types, and the number of writers."""

import numpy as np

from chatbio.evaluation.arms import Arm, arm
from chatbio.evaluation.comparison import Comparison
from chatbio.evaluation.queries import QueryFolds
from chatbio.features.feature_types import FEATURE_TYPES
from chatbio.methods.base import Setting
from chatbio.methods.chi2 import Chi2
from chatbio.model import SettingValue
from chatbio.results import StudyResult
from chatbio.results.studies import (
    ComparisonCode,
)
from chatbio.workflows.studies.bench import MESSAGES, Bench, Design

PAPER_FOLDS = 10
WRITER_COUNTS = (3, 5, 10, 20, 50, 100)
USUAL_FEATURE_TYPES = ("usm", "fwd", "chr2", "chr3", "lex1", "lem1", "pos3", "lempos1")

_OF_CHI2 = {setting.name: setting for setting in Chi2.settings()}
ANNOTATION = tuple(_OF_CHI2[name] for name in ("language", "tagger", "words"))


def _arm(bench: Bench, trials: QueryFolds, features: str, classifier: str) -> Arm:
    chosen = {setting.name: bench.settings[setting.name] for setting in ANNOTATION if bench.settings[setting.name]}
    return arm(trials, "chi2", features=features, classifier=classifier, **chosen)


def _author_set(bench: Bench) -> StudyResult:
    trials, named = bench.trials, bench.listed("features")
    types = FEATURE_TYPES if named == ["all"] else named or USUAL_FEATURE_TYPES
    writers, most = len(trials.texts), min(len(trials.texts), bench.settings["writers"])
    places = np.lexsort((-trials.gallery.sizes, -trials.texts)).argsort()  # the writers with most texts come first
    sizes = [*(size for size in WRITER_COUNTS if size < most), most]
    full = {n: trials.take(places[trials.gallery.authors] < n) if n < writers else trials for n in sizes}
    even = max(int(full[most].texts.min()), PAPER_FOLDS * trials.messages)
    balanced = {n: some.thinned(even) if some.texts.max() > even else some for n, some in full.items()}

    def sets(code: ComparisonCode, sized: dict[int, QueryFolds], **values: SettingValue) -> Comparison:
        classifier = bench.settings["classifier"]
        arms = {(name, n): _arm(bench, some, name, classifier) for name in types for n, some in sized.items()}
        return Comparison(code, arms, apart=True, values=values)

    return bench.compare(sets(ComparisonCode.FULL_SETS, full), sets(ComparisonCode.BALANCED_SETS, balanced, texts=even))


def _all_features(bench: Bench) -> StudyResult:
    classifiers = _OF_CHI2["classifier"].choices
    arms = {(name, kind): _arm(bench, bench.trials, name, kind) for name in FEATURE_TYPES for kind in classifiers}
    return bench.compare(Comparison(ComparisonCode.FEATURE_TYPES, arms))


AUTHOR_SET_DESIGNS = (
    Design(
        "author-set",
        _author_set,
        (
            MESSAGES,
            Setting(
                "features",
                str,
                None,
                f"Types separated by commas, or all; if automatic, {', '.join(USUAL_FEATURE_TYPES)}",
            ),
            Setting("writers", int, WRITER_COUNTS[-1], "The most writers in a set", low=2, high=1000),
            _OF_CHI2["classifier"],
            *ANNOTATION,
        ),
        PAPER_FOLDS,
    ),
    Design(
        "all-features",
        _all_features,
        (MESSAGES, *ANNOTATION),
        PAPER_FOLDS,
    ),
)
