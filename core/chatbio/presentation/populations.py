"""Populations, and the choice of writers from them, in words for a court."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from chatbio.model import Draw, Population, Taken, WriterFit
from chatbio.populations.records import Member
from chatbio.presentation.languages import language_name
from chatbio.results import AttributionRun, CheckCode, Run
from chatbio.text.plural import counted, listed

NOT_STATED = "not stated"
FIT_COLUMNS = ("Writer", "Use", "Why", "Words", "Genre", "Likeness")
MEMBER_COLUMNS = ("Writer", "Messages", "Words", "Genre", "Period")
ONLY_DESCRIBED = (
    "With no other writers to compare, the texts can only be described. A habit that they share may be common to most "
    "people, so shared habits, however many, do not show who wrote a text."
)


def stands_alone(run: Run) -> bool:
    """One suspect, and no other writer who fits."""
    return isinstance(run, AttributionRun) and len(run.candidates) == 1 and not run.reference


def described(run: Run) -> list[str]:
    """Paragraphs on where a run's reference writers came from. None if it had no population."""
    if not run.draws:
        return []
    drawn = {fit.writer for draw in run.draws for fit in draw.fits}
    own = sum(name not in drawn for name in run.reference)
    opening = (
        "Reference writers stand for other people who might have written a questioned text. None of them is suspected. "
        f"This analysis used {len(run.reference):,}: {own or 'none'} from the case's own exhibits, and "
        f"{len(run.reference) - own or 'none'} from {counted(len(run.draws), 'population')}. A population is a "
        "collection of other people's texts that is kept apart from any case, with its writers under pseudonyms."
    )
    closing = (
        "The writers were chosen from the candidates' known texts and the stated genres alone; no word of a questioned "
        "text had any part in the choice. They are not a random sample of any community. A likelihood ratio or a base "
        "rate that rests on them is sound only if the other people who could have written the text write as they do."
    )
    return [opening, *(f"{_about(d.population)} {choice(d, run)}" for d in run.draws), closing]


def particulars(population: Population) -> dict[str, str]:
    return {
        "Name": population.name,
        "Writers": f"{population.writers:,}",
        "Text": f"{counted(population.messages, 'message')}, {counted(population.words, 'word')}",
        "Language": language_name(population.language) or NOT_STATED,
        "Genre": ", ".join(population.genres) or NOT_STATED,
        "Period": period(population.first, population.last),
        "Source": population.source or NOT_STATED,
        "Terms of use": population.terms or NOT_STATED,
        "SHA-256": population.sha256,
    }


def period(first: datetime | None, last: datetime | None) -> str:
    return " to ".join(dict.fromkeys(f"{time:%B} {time.year}" for time in (first, last) if time)) or "undated"


def _about(population: Population) -> str:
    stated = particulars(population)
    told = ("Genre", "Language", "Period", "Source", "Terms of use")
    details = "; ".join(f"{name.lower()}: {stated[name].rstrip('.')}" for name in told)
    return (
        f"The population “{population.name}” holds {counted(population.words, 'word')} by "
        f"{counted(population.writers, 'writer')} ({details}). Its SHA-256 hash is {population.sha256}."
    )


def choice(draw: Draw, run: Run | None = None) -> str:
    """Which writers were taken and why, and what a run then made of them."""
    return " ".join([*_passed_over(draw), *_taken(draw, run)])


def _passed_over(draw: Draw) -> list[str]:
    said = []
    if len(draw.fits) < draw.population.writers:
        whom = "the candidates that the case then had, who have since changed" if draw.for_others else "the candidates"
        said.append(f"The case holds the {len(draw.fits):,} of them who are most like {whom}.")
    if held := sum(fit.taken is Taken.HELD for fit in draw.fits):
        said.append(f"The case has the messages of {held:,} already, so they were not taken again.")
    if twins := [f"{fit.writer} (like {fit.candidate})" for fit in draw.fits if fit.candidate]:
        said.append(
            "Left out, because they write so much like a candidate that they may be that person under another name: "
            f"{listed(twins)}. That is a precaution, not a finding. If they are other people, a ratio may be too high."
        )
    return said


