"""Searches in an index that may still be being built."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject

from chatbio.progress import Progress
from chatbio_gui.session import Session

if TYPE_CHECKING:
    from chatbio.search import Index

T = TypeVar("T")


class Searcher:
    """Each asker's latest search is answered, and one that comes early waits for the index."""

    def __init__(self, session: Session, build: Callable[[Progress], "Index"]) -> None:
        self._session = session
        self._index: Index | None = None
        self._error: Exception | None = None
        self._waiting: dict[QObject, Callable[[], None]] = {}
        session.read(self, build, lambda index: self._built(index, None), lambda error: self._built(None, error))

    @property
    def ready(self) -> bool:
        return self._index is not None

    def find(
        self,
        asker: QObject,
        work: Callable[["Index", Progress], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object],
    ) -> None:
        if (index := self._index) is not None:
            self._session.read(asker, lambda progress: work(index, progress), done, failed)
        elif self._error is not None:
            failed(self._error)
        else:
            self._waiting[asker] = lambda: self.find(asker, work, done, failed)

    def cancel(self, asker: QObject) -> None:
        self._waiting.pop(asker, None)
        self._session.forget(asker)

    def close(self) -> None:
        self._session.forget(self)

    def _built(self, index: "Index | None", error: Exception | None) -> None:
        self._index, self._error = index, error
        asked = bool(self._waiting)
        while self._waiting:
            self._waiting.popitem()[1]()
        # Reading ahead would share the processor with the search that has been waiting.
        if index is not None and not asked:
            self._session.read(self, index.complete, lambda _: None)
