"""Character 1- to 5-grams of a corpus, counted by ChatBio and by scikit-learn in one run.

python tests/benchmarks/counting.py CORPORA c50
"""

import sys
import time
from pathlib import Path

import numpy as np
from papers import having, read
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from chatbio.text.corpus import Corpus, Texts
from chatbio.text.views import CHARACTERS

ORDERS = range(1, 6)

texts = [row["text"] for row in having(read(Path(sys.argv[1]), sys.argv[2]), "known")]

started = time.perf_counter()
corpus = Corpus(texts)
bare = Texts.of(corpus, corpus.breaks[:-1] + 1, corpus.breaks[1:])
counts = [bare.counts(CHARACTERS, n) for n in ORDERS]
ours = time.perf_counter() - started

started = time.perf_counter()
# Its own character analyser would merge runs of spaces.
vectoriser = CountVectorizer(analyzer=lambda t: [t[i : i + n] for n in ORDERS for i in range(len(t) - n + 1)])
expected = vectoriser.fit_transform(texts)
theirs = time.perf_counter() - started

used = [np.unique(matrix.indices) for matrix in counts]
columns = [vectoriser.vocabulary_[corpus.label(CHARACTERS, n, c)] for n in ORDERS for c in used[n - 1].tolist()]
found = sparse.hstack([matrix[:, kept] for matrix, kept in zip(counts, used, strict=True)])
identical = len(columns) == expected.shape[1] and (found != expected[:, columns]).nnz == 0
print(f"ChatBio {ours:.2f} s, CountVectorizer {theirs:.2f} s, {theirs / ours:.1f} times; identical: {identical}")
