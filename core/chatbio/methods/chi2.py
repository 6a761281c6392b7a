"""The method of the 2015 paper: one feature type, chi-squared selection, and an SVM or naive Bayes."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats
from chatbio.errors import MaterialError
from chatbio.features import feature_types
from chatbio.features.annotation import find_tagger, has_lemma_list, lemma_language, tagger_language
from chatbio.features.dictionary import Dictionary
from chatbio.features.feature_types import DEPENDENCY_TYPES, FAMILIES, FEATURE_TYPES, needs_lemmas, needs_tags
from chatbio.features.matrices import Matrix, dense, shares, unit_rows, with_values
from chatbio.methods.base import Contribution, setting
from chatbio.methods.classifiers import Classifier, create_classifier
from chatbio.methods.common import InstanceMethod, evidence, filled
from chatbio.methods.gallery import Gallery
from chatbio.progress import SILENT, Progress
from chatbio.text.corpus import Texts
from chatbio.text.word_lists import read_word_list

PAPER = (
    "J. Kapočiūtė-Dzikienė, L. Šarkutė and A. Utka, The effect of author set size in authorship attribution "
    "for Lithuanian, Proceedings of the 20th Nordic Conference of Computational Linguistics, 2015"
)


@dataclass(kw_only=True, eq=False)
class Chi2(InstanceMethod):
    name = "chi2"
    title = "Selected features"
    summary = (
        "Counts one kind of feature in samples of each writer's known text, such as sequences of characters, "
        "dictionary forms of words or parts of speech, keeps those whose use differs most between the writers, "
        "and trains a classifier to tell the writers apart."
    )
    citation = f"{PAPER}."

    features: str = setting(
        "chr3",
        "What is counted; the number is the length of the n-grams. " + ", ".join(map(": ".join, FAMILIES.items())),
        choices=(*FEATURE_TYPES, *DEPENDENCY_TYPES),
    )
    classifier: str = setting("svm", "A linear SVM or multinomial naive Bayes", choices=("svm", "nb"))
    size: int = setting(30_000, "N-grams kept by chi-squared; 0 keeps all, as the paper does", within=(0, 1_000_000))
    smoothing: float = setting(1.0, "What nb adds to every count; less suits little text", within=(0.001, 10))
    language: str = setting(None, "The language of the lemmas, such as lt; that of the case if automatic")
    tagger: str = setting(None, "An installed spaCy model, or the folder of one, for the types that need tags")
    lemmas: str = setting(
        None, "Where lemmas come from; if automatic, the language's list if there is one", choices=("list", "tagger")
    )
    words: str = setting(None, "A file that lists the function words; else they come from the tagger or the gallery")

    dictionaries_: list[Dictionary] = field(init=False, repr=False)
    origins_: Floats = field(init=False, repr=False)
    scales_: Floats = field(init=False, repr=False)
    classifier_: Classifier = field(init=False, repr=False)

    def adapted(self, gallery: Gallery) -> Self:
        language, tagger = self.language or gallery.corpus.language, self.tagger or ""
        may_use_tagger = self.features == "fwd" or needs_lemmas(self.features)
        if needs_tags(self.features) or (may_use_tagger and (tagger or self.lemmas == "tagger")):
            tagger = find_tagger(tagger, language)
            language = language or tagger_language(tagger)
        lemmas = self.lemmas or ("tagger" if tagger and not has_lemma_list(language) else "list")
        if needs_lemmas(self.features) and lemmas == "list":
            language = lemma_language(language)
        return filled(replace(self, language=language, tagger=tagger, lemmas=lemmas), words="").with_instances(gallery)

    def fit(self, gallery: Gallery, progress: Progress = SILENT) -> Self:
        self.dictionaries_ = self._select(gallery.profiles())
        progress.report(0.3)
        instances, writers = self.instances(gallery)
        counts = self._counts(instances)
        if not counts.shape[1]:
            raise MaterialError(
                f"The known texts hold no features of the type {self.features}. Add known text, or choose another type."
            )
        # Like WEKA's SMO, the SVM first gives every feature the same range.
        if isinstance(counts, np.ndarray):
            self.origins_, self.scales_ = counts.mean(axis=0), np.maximum(np.ptp(counts, axis=0), 1e-3)
        else:
            highest = dense(shares(counts).max(axis=0))
            # An n-gram that only spans two messages may be in no instance, and then counts for nothing.
            self.scales_ = np.where(highest > 0, highest, np.inf)
        kind = "svm" if self.classifier == "svm" else "multinomial"
        classifier = create_classifier(kind, self.seed, smoothing=self.smoothing)
        self.classifier_ = classifier.fit(self._scaled(counts), writers, progress.part(0.5, 1))
        return self

    def score_block(self, texts: Texts, progress: Progress) -> Floats:
        return self.classifier_.score(self._scaled(self._counts(texts)))

    def explain(self, text: Texts, writer: int) -> list[Contribution]:
        row = self._scaled(self._counts(text))
        weights = dense(row)[0] * self.classifier_.slopes(row, writer)
        contributions = []
        for dictionary in self.dictionaries_:  # of which style markers have none, as they lie nowhere in the text
            own, weights = np.split(weights, [len(dictionary)])
            contributions += evidence(dictionary, np.flatnonzero(own), own[own != 0])
        return contributions

    def _select(self, profiles: Texts) -> list[Dictionary]:
        if self.features == "usm":
            return []
        if self.features == "fwd":
            listed = set(read_word_list(Path(self.words)).words) if self.words else None
            return [feature_types.function_words(profiles, listed, self.tagger)]
        counted = feature_types.orders(self.features, self.language if self.lemmas == "list" else "", self.tagger)
        return feature_types.select(profiles, counted, self.size)

    def _counts(self, texts: Texts) -> Matrix:
        if self.features == "usm":
            return feature_types.style_markers(texts)
        return sparse.hstack([dictionary.counts(texts) for dictionary in self.dictionaries_], "csr")

    def _scaled(self, counts: Matrix) -> Matrix:
        if self.classifier == "nb":
            return counts
        if isinstance(counts, np.ndarray):
            return np.asarray((counts - self.origins_) / self.scales_)
        return unit_rows(with_values(counts, counts.data / self.scales_[counts.indices]))
