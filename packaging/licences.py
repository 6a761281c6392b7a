"""Gathering the licence of everything that went into the bundle, and refusing what is under the GPL or AGPL."""

import json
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
_CREDITED_IN_DESCRIPTION = ("simplemma",)
_PARTS_LISTS = (".cdx.json", ".cyclonedx.json")
_PARTS_HEADING = "Its makers' list of its parts. It may include optional parts, and tools that built it."
_HEADING = """\
What this bundle holds. The text of each licence is in the file of the same name in this folder, followed by
the third parties' notices that the package supplies.

Qt, PySide6 and Shiboken are used under the LGPL, version 3. They are unchanged shared libraries in _internal, which
you may replace; The Qt Company publishes their source. The LGPL is worded as an addition to the GPL, so both are given.
"""


class Component(NamedTuple):
    name: str
    version: str
    licence: str
    texts: list[Path]
    notices: str = ""  # of the third parties' work that it contains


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
        texts = [*(text.read_bytes() for text in one.texts), one.notices.encode()]
        (folder / f"{one.name}.txt").write_bytes(b"\n\n".join(texts))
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
            licence, texts = "LGPL-3.0-only", _lgpl()
        parts = {line for path in files.values() if path.name.endswith(_PARTS_LISTS) for line in _parts(path)}
        notices = [_PARTS_HEADING, *sorted(parts, key=str.lower)] if parts else []
        if package.name in _CREDITED_IN_DESCRIPTION:
            notices += ["Its description, which credits the sources of its data:", str(package.metadata["Description"])]
        yield Component(package.name, package.version, licence, texts, "\n".join(notices))


def _lgpl() -> list[Path]:
    folder = Path(os.environ.get("LICENCE_TEXTS", "/usr/share/common-licenses"))
    texts = [folder / "LGPL-3", folder / "GPL-3"]
    if not all(text.is_file() for text in texts):
        sys.exit(f"{folder} lacks Qt's licence, the files LGPL-3 and GPL-3. Name their folder in LICENCE_TEXTS.")
    return texts


def _parts(bill: Path) -> Iterator[str]:
    """From a bill of materials in the CycloneDX format."""
    for part in json.loads(bill.read_bytes()).get("components", []):
        named = (one.get("license", one) for one in part.get("licenses", []))
        licences = ", ".join(one.get("expression") or one.get("id") or one["name"] for one in named)
        holder = " ".join((part.get("copyright") or part.get("author") or "").split())
        yield f"{part['name']} {part.get('version', '')}: {licences or 'no licence given'}. {holder}".strip()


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
