"""Searching the texts as an analysis read them."""

from chatbio.fitness import assess
from chatbio.fitness.record import record, replay
from chatbio.habits.seeking import uses_of_pattern, uses_of_words
from chatbio.model import Material
from chatbio.progress import SILENT, Progress
from chatbio.results import Habit, HabitKind, Profile, Run
from chatbio.search import Found, Index, Query, Sources
from chatbio.text.views import CHARACTERS, OUTLINE, PATTERNS, PUNCTUATION, WORDING, WORDS

_VIEWS = (CHARACTERS, WORDS, WORDING, PATTERNS, OUTLINE, PUNCTUATION)  # those that need no tagger or word list


def index_as_analysed(material: Material, run: Run, progress: Progress = SILENT) -> Index:
    """Without the copies and names that the run left out of its material, so that counts are those of its evidence."""
    kept, texts, profiles = as_analysed(material, run, progress)
    return Index(Sources.of(kept, progress, [profile.words for profile in profiles]), texts, _VIEWS, progress)


def uses_of(habit: Habit, index: Index, progress: Progress = SILENT) -> Found:
    """A habit of a run's evidence, in the index of that run."""
    if habit.kind is HabitKind.SIGN:
        return index.search(Query(habit.form, match_case=True), progress)
    find = uses_of_pattern if habit.kind is HabitKind.PATTERN else uses_of_words
    return find(habit.form, index, progress)


def as_analysed(material: Material, run: Run, progress: Progress) -> tuple[Material, list[str], tuple[Profile, ...]]:
    """What the run kept of its material, the masked text of each message in that, and the run's profiles."""
    cleaning, profiles = run.cleaning, run.profiles
    if cleaning is None:
        fitness = assess(material, run.request.question, progress, run.request.restored)
        cleaning, profiles = record(material, fitness.unmasked, fitness.material, progress), fitness.profiles
    return *replay(material, cleaning, progress), profiles
