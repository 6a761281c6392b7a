"""The variables of every kind that the known texts hold. Nothing here looks at a questioned text."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib.resources import files

import numpy as np
import regex
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from chatbio.habits.counting import Finder
from chatbio.habits.families import find_families, repeats
from chatbio.habits.judging import judge
from chatbio.habits.pairs import FEWEST
from chatbio.habits.rules import RULES, SMALL_NUMBER
from chatbio.habits.spellings import Spelling, find_spellings
from chatbio.habits.texts import HabitTexts
from chatbio.habits.types import WITHOUT, FormKind, Variable, VariableKind, Variant, spelt
from chatbio.model import Role
from chatbio.progress import Progress

MOST_FORMULAE = 6  # of an opening or closing
MOST_ZETA_WORDS = 12
ZETA = 0.2  # the share of their days by which a word must lead in one writer
_SEARCHES = 3  # rules, spellings and words, which share the risk of a chance difference equally
_COUNTED = regex.compile(f"{RULES['laughter'].pattern.pattern}|x+|[dp\\d]")  # by a rule, or part of an emoticon
_AT_EDGE = 0.5  # of its uses, for a word to be an opening or closing


def find_variables(finder: Finder, progress: Progress) -> list[Variable]:
    texts, lexicon = finder.texts, finder.texts.lexicon
    if not (tokens := texts.own_tokens[texts.own_tokens < lexicon.known]).size:
        return []
    totals = np.bincount(lexicon.words[tokens[lexicon.plain[tokens]]], minlength=len(lexicon.labels))
    order = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
    counts = dict(zip([lexicon.labels[word] for word in order.tolist()], totals[order].tolist(), strict=True))

    spellings = find_spellings(texts, progress.part(0, 0.9))
    taken = {form for spelling in spellings.sets for form in spelling.forms}
    proposed = list(find_families(counts, [spelling.forms for spelling in spellings.sets]))
    general = [rule.variable for rule in RULES.values() if rule is not SMALL_NUMBER]
    general += _edges(texts, taken)
    if not any(form.isdigit() for form in taken):  # as where "4" stands for "for"
        general += _number_words(counts)
    searched = _SEARCHES * (len(general) + len(proposed))
    families = []
    for family, doubtful in proposed:
        progress.check()
        family = replace(family, searched=searched)
        if not doubtful or _writers_differ(finder, family):
            families.append(family)
    found = [replace(variable, searched=searched) for variable in general] + families
    for spelling in spellings.sets:
        found += [replace(each, searched=_SEARCHES * max(spellings.searched, 1)) for each in _words(spelling, families)]
    return found + list(_zeta_words(texts, taken))


def _writers_differ(finder: Finder, family: Variable) -> bool:
    row = judge(finder.texts, family, finder.hits(family), ())
    if family.variants[1].how is FormKind.LENGTHENED:
        return bool(row.known.own[:, 1].sum() >= FEWEST)
    # One writer all but never drops the letter. With a plural, everybody has both forms.
    shares = row.known.own[:, 1] / np.maximum(row.known.own.sum(axis=1), 1)
    seldom = shares[row.known.own.sum(axis=1) >= 10] < 0.1
    others_seldom = row.reference.sum() > 0 and row.reference[1] < 0.1 * row.reference.sum()
    return row.distinctive and bool(others_seldom or seldom.mean() >= 1 / 3 if seldom.size else False)


def _words(spelling: Spelling, families: list[Variable]) -> Iterator[Variable]:
    """A set may hold two choices: how the word is spelt, and whether it is written as one."""
    odds = dict(zip(*spelling, strict=True))

    def belief(forms: list[str]) -> float:
        """Of the two commonest, and a little less for each further form, any of which may be wrong."""
        return float(expit(min(odds[form] for form in forms[:2]) / 2)) * 0.97 ** len(forms)

    by_joint: dict[str, list[str]] = {}
    for form in spelling.forms:
        by_joint.setdefault(" " if " " in form else "-" if "-" in form else "", []).append(form)
    if len(words := by_joint.get("", [])) > 1:
        family = next((family for family in families if repeats(family, words)), None)
        key, keyboard = (family.key, family.keyboard) if family else ("", False)
        name = " / ".join(words[:4])
        yield Variable(
            f"spelling/{words[0]}", name, VariableKind.SPELLING, spelt(*words), key, keyboard, belief=belief(words)
        )
    if len(by_joint) > 1:
        variants = tuple(Variant(forms[0], FormKind.SPELLING, tuple(forms)) for forms in by_joint.values())
        name = " / ".join(variant.name for variant in variants)
        firm = belief([variant.name for variant in variants])
        yield Variable(f"joining/{spelling.forms[0]}", name, VariableKind.JOINING, variants, keyboard=True, belief=firm)


def _number_words(counts: Mapping[str, int]) -> Iterator[Variable]:
    languages = tomllib.loads((files("chatbio_resources") / "phrases" / "numbers.toml").read_text("utf-8"))
    words = max(languages.values(), key=lambda words: sum(counts.get(word, 0) ** 0.5 for word in words))
    if sum(word in counts for word in words) >= 2:
        variants = (*SMALL_NUMBER.variable.variants, Variant("words", FormKind.SPELLING, tuple(words)))
        yield replace(SMALL_NUMBER.variable, name=f"2 or {words[0]}", variants=variants)


def _edges(texts: HabitTexts, taken: set[str]) -> Iterator[Variable]:
    """The words that stand at the start, or the end, of a message more often than elsewhere: the candidates' first."""
    lexicon = texts.lexicon
    words = lexicon.words[: lexicon.known]
    theirs = _candidates(texts)[texts.owners[texts.token_messages[: lexicon.known]]]
    totals = np.bincount(words, minlength=len(lexicon.labels))
    sides = ((VariableKind.OPENINGS, FormKind.FIRST, "First word"), (VariableKind.CLOSINGS, FormKind.LAST, "Last word"))
    for (kind, how, name), at_edge in zip(sides, (texts.at_edge & lexicon.plain)[:, : lexicon.known], strict=True):
        edge, own = (np.bincount(words[chosen], minlength=len(totals)) for chosen in (at_edge, at_edge & theirs))
        fit = np.flatnonzero((edge >= 2 * FEWEST) & (edge >= _AT_EDGE * totals))
        ranked = (lexicon.labels[word] for word in fit[np.lexsort((-edge[fit], -own[fit]))])
        chosen = [word for word in ranked if word not in taken and not _COUNTED.fullmatch(word)][:MOST_FORMULAE]
        if chosen:
            variants = tuple(Variant(word, how, (word,)) for word in chosen)
            yield Variable(kind.value, f"{name} of a message", kind, variants + (WITHOUT,) * (len(chosen) == 1))


