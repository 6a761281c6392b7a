"""The bundle's own account of itself, for a reader who has never used ChatBio."""

from collections.abc import Sequence

from chatbio import __version__
from chatbio.presentation.answers import CASE_FAILED
from chatbio.store import Case, IntegrityVerdict
from chatbio.text.masking import ADDRESS, LINK, NAME, NUMBER

CASE = "case.chatbio"
MANIFEST = "SHA256SUMS"

_TEXT = """\
What is here

  report/        {report_is}
  {case}   The whole case: the exhibits, every decision, every run and the audit log.{locked}
  runs/          The results of every run, whether or not the report relies on it.
  texts/         The texts as the reported run counted them, a message on each line, with its place in its
                 exhibit. {masks} stand for a name, a link, an e-mail address and a number.
                 For a run that kept no record of its cleaning, ChatBio {version} has cleaned them again.
  tables/        The exhibits, the writers, the audit log, and the tables of the analysis.
  exhibits/      The files as they were received, byte for byte. tables/exhibits.csv has their names.
  {manifest}     The SHA-256 of every other file.

Check that no file has changed

  Linux:    sha256sum -c {manifest}
  macOS:    shasum -a 256 -c {manifest}
  Windows:  certutil -hashfile FILE SHA256, and compare the result with that file's line in {manifest}

Check the case against its audit log

  The next commands need ChatBio {version} or later. They work offline, and change no file.

  chatbio verify {case} --hash {head}{against}

Repeat each run from its stored texts, settings and seed

{reruns}

  Each says whether the result is the same, and whether the software or its decision policy has changed.

Try other settings, or other material

  Open a copy of {case} in ChatBio. The copy can be changed and analysed again, and
  "chatbio case compare" sets two runs side by side.
"""


def text(case: Case, report: str, runs: Sequence[int], verdict: IntegrityVerdict, encrypted: bool) -> bytes:
    details, issued = case.settings.details(), bool(case.report.issued())
    heading = ["Disclosure of an examination of authorship", ""]
    fields = {"Case": details.title, "Reference": details.reference, "Examiner": details.examiner}
    heading += [f"{name}: {value}" for name, value in fields.items() if value]
    heading += [] if verdict.intact else ["", CASE_FAILED, *(f"  {problem}" for problem in verdict.problems)]
    body = _TEXT.format(
        report_is="Each issued version of the report." if issued else "A DRAFT. No report has been issued.",
        case=CASE,
        locked="\n                 It has the same passphrase as this bundle." * encrypted,
        masks=f"{NAME}, {LINK}, {ADDRESS} and {NUMBER}",
        manifest=MANIFEST,
        version=__version__,
        head=verdict.head,
        against=f"\n  chatbio verify {CASE} --report {report}" * issued,
        reruns="\n".join(f"  chatbio rerun {CASE} --run {number}" for number in runs),
    )
    return "\n".join([*heading, "", body]).encode()
