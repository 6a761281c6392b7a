"""The 29 feature types of Kapočiūtė-Dzikienė, Šarkutė and Utka (2015), and their selection by chi-squared."""

from collections.abc import Collection
from functools import cache

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.annotation import LOWER_CASE, combined, dependencies, lemmas, morphology, parts_of_speech
from chatbio.features.dictionary import Dictionary
from chatbio.features.matrices import TINY, by_row, column_sums, presence, row_sums, with_values
from chatbio.text.corpus import Corpus, SymbolView, Texts
from chatbio.text.symbols import Symbols
from chatbio.text.views import CHARACTERS, WORDS, relabelled

FAMILIES = {
    "usm": "style markers",
    "fwd": "function words",
    "chr": "characters",
    "lex": "words",
    "lem": "lemmas",
    "pos": "parts of speech",
    "lexpos": "words with parts of speech",
    "lempos": "lemmas with parts of speech",
    "lexmorf": "words with morphology",
    "lemmorf": "lemmas with morphology",
    "dep": "grammatical relations",
}
FEATURE_TYPES = (
    "usm",
    "fwd",
    *(f"chr{n}" for n in range(2, 8)),
    *(f"{family}{n}" for family in list(FAMILIES)[3:-1] for n in (1, 2, 3)),
)
DEPENDENCY_TYPES = ("dep1", "dep2", "dep3")  # beyond the paper's

# The paper's prepositions, pronouns, conjunctions, particles and interjections, as Universal Dependencies tags them.
CLOSED_CLASSES = {"ADP", "PRON", "DET", "CCONJ", "SCONJ", "PART", "INTJ"}
FUNCTION_WORDS = 150
TYPE_TOKEN_WINDOW = 100  # words over which the type/token ratio is standardised
SENTENCE_ENDS = set(".!?…。！？؟।\n")


def needs_lemmas(features: str) -> bool:
    return features.startswith("lem")


def needs_tags(features: str) -> bool:
    return "pos" in features or "morf" in features or features in DEPENDENCY_TYPES


def orders(features: str, language: str, tagger: str) -> list[tuple[SymbolView, int]]:
    """What a type of n-gram counts. N-grams of tokens include the shorter ones, and those of characters do not."""
    family, longest = features[:-1], int(features[-1])
    if family == "chr":
        return [(CHARACTERS, longest)]
    if family == "dep":
        return [(dependencies(tagger, n), 1) for n in range(1, longest + 1)]
    view = lemmas(language, tagger) if needs_lemmas(family) else WORDS
    if needs_tags(family):
        tags = morphology(tagger) if family.endswith("morf") else parts_of_speech(tagger)
        view = tags if family == "pos" else combined(view, tags)
    return [(view, n) for n in range(1, longest + 1)]


def chi_squared(profiles: sparse.csr_array) -> Floats:
    """How far each n-gram's counts are from those expected if all writers used it at the same rate."""
    totals, shares = column_sums(profiles), row_sums(profiles) / max(profiles.sum(), 1)
    squares = np.bincount(profiles.indices, profiles.data.astype(float) ** 2 / by_row(profiles, shares), len(totals))
    return np.asarray(squares / np.maximum(totals, TINY) - totals)


def select(profiles: Texts, counted: list[tuple[SymbolView, int]], size: int) -> list[Dictionary]:
    """The `size` n-grams with the highest chi-squared, of those used twice or more. A size of 0 keeps every one."""
    counts = [profiles.counts(view, n) for view, n in counted]
    totals, merit = (np.concatenate(list(map(measure, counts))) for measure in (column_sums, chi_squared))
    usable = np.flatnonzero(totals > (1 if size and totals.max(initial=0) > 1 else 0))
    kept = np.zeros(len(merit), bool)
    kept[usable[np.argsort(-merit[usable], kind="stable")[: size or None]]] = True
    parts = np.split(kept, np.cumsum([part.shape[1] for part in counts])[:-1])
    return [Dictionary(view, n, np.flatnonzero(part)) for (view, n), part in zip(counted, parts, strict=True)]


def function_words(profiles: Texts, listed: Collection[str] | None, tagger: str) -> Dictionary:
    """Those listed, or else those that the tagger finds, or else the words that most writers use most."""
    view = _closed_class(tagger) if tagger and listed is None else LOWER_CASE
    counts, labels = profiles.counts(view, 1), profiles.corpus.symbols(view).labels
    used: Integers = np.flatnonzero(column_sums(counts))
    used = used[[labels[word][0].isalpha() and (listed is None or labels[word] in listed) for word in used]]
    if listed is None and not tagger:
        spread = column_sums(with_values(counts, np.log1p(counts.data)))
        used = np.sort(used[np.lexsort((-spread[used], -column_sums(presence(counts))[used]))[:FUNCTION_WORDS]])
    return Dictionary(view, 1, used)


@cache
def _closed_class(tagger: str) -> SymbolView:
    def read(corpus: Corpus) -> Symbols:
        tagged = corpus.symbols(combined(LOWER_CASE, parts_of_speech(tagger)))
        parts = (label.rpartition("_") for label in tagged.labels)
        return relabelled(tagged, [word if tag in CLOSED_CLASSES else "⟨other⟩" for word, _, tag in parts])

    return SymbolView("function words", read)


def style_markers(texts: Texts) -> Floats:
    """For each text: words in a sentence, letters in a word, and the standardised type/token ratio."""
    symbols = texts.corpus.symbols(LOWER_CASE)
    tokens, rows = texts.positions(LOWER_CASE, 1)
    codes = symbols.codes[tokens]
    is_word = np.array([label[0].isalnum() for label in symbols.labels])[codes]
    ends = np.array([label in SENTENCE_ENDS for label in symbols.labels])[codes]
    sentences, tokens, rows, codes = (values[is_word] for values in (np.cumsum(ends), tokens, rows, codes))
    words = np.bincount(rows, minlength=len(texts))
    opening = (np.diff(sentences, prepend=-1) != 0) | (np.diff(rows, prepend=-1) != 0)

    # Only whole windows count, unless the text is shorter than one.
    counted = np.where(words < TYPE_TOKEN_WINDOW, words, words - words % TYPE_TOKEN_WINDOW)
    places = np.arange(len(rows)) - (np.cumsum(words) - words)[rows]
    windows = np.cumsum(places % TYPE_TOKEN_WINDOW == 0)
    new_types = np.unique(windows * len(symbols.labels) + codes, return_index=True)[1]
    types = np.bincount(rows[new_types], places[new_types] < counted[rows[new_types]], len(texts))

    sums = np.column_stack([words, np.bincount(rows, symbols.lengths[tokens], len(texts)), types])
    sizes = np.column_stack([np.bincount(rows, opening, len(texts)), words, counted])
    return np.asarray(sums / np.maximum(sizes, 1), np.float32)
