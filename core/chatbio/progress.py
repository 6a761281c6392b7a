"""Progress and cancellation for long work, free of any interface."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from chatbio.errors import Cancelled

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    """A handle on one stretch of a task's progress bar.

    `listener` receives the share of the whole task that is done and the name of the current stage.
    Both callables are called on worker threads.
    """

    listener: Callable[[float, str], None] = lambda done, stage: None
    cancelled: Callable[[], bool] = lambda: False
    stage: str = ""
    start: float = 0.0
    end: float = 1.0

    def check(self) -> None:
        if self.cancelled():
            raise Cancelled

    def report(self, done: float) -> None:
        """Tell how much of this stretch is done, from 0 to 1, and stop if the analyst has cancelled."""
        self.check()
        self.listener(self._at(done), self.stage)

    def part(self, start: float, end: float, stage: str | None = None) -> "Progress":
        """The handle for the work between two shares of this stretch."""
        part = replace(self, stage=stage or self.stage, start=self._at(start), end=self._at(end))
        part.report(0)
        return part

    def each(self, items: Sequence[T]) -> Iterator[tuple[T, "Progress"]]:
        """Each item with an equal part of this stretch."""
        for number, item in enumerate(items):
            yield item, self.part(number / len(items), (number + 1) / len(items))
        self.report(1)

    def together(self, items: Sequence[T]) -> list[tuple[T, "Progress"]]:
        """Each item with a handle of its own, for work on several threads. Their progress adds up."""
        shares = [0.0] * len(items)

        def listen(number: int, done: float, stage: str) -> None:
            shares[number] = done
            self.listener(self._at(sum(shares) / len(shares)), stage)

        return [(item, Progress(partial(listen, n), self.cancelled, self.stage)) for n, item in enumerate(items)]

    def _at(self, done: float) -> float:
        return self.start + done * (self.end - self.start)


SILENT = Progress()
