"""From the weights of n-grams to evidence: habits first, then the weightiest n-grams, with users and examples."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from chatbio.arrays import Floats, Integers
from chatbio.evaluation.grouping import EXAMPLES, LISTED_WRITERS, Grouper, Occurrences, example
from chatbio.fitness import Fitness
from chatbio.habits.inventory import Inventory
from chatbio.habits.texts import HabitTexts as HabitTexts
from chatbio.methods.base import Contribution, Method
from chatbio.methods.gallery import Gallery
from chatbio.model import Message
from chatbio.progress import Progress
from chatbio.results import Evidence, EvidenceSpan, Example, Habit, WriterUsage
from chatbio.search.sources import groups_of
from chatbio.text.arrays import code_points, slices, spread
from chatbio.text.corpus import CORPUS_BLOCK, SymbolView, Texts
from chatbio.text.views import OUTLINE, PUNCTUATION, WORDING, WORDS
from chatbio.threads import in_threads

SPANS_FOR, SPANS_AGAINST = 12, 8
CONSIDERED = 200  # the weightiest occurrences for, and as many against, from which spans are merged
LONGEST_SPAN = 40


class Ngram(NamedTuple):
    view: SymbolView
    n: int
    column: int


@dataclass
class _Stretch:
    """A span before it has been looked up in the known texts."""

    start: int
    end: int
    sign: int
    ngram: Ngram
    ngram_start: int
    ngram_end: int


@dataclass(frozen=True)
class QuotableTexts:
    """The known texts as the reader sees them."""

    messages: Sequence[Message]  # unmasked, in the order of the corpus
    words: Integers  # of each writer
    inventory: Inventory

    @classmethod
    def of(cls, fitness: Fitness, gallery: Gallery, progress: Progress) -> "QuotableTexts":
        unmasked = {writer.name: writer.messages for writer in fitness.unmasked.writers}
        masked = {writer.name: writer for writer in fitness.material.writers}
        words = {profile.name: profile.words for profile in fitness.profiles if profile.role}
        material = replace(fitness.material, writers=tuple(masked[name] for name in gallery.names))
        texts = [message.text for group in groups_of(material) for message in group]
        return cls(
            [message for name in gallery.names for message in unmasked[name]],
            np.array([words[name] for name in gallery.names]),
            Inventory.of(HabitTexts.masked(material, texts, texts, progress.part(0, 0.4)), progress.part(0.4, 1)),
        )


def gather(
    method: Method,
    gallery: Gallery,
    rankings: Mapping[int, Integers],
    depth: int,
    sources: QuotableTexts,
    progress: Progress,
) -> dict[int, tuple[Evidence, ...]]:
    """For the questioned texts whose rankings are given, by row, the evidence on the first `depth` candidates."""
    questioned = gallery.corpus.questioned
    traced: dict[int, list[tuple[Floats, list[_Stretch], tuple[Habit, ...]]]] = {}
    for row, _ in progress.part(0, 0.7).each(list(rankings)):
        text = questioned.take(slice(row, row + 1))
        grouper = Grouper(sources.inventory, sources.messages, row, int(text.lengths[0]) - 2)
        names, traced[row] = [gallery.names[writer] for writer in rankings[row].tolist()], []
        explain = method.explainer(text)
        for writer, name in zip(rankings[row][:depth].tolist(), names, strict=False):
            weights, stretches, occurrences = _trace(text, explain(writer))
            traced[row].append((weights, stretches, grouper.habits(occurrences, name, names)))
    places = _places(gallery, {s.ngram for text in traced.values() for _, stretches, _ in text for s in stretches})
    finder = _Finder(gallery, sources, places)
    return {
        row: tuple(
            Evidence(
                gallery.names[writer],
                weights,
                tuple(finder.span(stretch, weights, writer, rankings[row]) for stretch in stretches),
                method.additive,
                habits,
            )
            for writer, (weights, stretches, habits) in zip(rankings[row].tolist(), traced[row], strict=False)
        )
        for row, _ in progress.part(0.7, 1).each(list(rankings))
    }


def _trace(text: Texts, contributions: list[Contribution]) -> tuple[Floats, list[_Stretch], Occurrences]:
    """Each character's share of the weights, the stretches that weigh most, and every weighed n-gram."""
    corpus, origin, length = text.corpus, text.starts[0] + 1, int(text.lengths[0]) - 2
    typed, found = corpus.between(origin, origin + length), [np.empty((5, 0))]
    for kind, part in enumerate(contributions):
        positions = text.positions(part.view, part.n)[0]
        columns = corpus.ngrams(part.view, part.n).at(positions)
        entries = np.searchsorted(part.columns, columns)
        weighed = np.append(part.columns, -1)[entries] == columns
        entries = entries[weighed]
        starts, ends = corpus.symbols(part.view).offsets(positions[weighed], part.n)
        shares = part.weights[entries] / np.bincount(entries)[entries]
        found.append(np.stack([shares, starts - origin, ends - origin, np.full(len(shares), kind), columns[weighed]]))
    table = np.concatenate(found, axis=1)
    shares, (starts, ends, kinds, columns) = table[0], table[1:].astype(np.int64)
    # The line breaks around the text are counted but not shown, so their share goes to its first and last character.
    starts, ends = np.clip(starts, 0, length - 1), np.clip(ends, 1, length)
    weights = np.bincount(spread(starts, ends - starts), np.repeat(shares / (ends - starts), ends - starts), length)

    # An n-gram heads a span by its own weight and by that of the words around it, where the two agree.
    wide_starts, wide_ends = _whole_words(text, starts + origin, ends + origin) - origin
    running = np.append(0, np.cumsum(weights))
    merit = shares * (running[wide_ends] - running[wide_starts]) / np.sqrt(np.maximum(wide_ends - wide_starts, 4))
    # What runs on into the next message, or over a whole sentence, is no habit that a reader can see.
    breaks = np.append(0, np.cumsum(code_points(typed) == ord("\n")))
    inner = breaks[np.maximum(wide_ends - 1, wide_starts + 1)] - breaks[wide_starts + 1]
    merit *= (inner == 0) * np.where(wide_ends - wide_starts > LONGEST_SPAN // 2, 0.1, 1)
    of_words = np.array([part.view not in (OUTLINE, PUNCTUATION) for part in contributions], bool)[kinds]
    of_marks = np.array([part.view is not WORDING for part in contributions], bool)[kinds]
    merit *= np.where(of_words, 1, 0.3)
    stretches: list[_Stretch] = []
    order = np.argsort(-merit, kind="stable")[: np.count_nonzero(merit > 0)]
    place = np.where(shares[order] > 0, np.cumsum(shares[order] > 0), np.cumsum(shares[order] < 0))
    considered = np.stack([kinds, columns, starts, ends, wide_starts, wide_ends, np.sign(shares).astype(np.int64)])
    for kind, column, start, end, wide_start, wide_end, sign in considered[:, order[place <= CONSIDERED]].T.tolist():
        ngram = Ngram(contributions[kind].view, contributions[kind].n, column)
        _merge(stretches, _Stretch(wide_start, wide_end, sign, ngram, start, end))

    def weight(stretch: _Stretch) -> float:
        return float(running[stretch.end] - running[stretch.start])

    # One of each wording and of each n-gram, or a word that recurs would fill the list.
    ranked = sorted((s for s in stretches if weight(s) * s.sign > 0), key=lambda s: abs(weight(s)))
    worded = {typed[s.start : s.end].strip(): s for s in ranked}
    ranked = sorted({s.ngram: s for s in worded.values()}.values(), key=weight, reverse=True)
    kept = [s for s in ranked if s.sign > 0][:SPANS_FOR] + [s for s in ranked if s.sign < 0][-SPANS_AGAINST:]
    return weights.astype(np.float32), kept, Occurrences(shares, starts, ends, of_words, of_marks)


def _whole_words(text: Texts, starts: Integers, ends: Integers) -> Integers:
    """Stretches of the corpus widened to the edges of the tokens that they cut."""
    first, last = text.corpus.symbols(WORDS).offsets(text.positions(WORDS, 1)[0], 1)
    left, right = np.searchsorted(first, starts, "right") - 1, np.searchsorted(first, ends) - 1
    widened = [np.where(last[left] > starts, first[left], starts), np.maximum(last[right], ends)]
    return np.where(widened[1] - widened[0] <= LONGEST_SPAN, widened, [starts, ends])


def _merge(stretches: list[_Stretch], new: _Stretch) -> None:
    """Add a stretch, or let it extend the one that it overlaps if both speak the same way."""
    overlapped = [old for old in stretches if old.start < new.end and new.start < old.end]
    if not overlapped:
        stretches.append(new)
    elif len(overlapped) == 1 and (old := overlapped[0]).sign == new.sign:
        start, end = min(old.start, new.start), max(old.end, new.end)
        if end - start <= min(LONGEST_SPAN, 2 * (old.ngram_end - old.ngram_start) + 8):
            old.start, old.end = start, end


def _places(gallery: Gallery, ngrams: set[Ngram]) -> dict[Ngram, Integers]:
    """Where each n-gram occurs in the known texts, found in one pass for each kind."""
    kinds = defaultdict(list)
    for view, n, column in ngrams:
        kinds[view, n].append(column)
    profiles = gallery.profiles()

    def find(kind: tuple[SymbolView, int]) -> dict[Ngram, Integers]:
        numbered = gallery.corpus.ngrams(*kind)
        wanted = np.zeros(numbered.size, bool)
        wanted[kinds[kind]] = True
        firsts, sizes = profiles.extents(*kind)
        found = [np.empty(0, np.int64)]
        for part in slices(firsts[-1] + sizes[-1], CORPUS_BLOCK):
            gallery.corpus.progress.check()
            positions = part.start + np.flatnonzero(wanted.take(numbered.at(part)))
            positions = positions[positions < (firsts + sizes)[np.searchsorted(firsts, positions, "right") - 1]]
            found.append(numbered.at(positions).astype(np.int64) << 32 | positions)
        keys = np.concatenate(found)
        keys.sort()
        edges = np.searchsorted(keys, np.add.outer(kinds[kind], [0, 1]) << 32)
        return {Ngram(*kind, c): keys[a:b].astype(np.int32) for c, (a, b) in zip(kinds[kind], edges, strict=True)}

    return {ngram: places for found in in_threads(find, kinds) for ngram, places in found.items()}


class _Finder:
    """Looks stretches up in the known texts."""

    def __init__(self, gallery: Gallery, sources: QuotableTexts, places: dict[Ngram, Integers]) -> None:
        self.gallery, self.sources, self.places = gallery, sources, places
        profiles = gallery.profiles()
        self.firsts = {view: profiles.extents(view, 1)[0].astype(np.int32) for view in {n.view for n in places}}

    def span(self, stretch: _Stretch, weights: Floats, writer: int, ranking: Integers) -> EvidenceSpan:
        ngram, names, words = stretch.ngram, self.gallery.names, np.maximum(self.sources.words, 1)
        places = self.places[ngram]
        edges = np.append(np.searchsorted(places, self.firsts[ngram.view]), len(places))
        counts = np.diff(edges)
        rates = 1000 * counts / words
        # What speaks against a candidate is shown in the texts of the writer who uses it most.
        rival = int(np.where(np.arange(len(rates)) == writer, -1, rates).argmax())
        shown = writer if stretch.sign > 0 else rival
        listed = list(dict.fromkeys([*ranking[:LISTED_WRITERS].tolist(), writer, shown]))
        usage = [WriterUsage(names[w], int(counts[w]), float(rates[w])) for w in listed]
        if len(listed) < len(names):
            rest = int(counts.sum() - counts[listed].sum())
            usage.append(WriterUsage(None, rest, 1000 * rest / float(words.sum() - words[listed].sum())))
        chosen = np.linspace(edges[shown], edges[shown + 1] - 1, min(EXAMPLES, counts[shown]), dtype=np.int64)
        starts, ends = self.gallery.corpus.symbols(ngram.view).offsets(places[chosen], ngram.n)
        return EvidenceSpan(
            stretch.start,
            stretch.end,
            float(weights[stretch.start : stretch.end].sum()),
            self.gallery.corpus.label(*ngram),
            ngram.view.name,
            stretch.ngram_start,
            stretch.ngram_end,
            tuple(usage),
            tuple(self._example(names[shown], *edge) for edge in zip(starts.tolist(), ends.tolist(), strict=True)),
        )

    def _example(self, writer: str, start: int, end: int) -> Example:
        corpus = self.gallery.corpus
        number = min(int(np.searchsorted(corpus.breaks, start, "right")) - 1, corpus.known - 1)
        origin = int(corpus.breaks[number]) + 1
        return example(writer, self.sources.messages[number], max(start - origin, 0), end - origin)