def _taken(draw: Draw, run: Run | None) -> list[str]:
    counts = Counter(fit.taken for fit in draw.fits)
    chosen = [fit for fit in draw.fits if fit.taken is Taken.CHOSEN]
    said = []
    if counts[Taken.COUNTED] or counts[Taken.UNFIT]:
        said.append(
            f"The {len(chosen):,} most like the candidates were chosen as reference writers: first by genre, length "
            "of line and amount of text, and then by the words that they share with the candidates' known texts."
        )
    elif chosen:
        said.append(
            f"{'The other' if len(chosen) < len(draw.fits) else 'All'} {len(chosen):,} were chosen as reference "
            "writers."
        )
    if chosen:
        said.append(_alike(chosen))
    if run and chosen:
        said.append(_after_checks({fit.writer for fit in chosen}, run))
    if more := counts[Taken.COUNTED]:
        said.append(f"Up to {more:,} more, if they pass those checks, help to show how common each habit is.")
    return said


def _after_checks(chosen: set[str], run: Run) -> str:
    kept = len(chosen.intersection(run.reference))
    stand_ins = [name for check in run.checks if check.code is CheckCode.DISTANCE_CORRECTED for name in check.writers]
    if stand_ins:
        return (
            f"The checks of fitness found none of them to be of the candidate's community. Of them, {kept or 'none'} "
            f"served as distant reference writers, and {len(chosen.intersection(stand_ins)) or 'none'} to measure the "
            "effect of that distance."
        )
    gone = f"left out {len(chosen) - kept:,} of them, and kept {kept or 'none'}"
    return f"The checks of fitness {gone if kept < len(chosen) else 'kept them all'}."


def _alike(chosen: Sequence[WriterFit]) -> str:
    genre, lines = sum(not fit.same_genre for fit in chosen), sum(not fit.same_lines for fit in chosen)
    if not (genre or lines):
        return "None is stated to be of another genre than the candidates, or writes lines of a very different length."
    return (
        f"Of these, {genre or 'none'} {'are' if genre > 1 else 'is'} stated to be of another genre than the "
        f"candidates, and {lines or 'none'} {'write' if lines > 1 else 'writes'} lines of a very different length."
    )


def fit_row(fit: WriterFit) -> tuple[str, str, str, int, str, float]:
    """Under `FIT_COLUMNS`."""
    uses = {Taken.CHOSEN: "chosen", Taken.COUNTED: "base rates only"}
    return fit.writer, uses.get(fit.taken, "not used"), _why(fit), fit.words, ", ".join(fit.genres), fit.likeness


def member_row(member: Member) -> tuple[int, int, int, str, str]:
    """Under `MEMBER_COLUMNS`."""
    genres = ", ".join(sample.genre for sample in member.samples)
    return member.number, member.messages, member.words, genres, period(member.first, member.last)


def _why(fit: WriterFit) -> str:
    if fit.taken is Taken.HELD:
        return "already in the case"
    if fit.candidate:
        return f"may be {fit.candidate}"
    if unlike := ["another genre"] * (not fit.same_genre) + ["other length of line"] * (not fit.same_lines):
        return listed(unlike)
    if fit.taken is Taken.COUNTED:
        return "others are closer"
    return "genre and lines fit" if fit.genres else "lines fit; genre not stated"


def own_people_used(names: Sequence[str]) -> str:
    return (
        "The other people in a candidate's phone or mailbox are the best reference writers there are, and come before "
        f"any population's. This case has {listed(names)}."
    )


def own_people_advice(names: Sequence[str]) -> str:
    """For people beside a candidate whom the analyst has set to be ignored."""
    return (
        f"Ignored, though found in the same exhibit, folder or device as a candidate: {listed(names)}. The other "
        "people in a phone or mailbox are the best reference writers there are. Give them that role, unless they are "
        "suspected or may be a candidate under another name."
    )
