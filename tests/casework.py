"""Small exhibits written to real files, for the tests of cases and commands."""

import json
from datetime import datetime, timedelta

from chatbio.model import MethodChoice, Request, Role
from chatbio.results import SplitBy, StudyResult
from chatbio.results.studies import ArmMeasures, ArmResult, ComparisonCode, ComparisonResult, StudyProtocol
from chatbio.workflows.intake import preview, take_in
from material import lines, make_material

START = datetime(2024, 3, 14, 9)
QUICK = Request(methods=(MethodChoice("scap"),), explained=False)


def whatsapp(path, rows, start=START):
    """An Android export of (minutes after the start, sender, text) rows."""
    lines = (f"{start + timedelta(minutes=at):%d/%m/%Y, %H:%M} - {sender}: {text}\n" for at, sender, text in rows)
    path.write_text("".join(lines), "utf-8")
    return path


def phone_chat(path):
    """Ann, Bob and Cy write 70 messages each in March 2024. Then Bob writes 30 on Ann's phone, in April."""
    rows = [(200 * n, name, text) for w, name in enumerate(("Ann", "Bob", "Cy")) for n, text in enumerate(lines(w, 70))]
    rows += [(30_000 + n, "Ann", text) for n, text in enumerate(lines(1, 30, "later"))]
    return whatsapp(path, sorted(rows))


def json_lines(path, rows):
    path.write_text("".join(json.dumps(row, default=str) + "\n" for row in rows), "utf-8")
    return path


def add(case, *paths, options=None, **how):
    previews = preview(paths, options=options)
    assert not [one.error for one in previews if one.error]
    return take_in(case, previews, **how)


def write_corpus(folder, **size):
    """known.jsonl, questioned.jsonl and, if asked for, reference.jsonl, of synthetic writers."""
    material = make_material(**size)
    for name, role in (("known", Role.CANDIDATE), ("reference", Role.REFERENCE)):
        writers = [writer for writer in material.writers if writer.role is role]
        if writers:
            rows = ({"author": w.name, "text": m.text, "time": m.time} for w in writers for m in w.messages)
            json_lines(folder / f"{name}.jsonl", rows)
    json_lines(folder / "questioned.jsonl", ({"id": text.name, "text": text.text} for text in material.questioned))
    return folder / "known.jsonl", folder / "questioned.jsonl"


def fill(case, folder, **size):
    known, questioned = write_corpus(folder, **size)
    add(case, known, role=Role.CANDIDATE)
    add(case, questioned, questioned=True)


def a_study(name="methods", refusals=()):
    """Made by hand, since a real one takes seconds."""
    measures = ArmMeasures(16, 0.5625, 0.1, 0.5, None, None, 0.75, (0.5, 0.625), (0.5, 1.0))
    comparison = ComparisonResult(ComparisonCode.METHODS, {}, (), (ArmResult("scap", None, measures),), 0, 0, 0)
    protocol = StudyProtocol(3, SplitBy.BLOCK, 2, 10, 0.375, 0.05)
    return StudyResult(name, 0, protocol, (comparison,), refusals, MethodChoice("scap", {"n": 3}))
