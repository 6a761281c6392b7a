"""Gathering the licence of everything that went into the bundle, and refusing what is under the GPL or AGPL."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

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
What this bundle holds. The text of each licence is in the file of the same name in this folder.

Qt, PySide6 and Shiboken are used under the LGPL, version 3. They are unchanged shared libraries in _internal, which
you may replace; The Qt Company publishes their source. The LGPL is worded as an addition to the GPL, so both are given.
"""


class Component(NamedTuple):
    name: str
    version: str
    licence: str
    texts: list[Path]


def write_licences(sources: Iterable[str], folder: Path) -> None:
    """`sources` are the files that were bundled, where they stand on this machine."""
    bundled = {Path(source).resolve() for source in sources}
    components = sorted([_python(), *_packages(bundled), *_system_packages(bundled)], key=lambda one: one.name.lower())
    barred = [one.name for one in components if _GPL.search(one.licence)]
    barred += [path.name for path in bundled if path.suffix != ".py" and _GPL_LIBRARY.search(path.name)]
    if barred:
        sys.exit(f"The bundle would hold code under the GPL or AGPL: {', '.join(barred)}.")
    folder.mkdir()
    for one in components:
        if not one.texts:
            sys.exit(f"No licence was found for {one.name}.")
        (folder / f"{one.name}.txt").write_bytes(b"\n\n".join(text.read_bytes() for text in one.texts))
    lines = [f"{one.name} {one.version}: {one.licence}" for one in components]
    (folder / "README.txt").write_text("\n".join([_HEADING, *lines, ""]), "utf-8")


def _python() -> Component:
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    return Component("Python", sys.version.split()[0], "PSF-2.0", [path for path in places if path.is_file()])


def _packages(bundled: set[Path]) -> Iterator[Component]:
    for package in metadata.distributions():
        files = {file: Path(file.locate()).resolve() for file in package.files or ()}
        if package.name == "chatbio" or bundled.isdisjoint(files.values()):
            continue
        licence = _CORRECTED.get(package.name) or _declared(package.metadata)
        texts = [path for file, path in files.items() if _LICENCE_FILE.search(str(file)) and ".py" not in path.suffix]
        if licence.startswith("LGPL-3.0-only OR"):  # Qt's wheels offer a choice, and carry no text
            common = Path(os.environ.get("LICENCE_TEXTS", "/usr/share/common-licenses"))
            licence, texts = "LGPL-3.0-only", [common / "LGPL-3", common / "GPL-3"]
        yield Component(package.name, package.version, licence, texts)


def _declared(fields: metadata.PackageMetadata) -> str:
    classified = [line.rpartition(":: ")[2] for line in fields.get_all("Classifier", []) if line.startswith("License")]
    stated = fields.get("License-Expression") or ", ".join(classified) or fields.get("License") or "see its text"
    return stated.splitlines()[0]


def _system_packages(bundled: set[Path]) -> Iterator[Component]:
    """Only Debian's family tells which package a library came from."""
    libraries = [f"*/{path.name}" for path in bundled if path.is_relative_to("/usr/lib") and ".so." in path.name]
    if not libraries or not shutil.which("dpkg-query"):
        return
    owners = subprocess.check_output(["dpkg-query", "--search", *libraries], text=True)
    for name in {line.partition(":")[0] for line in owners.splitlines()}:
        version = subprocess.check_output(["dpkg-query", "--show", "-f", "${Version} ", name], text=True).split()[0]
        yield Component(name, version, "see its text", [Path("/usr/share/doc", name, "copyright")])
