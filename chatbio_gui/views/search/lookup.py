"""Searches in an index that may still be being built."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from chatbio.progress import Progress
from chatbio_gui.session import Session

if TYPE_CHECKING:
    from chatbio.workflows.search import Index

T = TypeVar("T")


class Lookup:
    """Only the latest search is answered, and one that comes early waits for the index."""

    def __init__(self, session: Session, build: Callable[[Progress], "Index"]) -> None:
        self._session = session
        self._index: Index | None = None
        self._error: Exception | None = None
        self._waiting: Callable[[], None] | None = None
        session.read((self, "index"), build, lambda index: self._built(index, None), lambda e: self._built(None, e))

    @property
    def ready(self) -> bool:
        return self._index is not None

    def find(
        self, work: Callable[["Index", Progress], T], done: Callable[[T], object], failed: Callable[[Exception], object]
    ) -> None:
        if (index := self._index) is not None:
            self._session.read(self, lambda progress: work(index, progress), done, failed)
        elif self._error is not None:
            failed(self._error)
        else:
            self._waiting = lambda: self.find(work, done, failed)

    def cancel(self) -> None:
        self._waiting = None
        self._session.forget(self)

    def close(self) -> None:
        self.cancel()
        self._session.forget((self, "index"))

    def _built(self, index: "Index | None", error: Exception | None) -> None:
        self._index, self._error = index, error
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting()
