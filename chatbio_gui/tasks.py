"""Work off the main thread, with its result or its error delivered back on it."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from chatbio.errors import Cancelled
from chatbio.progress import Progress

# Seconds since the event loop last turned. Beyond the second it is waiting for something, perhaps for this very worker.
_LATE, _BLOCKED = 0.02, 0.2


def soon(owner: QObject, action: Callable[[], object]) -> None:
    """After the window has had a turn, so that two slow steps do not add up to a stall."""
    timer = QTimer(owner, singleShot=True, interval=15)
    timer.timeout.connect(action)
    timer.timeout.connect(timer.deleteLater)
    timer.start()


@dataclass(eq=False)
class Task:
    title: str
    work: Callable[[Progress], Any]
    done: Callable[[Any], object] | None = None
    failed: Callable[[Exception], object] | None = None  # takes the error instead of the window's banner
    cancelled: bool = False  # asked to stop
    stopped: bool = False  # and did, rather than finish first
    # The worker writes these and the task bar reads them, so that progress costs no signal.
    share: float = 0.0
    stage: str = ""
    started: float = field(default_factory=time.monotonic)

    def perform(self, give_way: Callable[[], None]) -> Any:
        def cancelled() -> bool:
            if not self.cancelled:
                give_way()
            return self.cancelled

        self.started = time.monotonic()
        progress = Progress(self._advance, cancelled)
        progress.check()
        return self.work(progress)

    def seconds_left(self) -> float | None:
        """None until enough is done to tell."""
        elapsed = time.monotonic() - self.started
        return elapsed * (1 - self.share) / self.share if elapsed > 2 and self.share > 0.03 else None

    def _advance(self, share: float, stage: str) -> None:
        self.share, self.stage = max(share, self.share), stage


class Worker(QObject):
    """Runs tasks in the order in which they were given."""

    ended = Signal(Task)  # before the task's own callback
    failed = Signal(Exception)
    _returned = Signal(Task)

    def __init__(self, parent: QObject, threads: int = 1) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(threads, "chatbio")
        self.tasks: dict[Task, Future[Any]] = {}
        self._returned.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._turned = 0.0
        self._pulse = QTimer(self, interval=8, timerType=Qt.TimerType.PreciseTimer)
        self._pulse.timeout.connect(self._note_turn)

    def start(self, task: Task) -> None:
        self._note_turn()
        self._pulse.start()
        self.tasks[task] = self._pool.submit(task.perform, self._give_way)
        self.tasks[task].add_done_callback(lambda _: self._returned.emit(task))

    def discard(self, task: Task) -> None:
        """Stop a task, and let nothing of it arrive even if it has already finished."""
        task.cancelled, task.done, task.failed = True, None, lambda error: None

    def discard_all(self) -> None:
        for task in self.tasks:
            self.discard(task)

    def finish(self) -> None:
        """Wait for every task, and deliver what they return."""
        while self.tasks:
            task = next(iter(self.tasks))
            wait([self.tasks[task]])
            self._deliver(task)

    def shut_down(self) -> None:
        self._pool.shutdown()

    def _note_turn(self) -> None:
        self._turned = time.monotonic()
        if not self.tasks:
            self._pulse.stop()

    def _give_way(self) -> None:
        """On a worker. A window that shares the interpreter's lock takes three times as long to build or paint."""
        while _LATE < time.monotonic() - self._turned < _BLOCKED:
            time.sleep(0.002)

    def _deliver(self, task: Task) -> None:
        if (future := self.tasks.pop(task, None)) is None:
            return
        error = future.exception()
        task.stopped = isinstance(error, Cancelled)
        self.ended.emit(task)
        if error is None and task.done:
            task.done(future.result())
        elif isinstance(error, Exception) and not task.stopped:
            error.add_note(task.title)
            (task.failed or self.failed.emit)(error)
