"""Choosing files."""

import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from chatbio.errors import ExportError
from chatbio_gui.session import Session

_LAST_FOLDER = "last folder"


def documents() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))


def file_name(title: str) -> str:
    """A title as every file system takes it."""
    words = re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", title).split()
    return " ".join(words)[:70].strip(" .") or "Untitled"


def _beside_case(parent: QWidget, name: str) -> str:
    session = Session.of(parent)
    case = session.case.path if session.has_case else None
    return str((case.parent if case else documents()) / name)


def save_as(parent: QWidget, title: str, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` gives the suffix of each kind of file; the first is the default."""
    suffixes = {f"{kind} (*{suffix})": suffix for kind, suffix in kinds.items()}
    default = next(iter(kinds.values()))
    chosen, kind = QFileDialog.getSaveFileName(
        parent, title, _beside_case(parent, file_name(name) + default), ";;".join(suffixes)
    )
    if not chosen:
        return None
    path = Path(chosen)
    if path.suffix.lower() not in kinds.values():
        path = path.with_name(path.name + suffixes.get(kind, default))
        # The dialog asked about replacing another name than this one.
        if path.exists():
            raise ExportError(f"{path.name} already exists. Give its whole name to replace it, or choose another.")
    return path


def save_copy(parent: QWidget, title: str, name: str) -> Path | None:
    original = PurePosixPath(name)
    suffix = f".{file_name(original.suffix)}" if original.suffix else ""
    chosen, _ = QFileDialog.getSaveFileName(parent, title, _beside_case(parent, file_name(original.stem) + suffix))
    return Path(chosen) if chosen else None


def open_one(parent: QWidget, title: str, kinds: str) -> Path | None:
    chosen, _ = QFileDialog.getOpenFileName(parent, title, _start(parent), f"{kinds};;All files (*)")
    return next(iter(_opened(parent, [chosen])), None)


def open_many(parent: QWidget, title: str) -> list[Path]:
    return _opened(parent, QFileDialog.getOpenFileNames(parent, title, _start(parent))[0])


def open_folder(parent: QWidget, title: str) -> list[Path]:
    return _opened(parent, [QFileDialog.getExistingDirectory(parent, title, _start(parent))])


def _start(parent: QWidget) -> str:
    """Where the last file came from. Only the window remembers it, as a folder's name may be a suspect's."""
    return str(parent.window().property(_LAST_FOLDER) or documents())


def _opened(parent: QWidget, chosen: list[str]) -> list[Path]:
    paths = [Path(each) for each in chosen if each]
    if paths:
        parent.window().setProperty(_LAST_FOLDER, str(paths[0].parent))
    return paths
