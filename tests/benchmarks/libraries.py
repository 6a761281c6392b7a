"""Processor time of our own LSA, PCA, unmasking and calibration, against scikit-learn's on the same matrices.

python tests/benchmarks/libraries.py CORPORA NAME
"""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from papers import material, split
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.svm import LinearSVC

from chatbio.evaluation.calibration import Pairs, regress
from chatbio.evaluation.measures import balanced, cllr_min
from chatbio.features.projection import project
from chatbio.methods.gallery import Gallery
from chatbio.methods.iba import Iba
from chatbio.methods.pba import Pba
from chatbio.methods.unmasking import unmask

IMPORTING = """
import time, chatbio.workflows.analyse, chatbio.methods.fusion
began = time.process_time()
import {}
print(f"{{time.process_time() - began:.2f}} s")
"""


def compare(title, ours, theirs):
    seconds = []
    for work in (ours, theirs):
        began = time.process_time()
        work()
        seconds.append(time.process_time() - began)
    print(f"{title}: {seconds[0]:.3f} s against {seconds[1]:.3f} s, {seconds[1] / seconds[0]:.1f} times", flush=True)


def main(folder, name):
    gallery = Gallery.of(material(split(Path(folder), name)[0]))
    iba, pba = Iba().adapted(gallery), Pba().adapted(gallery)
    instances = iba.fit_vectors(gallery, iba.instances(gallery)[0])
    svd = TruncatedSVD(500, n_iter=2, random_state=0)  # as many power steps as ours
    compare(f"LSA {instances.shape}", lambda: project(instances, "lsa", 500, False, 0), lambda: svd.fit(instances))
    profiles = pba.fit_vectors(gallery, gallery.profiles())
    pca = PCA(profiles.shape[0] - 1, random_state=0)
    compare(f"PCA {profiles.shape}", lambda: project(profiles, "pca", 1000, False, 0), lambda: pca.fit(profiles))
    rates, sides = np.random.default_rng(0).normal(size=(10, 50, 250)), np.arange(50) < 10
    compare(
        "A round of unmasking, for ten pairs",
        lambda: unmask(rates, 10, 1, 3),
        lambda: [cross_val_score(LinearSVC(), pair, sides, cv=10) for pair in rates],
    )
    calibration()


def calibration():
    """At the size of a small case, where it weighs most: 2,000 comparisons, and the 30 resamples of an interval."""
    chance = np.random.default_rng(0)
    same = np.arange(2000) < 200
    features = np.column_stack([np.ones(len(same)), chance.normal(size=(len(same), 3)) + same[:, None]])
    pairs, resamples = Pairs(features, same, np.ones(len(same)), same), chance.exponential(size=(30, len(same)))
    compare(
        "Logistic regression, 20 times",
        lambda: [regress(pairs, resamples, np.zeros(4)) for _ in range(20)],
        lambda: [
            LogisticRegression(solver="newton-cholesky").fit(features[:, 1:], same, balanced(same, weights))
            for weights in [*resamples] * 20
        ],
    )
    scores = features[:, 1]
    compare(
        "Isotonic regression, 200 times",
        lambda: [cllr_min(scores, same) for _ in range(200)],
        lambda: [IsotonicRegression().fit_transform(scores, same, sample_weight=balanced(same)) for _ in range(200)],
    )
    for module in ("scipy.optimize", "sklearn.linear_model"):
        print(f"Importing {module}, which a default run does not: ", end="", flush=True)
        subprocess.run([sys.executable, "-c", IMPORTING.format(module)], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
