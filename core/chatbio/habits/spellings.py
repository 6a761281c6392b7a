"""The sets of spellings of one word, found without a word list: by like form, like use and writers who take sides.

Each of the three gives odds that two forms are one word. The odds only choose and order what the analyst is shown.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from chatbio.arrays import Floats, Integers
from chatbio.habits.comparing import FormPairs
from chatbio.habits.forms import bare
from chatbio.habits.odds import ODDS_BY_CHANGE, odds_of
from chatbio.habits.pairs import Forms, known_forms, like_pairs
from chatbio.habits.shapes import SAME_LETTERS, Pair
from chatbio.habits.texts import HabitTexts
from chatbio.progress import Progress

MOST_FORMS = 8  # of a word
_BELIEVED, _FIRM = 0.3, 2.0  # log odds, for the second spelling of a word and for each further one
_FIRMER_IN_A_CROWD = 1.5  # where a real spelling has many users to show it
_SURER_IF_ODD = 1.5  # as such a form is no word of its own
_HOPELESS = -6.0  # the odds by form and use that the writers seldom make up for
_BY_LETTER = 1.0  # that only one of two forms has, in the order in which pairs are joined
_SHORT = 3  # letters
_COMMONEST = 200  # forms


class Spelling(NamedTuple):
    forms: list[str]  # from the commonest down
    odds: list[float]  # for each, the log of the odds that it belongs


@dataclass(frozen=True)
class Spellings:
    sets: list[Spelling]
    searched: int  # the pairs that the writers' choices could have brought in


class _Belief(NamedTuple):
    odds: float
    firm: bool  # enough for a third spelling


def find_spellings(texts: HabitTexts, progress: Progress) -> Spellings:
    forms = known_forms(texts, progress.part(0, 0.3))
    like = [Pair(*pair, change) for pair, change in like_pairs(forms, progress.part(0.3, 0.7)).items()]
    like.sort(key=lambda pair: -ODDS_BY_CHANGE[pair.change])
    heads, firmness, searched = np.arange(len(forms.labels)), np.full(len(forms.labels), np.inf), 0
    # Forms of the same letters are pooled first, or "dont" would seem to stand in place of "didn't".
    for same_letters, part in progress.part(0.7, 1).each((True, False)):
        if wanted := _between_heads([pair for pair in like if (pair.change in SAME_LETTERS) == same_letters], heads):
            pairs = FormPairs.of(forms, forms.usage.pooled(heads), wanted, part)
            odds = odds_of(pairs)
            firm = odds > _FIRM - _SURER_IF_ODD * (1 - pairs.ordinary) + _FIRMER_IN_A_CROWD * pairs.crowd * pairs.loose
            believed = {
                (int(pairs.one[at]), int(pairs.other[at])): _Belief(float(odds[at]), bool(firm[at]))
                for at in np.flatnonzero(odds > _BELIEVED)
            }
            _join(believed, forms.labels, heads, firmness)
            searched += int(np.count_nonzero(np.maximum(odds, odds - pairs.taken) > _HOPELESS))
    return Spellings(_sets(forms, heads, firmness), searched)


def _between_heads(like: list[Pair], heads: Integers) -> dict[tuple[int, int], Pair]:
    """For two sets, the first pair that has a form of each."""
    pairs: dict[tuple[int, int], Pair] = {}
    head_of = heads.tolist()
    for pair in like:
        one, other = sorted((head_of[pair.one], head_of[pair.other]))
        if one != other:
            pairs.setdefault((one, other), pair)
    return pairs


def _sets(forms: Forms, heads: Integers, firmness: Floats) -> list[Spelling]:
    members = defaultdict(list)
    for form in np.argsort(-forms.counts, kind="stable").tolist():
        members[int(heads[form])].append(form)
    groups = (group[:MOST_FORMS] for group in members.values() if len(group) > 1)
    return [Spelling([forms.labels[form] for form in group], firmness[group].tolist()) for group in groups]


def _join(believed: dict[tuple[int, int], _Belief], labels: list[str], heads: Integers, firmness: Floats) -> None:
    """Give forms their heads. One joins a set only as a spelling of the set's head, so that no chain forms."""

    def claim(pair: tuple[int, int]) -> float:
        """A form may fit several inflections of a word, and is most likely made of the nearest."""
        one, other = (Counter(labels[form]) for form in pair)
        return believed[pair].odds - _BY_LETTER * ((one - other) + (other - one)).total()

    for one, other in sorted(believed, key=claim, reverse=True):
        head, joining = sorted((int(heads[one]), int(heads[other])))
        if (head, joining) not in believed:
            continue
        odds, firm = believed[head, joining]
        members = [labels[form] for form in np.flatnonzero((heads == head) | (heads == joining))]
        wanted = len(members) == 2 or (firm and _may_be_further(labels, head, joining))
        # The "lot" in every "a lot" would be counted twice.
        parts = {part for member in members if " " in member for part in member.split()}
        if wanted and parts.isdisjoint(members):
            heads[heads == joining] = head
            firmness[joining] = odds


def _may_be_further(labels: list[str], head: int, joining: int) -> bool:
    """A short word is near so many that a third spelling may bring a new letter only if it is common too."""
    new = set(bare(labels[joining])).difference(bare(labels[head]), "h")
    return len(labels[head]) > _SHORT or not new or joining < 2 * head + _COMMONEST
