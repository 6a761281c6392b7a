"""Whether the material can answer the question, and the material as the engine may count it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from chatbio.decision import POLICY
from chatbio.errors import MaterialError
from chatbio.fitness import checks, comparability, genres, population
from chatbio.fitness.cleaning import Cleaned, clean
from chatbio.fitness.language import stated_language
from chatbio.fitness.shared_wording import SHORTEST_SHARED_WORDING, without_shared_wording
from chatbio.model import Material, Question, Role, Writer
from chatbio.pairs import FEWEST_WRITERS
from chatbio.progress import SILENT, Progress
from chatbio.results import Check, CheckCode, Level, Profile
from chatbio.set_aside import SetAside
from chatbio.text.copies import RUN

MOST_COMPARED = 200  # questioned texts, which make some 20,000 pairs
# The questions that treat all writers alike, and the words in a row that their questioned texts may not share.
_WITHOUT_CANDIDATES = {Question.LINKING: RUN, Question.ONE_HAND: SHORTEST_SHARED_WORDING}


@dataclass(frozen=True)
class TextStanding:
    """What the material says of one questioned text. `decision.Conditions` explains the fields."""

    with_genre: int
    with_script: int
    lacking: tuple[str, ...]  # the candidates without known text of its genre or script
    copied: float
    retyped: bool


@dataclass(frozen=True)
class Fitness:
    material: Material  # without copied known messages, and masked; every message keeps its length
    unmasked: Material  # the same writers and messages, with their original text
    standings: dict[str, TextStanding]  # of the questioned texts
    set_aside: tuple[SetAside, ...]
    checks: tuple[Check, ...]  # the gravest first
    profiles: tuple[Profile, ...]  # writers, then questioned texts
    # Where no candidate has the questioned genre: the masked texts of that genre by reference writers, if enough have.
    bridge: tuple[Writer, ...] | None
    doubt: float  # see `decision.Conditions`
    stand_ins: tuple[Writer, ...]  # where the reference writers are of another community: those of a third, masked
    shared: dict[str, float]  # where questioned texts are compared, how much of each another has too


def assess(
    material: Material,
    question: Question = Question.ATTRIBUTION,
    progress: Progress = SILENT,
    restored: Collection[str] = (),
) -> Fitness:
    """Clean and check the material. Questioned texts affect each other only where they are compared."""
    _require_text(material, question)
    cleaned, known, reference, arranged = _sifted(material, question, progress.part(0, 0.9), restored)
    # Another genre on top of another community is more than stand-ins can measure.
    if question is Question.VERIFICATION and not arranged.across:
        reference = reference.corrected()
    unfit = reference.unfit
    shared: dict[str, float] = {}
    if question in _WITHOUT_CANDIDATES:
        cleaned.questioned, shared = without_shared_wording(cleaned.questioned, _WITHOUT_CANDIDATES[question])
    asked = [comparability.profile(q.name, None, q.messages) for q in cleaned.questioned]
    fit = [profile for profile in known if profile.name not in unfit]
    _require_writers(fit, len(asked), question)
    against_known = [] if question in _WITHOUT_CANDIDATES else asked
    found = [
        *checks.amounts(fit, against_known, question),
        *checks.reference(fit, reference, question),
        *checks.genres(arranged.preferred, arranged.across, len(arranged.bridge)),
        *comparability.compare(fit, against_known, bridged=bool(arranged.bridge)),
        *(c for c in checks.treatment(cleaned) if c.code is not CheckCode.NO_COPIES or not any(shared.values())),
        *checks.retyped([*fit, *asked]),
        *stated_language(material),
    ]
    progress.report(1)
    return Fitness(
        Material(tuple(w for w in cleaned.writers if w.name not in unfit), cleaned.questioned, material.language),
        replace(material, writers=tuple(w for w in cleaned.unmasked if w.name not in unfit)),
        _standings(fit, asked, cleaned, len(arranged.bridge)),
        cleaned.set_aside,
        tuple(sorted(found, key=lambda check: -list(Level).index(check.level))),
        (*fit, *asked),
        arranged.bridge if arranged.across else None,
        reference.doubt,
        tuple(writer for writer in cleaned.writers if writer.name in reference.stand_ins),
        shared,
    )


def as_for_a_run(material: Material, progress: Progress = SILENT) -> Material:
    """What an attribution would count, for work that needs no candidate or no questioned text."""
    if not any(writer.messages for writer in material.writers if writer.role is not Role.IGNORED):
        raise MaterialError("There are no known texts. Add some, from candidates or reference writers.")
    cleaned, _, reference, _ = _sifted(material, Question.ATTRIBUTION, progress)
    writers = tuple(writer for writer in cleaned.writers if writer.messages and writer.name not in reference.unfit)
    return replace(material, writers=writers, questioned=cleaned.questioned)


class _Sifted(NamedTuple):
    cleaned: Cleaned
    known: list[Profile]
    reference: population.ReferenceFit
    arranged: genres.Arrangement  # its bridge is cleaned


def _sifted(material: Material, question: Question, progress: Progress, restored: Collection[str] = ()) -> _Sifted:
    writers = [writer for writer in material.writers if writer.role is not Role.IGNORED]
    alike = question in _WITHOUT_CANDIDATES
    arranged = genres.Arrangement(writers, []) if alike else genres.arrange(writers, material.questioned)
    others = [label for w in material.writers if w.role is Role.IGNORED for label in (w.name, *w.aliases)]
    step, count = progress.part(0, 1, "Checking the material"), len(arranged.writers)
    cleaned = clean([*arranged.writers, *arranged.bridge], material.questioned, step, others, restored)
    bridge, cleaned.writers, cleaned.unmasked = (
        cleaned.writers[count:],
        cleaned.writers[:count],
        cleaned.unmasked[:count],
    )
    known = [comparability.profile(w.name, w.role, w.messages) for w in cleaned.writers]
    fit = population.ReferenceFit({})
    if not alike:
        fit = population.reference_fit(known, cleaned.with_foreign[:count], POLICY)
    fit = replace(fit, unfit=dict.fromkeys(arranged.left_out, CheckCode.LEFT_OUT_GENRE) | fit.unfit)
    return _Sifted(cleaned, known, fit, replace(arranged, bridge=genres.usable_bridge(bridge, fit.unfit)))


def _standings(known: list[Profile], asked: list[Profile], cleaned: Cleaned, bridging: int) -> dict[str, TextStanding]:
    sharers, standings = cache(partial(comparability.sharers, known)), {}
    for text in asked:
        with_genre, without_genre = sharers(comparability.genres(text), comparability.genres)
        with_script, without_script = sharers(comparability.scripts(text), comparability.scripts)
        copied = cleaned.duplicated.get(text.name, 0.0)
        standings[text.name] = TextStanding(
            with_genre or bridging, with_script, without_genre + without_script, copied, text.retyped
        )
    return standings


def _require_text(material: Material, question: Question) -> None:
    candidates = [writer for writer in material.writers if writer.role is Role.CANDIDATE]
    if question is Question.VERIFICATION and len(candidates) > 1:
        raise MaterialError(
            f"Verification asks about one person, and there are {len(candidates)} candidates. "
            "Make all but one of them reference writers."
        )
    if question not in _WITHOUT_CANDIDATES:
        if not candidates:
            raise MaterialError("There is no candidate. Make at least one writer with known text a candidate.")
        if not material.questioned:
            raise MaterialError("No text is questioned. Mark the messages or document in question as questioned.")
    if question is Question.ONE_HAND:
        _require_pairs(material)
    for writer in candidates:
        if not any(message.text.strip() for message in writer.messages):
            raise MaterialError(
                f"The candidate “{writer.name}” has no known text. Add some, or leave this writer out of the analysis."
            )
    for text in material.questioned:
        if not any(message.text.strip() for message in text.messages):
            raise MaterialError(f"The questioned text “{text.name}” is empty. Remove it, or restore its messages.")


def _require_pairs(material: Material) -> None:
    if not 2 <= len(material.questioned) <= MOST_COMPARED:
        raise MaterialError(
            f"This question compares from 2 to {MOST_COMPARED} questioned texts, and the case has "
            f"{len(material.questioned):,}. Mark each letter, or each sender's messages, as a text of its own."
        )
    writers = sum(bool(writer.messages) for writer in material.writers if writer.role is not Role.IGNORED)
    if writers < FEWEST_WRITERS:
        raise MaterialError(
            f"It takes {FEWEST_WRITERS} known writers to show how alike different people's texts are, and the case has "
            f"{writers}. Add reference writers of the same kind, or attach a population."
        )


def _require_writers(fit: list[Profile], questioned: int, question: Question) -> None:
    if question is Question.LINKING and len(fit) + questioned < 3:
        raise MaterialError(
            f"Account linking needs three accounts or more, and there are {len(fit) + questioned}. "
            "Add other people's accounts, to show how alike different writers are."
        )
    if question is Question.ROLLING and len(fit) == 1:
        raise MaterialError(
            f"“{fit[0].name}” is the only candidate, and no reference writer is of their kind, so a change of writer "
            "cannot be seen. Add another candidate, or texts of the same kind by other people as reference writers."
        )
