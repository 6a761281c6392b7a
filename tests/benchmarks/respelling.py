"""Fits the weights of chatbio.habits.respelling: python tests/benchmarks/respelling.py CORPUS.jsonl.gz[:PROBLEM] ...

Spellings are planted in draws of writers, in more ways than habits.py checks: the number of writers, the share of them
who respell a word and how often they do all vary. Every other pair of like forms is taken for two words.

The weights in use come from portuguese100, pan18:problem00003, pan18:problem00007 and turkish69: Portuguese, French,
Polish and Turkish. Check them with habits.py in another language.
"""

import argparse
import random
from collections import Counter
from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from chatbio.habits.comparing import FormPairs
from chatbio.habits.pairs import known_forms, like_pairs
from chatbio.habits.respelling import MOST_WRITERS_FITTED, clues, judged
from chatbio.habits.shapes import Pair
from chatbio.habits.texts import HabitTexts
from chatbio.model import Material
from chatbio.progress import SILENT
from habits import WORD, lower, read, respelt

WRITERS = (2, 2, 3, 3, 4, 5, 6, 8, 12, MOST_WRITERS_FITTED)
RATES = (0.5, 0.7, 0.85, 1, 1)
PLANTED, AMONG = 25, 400  # in each draw, of so many common words


def any_respelling(word, chance):
    at, vowels = chance.randrange(1, len(word)), [at for at, letter in enumerate(word) if letter in "aeiou"]
    others = [word[: max(len(word) - 2, 3)], word + word[-1], word + chance.choice("hzxe"), word[:at] + "h" + word[at:]]
    others += [word[0] + "".join(c for c in word[1:] if c not in "aeiou" and chance.random() < 0.7)]
    others += [word[:at] + chance.choice("aeiou") + word[at + 1 :] for at in vowels[-1:]]
    return chance.choice(others) if chance.random() < 0.25 else respelt(word, chance)[1]


def plant(writers, chance):
    counts = Counter(lower(w) for writer in writers for m in writer.messages for w in WORD.findall(m.text))
    common = [word for word, _ in counts.most_common(AMONG) if len(word) >= 4 and word.isalpha()]
    plants = {word: any_respelling(word, chance) for word in chance.sample(common, min(PLANTED, len(common)))}
    plants = {word: form for word, form in plants.items() if form not in counts and len(form) > 1}
    cased = {word for word in plants if chance.random() < 0.5}  # the others lose the word's capital too
    rates = [{} for _ in writers]
    for word in plants:
        rate = chance.choice(RATES)
        for own in chance.sample(rates, max(round(len(writers) * chance.uniform(0.15, 0.6)), 1)):
            own[word] = rate

    def respelt_by(own, message):
        def respell(match):
            if chance.random() >= own.get(lower(match[0]), 0):
                return match[0]
            form = plants[lower(match[0])]
            return form.capitalize() if match[0][0].isupper() and lower(match[0]) in cased else form

        return message._replace(text=WORD.sub(respell, message.text))

    changed = zip(writers, rates, strict=True)
    return [replace(w, messages=tuple(respelt_by(own, m) for m in w.messages)) for w, own in changed], plants


def examples(forms, plants):
    """The clues of each pair, taken both ways round, and whether it is a plant."""
    like = {pair: Pair(*pair, change) for pair, change in like_pairs(forms, SILENT).items()}
    pairs, labels = FormPairs.of(forms, forms.usage, like, SILENT), np.array(forms.labels)
    for made, word in ((pairs.one, pairs.other), (pairs.other, pairs.one)):
        chosen = judged(pairs, made)
        names = list(zip(labels[made[chosen]], labels[word[chosen]], strict=True))
        kept = np.array([plants.get(one) != other for one, other in names], bool)
        found = clues(pairs, chosen[kept], made[chosen][kept], word[chosen][kept])
        yield found, np.array([plants.get(other) == one for one, other in names], bool)[kept]


def drawn(corpus, draws):
    """The forms of each draw, and its plants. A corpus is a path, or PATH:PROBLEM."""
    path, _, problem = corpus.partition(":")
    everyone, chance = read(path, problem, "known").writers, random.Random(0)
    for draw in range(draws):
        writers, plants = plant(chance.sample(everyone, min(WRITERS[draw % len(WRITERS)], len(everyone))), chance)
        yield known_forms(HabitTexts.of(Material(tuple(writers))), SILENT), plants


def fit(found):
    names = list(found[0][0])
    rows = np.vstack([np.column_stack([each[name] for name in names]) for each, _ in found])
    planted = np.concatenate([truth for _, truth in found])
    model = LogisticRegression(C=3, fit_intercept=False, solver="newton-cholesky").fit(rows, planted)
    print(f"# {planted.sum():,} plants among {len(planted):,} pairs")
    for name, weight in zip(names, model.coef_[0], strict=True):
        print(f'    "{name}": {weight:.2f},')


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--draws", type=int, default=20, help="from each corpus")
    given = parser.parse_args()
    fit([each for corpus in given.corpora for draw in drawn(corpus, given.draws) for each in examples(*draw)])
