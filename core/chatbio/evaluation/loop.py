"""The one evaluation loop: a method learns from some of the known texts, and is asked about others."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from chatbio.errors import ChatBioError, MaterialError, SettingError
from chatbio.memory import release_if_short
from chatbio.methods.base import Method
from chatbio.methods.gallery import Gallery
from chatbio.progress import Progress

T = TypeVar("T")

_FITTING = 0.6  # of a round's time


@dataclass(frozen=True, eq=False)
class Round(Generic[T]):
    """Its parts are made when its turn comes, so that only the rounds in hand take memory."""

    known: Callable[[], Gallery]
    method: Callable[[Gallery], Method]  # unfitted, and this round's own
    ask: Callable[[Method, Progress], T]
    refused: Callable[[ChatBioError], T] | None = None  # stands in where the texts or settings do not suit the method


def play(rounds: Sequence[Round[T]], progress: Progress, threads: Callable[..., Iterable[T]] = map) -> list[T]:
    """What each round's `ask` gave. Fits that each fill the cores should take turns, as two double the memory.

    Small ones go side by side, with `in_threads` or `in_jobs`.
    """
    return list(threads(_play, progress.together(rounds)))


def _play(job: tuple[Round[T], Progress]) -> T:
    turn, progress = job
    progress.check()
    release_if_short()  # what the round before has learnt
    try:
        known = turn.known()
        fitted = turn.method(known).fit(known, progress.part(0, _FITTING))
        answer = turn.ask(fitted, progress.part(_FITTING, 1))
    except (MaterialError, SettingError) as error:
        if turn.refused is None:
            raise
        answer = turn.refused(error.with_traceback(None))
    progress.report(1)
    return answer
