"""Checking a case's material once, for the analyst who looks at its fitness and for the run that follows."""

from chatbio.fitness import Fitness, assess
from chatbio.model import Question, question_for
from chatbio.progress import Progress
from chatbio.store.material import Snapshot


def assessed(snapshot: Snapshot, question: Question, progress: Progress, restored: tuple[str, ...]) -> Fitness:
    """It is kept with the snapshot, and so goes when the material changes or the case is closed."""
    question = question_for(snapshot.material, question)
    if (fitness := snapshot.assessed.get((question, restored))) is None:
        snapshot.assessed.clear()
        fitness = snapshot.assessed[question, restored] = assess(snapshot.material, question, progress, restored)
    return fitness
