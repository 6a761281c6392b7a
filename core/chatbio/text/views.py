"""Ways to read a text: as characters, as words, and with less and less left of the words."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count

import numpy as np
import regex
from numpy.typing import NDArray

from chatbio.results import Integers
from chatbio.text.arrays import blocks
from chatbio.text.corpus import HOLE, Corpus, Symbols, View
from chatbio.text.word_lists import fold

BLOCK = 1 << 17
COMMON_WORDS = 300

SPACE, LETTER, SINGLE, MARK = range(4)
_KINDS = regex.compile(
    r"([^\S\n])"
    # These scripts put no spaces between words, so each character is a token.
    r"|((?![\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}])[\p{L}\p{N}_])"
    r"|([^\p{M}\p{Emoji_Modifier}\u200c\u200d])"
    r"|(.)"
)
_LETTER = regex.compile(r"[\p{L}\p{M}--\p{Variation_Selector}]", regex.V1)


def code_points(text: str) -> Integers:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _characters(corpus: Corpus) -> Symbols:
    parts = [(start, corpus.text[start : start + BLOCK]) for start in range(0, len(corpus.text), BLOCK)]
    used = np.zeros(0x110000, bool)
    for _, text in parts:
        used[code_points(text)] = True
    used[ord(HOLE)] = False
    alphabet = np.flatnonzero(used)
    code_of = np.zeros(len(used), np.min_scalar_type(len(alphabet)))
    code_of[alphabet] = np.arange(len(alphabet))
    codes, starts = [], []
    for start, text in parts:
        points = code_points(text)
        kept = np.flatnonzero(points != ord(HOLE))
        codes.append(code_of[points[kept]])
        starts.append((kept + start).astype(np.int32))
    offsets = np.concatenate(starts)
    return Symbols(
        np.concatenate(codes), offsets, np.broadcast_to(np.int32(1), len(offsets)), list(map(chr, alphabet.tolist()))
    )


def _words(corpus: Corpus) -> Symbols:
    """Runs of letters and digits; any other character, a line break included, is a token by itself."""
    characters = corpus.symbols(CHARACTERS)
    kind_of = np.array([_KINDS.match(label).lastindex - 1 for label in characters.labels], np.uint8)
    point_of = code_points("".join(characters.labels))
    edges = np.searchsorted(characters.starts, np.append(corpus.breaks, len(corpus.text)).astype(np.int32))
    code_of: dict[str, int] = defaultdict(count().__next__)
    codes, starts, lengths = [], [], []
    for part in blocks(np.diff(edges), BLOCK):
        corpus.progress.check()
        stretch = slice(edges[part.start], edges[part.stop])
        points = point_of[characters.codes[stretch]]
        first, last = _token_edges(kind_of[characters.codes[stretch]], points)
        codes.append(np.fromiter(map(code_of.__getitem__, _cut(points, first, last)), np.int32, len(first)))
        offsets = characters.starts[stretch]
        starts.append(offsets[first])
        lengths.append(offsets[last] - offsets[first] + 1)
    return Symbols(np.concatenate(codes), np.concatenate(starts), np.concatenate(lengths), list(code_of))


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


def _cut(points: Integers, first: Integers, last: Integers) -> list[str]:
    """The tokens as strings, by one split, which is several times as fast as slicing each."""
    inside = np.zeros(len(points) + 1, np.int8)
    inside[first] = 1
    inside[last + 1] -= 1
    packed = points[np.cumsum(inside[:-1], dtype=np.int8).view(bool)]
    spaced = np.insert(packed, np.cumsum(last - first + 1)[:-1], ord(" "))
    return spaced.tobytes().decode("utf-32-le", "surrogatepass").split(" ")


def relabelled(symbols: Symbols, labels: Sequence[str]) -> Symbols:
    """The same tokens with a new label for each old one. Tokens that now share a label are one symbol."""
    code_of: dict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(code_of.__getitem__, labels), np.int32, len(labels))
    codes = codes.astype(np.min_scalar_type(len(code_of))) if len(code_of) < 1 << 16 else codes
    return Symbols(codes[symbols.codes], symbols.starts, symbols.lengths, list(code_of))


def commonest(corpus: Corpus, view: View, size: int) -> Integers:
    """The codes of the symbols that are most frequent in the known texts, in descending order."""
    symbols = corpus.symbols(view)
    counts = np.bincount(symbols.codes[: np.searchsorted(symbols.starts, np.int32(corpus.known_end))])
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
    words = corpus.symbols(WORDS)
    folded = relabelled(words, list(map(fold, words.labels)))
    kept = np.flatnonzero(np.array([label[0].isalnum() or label == "\n" for label in folded.labels])[folded.codes])
    return Symbols(folded.codes[kept], folded.starts[kept], folded.lengths[kept], folded.labels)


def _outline(corpus: Corpus) -> Symbols:
    """Each run of small letters, capitals or digits as one symbol. Spaces and punctuation stay as they were typed."""
    characters = corpus.symbols(CHARACTERS)
    outline = relabelled(characters, [_outline_of(label) for label in characters.labels])
    runs = np.array([label in "aA0" for label in outline.labels])
    continues = np.append(False, (outline.codes[1:] == outline.codes[:-1]) & runs[outline.codes[1:]])
    return _merged(outline, continues)


def _outline_of(character: str) -> str:
    if character.isdigit():
        return "0"
    return "A" if character.isupper() else "a" if _LETTER.match(character) else character


def _punctuation(corpus: Corpus) -> Symbols:
    """The outline, with each run of plain words as one symbol."""
    outline = corpus.symbols(OUTLINE)
    word, space = (np.array([each == label for each in outline.labels])[outline.codes] for label in "a ")
    between = space[1:-1] & word[:-2] & word[2:]
    continues = np.zeros(len(word), bool)
    continues[1:-1] = between
    continues[2:] |= between
    return relabelled(_merged(outline, continues), ["⟨words⟩" if label == "a" else label for label in outline.labels])


def _merged(symbols: Symbols, continues: NDArray[np.bool_]) -> Symbols:
    """Symbols that take in those that continue them."""
    first = np.flatnonzero(~continues)
    last = np.append(first[1:], len(continues)) - 1
    starts = symbols.starts[first]
    lengths = symbols.starts[last] - starts
    lengths += symbols.lengths[last]
    return Symbols(symbols.codes[first], starts, lengths, symbols.labels)


CHARACTERS = View("characters", _characters, separator="")
WORDS = View("words", _words)
PATTERNS = View("word patterns", masked_beyond(COMMON_WORDS))
WORDING = View("wording", _wording)
OUTLINE = View("outline", _outline, separator="")
PUNCTUATION = View("punctuation", _punctuation, separator="")
