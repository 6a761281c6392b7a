"""A case survives a process that is killed, and a disk that fills. tests/benchmarks/crashes.py does it at length."""

import os
import random
import sys

import pytest

from store import crashing


@pytest.fixture(scope="module")
def template(tmp_path_factory, pytestconfig):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(pytestconfig.rootpath / "tests"), prepend=os.pathsep)
        yield crashing.make_template(tmp_path_factory.mktemp("template"))


@pytest.mark.parametrize("name", crashing.WORKS)
def test_a_process_killed_at_random_moments_loses_nothing_that_it_committed(template, tmp_path, name):
    chance = random.Random(name)
    for trial in range(3):
        crashing.kill_at_random(name, template, tmp_path / str(trial), chance)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on the size of a process's files")
@pytest.mark.parametrize("name", ["importing", "issuing", "encrypting", "purging"])
def test_a_disk_that_fills_gives_an_error_and_loses_nothing(template, tmp_path, name):
    path = crashing.prepare(template, tmp_path / "full")
    process, pipe = crashing.start(name, template, path, room=path.stat().st_size - 60_000)
    *told, error = crashing.received(pipe)
    process.join()
    assert (process.exitcode, "cannot be" in error) == (0, True)
    assert crashing.work_done(path, template) == len(told)
