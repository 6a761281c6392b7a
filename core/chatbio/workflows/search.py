"""Searching the texts as an analysis read them."""

from itertools import pairwise
from threading import Lock
from weakref import WeakKeyDictionary

from chatbio.fitness import assess
from chatbio.fitness.record import record, replay
from chatbio.habits.counting import Finder
from chatbio.habits.texts import HabitTexts
from chatbio.habits.types import FormKind, Variable, VariableKind, Variant
from chatbio.model import Material, QuestionedText, Writer
from chatbio.progress import SILENT, Progress
from chatbio.results import Habit, HabitKind, Profile, Run
from chatbio.search import Found, Index, Query, Sources
from chatbio.text.views import CHARACTERS, OUTLINE, PATTERNS, PUNCTUATION, WORDING, WORDS

_VIEWS = (CHARACTERS, WORDS, WORDING, PATTERNS, OUTLINE, PUNCTUATION)  # those that need no tagger or word list
_finders: WeakKeyDictionary[Index, Finder] = WeakKeyDictionary()
_reading = Lock()


def index_as_analysed(material: Material, run: Run, progress: Progress = SILENT) -> Index:
    """Without the copies and names that the run left out of its material, so that counts are those of its evidence."""
    kept, texts, profiles = as_analysed(material, run, progress)
    return Index(Sources.of(kept, progress, [profile.words for profile in profiles]), texts, _VIEWS, progress)


def uses_of(habit: Habit, index: Index, progress: Progress = SILENT) -> Found:
    """A habit of a run's evidence, in the index of that run."""
    if habit.kind is HabitKind.SIGN:
        return index.search(Query(habit.form, match_case=True), progress)
    how = FormKind.RULE if habit.kind is HabitKind.PATTERN else FormKind.SPELLING
    variable = Variable("", habit.form, VariableKind.OWN, (Variant(habit.form, how, (habit.form,)),))
    hits = _finder(index, progress).hits(variable, progress=progress)
    return Found(habit.form, index.sources, hits.starts, hits.ends)


def read_ahead(index: Index, progress: Progress = SILENT) -> None:
    """Make a run's index ready for any concordance, and first for those of habits, which the evidence leads with."""
    _finder(index, progress)
    index.complete(progress)


def _finder(index: Index, progress: Progress) -> Finder:
    with _reading:
        if index not in _finders:
            _finders[index] = Finder(HabitTexts.masked(_material(index.sources), index.texts, index.texts, progress))
        return _finders[index]


def _material(sources: Sources) -> Material:
    groups = [tuple(sources.messages[first:end]) for first, end in pairwise(sources.firsts.tolist())]
    parts = list(zip(sources.names, groups, sources.roles, strict=True))
    writers = tuple(Writer(name, messages, role) for name, messages, role in parts if role)
    return Material(writers, tuple(QuestionedText(name, messages) for name, messages, role in parts if not role))


def as_analysed(material: Material, run: Run, progress: Progress) -> tuple[Material, list[str], tuple[Profile, ...]]:
    """What the run kept of its material, the masked text of each message in that, and the run's profiles."""
    cleaning, profiles = run.cleaning, run.profiles
    if cleaning is None:
        fitness = assess(material, run.request.question, progress, run.request.restored)
        cleaning, profiles = record(material, fitness.unmasked, fitness.material, progress), fitness.profiles
    return *replay(material, cleaning, progress), profiles
