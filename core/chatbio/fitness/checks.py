"""The checks of fitness, as codes and values. `presentation/checks.py` has their words."""

from collections.abc import Iterator, Sequence
from itertools import chain

from chatbio.decision import POLICY
from chatbio.fitness.cleaning import Cleaned
from chatbio.fitness.population import ReferenceFit
from chatbio.methods.linking import SMALLEST_ACCOUNT
from chatbio.model import Question, Role
from chatbio.results import Check, CheckCode, Level, Place, Profile

FEW_KNOWN_WORDS = 500
FEW_QUESTIONED_WORDS = 50
UNEQUAL = 5  # times the words
POPULATION = 20


def amounts(known: Sequence[Profile], asked: Sequence[Profile], question: Question) -> Iterator[Check]:
    if question is Question.ONE_HAND or not known:
        return  # each pair's own tests say what is lacking
    linking = question is Question.LINKING
    candidates = [profile for profile in known if linking or profile.role is Role.CANDIDATE]
    least, most = min(candidates, key=lambda p: p.words), max(candidates, key=lambda p: p.words)
    few = tuple(profile.name for profile in candidates if profile.words < FEW_KNOWN_WORDS)
    if few and linking:
        yield Check(
            CheckCode.SMALL_ACCOUNTS, Level.WARNING, few, values={"words": FEW_KNOWN_WORDS, "least": SMALLEST_ACCOUNT}
        )
    elif few:
        yield Check(CheckCode.LITTLE_KNOWN_TEXT, Level.WARNING, few, values={"words": FEW_KNOWN_WORDS})
    else:
        code = CheckCode.LARGE_ACCOUNTS if linking else CheckCode.ENOUGH_KNOWN_TEXT
        yield Check(code, Level.FINE, values={"words": least.words})
    if most.words > UNEQUAL * least.words and not linking:
        names = most.name, least.name
        yield Check(CheckCode.UNEQUAL_KNOWN_TEXT, Level.NOTE, names, values={"most": most.words, "least": least.words})
    if short := tuple(profile.name for profile in asked if profile.words < FEW_QUESTIONED_WORDS):
        yield Check(CheckCode.SHORT_TEXTS, Level.NOTE, texts=short, values={"words": FEW_QUESTIONED_WORDS})
    elif asked:
        yield Check(CheckCode.LONG_TEXTS, Level.FINE, values={"words": min(profile.words for profile in asked)})


def reference(known: Sequence[Profile], fit: ReferenceFit, question: Question) -> Iterator[Check]:
    unfit = {name: code for name, code in fit.unfit.items() if name not in fit.stand_ins}
    for code in dict.fromkeys(unfit.values()):
        yield Check(code, Level.WARNING, tuple(name for name in unfit if unfit[name] is code))
    if question in (Question.LINKING, Question.ONE_HAND):
        return
    others = [profile for profile in known if profile.role is Role.REFERENCE]
    if len(known) < POLICY.open_set_writers:
        code, level = CheckCode.TOO_FEW_WRITERS, Level.WARNING
    elif len(known) < POPULATION:
        code, level = CheckCode.FEW_WRITERS, Level.NOTE
    else:
        code, level = CheckCode.ENOUGH_WRITERS, Level.FINE
    yield Check(code, level, values={"all": len(known), "reference": len(others)})
    if fit.stand_ins:
        values: dict[str, int | float | str] = {"reference": len(others), "stand_ins": len(fit.stand_ins)}
        yield Check(CheckCode.DISTANCE_CORRECTED, Level.WARNING, fit.stand_ins, values=values)
    elif fit.doubt:
        yield Check(CheckCode.REFERENCE_DOUBTFUL, Level.WARNING, values={"reference": len(others)})
    elif others:
        yield Check(CheckCode.REFERENCE_FITS, Level.FINE, values={"reference": len(others)})

    if thin := tuple(profile.name for profile in others if profile.words < FEW_KNOWN_WORDS):
        level = Level.WARNING if len(thin) > len(others) / 2 else Level.NOTE
        yield Check(CheckCode.THIN_REFERENCE, level, thin, values={"words": FEW_KNOWN_WORDS})


def genres(preferred: str, across: str, bridging: int) -> Iterator[Check]:
    if preferred:
        yield Check(CheckCode.GENRE_PREFERRED, Level.NOTE, values={"kind": preferred})
    if bridging:
        yield Check(CheckCode.ACROSS_GENRES, Level.WARNING, values={"kind": across, "reference": bridging})


def treatment(cleaned: Cleaned) -> Iterator[Check]:
    yield from list(_duplicates(cleaned)) or [Check(CheckCode.NO_COPIES, Level.FINE)]
    yield from _pasted(cleaned)
    if cleaned.unwrapped:
        yield Check(CheckCode.UNWRAPPED, Level.NOTE, values={"messages": cleaned.unwrapped})
    yield Check(CheckCode.MASKED, Level.FINE, values={"named": cleaned.named, "contacts": cleaned.contacts})


def _duplicates(cleaned: Cleaned) -> Iterator[Check]:
    if cleaned.duplicated:
        yield Check(CheckCode.DUPLICATED, Level.WARNING, texts=tuple(cleaned.duplicated))
    if cleaned.overlapping:
        yield Check(CheckCode.OVERLAPPING_WRITERS, Level.WARNING, tuple(chain.from_iterable(cleaned.overlapping)))
    if cleaned.partly_copied:
        yield Check(CheckCode.PARTLY_COPIED, Level.NOTE, texts=tuple(cleaned.partly_copied))
    if copied := +cleaned.copied:
        yield Check(CheckCode.KNOWN_COPIES, Level.NOTE, tuple(copied), values={"messages": copied.total()})


def _pasted(cleaned: Cleaned) -> Iterator[Check]:
    """Known messages that seem pasted are gone from the cleaned material; questioned ones are still in it."""
    asked = {(text.name, m.exhibit, m.locator, m.id) for text in cleaned.questioned for m in text.messages}
    known, questioned = list[tuple[str, Place]](), list[tuple[str, Place]]()
    for name, m in cleaned.pasted:
        (questioned if (name, m.exhibit, m.locator, m.id) in asked else known).append(
            (name, Place(m.exhibit, m.locator))
        )
    if known:
        names, places = zip(*known, strict=True)
        yield Check(CheckCode.PASTED_KNOWN, Level.WARNING, writers=names, places=places)
    if questioned:
        names, places = zip(*questioned, strict=True)
        yield Check(CheckCode.PASTED_QUESTIONED, Level.WARNING, texts=names, places=places)


def retyped(profiles: Sequence[Profile]) -> Iterator[Check]:
    writers = tuple(profile.name for profile in profiles if profile.retyped and profile.role)
    texts = tuple(profile.name for profile in profiles if profile.retyped and not profile.role)
    if writers or texts:
        yield Check(CheckCode.RETYPED, Level.WARNING, writers, texts)
