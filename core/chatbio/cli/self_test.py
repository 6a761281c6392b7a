"""Checking the installation."""

import sys
from pathlib import Path

import typer

from chatbio.cli.terminal import group, say, show_table

_WINDOW_LIMIT = 600  # seconds

app = group()


@app.command()
def self_test() -> None:
    """Check this installation, and list its versions.

    The exit status is 1 if a check fails. Your cases and settings are not touched.
    """
    from tempfile import TemporaryDirectory

    from chatbio.store import SUFFIX
    from chatbio.workflows.self_test import checks, versions

    show_table(("Software", "Version"), versions().items())
    say()
    failures = 0
    with TemporaryDirectory(prefix="chatbio-") as folder:
        case = Path(folder, f"demo{SUFFIX}")
        steps = checks(case) | {"window": lambda: _open_window(case)}
        for name, check in steps.items():
            try:
                say(f"  passed  {name:<18} {check()}")
            except Exception as error:  # a damaged installation can fail in any way, and the other checks still tell
                failures += 1
                say(f"  FAILED  {name:<18} {type(error).__name__}: {error}")
    say(f"\n{failures} of {len(steps)} checks failed." if failures else f"\nAll {len(steps)} checks passed.")
    raise typer.Exit(1 if failures else 0)


def _open_window(case: Path) -> str:
    """In a process of its own, as the library knows no window and a missing Qt library ends a process."""
    import subprocess

    from chatbio.workflows.self_test import CheckFailed

    python = Path(sys.executable)
    bundled = getattr(sys, "frozen", False)
    program = [str(python.with_stem("chatbio-gui"))] if bundled else [str(python), "-P", "-m", "chatbio_gui"]
    done = subprocess.run(
        [*program, "--self-test", str(case)], capture_output=True, text=True, errors="replace", timeout=_WINDOW_LIMIT
    )
    if done.returncode:
        raise CheckFailed(done.stderr.strip() or f"it ended with status {done.returncode}")
    return "shows every page, the report's preview and the manual"
