"""Work on a case that is cut short. A module of its own, so that a fresh process can import it."""

import hashlib
import json
import multiprocessing
import random
import shutil
import sys
import time
from contextlib import suppress
from importlib import import_module

from casework import QUICK, add, fill, whatsapp
from chatbio.disk import PLAIN
from chatbio.errors import ChatBioError
from chatbio.importers import Options
from chatbio.store import Case
from chatbio.workflows import runs
from chatbio.workflows.export import export
from chatbio.workflows.saving import Destination, save

ROWS = 400
PASSPHRASE = "sesame"
PURGEABLE = 8
SLOW_TO_LOAD = ["chatbio.workflows.analyse", "chatbio.methods.scap"]
EARLIER = b'{"results": "an earlier export"}'


def chat(folder, turn, rows=ROWS):
    return whatsapp(folder / f"chat {turn}.txt", [(n, "Dee", f"message {n} of chat {turn}") for n in range(rows)])


def make_template(folder):
    with Case.create(folder / "case.chatbio") as case:
        fill(case, folder, writers=3, messages=30)
        runs.run(case, QUICK)
        add(case, *(chat(folder, f"mistake {n}", 2) for n in range(PURGEABLE)))
        return case.path, len(case.log.entries())


def importing(case, turn, inputs):
    add(case, chat(inputs, turn), options=Options(encoding="utf-8"))


def running(case, turn, inputs):
    runs.run(case, QUICK)


def exporting(case, turn, inputs):
    export(case, 1, Destination(case.path.with_name("results.json"), replace=True))


def issuing(case, turn, inputs):
    pdf, path = b"%PDF" + random.Random(turn).randbytes(100_000), case.path.with_name(f"report {turn}.pdf")
    save(case, path, pdf, record=lambda: case.report.issue(1, path.name, pdf))


def encrypting(case, turn, inputs):
    case.set_passphrase("" if case.encrypted else PASSPHRASE)


def purging(case, turn, inputs):
    case.exhibits.purge(case.exhibits.plan_purge([3 + turn]), "a mistake")


def creating(case, turn, inputs):
    Case.create(case.path.with_name(f"new {turn}.chatbio")).close()


WORKS = {work.__name__: work for work in (importing, running, exporting, issuing, encrypting, purging, creating)}


def repeat(work, path, inputs, pipe, room):
    """Do the work again and again, telling of each commit. With `room`, no file may grow past that many bytes."""
    for module in SLOW_TO_LOAD:
        import_module(module)
    with Case.open(path, PASSPHRASE) as case:
        if room:
            import resource  # which Windows lacks

            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        pipe.send("ready")
        for turn in range(PURGEABLE):
            try:
                work(case, turn, inputs)
            except ChatBioError as error:
                pipe.send(str(error))
                return
            pipe.send("committed")


def prepare(template, folder):
    folder.mkdir()
    (folder / "results.json").write_bytes(EARLIER)
    return shutil.copy(template[0], folder / "case.chatbio")


def start(name, template, path, room=None):
    """Starts the work in a process that has nothing left to load. `tests` must be on PYTHONPATH."""
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    context.set_forkserver_preload(["store.crashing", *SLOW_TO_LOAD])
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=repeat, args=(WORKS[name], path, template[0].parent, theirs, room))
    process.start()
    theirs.close()
    assert ours.recv() == "ready"
    return process, ours


def received(pipe):
    messages = []
    with pipe, suppress(EOFError):
        while True:
            messages.append(pipe.recv())
    return messages


def kill_at_random(name, template, folder, chance):
    path = prepare(template, folder)
    process, pipe = start(name, template, path)
    # The first turn shows how long one takes on this machine; the kill falls anywhere in the next two.
    began = time.perf_counter()
    first = pipe.recv()
    time.sleep(chance.uniform(0, 2) * (time.perf_counter() - began))
    process.kill()
    process.join()
    told = [first, *received(pipe)]
    assert set(told) == {"committed"}
    if not path.read_bytes().startswith(PLAIN):
        assert not any(each.read_bytes().startswith(PLAIN) for each in folder.iterdir())
    assert work_done(path, template) in (len(told), len(told) + 1)


def work_done(path, template):
    """How many turns the case and its folder show, after checking that both are whole."""
    with Case.open(path, PASSPHRASE) as case:
        verdict = case.check()
        assert verdict.problems == ()
        assert all(exhibit.kept == ROWS for exhibit in case.exhibits.all()[2 + PURGEABLE :])
        assert case.runs.get(verdict.runs).results
        log = " ".join(entry.summary for entry in case.log.entries())
        case.log.record("note", "It can still be changed")
    results = path.with_name("results.json").read_bytes()
    assert json.loads(results)["results"]
    for data in {results, *(pdf.read_bytes() for pdf in path.parent.glob("*.pdf"))} - {EARLIER}:
        assert hashlib.sha256(data).hexdigest() in log
    for created in (new := list(path.parent.glob("new *.chatbio"))):
        with Case.open(created) as case:
            assert case.check().intact
    return verdict.entries - template[1] + len(new)
