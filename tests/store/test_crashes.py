"""A case survives a process that is killed, and a disk that fills, with all that was committed."""

import json
import multiprocessing
import os
import random
import shutil
import time
from contextlib import suppress

import pytest

from casework import QUICK, fill
from chatbio.store import Case
from chatbio.workflows import runs

crashing = pytest.importorskip("store.crashing", reason="needs POSIX processes and limits", exc_type=ImportError)


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("template")
    with Case.create(folder / "case.chatbio") as case:
        fill(case, folder, writers=3, messages=30)
        runs.run(case, QUICK)
        return case.path, len(case.log.entries())


@pytest.fixture
def start(template, tmp_path, monkeypatch, pytestconfig):
    """Starts work on a fresh copy of the case, in a process that has nothing left to load."""
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath / "tests"), prepend=os.pathsep)
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytest", "store.crashing", "chatbio.workflows.analyse", "chatbio.methods.scap"])

    def start(work, trial, room=None):
        path = tmp_path / str(trial) / "case.chatbio"
        path.parent.mkdir()
        shutil.copy(template[0], path)
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=crashing.repeat, args=(work, path, theirs, room))
        process.start()
        theirs.close()
        assert ours.recv() == "ready"
        return path, process, ours

    return start


def received(pipe):
    messages = []
    with pipe, suppress(EOFError):
        while True:
            messages.append(pipe.recv())
    return messages


def entries_added(path, template):
    """After checking that the case is whole."""
    with Case.open(path, crashing.PASSPHRASE) as case:
        verdict = case.check()
        assert verdict.problems == ()
        assert all(exhibit.kept == crashing.ROWS for exhibit in case.exhibits.all()[2:])
        assert case.runs.get(verdict.runs).results
        case.log.record("note", "It can still be changed")
    for exported in path.parent.glob("*.json"):
        assert json.loads(exported.read_bytes())["results"]
    return verdict.entries - template[1]


@pytest.mark.parametrize(("name", "kills"), [("importing", 34), ("running", 33), ("exporting", 33), ("encrypting", 4)])
def test_a_process_killed_at_random_moments_loses_nothing_that_it_committed(start, template, name, kills):
    chance = random.Random(name)
    for trial in range(kills):
        path, process, pipe = start(getattr(crashing, name), trial)
        # The first turn shows how long one takes on this machine; the kill falls anywhere in the next two.
        began = time.perf_counter()
        first = pipe.recv()
        time.sleep(chance.uniform(0, 2) * (time.perf_counter() - began))
        process.kill()
        process.join()
        told = [first, *received(pipe)]
        assert set(told) == {"committed"}
        assert entries_added(path, template) in (len(told), len(told) + 1)


@pytest.mark.parametrize("name", ["importing", "running", "exporting"])
@pytest.mark.parametrize("spare", [-60_000, 40_000])
def test_a_disk_that_fills_gives_an_error_and_loses_nothing(start, template, name, spare):
    path, process, pipe = start(getattr(crashing, name), 0, room=template[0].stat().st_size + spare)
    *told, error = received(pipe)
    process.join()
    assert (process.exitcode, "case.chatbio" in error, "full" in error) == (0, True, True)
    assert entries_added(path, template) == len(told)
