import gc
import io
import json
import sys
from typing import NamedTuple

import pytest

from chatbio.cli import main


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def chatbio(monkeypatch, capsys, tmp_path):
    """Runs a command as the installed program does, in the test's folder."""
    monkeypatch.chdir(tmp_path)
    thresholds = gc.get_threshold()

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["chatbio", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        with pytest.raises(SystemExit) as stopped:
            main()
        return Done(stopped.value.code, *capsys.readouterr())

    yield run
    gc.set_threshold(*thresholds)
