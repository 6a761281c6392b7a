"""The 95 style features of Kuzu 2017, Table 4.1: 4 of characters, 79 of words and 12 of syntax."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import regex
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.features.annotation import LOWER_CASE
from chatbio.features.matrices import presence, with_values
from chatbio.text.corpus import Corpus, SymbolView, Texts
from chatbio.text.symbols import Symbols
from chatbio.text.views import CHARACTERS
from chatbio.threads import IMPORTING

VOWELS = "aeiouıæøœəаеиоуыэюяієαεηιουω"
BRUNET = 0.172
LENGTHS = {f"{n}-letter": (n, n) for n in range(1, 16)} | {"short": (1, 3), "middle-sized": (4, 7), "long": (8, 10**9)}

_SIGNS = regex.compile(
    r"(\.{3,}|…)"
    r"|([:;=]['-]?(?:[)\]]+|[DPp]+\b)|\b[xX]D+\b|\^_*\^|<3|[😀-😎😗-😝🙂🤗🤣🥰☺❤👍])"
    r"|([:;=]['-]?(?:[(\[]+|[Ss]\b|[/\\|](?!\S))|[😒-😖😞-😭🙁☹💔👎])"
)


def _signs(corpus: Corpus) -> Symbols:
    found = [(sign.lastindex - 1, *sign.span()) for sign in _SIGNS.finditer(corpus.text, concurrent=True)]
    codes, starts, ends = np.array(found, np.int32).reshape(-1, 3).T.copy()
    return Symbols(codes, starts, ends - starts, ["ellipses", "positive emoticons", "negative emoticons"])


SIGNS = SymbolView("ellipses and emoticons", _signs)

_CHARACTER_KINDS: dict[str, Callable[[str], bool]] = {
    "characters": lambda character: character != "\n",
    "letters": str.isalpha,
    "capitals": str.isupper,
    "digits": str.isdigit,
    "punctuation": lambda character: unicodedata.category(character).startswith("P"),
    "marks #?&%!$": "#?&%!$".__contains__,
    "marks ,;:\\'/*": ",;:\\'’/*".__contains__,
}
_WORD_KINDS = [f"{length} words{start}" for length in LENGTHS for start in ("", " starting with a vowel")]
_SYNTAX = [*list(_CHARACTER_KINDS)[-3:], "ellipses", "positive emoticons", "negative emoticons"]
_PER_WORD = [
    "letters of words",
    "unique words",
    "words used twice",
    *_WORD_KINDS,
    *(f"unique {k}" for k in _WORD_KINDS),
]

# What is counted, and what the count is divided by.
RATIOS = [
    ("letters", "characters"),
    ("capitals", "characters"),
    ("capitals", "letters"),
    ("digits", "characters"),
    *((counted, "words") for counted in _PER_WORD),
    *((counted, per) for counted in _SYNTAX for per in ("words", "characters")),
]
FEATURES = [*(f"{counted} / {per}" for counted, per in RATIOS), "Guiraud's R", "Dugast's U", "Brunet's W", "Herdan's C"]


@dataclass(frozen=True, eq=False)
class Quantity:
    """Something counted in texts: each symbol's count times its weight."""

    view: SymbolView
    columns: Integers  # the symbols that the texts use
    counts: sparse.csr_array  # texts by those symbols
    weights: Floats


def quantities(texts: Texts, vowels: str = VOWELS) -> dict[str, Quantity]:
    found = {}
    columns, counts, labels = _used(texts, CHARACTERS)
    for name, test in _CHARACTER_KINDS.items():
        found[name] = Quantity(CHARACTERS, columns, counts, np.array(list(map(test, labels)), np.float32))
    columns, counts, labels = _used(texts, SIGNS)
    for name in texts.corpus.symbols(SIGNS).labels:
        found[name] = Quantity(SIGNS, columns, counts, np.array([label == name for label in labels], np.float32))
    columns, counts, labels = _used(texts, LOWER_CASE)
    kinds, distinct = _word_kinds(labels, vowels), presence(counts)
    for name, weights in kinds.items():
        found[name] = Quantity(LOWER_CASE, columns, counts, weights)
        found[f"unique {name}"] = Quantity(LOWER_CASE, columns, distinct, weights)
    found["words used twice"] = Quantity(LOWER_CASE, columns, with_values(counts, counts.data == 2), kinds["words"])
    return found


def style_features(texts: Texts, vowels: str = VOWELS) -> Floats:
    """A row for each text, in the order of FEATURES. A ratio to nothing is 0."""
    totals = {name: quantity.counts @ quantity.weights for name, quantity in quantities(texts, vowels).items()}
    ratios = [totals[counted] / np.maximum(totals[per], 1) for counted, per in RATIOS]
    words, unique = np.maximum(totals["words"], 2), np.maximum(totals["unique words"], 1)
    richness = [
        unique / np.sqrt(words),
        np.log(words) ** 2 / np.log(words / np.minimum(unique, words - 0.5)),  # finite where no word repeats
        words ** (unique**-BRUNET),
        np.log(unique) / np.log(words),
    ]
    return np.column_stack([*ratios, *richness]).astype(np.float32)


def discoveries(features: Floats, writers: Integers, rate: float) -> Integers:
    """The features whose means differ between writers: an F test each, held to a false discovery rate.

    The rule is Benjamini and Hochberg's. Where it finds none, as with one text a writer, all are kept.
    """
    with IMPORTING:
        from scipy import stats

    sizes = np.bincount(writers)
    if len(sizes) < 2 or sizes.max() < 2:
        return np.arange(features.shape[1])
    groups = np.split(features[np.argsort(writers)].astype(np.float64), np.cumsum(sizes)[:-1])
    chances = np.nan_to_num(stats.f_oneway(*groups).pvalue, nan=1)  # a feature that never varies has none
    passed = np.flatnonzero(stats.false_discovery_control(chances) <= rate)
    return passed if len(passed) else np.arange(len(chances))


def _used(texts: Texts, view: SymbolView) -> tuple[Integers, sparse.csr_array, list[str]]:
    counts, labels = texts.counts(view, 1), texts.corpus.symbols(view).labels
    columns = np.flatnonzero(np.bincount(counts.indices))
    return columns, counts[:, columns], [labels[column] for column in columns.tolist()]


def _word_kinds(labels: Sequence[str], vowels: str) -> dict[str, Floats]:
    """A word is a token that starts with a letter. An accent does not change whether that letter is a vowel."""
    lengths = np.array([len(label) * label[0].isalpha() for label in labels])
    initials = {initial: unicodedata.normalize("NFD", initial)[0] in vowels for initial in {x[0] for x in labels}}
    vowel = np.array([initials[label[0]] for label in labels], bool)
    kinds = {"words": lengths > 0, "letters of words": lengths}
    for name, (low, high) in LENGTHS.items():
        kinds[f"{name} words"] = (low <= lengths) & (lengths <= high)
        kinds[f"{name} words starting with a vowel"] = kinds[f"{name} words"] & vowel
    return {name: weights.astype(np.float32) for name, weights in kinds.items()}
