from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chatbio.methods.gallery import Gallery
from chatbio.text import arrays, ngrams
from chatbio.text import corpus as corpus_module
from chatbio.text.corpus import HOLE, Corpus, Texts
from chatbio.text.views import CHARACTERS, PATTERNS, WORDS
from material import lines, make_material


def counted(texts, view, n):
    matrix = texts.counts(view, n)
    rows = (matrix[[row]] for row in range(len(texts)))
    return [{texts.corpus.label(view, n, c): v for c, v in zip(r.indices, r.data, strict=True)} for r in rows]


def by_hand(text, n):
    text = f"\n{text}\n"
    return Counter(text[i : i + n] for i in range(len(text) - n + 1))


def tokens(text):
    corpus = Corpus([text])
    words = corpus.symbols(WORDS)
    found = [words.labels[code] for code in words.codes]
    assert found == [corpus.text[s : s + n] for s, n in zip(words.starts, words.lengths, strict=True)]
    return found[1:-1]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text("ab \nAİı😀中\u0301\x00", max_size=30), min_size=1, max_size=5), st.integers(1, 6))
def test_character_counts_are_exact(texts, n):
    assert counted(Corpus([], texts).questioned, CHARACTERS, n) == [by_hand(text, n) for text in texts]


def test_counts_do_not_depend_on_the_blocks(monkeypatch):
    texts = lines(0, 40)
    words = counted(Corpus([], texts).questioned, WORDS, 2)
    monkeypatch.setattr(ngrams, "BLOCK_BITS", 6)
    monkeypatch.setattr(corpus_module, "CORPUS_BLOCK", 50)
    questioned = Corpus([], texts).questioned
    assert counted(questioned, CHARACTERS, 4) == [by_hand(text, 4) for text in texts]
    assert counted(questioned, WORDS, 2) == words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don't  stop!!", ["Don", "'", "t", "stop", "!", "!"]),
        ("नमस्ते दुनिया", ["नमस्ते", "दुनिया"]),
        ("ok👍🏽❤️ 2nite\nx", ["ok", "👍🏽", "❤️", "2nite", "\n", "x"]),
        ("你好ok", ["你", "好", "ok"]),
        ("\u0301a \u0301", ["\u0301", "a", "\u0301"]),
    ],
)
def test_tokens_keep_case_marks_and_emoji(text, expected):
    assert tokens(text) == expected


@pytest.mark.parametrize("signs", [0, 1_500])
def test_words_that_differ_in_one_letter_or_in_length_stay_apart(signs):
    chance = np.random.default_rng(0)
    words = [f"{'a' * before}{letter}{'a' * after}" for before in range(32) for letter in "ab" for after in (0, 1, 9)]
    typed = [*chance.permutation(words * 3).tolist(), *map(chr, range(0x4E00, 0x4E00 + signs))]
    assert tokens(" ".join(typed)) == typed


def test_a_hole_counts_as_nothing_and_keeps_offsets():
    corpus = Corpus([], [f"a{HOLE}{HOLE} b"])
    assert counted(corpus.questioned, CHARACTERS, 2) == [by_hand("a b", 2)]
    assert corpus.symbols(WORDS).starts.tolist() == [0, 1, 5, 6]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text(f"ab {HOLE}😀", max_size=12), min_size=1, max_size=4), st.data())
def test_offsets_lead_to_the_same_characters_as_in_one_string(texts, data):
    corpus, whole = Corpus(texts), "\n".join(["", *texts, ""])
    start, end = sorted(data.draw(st.lists(st.integers(0, len(whole)), min_size=2, max_size=2)))
    assert corpus.between(start, end) == whole[start:end]
    characters, offsets = corpus.symbols(CHARACTERS), [at for at, c in enumerate(whole) if c != HOLE]
    first, last = characters.before(np.array([start, end]))
    inside = [offset for offset in offsets if start <= offset < end]
    assert characters.take(slice(first, last)).starts.tolist() == inside
    assert characters.take(np.arange(first, last)).starts.tolist() == inside


@pytest.mark.parametrize("orders", [(2, 3, 9), (9, 3, 2), (3, 9, 2)])
def test_ngrams_have_the_same_numbers_in_whatever_order_they_are_asked_for(orders):
    texts = lines(0, 40)
    corpus = Corpus([], texts)
    first = {n: corpus.questioned.counts(CHARACTERS, n) for n in orders}
    for n in orders:
        alone = Corpus([], texts).questioned.counts(CHARACTERS, n)
        assert (alone != first[n]).nnz == (alone != corpus.questioned.counts(CHARACTERS, n)).nnz == 0


def test_patterns_keep_only_words_that_are_common_in_the_known_texts():
    questioned = Corpus(["the cat"], ["the Dog BIT 12 men men!"]).questioned
    expected = {"\n": 2, "the": 1, "⟨Word⟩": 1, "⟨WORD⟩": 1, "⟨0⟩": 1, "⟨word⟩": 2, "!": 1}
    assert counted(questioned, PATTERNS, 1) == [expected]


@pytest.mark.parametrize("options", [{}, {"cut": False}, {"shuffle": np.random.default_rng(0)}])
def test_instances_hold_each_message_once_under_its_writer(options):
    material = make_material(writers=3, messages=60)
    instances, authors = Gallery.of(material).instances(400, **options)
    assert 300 < instances.lengths.mean() < 500
    for number, writer in enumerate(material.writers):
        found = "\n".join(instances.take(np.flatnonzero(authors == number)).strings()).split("\n")
        assert Counter(found) == Counter(message.text for message in writer.messages)


@pytest.mark.parametrize("slab", [0, 50, 10_000])
def test_parts_are_joined_in_order_whatever_the_size_of_a_slab(monkeypatch, slab):
    monkeypatch.setattr(arrays, "SLAB", slab)
    numbers, rows = np.arange(40, dtype=np.int32), np.arange(80.0).reshape(40, 2)
    cuts = [0, 3, 3, 20, 39]
    joined = arrays.end_to_end(zip(np.split(numbers, cuts), np.split(rows, cuts), strict=True))
    assert [(part.dtype, part.tolist()) for part in joined] == [(part.dtype, part.tolist()) for part in (numbers, rows)]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text(f"ab .\n{HOLE}", max_size=30), min_size=1, max_size=4), st.integers(1, 4), st.integers(0, 99))
def test_the_counts_lost_by_a_cut_are_the_whole_less_what_is_kept(texts, n, seed):
    whole, chance = Corpus([], texts).questioned, np.random.default_rng(seed)
    edges = [
        np.sort(chance.integers(start, end + 1, (2 * chance.integers(4)))).reshape(-1, 2)
        for start, end in zip(whole.starts, whole.ends, strict=True)
    ]
    rows = np.repeat(np.arange(len(texts)), list(map(len, edges)))
    kept = Texts(whole.corpus, *np.concatenate(edges).T, rows, len(texts))
    for view in (CHARACTERS, WORDS):
        counts = whole.counts(view, n)
        for cells, expected in (
            (whole.cells(view, n), counts),
            (whole.cells_lost(kept, view, n), counts - kept.counts(view, n)),
        ):
            by_ngram = expected.toarray().T
            np.testing.assert_array_equal((cells.ngrams, cells.texts), by_ngram.nonzero())
            np.testing.assert_array_equal(cells.counts, by_ngram[by_ngram > 0])
