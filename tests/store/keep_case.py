"""Makes the kept case of the present format: python tests/store/keep_case.py

Run it once, when a format is released. The case is encrypted, so that the cipher's settings are held fast too.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from casework import a_study, add, phone_chat
from chatbio.importers import Options
from chatbio.model import MethodChoice, Question, Request, Role
from chatbio.store import Case, Details, Marker, Selection
from chatbio.store.schema import MIGRATIONS
from chatbio.workflows import runs

target = Path(__file__).with_name("formats") / f"format-{len(MIGRATIONS)}.chatbio"
with Case.create(target, "kept") as case, tempfile.TemporaryDirectory() as folder:
    case.settings.set_details(Details("Kept case", "K 1", "Examiner"))
    add(case, phone_chat(Path(folder, "chat.txt")), options=Options(time_zone="Europe/London"))
    case.writers.set_role([1, 2], Role.CANDIDATE)
    case.messages.mark_questioned(Selection(ids=range(211, 241)), name="Q1")
    case.messages.exclude_span(1, 0, 2)
    case.markers.save(Marker("Smile", ":)"))
    request = Request(methods=(MethodChoice("fusion"),))
    case.settings.set_lock(request)
    runs.run(case, request)
    runs.run(case, replace(request, question=Question.ROLLING, explained=False))
    case.studies.add(a_study())
    case.report.set_sections({"opinion": "None."})
    case.report.issue(1, "report.pdf", b"%PDF")
    case.messages.exclude(Selection(ids=[2]))
