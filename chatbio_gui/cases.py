"""Starting, opening and remembering case files."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QWidget

from chatbio.progress import Progress
from chatbio_gui.dialogs import ask, files
from chatbio_gui.session import Session
from chatbio_gui.tasks import soon

if TYPE_CHECKING:
    from chatbio.store import Case

_REMEMBERED = 8


def recent() -> list[Path]:
    return [Path(each) for each in str(QSettings().value("recent", "")).splitlines()]


def is_case(path: Path) -> bool:
    from chatbio.store import SUFFIX

    return path.suffix.lower() == SUFFIX


def choose_case(parent: QWidget, title: str) -> Path | None:
    from chatbio.store import SUFFIX

    return files.open_one(parent, title, f"ChatBio cases (*{SUFFIX})")


def with_passphrase(
    parent: QWidget, path: Path, attempt: Callable[[str, Callable[[Exception], None]], object], passphrase: str = ""
) -> None:
    """Make an attempt on a case file, and again with a passphrase for as long as the case asks for one."""

    def failed(error: Exception) -> None:
        from chatbio.store import PassphraseNeeded

        if isinstance(error, PassphraseNeeded):
            text = f"That passphrase does not open {path.name}." if passphrase else f"{path.name} needs its passphrase."
            ask.passphrase(parent, text, lambda typed: with_passphrase(parent, path, attempt, typed))
        else:
            Session.of(parent).failed.emit(error)

    attempt(passphrase, failed)


def _own_folder() -> Path:
    """Where a case goes when the analyst was not asked."""
    folder = files.documents() / "ChatBio"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _create(path: Path) -> "Case":
    from chatbio.store import Case

    case = Case.create(path)
    case.settings.set_details(replace(case.settings.details(), title=path.stem))
    return case


def _start_unasked(_: Progress) -> "Case":
    from chatbio.store import SUFFIX

    names = (f"Case {date.today()}{f' ({number})' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return _create(next(path for name in names if not (path := _own_folder() / name).exists()))


def _demo(progress: Progress) -> "Case":
    from chatbio.store import SUFFIX, Case
    from chatbio.workflows.demo import load_demo

    path = _own_folder() / f"Demo case{SUFFIX}"
    with Case.open(path) if path.exists() else Case.create(path) as case:
        if not case.exhibits.all():
            load_demo(case, progress)
    return Case.open(path)


class Cases(QObject):
    opened = Signal(object)
    remembered = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session

    def new(self) -> None:
        from chatbio.store import SUFFIX

        if path := files.save_as(self._window, "New case", f"Case {date.today()}", {"ChatBio case": SUFFIX}):
            self._turn_to("Starting the case", lambda _: _create(path))

    def start_with(self, exhibits: list[Path]) -> None:
        """Files were dropped on an empty window, which should not cost a question."""
        self._turn_to("Starting a case", _start_unasked, then=lambda: self._session.go("Exhibits", exhibits))

    def choose(self) -> None:
        if path := choose_case(self._window, "Open a case"):
            self.open(path)

    def open(self, path: Path) -> None:
        def attempt(passphrase: str, failed: Callable[[Exception], None]) -> None:
            from chatbio.store import Case

            self._turn_to("Opening the case", lambda _: Case.open(path, passphrase), failed=failed)

        with_passphrase(self._window, path, attempt)

    def open_demo(self) -> None:
        self._turn_to("Opening the demo case", _demo)

    def forget_recent(self) -> None:
        QSettings().remove("recent")
        self.remembered.emit()

    def _turn_to(
        self,
        title: str,
        work: Callable[[Progress], "Case"],
        then: Callable[[], object] = lambda: None,
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        def done(case: "Case") -> None:
            if case.path is not None:
                paths = list(dict.fromkeys([case.path.resolve(), *recent()]))[:_REMEMBERED]
                QSettings().setValue("recent", "\n".join(map(str, paths)))
                self.remembered.emit()
            self.opened.emit(case)
            soon(self, then)

        self._session.run(title, work, done, failed)
