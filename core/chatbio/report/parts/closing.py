"""Limitations, opinion and declaration."""

from collections import defaultdict

from chatbio.report import wording
from chatbio.report.blocks import Line, Mark, Piece, Signature
from chatbio.report.draft import Draft, moment
from chatbio.report.parts import method, results, titles
from chatbio.results import Level, SplitBy
from chatbio.text.plural import counted, listed

_STANDING = (
    "Writing style is not unique to a person, and an account or a telephone is not a person. The analysis compares "
    "texts; it cannot show who was holding a device.",
    "People write differently to different readers, on different subjects and at different times, and those who "
    "write to one another pick up each other's habits. Error rates measured on known texts hold for a questioned "
    "text only as far as it is like them.",
    "The error rates hold for people like the writers in this case. Someone who is not among them, and who shares "
    "one writer's work or subjects more closely than the others do, is much more often taken for that writer.",
    "The analysis cannot detect disguise, imitation, dictation, a shared account, or the use of translation or "
    "writing tools. Any of these could make the findings misleading.",
)


def limitations(draft: Draft) -> None:
    dossier, run = draft.dossier, draft.run
    draft.heading("In this case")
    draft.say(*(_titled("Integrity check failed", problem) for problem in dossier.integrity_problems))
    if dossier.record.stale:
        changed = "The texts, their roles or their description changed after this run. It reports them as they were."
        draft.say(_titled("Changed material", changed))
    for level in (Level.WARNING, Level.NOTE):
        for check in (check for check in run.checks if check.level is level):
            subject = f"Warning: {check.subject}" if level is Level.WARNING else check.subject
            draft.say(_titled(subject, check.finding))
    if run.split and (run.split.by is SplitBy.BLOCK or run.split.one_document):
        whose = listed(run.split.one_document) or "the writers"
        optimistic = f"The known text of {whose} is from one document or day, so the validation figures are optimistic."
        draft.say(_titled("Validation", optimistic))
    _cautions(draft)
    _import_warnings(draft)
    draft.say(_titled("Choice of settings", _settings(draft)))
    draft.heading("In every case")
    draft.say(*_STANDING)
    if results.findings(run):
        draft.say("Ratios for different texts, or from different methods, are dependent and must not be multiplied.")
    draft.own_sections("limitations", "range")


def _titled(title: str, text: str) -> Line:
    return Line((Piece(f"{title}. ", Mark.STRONG), Piece(text)))


def _cautions(draft: Draft) -> None:
    run, texts = draft.run, defaultdict(list)
    many = results.too_many_for_body(run)
    for finding in results.findings(run):
        said = [caution.general for caution in wording.raised(run, finding)] if many else wording.cautions(run, finding)
        for caution in said:
            texts[caution].append(finding.text)
    for caution, names in texts.items():
        draft.say(_titled(listed(names, 5), caution))
    if many and texts:
        draft.say(f"Each text's own cautions stand with its results, in {draft.where(titles.EACH_TEXT)}.")


def _import_warnings(draft: Draft) -> None:
    numbers = defaultdict(list)
    for exhibit in draft.dossier.exhibits:
        for warning in () if exhibit.withdrawn else exhibit.warnings:
            numbers[warning].append(str(exhibit.number))
    for warning, exhibits in numbers.items():
        draft.say(_titled(f"Import of exhibit{'s' if len(exhibits) > 1 else ''} {listed(exhibits)}", warning))


def _settings(draft: Draft) -> str:
    dossier = draft.dossier
    said = f"The case has {counted(len(dossier.runs), 'run')}, listed in {draft.where(titles.RUNS)}."
    if dossier.locked is None:
        return f"{said} The settings were not locked beforehand."
    earlier = sum(record.time < dossier.locked for record in dossier.runs)
    when = f"after {counted(earlier, 'run')}" if earlier else "before any run"
    kept = {True: "kept to them", False: "departed from them", None: "was made before that"}[dossier.record.as_locked]
    return f"{said} The settings were locked on {moment(dossier.locked)}, {when}; this run {kept}."


def opinion(draft: Draft) -> None:
    draft.say(
        *draft.own_text("opinion")
        or [f"The examiner has added no opinion to the findings in {draft.where(titles.RESULTS)}."]
    )
    if results.findings(draft.run):
        method.verbal_scale(draft)


def declaration(draft: Draft) -> None:
    unsigned = "The software signs and declares nothing. What follows is the examiner's only once they have signed it."
    draft.say(unsigned, *draft.own_text("declaration"), leads=True)
    if truth := draft.own_text("truth"):
        draft.heading("Statement of truth")
        draft.say(*truth, leads=True)
    examiner = draft.dossier.details.examiner
    draft.blocks.append(Signature((f"Signature of {examiner}" if examiner else "Signature", "Date")))
