"""Typst, in a process of its own: it cannot be interrupted, and it keeps the memory that a long report took.

The text goes in and the PDF comes out through pipes, so no evidence is written to disk.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

from chatbio.errors import ExportError
from chatbio.progress import SILENT, Progress

ARGUMENT = "--typesetter"  # makes the bundle's program call `serve`


class Font(NamedTuple):
    family: str
    path: str
    face: int  # in a file that holds several
    style: str
    weight: int
    stretch: float


def fonts(font_folder: Path) -> list[Font]:
    """Those of the system and of the folder, as Typst sees them."""
    return [Font(*font) for font in json.loads(_ask(font_folder, b"", SILENT))]


def typeset(template: str, font_folder: Path, report: bytes, results: bytes, progress: Progress) -> bytes:
    """`report` and `results` are one line of JSON each."""
    return _ask(font_folder, b"\n".join((json.dumps(template).encode(), report, results)), progress)


def _start(font_folder: Path) -> subprocess.Popen[bytes]:
    program, variables = [sys.executable, "-P", "-m", __name__], dict(os.environ)
    if hasattr(sys, "frozen"):
        program = [str(Path(sys.executable).with_stem("chatbio")), ARGUMENT]
    elif sys.platform == "win32" and sys.prefix != sys.base_prefix:
        # An environment's python.exe only starts the real one, which can outlive a kill and keep the pipes open.
        program[0], variables["__PYVENV_LAUNCHER__"] = sys._base_executable, sys.executable
    # Not a hidden console: its host, too, can outlive an early kill and keep the pipes open.
    pipe, no_console = subprocess.PIPE, getattr(subprocess, "DETACHED_PROCESS", 0)
    return subprocess.Popen(
        [*program, font_folder], stdin=pipe, stdout=pipe, stderr=pipe, env=variables, creationflags=no_console
    )


def _ask(font_folder: Path, question: bytes, progress: Progress) -> bytes:
    with _start(font_folder) as child, ThreadPoolExecutor(1, "typesetter") as pool:
        exchange = pool.submit(child.communicate, question)
        try:
            while not wait([exchange], timeout=0.05).done:
                progress.check()
        finally:
            child.kill()
    answer, complaint = exchange.result()
    if child.returncode:
        cause = complaint.decode(errors="replace").strip() or "the typesetter was stopped, perhaps for want of memory"
        raise ExportError(f"The PDF could not be set: {cause.splitlines()[-1]}. Export the report as DOCX instead.")
    return answer


def serve(font_folder: str) -> None:
    """The child's side: it sets what `typeset` sends, or lists the fonts if nothing comes."""
    import typst

    found = typst.Fonts(font_paths=[font_folder])
    if lines := [line.decode().removesuffix("\n") for line in sys.stdin.buffer]:
        template, report, results = lines
        answer = typst.compile(  # type: ignore[call-overload]  # its stubs lack a-3u
            json.loads(template).encode(),
            font_paths=found,
            sys_inputs={"report": report, "results": results},
            pdf_standards="a-3u",
        )
    else:
        files = [Font(f.family, f.path, f.index, f.style, f.weight, f.stretch) for f in found.fonts() if f.path]
        answer = json.dumps(files).encode()
    sys.stdout.buffer.write(answer)


if __name__ == "__main__":
    serve(sys.argv[1])