def _zeta_words(texts: HabitTexts, taken: set[str]) -> Iterator[Variable]:
    """Craig's Zeta, with sittings for segments: the words that one candidate keeps using and the others avoid."""
    lexicon, candidates = texts.lexicon, _candidates(texts)
    tokens = texts.own_tokens[texts.own_tokens < lexicon.known]
    common = np.bincount(lexicon.words[tokens], minlength=len(lexicon.labels)) >= 2 * FEWEST
    tokens = tokens[common[lexicon.words[tokens]]]
    writers = texts.writer_of(texts.sittings)[: texts.sittings[: texts.known].max() + 1]
    compared = np.flatnonzero((candidates if candidates.sum() > 1 else np.ones_like(candidates))[writers])
    if len(set(writers[compared].tolist())) < 2:
        return
    cells = texts.sittings[texts.token_messages[tokens]], lexicon.words[tokens]
    holding = sparse.csr_array((np.ones(len(tokens), np.float32), cells), (len(writers), len(common))).sign()
    grouping = sparse.csr_array((np.ones(len(compared)), (writers[compared], compared)), (texts.writers, len(writers)))
    held, sittings = (grouping @ holding).tocoo(), grouping.sum(axis=1)
    own, others = (
        held.data / sittings[held.row],
        (held.sum(axis=0)[held.col] - held.data) / (len(compared) - sittings[held.row]),
    )
    zeta = np.where(candidates[held.row] & (held.data > FEWEST) & (own >= 3 * others), own - others, 0)
    leading = np.argsort(-zeta, kind="stable")[: min(np.count_nonzero(zeta > ZETA), 10 * MOST_ZETA_WORDS)]
    words = dict.fromkeys(lexicon.labels[word] for word in held.col[leading].tolist())
    for word in [word for word in words if word not in taken and word[0].isalpha()][:MOST_ZETA_WORDS]:
        variants = (*spelt(word), WITHOUT)
        yield Variable(
            f"word/{word}",
            f"The word “{word}”",
            VariableKind.VOCABULARY,
            variants,
            searched=_SEARCHES * int(common.sum()),
        )


def _candidates(texts: HabitTexts) -> NDArray[np.bool_]:
    return np.array([writer.role is Role.CANDIDATE for writer in texts.material.writers], bool)
