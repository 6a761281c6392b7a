"""What several methods share: scoring in blocks, the choice of n-grams, and instances."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

import numpy as np
from scipy import sparse

from chatbio.arrays import Floats, Integers
from chatbio.errors import MaterialError
from chatbio.features.dictionary import RANKINGS, Dictionary
from chatbio.methods.base import Contribution, Method, setting
from chatbio.methods.gallery import Gallery
from chatbio.model import SettingValue
from chatbio.progress import SILENT, Progress
from chatbio.text.arrays import blocks, end_to_end
from chatbio.text.corpus import SymbolView, Texts
from chatbio.text.views import CHARACTERS, WORDS
from chatbio.threads import from_threads

M = TypeVar("M", bound=Method)

THESIS = "R. S. Kuzu, Authorship Recognition in Online Social Platforms, MSc thesis, Boğaziçi University, 2017"
UNITS = {"characters": CHARACTERS, "words": WORDS}
SCORING_BLOCK = 1 << 19  # characters scored at a time
PROSE = 400  # characters in a typical message, from which the texts are documents rather than chat
INSTANCES = 3000  # about as many as a Gram matrix allows in a few seconds
SHORTEST_INSTANCE = 500
FEW_MESSAGES = 10
MOST_GROUPS = 20_000  # their Gram matrix takes 1.6 GB


def filled(method: M, **values: SettingValue) -> M:
    """A copy in which the settings that are still automatic have these values."""
    return replace(method, **{name: value for name, value in values.items() if getattr(method, name) is None})  # type: ignore[arg-type]


def cost_setting(default: float = 1.0) -> Any:
    return setting(default, "What the support vector machine pays for a text inside its margin (C)", within=(0.01, 100))


def is_prose(gallery: Gallery) -> bool:
    """Whether most of the text stands in long messages."""
    lengths = np.bincount(gallery.messages, gallery.lengths)
    return bool(lengths[lengths >= PROSE].sum() > lengths.sum() / 2)


def evidence(dictionary: Dictionary, entries: Integers, weights: Floats) -> list[Contribution]:
    """The weights of some entries of a dictionary, as `explain` returns them."""
    columns = dictionary.columns[entries]
    order = np.argsort(columns)
    return [Contribution(dictionary.view, dictionary.n, columns[order], weights[order])]


@dataclass(kw_only=True, eq=False)
class BlockMethod(Method):
    """Scores a block of texts at a time on each core, in bounded memory."""

    def score(self, texts: Texts, progress: Progress = SILENT) -> Floats:
        parts = progress.together(blocks(texts.lengths + self.row_cost, SCORING_BLOCK) or [slice(0, 0)])

        def scored(job: tuple[slice, Progress]) -> list[Floats]:
            part, step = job
            step.check()
            scores = self.score_block(texts.take(part), step).astype(np.float32, copy=False)
            step.report(1)
            return [scores]

        return end_to_end(from_threads(scored, parts))[0]

    @property
    def row_cost(self) -> int:
        """What a text costs in a block beyond its characters: its scores and its dense features."""
        return 1 << 10

    @abstractmethod
    def score_block(self, texts: Texts, progress: Progress) -> Floats: ...


@dataclass(kw_only=True, eq=False)
class NgramMethod(BlockMethod):
    unit: str = setting("characters", "What the n-grams are made of", choices=UNITS)
    n: int = setting(None, "Characters or words in an n-gram", within=(1, 20))

    @property
    def view(self) -> SymbolView:
        return UNITS[self.unit]

    def with_length(self, gallery: Gallery, *, chat: int, prose: int) -> Self:
        """A copy with the length of the n-grams chosen. It is never more than the writers' texts hold."""
        wanted = prose if is_prose(gallery) else chat
        return filled(self, n=min(wanted, int(gallery.sizes.max())) if self.view is CHARACTERS else 1)

    def require(self, found: int) -> None:
        """Refuse to go on if no n-gram was found in the known texts."""
        if not found:
            raise MaterialError(
                f"No known text is {self.n} {self.unit} long, so {self.name} has nothing to count. "
                "Add known text, or lower the setting n."
            )


@dataclass(kw_only=True, eq=False)
class DictionaryMethod(NgramMethod):
    ranking: str = setting(
        None,
        "The dictionary: the n-grams most frequent overall (gfr), or each writer's most frequent (lfr) "
        "or most distinctive (ldr)",
        choices=RANKINGS,
    )
    size: int = setting(None, "N-grams taken overall (gfr) or from each writer (lfr, ldr)", within=(1, 1_000_000))

    dictionary_: Dictionary = field(init=False, repr=False)

    def fit_dictionary(self, gallery: Gallery, profiles: sparse.csr_array | None = None) -> None:
        self.dictionary_ = gallery.dictionary(self.view, self.n, self.ranking, self.size, profiles)
        self.require(len(self.dictionary_))

    def fit_profiles(self, gallery: Gallery) -> sparse.csr_array:
        """Choose the dictionary, and give each writer's counts of its n-grams."""
        profiles = gallery.profiles().counts(self.view, self.n)
        self.fit_dictionary(gallery, profiles)
        return profiles[:, self.dictionary_.columns]


@dataclass(kw_only=True, eq=False)
class InstanceMethod(BlockMethod):
    """Learns from several texts of each writer."""

    instance_length: int = setting(
        None, "Characters in each of the texts that a writer's messages are joined into", within=(1, 10_000_000)
    )
    whole_messages: bool = setting(None, "Keep a message or document whole when it is longer than that")
    random_groups: int = setting(
        None, "Join messages at random, so many to a text, and not in order and by length; 0 is off", within=(0, 10_000)
    )

    def with_instances(self, gallery: Gallery, most: int = INSTANCES) -> Self:
        documents = np.bincount(gallery.documents()[1])
        length = max(SHORTEST_INSTANCE, int(gallery.sizes.sum()) // most)
        # A writer whose few documents were kept whole would have too few instances to learn from.
        scarce = (documents < FEW_MESSAGES) & (gallery.sizes > 2 * length * documents)
        return filled(self, instance_length=length, whole_messages=not scarce.any(), random_groups=0)

    def instances(self, gallery: Gallery) -> tuple[Texts, Integers]:
        if self.random_groups:
            return gallery.grouped(_random_groups(gallery, self.random_groups, self.seed))
        return gallery.instances(self.instance_length, cut=not self.whole_messages)


def _random_groups(gallery: Gallery, size: int, seed: int) -> Integers:
    """A group for each passage. Each writer's messages are shuffled, and dealt into groups of about this size."""
    _, firsts, message_of = np.unique(gallery.messages, return_index=True, return_inverse=True)
    authors = gallery.authors[firsts]
    places = np.lexsort((np.random.default_rng(seed).random(len(authors)), authors)).argsort()
    counts = np.maximum(np.rint(np.bincount(authors) / size), 1).astype(np.int64)
    if counts.sum() > MOST_GROUPS:
        raise MaterialError(
            f"Groups of {size:,} would make {counts.sum():,} texts to learn from, and {MOST_GROUPS:,} is the most. "
            "Raise the setting random_groups, or set it to 0."
        )
    groups: Integers = (np.cumsum(counts) - counts)[authors] + places % counts[authors]
    return groups[message_of]
