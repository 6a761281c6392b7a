"""Ways to read a text: as characters, as words, and with less and less left of the words."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count, pairwise

import numpy as np
import regex
from numpy.typing import NDArray

from chatbio.arrays import Integers
from chatbio.text.arrays import code_points, end_to_end, narrowed, run_lengths, run_starts, slices, spread
from chatbio.text.corpus import CORPUS_BLOCK, HOLE, Corpus, SymbolView
from chatbio.text.symbols import Characters, Symbols
from chatbio.text.word_lists import fold
from chatbio.threads import from_threads

COMMON_WORDS = 300
TWIN_SORTS = 3

SPACE, LETTER, SINGLE, MARK = range(4)
_KINDS = regex.compile(
    r"([^\S\n])"
    # These scripts put no spaces between words, so each character is a token.
    r"|((?![\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}])[\p{L}\p{N}_])"
    r"|([^\p{M}\p{Emoji_Modifier}\u200c\u200d])"
    r"|(.)"
)
_LETTER = regex.compile(r"[\p{L}\p{M}--\p{Variation_Selector}]", regex.V1)


def _characters(corpus: Corpus) -> Symbols:
    parts = list(pairwise(corpus.cuts.tolist()))
    used = np.zeros(0x110000, bool)
    for part in parts:
        used[code_points(corpus.between(*part))] = True
    used[ord(HOLE)] = False
    alphabet = np.flatnonzero(used)
    code_of = np.zeros(len(used), np.min_scalar_type(len(alphabet)))
    code_of[alphabet] = np.arange(len(alphabet))

    def read(part: tuple[int, int]) -> tuple[Integers, Integers, Integers]:
        corpus.progress.check()
        points = code_points(corpus.between(*part))
        kept = points != ord(HOLE)
        starts, ends = np.flatnonzero(np.diff(kept, prepend=False, append=False)).reshape(-1, 2).T
        return code_of.take(points.compress(kept)), starts + part[0], ends - starts

    codes, starts, lengths = end_to_end(from_threads(read, parts))
    return Characters(codes, starts, lengths, list(map(chr, alphabet.tolist())))


def _words(corpus: Corpus) -> Symbols:
    """Runs of letters and digits; any other character, a line break included, is a token by itself."""
    labels = corpus.symbols(CHARACTERS).labels
    kind_of = np.array([_KINDS.match(label).lastindex - 1 for label in labels], np.uint8)
    point_of = code_points("".join(labels))
    code_of: dict[str, int] = defaultdict(count().__next__)

    def tokens(characters: Symbols) -> Symbols:
        points, offsets = point_of.take(characters.codes), characters.starts
        first, last = _token_edges(kind_of.take(characters.codes), points)
        twins = _twins(characters, first, last)
        new = np.flatnonzero(twins == np.arange(len(twins)))
        codes = np.empty(len(twins), np.int32)
        codes[new] = np.fromiter(map(code_of.__getitem__, _cut(points, first[new], last[new])), np.int32, len(new))
        return Symbols(codes.take(twins), offsets[first], offsets[last] - offsets[first] + 1, ())

    words = Symbols.joined(map(tokens, corpus.blocks(CHARACTERS)), ())
    return words.coded(words.codes, list(code_of))


def _token_edges(kinds: Integers, points: Integers) -> tuple[Integers, Integers]:
    """The first and last character of each token. A combining mark goes with the character before it."""
    marks = np.flatnonzero(kinds == MARK)
    if len(marks):
        bases = np.maximum.accumulate(np.where(kinds == MARK, 0, np.arange(len(kinds))))[marks]
        alone = (kinds[bases] == SPACE) | (points[bases] == ord("\n"))
        kinds[marks] = np.where(alone, SINGLE, kinds[bases])
        marks = marks[~alone]
    continues = np.zeros(len(kinds) + 1, bool)
    continues[1:-1] = (kinds[1:] == LETTER) & (kinds[:-1] == LETTER)
    continues[marks] = True
    visible = kinds != SPACE
    return np.flatnonzero(visible & ~continues[:-1]), np.flatnonzero(visible & ~continues[1:])


def _twins(characters: Symbols, first: Integers, last: Integers) -> Integers:
    """For each token the first that is the same, so that few need be made into strings. A long one is its own twin."""
    twins, sizes = np.zeros(len(first), np.int64), last - first + 1
    bits, character_bits = len(first).bit_length(), len(characters.labels).bit_length()
    unsure, read = np.arange(len(first)), 0
    for turn in range(TWIN_SORTS):
        # A token's twin so far, its next characters and its place share one integer, so that a plain sort does.
        keys, starts, left = twins.take(unsure), first.take(unsure) + read, sizes.take(unsure) - read
        fitting = (61 - bits - (bits if turn else 0)) // character_bits
        for index in range(fitting):
            keys <<= character_bits
            keys |= (characters.codes.take(starts + index, mode="clip").astype(np.int32) + 1) * (left > index)
        keys = (keys << 1 | (left > fitting)) << bits | unsure
        keys.sort()
        order, firsts = keys & (1 << bits) - 1, run_starts(keys >> bits)
        twins[order] = np.repeat(order[firsts], run_lengths(firsts, len(order)))
        unsure, read = unsure[left > fitting], read + fitting
    twins[unsure] = unsure
    return twins


def _cut(points: Integers, first: Integers, last: Integers) -> list[str]:
    """The tokens as strings, by one split, which is several times as fast as slicing each."""
    sizes = last - first + 2
    spaced = points.take(spread(first, sizes), mode="clip")
    spaced[np.cumsum(sizes) - 1] = ord(" ")
    return spaced[:-1].tobytes().decode("utf-32-le", "surrogatepass").split(" ")


def _merging(labels: Iterable[str]) -> tuple[Integers, list[str]]:
    """A code for each label, the same for equal ones, and the distinct labels."""
    code_of: dict[str, int] = defaultdict(count().__next__)
    # A loop in Python, as one in C would hold up the window for as long as a large vocabulary takes.
    return narrowed(np.array([code_of[label] for label in labels], np.int32)), list(code_of)


def relabelled(symbols: Symbols, labels: Iterable[str]) -> Symbols:
    """The same tokens with a new label for each old one. Tokens that now share a label are one symbol."""
    codes, distinct = _merging(labels)
    return symbols.coded(codes[symbols.codes], distinct)


def commonest(corpus: Corpus, view: SymbolView, size: int) -> Integers:
    """The codes of the symbols that are most frequent in the known texts, in descending order."""
    symbols = corpus.symbols(view)
    known, counts = symbols.codes[: symbols.before(np.array(corpus.known_end))], np.zeros(len(symbols.labels), np.int64)
    for part in slices(len(known), CORPUS_BLOCK):
        np.add.at(counts, known[part], 1)
    return np.argsort(-counts, kind="stable")[: min(size, np.count_nonzero(counts))]


def shape(token: str) -> str:
    """What is left of a word without its meaning. Punctuation and emoji stay as they are."""
    if token[0].isdigit():
        return "⟨0⟩"
    if not (token[0].isalpha() or token[0] == "_"):
        return token
    if token[0].isupper():
        return "⟨WORD⟩" if len(token) > 1 and token.isupper() else "⟨Word⟩"
    return "⟨word⟩"


def masked_beyond(size: int) -> Callable[[Corpus], Symbols]:
    """A reading in which all but the `size` commonest tokens become their shape."""

    def read(corpus: Corpus) -> Symbols:
        words = corpus.symbols(WORDS)
        labels = list(map(shape, words.labels))
        for code in commonest(corpus, WORDS, size).tolist():
            labels[code] = words.labels[code]
        return relabelled(words, labels)

    return read


def _wording(corpus: Corpus) -> Symbols:
    """The words in small letters, and the line breaks; nothing that punctuation or a shift key decides."""
    codes, labels = _merging(map(fold, corpus.symbols(WORDS).labels))
    wanted = np.array([label[0].isalnum() or label == "\n" for label in labels])

    def wording(words: Symbols) -> Symbols:
        folded = words.coded(codes.take(words.codes), labels)
        return folded.take(np.flatnonzero(wanted.take(folded.codes)))

    return Symbols.joined(map(wording, corpus.blocks(WORDS)), labels)


def _outline(corpus: Corpus) -> Symbols:
    """Each run of small letters, capitals or digits as one symbol. Spaces and punctuation stay as they were typed."""
    code_of, labels = _merging(map(_outline_of, corpus.symbols(CHARACTERS).labels))
    runs = np.array([label in "aA0" for label in labels])

    def outline(characters: Symbols) -> Symbols:
        codes = code_of.take(characters.codes)
        continues = np.append(False, (codes[1:] == codes[:-1]) & runs.take(codes[1:]))
        return _merged(characters.coded(codes, labels), continues)

    return Symbols.joined(map(outline, corpus.blocks(CHARACTERS)), labels)


def _outline_of(character: str) -> str:
    if character.isdigit():
        return "0"
    return "A" if character.isupper() else "a" if _LETTER.match(character) else character


def _punctuation(corpus: Corpus) -> Symbols:
    """The outline, with each run of plain words as one symbol."""
    labels = np.array(corpus.symbols(OUTLINE).labels)

    def punctuation(outline: Symbols) -> Symbols:
        word, space = ((labels == label).take(outline.codes) for label in "a ")
        between = space[1:-1] & word[:-2] & word[2:]
        continues = np.zeros(len(word), bool)
        continues[1:-1] = between
        continues[2:] |= between
        return _merged(outline, continues)

    renamed = ["⟨words⟩" if label == "a" else label for label in corpus.symbols(OUTLINE).labels]
    return Symbols.joined(map(punctuation, corpus.blocks(OUTLINE)), renamed)


def _merged(symbols: Symbols, continues: NDArray[np.bool_]) -> Symbols:
    """Symbols that take in those that continue them."""
    first = np.flatnonzero(~continues)
    last = np.append(first[1:], len(continues)) - 1
    starts = symbols.starts[first]
    lengths = symbols.starts[last] - starts
    lengths += symbols.lengths[last]
    return Symbols(symbols.codes[first], starts, lengths, symbols.labels)


CHARACTERS = SymbolView("characters", _characters, separator="")
WORDS = SymbolView("words", _words)
PATTERNS = SymbolView("word patterns", masked_beyond(COMMON_WORDS))
WORDING = SymbolView("wording", _wording)
OUTLINE = SymbolView("outline", _outline, separator="")
PUNCTUATION = SymbolView("punctuation", _punctuation, separator="")
