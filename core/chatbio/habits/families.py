"""Families of spellings: one habit that shows in many words, such as dropping the apostrophe."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from os.path import commonprefix
from typing import NamedTuple

from chatbio.habits.forms import LENGTHENING, bare, difference, squeezed, unaccented
from chatbio.habits.pairs import FEWEST
from chatbio.habits.types import FormKind, Variable, VariableKind, Variant

LARGEST_FAMILY = 1000  # in a family
SMALLEST_FAMILY = 3
_ENDINGS = 8  # that are tried

WordCounts = Mapping[str, int]  # of the known words, from the commonest down


class Family(NamedTuple):
    variable: Variable
    doubtful: bool = False  # it may be grammar, unless writers plainly differ on it


def find_families(counts: WordCounts, sets: Sequence[Sequence[str]]) -> Iterator[Family]:
    linked = {(one, other) for forms in sets for one in forms for other in forms if one != other}
    yield from _marks("apostrophes", lambda word: word.replace("'", ""), counts, linked)
    yield from _marks("accents", unaccented, counts, linked)
    yield from _lengthening(counts)
    yield from _endings(counts, linked)
    yield from _patterns(sets)


def repeats(family: Variable, forms: Sequence[str]) -> bool:
    """Whether the spellings of a word differ as the family's variants do, and in nothing else."""
    one, other = forms[:2]
    if len({squeezed(bare(form)) for form in forms}) > 1 and len(forms) > 2:
        return False
    if family.variants[1].how is FormKind.LENGTHENED:
        return squeezed(one) == squeezed(other) and bool(LENGTHENING.search(f"{one} {other}"))
    first, second = (variant.forms for variant in family.variants)
    return (one in first and other in second) or (other in first and one in second)


def _family(key: str, name: str, variants: Sequence[str], pairs: Sequence[tuple[str, str]], keyboard: bool) -> Variable:
    sides = zip(*pairs[:LARGEST_FAMILY], strict=True)
    found = (
        Variant(variant, FormKind.SPELLING, tuple(dict.fromkeys(side)))
        for variant, side in zip(variants, sides, strict=True)
    )
    return Variable(f"family/{key}", name, VariableKind.FAMILY, tuple(found), keyboard=keyboard)


def _marks(
    name: str, strip: Callable[[str], str], counts: WordCounts, linked: set[tuple[str, str]]
) -> Iterator[Family]:
    """A word belongs if its bare form is a spelling of it, or is no word of the known texts."""
    marked = [(word, strip(word)) for word, count in counts.items() if count >= FEWEST and strip(word) != word]
    dropped = any(pair in linked for pair in marked)

    def belongs(word: str, plain: str) -> bool:
        if (word, plain) in linked:
            return True
        # An unseen "cats" is likelier a plural than a spelling of "cat's".
        rare = counts.get(plain, 0) < (FEWEST if dropped else 1)
        return rare and len(plain) > 1 and not (word.endswith("'s") and counts[word] < 3 * FEWEST)

    if len(pairs := [pair for pair in marked if len(pair[0]) > 1 and belongs(*pair)]) > 1:
        yield Family(_family(name, name.capitalize(), ("kept", "dropped"), pairs, True))


def _lengthening(counts: WordCounts) -> Iterator[Family]:
    lengthened = {squeezed(word) for word in counts if LENGTHENING.search(word) and len(squeezed(word)) > 1}
    plain: dict[str, str] = {}
    for word in counts if lengthened else ():
        if counts[word] >= FEWEST and not LENGTHENING.search(word) and squeezed(word) in lengthened:
            plain.setdefault(squeezed(word), word)
    if len(plain) >= 2:
        words = tuple(plain.values())[:LARGEST_FAMILY]
        variants = Variant("plain", FormKind.SPELLING, words), Variant("lengthened", FormKind.LENGTHENED, words)
        yield Family(Variable("family/lengthening", "Letters lengthened", VariableKind.FAMILY, variants), doubtful=True)


def _endings(counts: WordCounts, linked: set[tuple[str, str]]) -> Iterator[Family]:
    """A last letter dropped, as in "goin". Most such words are too rare to be paired one by one."""
    by_ending = defaultdict(list)
    for word, count in counts.items():
        if len(word) >= 5 and word.isalpha() and count >= 2:
            by_ending[word[-3:]].append((word, word[:-1]))
    seen = {ending: sum(short in counts for _, short in pairs) for ending, pairs in by_ending.items()}
    for ending in sorted(seen, key=lambda ending: -seen[ending])[:_ENDINGS]:
        if seen[ending] > SMALLEST_FAMILY:
            # A short form that is far commoner, as "thin" might be, is a word of its own.
            pairs = [(a, b) for a, b in by_ending[ending] if (a, b) in linked or counts.get(b, 0) <= 3 * counts[a]]
            names = f"-{ending}", f"-{ending[:-1]}"
            if pairs:
                yield Family(_family(names[0], " or ".join(names), names, pairs, False), doubtful=True)


def _patterns(sets: Sequence[Sequence[str]]) -> Iterator[Family]:
    """One letter dropped or changed at a like place in several words, as in "colour" and "realise"."""
    groups = defaultdict(list)
    for forms in sets:
        for pair in combinations(forms[:2], 2):
            long, short = sorted(pair, key=lambda word: (-len(word), word))
            start, lost, gained, end = difference(long, short)
            simple = lost.isalpha() and len(lost) <= 2 and unaccented(lost) != unaccented(gained)
            if simple and start and lost != start[-1] and (end or gained):
                groups[start[-1], lost, gained].append((long, short, end))
    for (before, lost, gained), found in groups.items():
        after = commonprefix([end for *_, end in found])[:1]  # noqa: RUF071
        if len(found) >= SMALLEST_FAMILY and (gained or after):
            names = f"-{before}{lost}{after}-", f"-{before}{gained}{after}-"
            yield Family(_family(names[0] + gained, " or ".join(names), names, [f[:2] for f in found], False))
