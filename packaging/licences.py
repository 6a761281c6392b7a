"""Gathering the licence of everything that went into the bundle, and refusing what has none, or the GPL or AGPL."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from notices import library_notices, notices, text

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_GPL = re.compile(r"\bA?GPL|GNU (Affero )?General Public")
_GPL_LIBRARY = re.compile(r"readline|gdbm|virtualkeyboard|Qt6?(Charts|Graphs|Quick3D|WaylandCompositor)", re.IGNORECASE)
# Where a package's metadata mislead. Of PyInstaller only the launcher and the run-time hooks are bundled.
_CORRECTED = {
    "spylls": "MPL-2.0",
    "pyinstaller": "Bootloader exception (launcher), Apache-2.0 (run-time hooks)",
    "pyinstaller-hooks-contrib": "Apache-2.0 (run-time hooks)",
}
_HEADING = """\
What this bundle holds. The text of each licence is in the file of the same name in this folder, followed by
the notices of the third parties' work inside it.

Qt, PySide6 and Shiboken are used under the LGPL, version 3. They are unchanged shared libraries in _internal, which
you may replace; The Qt Company publishes their source. The LGPL is worded as an addition to the GPL, so both are given.
"""


class Component(NamedTuple):
    name: str
    version: str
    licence: str
    texts: list[bytes]
    files: set[Path]
    notices: str = ""  # of the third parties' work that it contains


def write_licences(sources: Iterable[str], folder: Path) -> None:
    """`sources` are the third parties' files that were bundled, where they stand on this machine."""
    bundled = set(map(_real, sources))
    components = [_python(bundled), *_packages(bundled), *_debian_packages(bundled), *_conda_packages(bundled)]
    components.sort(key=lambda one: one.name.lower())
    barred = [one.name for one in components if _GPL.search(one.licence)]
    barred += [path.name for path in bundled if path.suffix != ".py" and _GPL_LIBRARY.search(path.name)]
    if barred:
        sys.exit(f"The bundle would hold code under the GPL or AGPL: {', '.join(barred)}.")
    if others := bundled.difference(*(one.files for one in components)):
        components.append(Component("libraries", "", "see its text", [library_notices(others).encode()], others))
    folder.mkdir(parents=True)
    for one in components:
        if not one.texts:
            sys.exit(f"No licence was found for {one.name}.")
        (folder / f"{one.name}.txt").write_bytes(b"\n\n".join([*one.texts, one.notices.encode()]))
    lines = [f"{one.name} {one.version}".rstrip() + f": {one.licence}" for one in components]
    (folder / "README.txt").write_text("\n".join([_HEADING, *lines, ""]), "utf-8")


def _real(path: str | Path) -> Path:
    return _real_folder(Path(path).parent) / Path(path).name


@cache
def _real_folder(folder: Path) -> Path:
    """Once for each folder, as Windows is slow at it."""
    return folder.resolve()


def _python(bundled: set[Path]) -> Component:
    home, library = _real_folder(Path(sys.base_prefix)), _real_folder(Path(sysconfig.get_path("stdlib")))
    places = [library / "LICENSE.txt", *home.glob("LICENSE*.txt")]
    files = {
        path
        for path in bundled
        if path.is_relative_to(library)
        or path.is_relative_to(home / "DLLs")
        or (path.is_relative_to(home) and path.name.lower().startswith(("python", "libpython")))
    }
    version = sys.version.split()[0]
    return Component("Python", version, "PSF-2.0", _read(places), files, notices("Python", version))


def _packages(bundled: set[Path]) -> Iterator[Component]:
    for package in metadata.distributions():
        home = Path(str(package.locate_file(""))).resolve()
        files = {file: home / file for file in package.files or ()}
        if bundled.isdisjoint(files.values()):
            continue
        licence = _CORRECTED.get(package.name) or _declared(package.metadata)
        texts = _read(path for file, path in files.items() if _LICENCE_FILE.search(str(file)) and not _is_code(path))
        if licence.startswith("LGPL-3.0-only OR"):  # Qt's wheels offer a choice, and carry no text
            licence, texts = "LGPL-3.0-only", [text("LGPL-3.0-only").encode()]
        inside = notices(package.name, package.version, files.values())
        yield Component(package.name, package.version, licence, texts, set(files.values()), inside)


def _is_code(path: Path) -> bool:
    return path.suffix.startswith(".py") and path.suffix != ".python"


def _read(paths: Iterable[Path]) -> list[bytes]:
    return [path.read_bytes() for path in paths if path.is_file()]


def _declared(fields: metadata.PackageMetadata) -> str:
    classified = [line.rpartition(":: ")[2] for line in fields.get_all("Classifier", []) if line.startswith("License")]
    stated = fields.get("License-Expression") or ", ".join(classified) or fields.get("License") or "see its text"
    return stated.splitlines()[0]


def _debian_packages(bundled: set[Path]) -> Iterator[Component]:
    """Only Debian's family tells which package a library came from."""
    libraries = {path for path in bundled if path.is_relative_to("/usr/lib") and ".so." in path.name}
    if not libraries or not shutil.which("dpkg-query"):
        return
    # It fails if any of them has no owner.
    owners = subprocess.check_output(["dpkg-query", "--search", *(f"*/{path.name}" for path in libraries)], text=True)
    for name in {line.partition(":")[0] for line in owners.splitlines()}:
        version = subprocess.check_output(["dpkg-query", "--show", "-f", "${Version} ", name], text=True).split()[0]
        yield Component(name, version, "see its text", _debian_texts(name), libraries)


def _debian_texts(package: str) -> list[bytes]:
    """Its file of copyrights names the commonest licences without quoting them."""
    own = Path("/usr/share/doc", package, "copyright").read_bytes()
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", own.decode(errors="replace"))
    return [own, *_read(map(Path, sorted(set(cited))))]


def _conda_packages(bundled: set[Path]) -> Iterator[Component]:
    """A Python from conda takes OpenSSL, Microsoft's runtime and the like from packages of their own."""
    home = Path(sys.base_prefix).resolve()
    for record in home.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if package["name"] != "python" and (own := bundled & {home / file for file in package["files"]}):
            # Joined to `home` for its drive, which a path recorded on Linux lacks under Wine.
            files = sorted(home.joinpath(package["extracted_package_dir"], "info", "licenses").rglob("*"))
            texts = _read(path for path in files if path.suffix.lower() not in (".docx", ".rtf"))
            texts = texts or [text(package["license"]).encode()]
            yield Component(package["name"], package["version"], package["license"], texts, own)
