"""Words as a linguist counts them: “don't” is one, and so, where signs count, is “:-)”."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import count

import numpy as np
import regex

from chatbio.arrays import Flags
from chatbio.search.ordering import alphabetical
from chatbio.text.corpus import Corpus, SymbolView
from chatbio.text.symbols import Symbols
from chatbio.text.views import WORDS, relabelled
from chatbio.text.word_lists import fold

LINE_BREAK = "\n"  # the first token of every corpus; no string of tokens crosses one

_APOSTROPHES = "'’‘ʼ´`"
_WORD = regex.compile(r"[\p{L}\p{N}]")
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_NEEDLESS_SPACE = regex.compile(rf"(?<={_UNSPACED}) (?={_UNSPACED})")


@dataclass(frozen=True)
class Counting:
    match_case: bool = False
    signs: bool = False  # punctuation and emoji are tokens; otherwise they are passed over

    @property
    def view(self) -> SymbolView:
        return _view(self)


WORDS_ALONE = Counting()


def written(tokens: Iterable[str]) -> str:
    text = " ".join(tokens)
    return text if text.isascii() else str(_NEEDLESS_SPACE.sub("", text))


def line_breaks(tokens: Symbols) -> Flags:
    breaks: Flags = tokens.codes == tokens.codes[0]
    return breaks


@cache
def _view(counting: Counting) -> SymbolView:
    return SymbolView(str(counting), partial(_counted, counting))


def _counted(counting: Counting, corpus: Corpus) -> Symbols:
    tokens = corpus.symbols(_TOKENS)
    if not counting.signs:
        wanted = _are_words(tokens.labels).take(tokens.codes) | line_breaks(tokens)
        tokens = tokens.take(np.flatnonzero(wanted))
    # An accented letter is one code point on most keyboards and two on some.
    labels = (unicodedata.normalize("NFC", label) for label in tokens.labels)
    tokens = relabelled(tokens, labels if counting.match_case else map(fold, labels))
    # With codes in alphabetical order, strings of tokens are numbered in that order too.
    ranks = alphabetical(tokens.labels).astype(tokens.codes.dtype)
    return tokens.coded(ranks.take(tokens.codes), [tokens.labels[code] for code in np.argsort(ranks).tolist()])


def _are_words(labels: Sequence[str]) -> Flags:
    return np.array([label.isalnum() or _WORD.search(label) is not None for label in labels], bool)


def _tokens(corpus: Corpus) -> Symbols:
    """The engine's tokens, joined across an apostrophe inside a word and along a row of signs."""
    labels = corpus.symbols(WORDS).labels
    is_word = _are_words(labels)
    is_sign = ~is_word & np.array([label != LINE_BREAK for label in labels])
    is_apostrophe = np.array([label in _APOSTROPHES for label in labels])
    code_of: dict[str, int] = defaultdict(count(len(labels)).__next__, {label: at for at, label in enumerate(labels)})

    def joined(block: Symbols) -> Symbols:
        word, sign, apostrophe = (kind.take(block.codes) for kind in (is_word, is_sign, is_apostrophe))
        ends = block.starts + block.lengths
        touches = block.starts[1:] == ends[:-1]
        inside = apostrophe[1:-1] & word[:-2] & word[2:] & touches[:-1] & touches[1:]
        continues = np.append(False, touches & sign[1:] & sign[:-1])
        continues[1:-1] |= inside
        continues[2:] |= inside
        first = np.flatnonzero(~continues)
        last = np.append(first[1:], len(continues)) - 1
        codes, starts, ends = block.codes[first].astype(np.int32), block.starts[first], ends[last]
        several, origin = np.flatnonzero(last > first), int(starts[0])
        text = corpus.between(origin, int(ends[-1]))
        edges = zip((starts[several] - origin).tolist(), (ends[several] - origin).tolist(), strict=True)
        codes[several] = [code_of[text[start:end]] for start, end in edges]
        return Symbols(codes, starts, ends - starts, ())

    tokens = Symbols.joined(map(joined, corpus.blocks(WORDS)), ())
    return tokens.coded(tokens.codes, list(code_of))


_TOKENS = SymbolView("tokens", _tokens)
