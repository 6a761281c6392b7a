"""The modules of a package. PyInstaller's own way imports them, which takes minutes on Windows."""

import pkgutil
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path


def submodules(package: str) -> list[str]:
    """Without its tests."""
    top, *inner = package.split(".")
    return [package, *_below(Path(find_spec(top).origin).parent.joinpath(*inner), package)]


def _below(folder: Path, package: str) -> Iterator[str]:
    for module in pkgutil.iter_modules([str(folder)]):
        if module.name != "tests":
            yield f"{package}.{module.name}"
            if module.ispkg:
                yield from _below(folder / module.name, f"{package}.{module.name}")
