"""Whose each document is, by the names of its folders and its own."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from chatbio.importers.phrases import phrases
from chatbio.importers.records import RoleHint, Sender

_Folders = tuple[str, ...]

_STYLO_FOLDERS: dict[str, RoleHint] = {
    **dict.fromkeys(("primary_set", "training_set", "reference_set"), "known"),
    **dict.fromkeys(("secondary_set", "test_set"), "questioned"),
}
_DATE = re.compile(r"(?:19|20)\d\d(?:[-_. ]\d\d?){0,2}")
_SUBFOLDER = "subfolder:"


def filed_authors(
    root: str, paths: Sequence[PurePosixPath], zipped: bool, among_others: bool
) -> dict[PurePosixPath, Sender]:
    """The author of each file in a folder or archive, which may be one of several that were given together."""
    shared = _shared_folders(paths)
    people = _people({path.parent.parts for path in paths}, shared)
    owner = "" if any(people.values()) or not paths else _owner(root, paths, shared, zipped, among_others)
    authors = {}
    for path in paths:
        folders = path.parent.parts
        role = next(filter(None, map(_role, (root, *folders) if among_others else folders)), None) or ""
        if role == "questioned":
            authors[path] = questioned(path.stem)
        elif "/" in (name := people[folders] or owner):
            authors[path] = Sender(name, f"{_SUBFOLDER}{root}/{name}", role=role)
        elif name:
            authors[path] = filed(root, name, role)
        else:
            authors[path] = title_author(root, path, role) or Sender(path.stem, stated=False, role=role)
    return authors


def title_author(root: str, path: PurePosixPath, role: RoleHint = "") -> Sender | None:
    """The author in a name like Author_Title.txt."""
    author, _, title = path.stem.partition("_")
    return filed(root, author, role) if title and _words(author) and not _names_nobody(author) else None


def filed(root: str, author: str, role: RoleHint) -> Sender:
    return Sender(author, f"corpus:{root}/{author}", role=role)


def questioned(label: str) -> Sender:
    return Sender(label, stated=False, role="questioned")


def is_subfolder(sender: Sender) -> bool:
    """Whether the layout left it open if this is a writer, or a part of one's texts."""
    return sender.identifier.startswith(_SUBFOLDER)


def _people(folders: Collection[_Folders], shared: int) -> dict[_Folders, str]:
    """The writer that each folder's path names below the shared folders, if any."""
    numbers = {name for path in folders for name in path[shared:] if not _words(name)}
    dates = numbers if all(map(_DATE.fullmatch, numbers)) else set()  # a corpus may number its writers
    named = {}
    for path in folders:
        own = [name for name in path[shared:] if name not in dates]
        named[path] = [name for name in own if not _names_nobody(name)] or [*filter(_is_numbered, own)][:1]
    below = defaultdict(set)
    for names in filter(None, named.values()):
        below[names[0]].add(names[1] if len(names) > 1 else "")
    # Team/Ann and Team/Bo look like Ann/Work and Ann/Home. Writers can be merged later, but never taken apart.
    divided = {name for name, inner in below.items() if len(inner) > 1 and "" not in inner}
    return {path: "/".join(names[: 2 if names and names[0] in divided else 1]) for path, names in named.items()}


def _owner(root: str, paths: Sequence[PurePosixPath], shared: int, zipped: bool, among_others: bool) -> str:
    """The one writer of all the files, where a folder around them names one."""
    around = (PurePosixPath(root).stem if zipped else root, *paths[0].parts[:shared])
    names = [(depth, name) for depth, name in enumerate(around) if not (_names_nobody(name) or _DATE.fullmatch(name))]
    if among_others and not names and _is_numbered(root):
        names = [(0, root)]
    titled = {title_author(root, path) for path in paths}
    if not names or len(titled - {None}) > 1:
        return ""
    depth, name = names[-1]
    if among_others:
        return name
    if None not in titled:
        return ""
    # The folder that was given, or a zip's only folder, may as well hold a file for each of several writers.
    inner = depth > 0 and not zipped
    one_person = not phrases("folders", "person").isdisjoint(_words(name)[:1]) and len(_words(name)) < 3
    return name if inner or one_person or all(_is_untitled(path.stem) for path in paths) else ""


def _shared_folders(paths: Collection[PurePosixPath]) -> int:
    """How many folders all the paths lie within."""
    levels = zip(*(path.parent.parts for path in paths), strict=False)
    return next(
        (depth for depth, names in enumerate(levels) if len(set(names)) > 1),
        min((len(p.parts) - 1 for p in paths), default=0),
    )


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", name).casefold().replace("e-mail", "email"))


@lru_cache(maxsize=1_000)
def _names_nobody(name: str) -> bool:
    kinds = [phrases("folders", kind) for kind in ("known", "questioned", "document", "group")]
    words = _words(name)
    return name.lower() in _STYLO_FOLDERS or (bool(words) and all(any(w in kind for kind in kinds) for w in words))


def _is_numbered(folder: str) -> bool:
    """A folder like "Blog 2" stands for one source, where nothing names its writer."""
    return any(map(str.isdecimal, _DATE.sub("", folder)))


def _is_untitled(stem: str) -> bool:
    """A name like "Letter 3" or a date, which cannot be a writer's."""
    words = _words(stem)
    return phrases("folders", "document").issuperset(words) if words else bool(_DATE.fullmatch(stem))


@lru_cache(maxsize=1_000)
def _role(folder: str) -> RoleHint:
    if not _names_nobody(folder):
        return ""
    roles: tuple[RoleHint, ...] = ("known", "questioned")
    said = [role for role in roles if not phrases("folders", role).isdisjoint(_words(folder))]
    return said[0] if len(said) == 1 else _STYLO_FOLDERS.get(folder.lower(), "")
