"""The limits that matter in this case. No option leaves them out."""

from chatbio.presentation.checks import at_level
from chatbio.presentation.policy import policy_note
from chatbio.report.blocks import titled
from chatbio.report.dates import moment
from chatbio.report.dossier import Analysis
from chatbio.report.draft import ReportDraft
from chatbio.report.parts import exhibits, own
from chatbio.report.parts.questions import chapters
from chatbio.results import AttributionRun, Level
from chatbio.text.plural import counted

_MOST_IMPORT_WARNINGS = 3
_STANDING = (
    "Writing style is not unique to a person, and an account or a telephone is not a person. People write differently "
    "to different readers, on different subjects and at different times, and pick up each other's habits.",
    "The error rates hold for texts and people like those in this case. Someone who is not among them, and who shares "
    "one writer's work or subjects more closely than the others do, may more often be taken for that writer.",
    "The analysis cannot rule out disguise, imitation, dictation, a shared account, or the use of translation or "
    "writing tools.",
    "Each writer's known texts are taken to be that writer's own. If that, the propositions or the other information "
    "changes, the findings must be evaluated again.",
)


def limitations(draft: ReportDraft) -> None:
    draft.say(*(titled("Integrity check failed", problem) for problem in draft.dossier.integrity_problems))
    warnings = exhibits.import_warnings(draft)
    if len(warnings) <= _MOST_IMPORT_WARNINGS:
        draft.say(*(titled(*warning) for warning in warnings))
    else:
        draft.say(
            titled("Import", f"Reading the exhibits raised {len(warnings):,} warnings: see {draft.where('exhibits')}.")
        )
    for analysis in draft.each_run(_has_any):
        _of_run(draft, analysis)
    if len(draft.dossier.analyses) > 1:
        draft.heading("Of every run")
    draft.say(titled("Choice of settings", _settings(draft)))
    draft.say(titled("In every case", "These limits hold for any comparison of this kind."), leads=True)
    draft.bullets(*_STANDING)
    own.sections(draft, "limitations", "range")


def _has_any(analysis: Analysis) -> bool:
    run = analysis.run
    raised = any(check.level is not Level.FINE for check in run.checks)
    return bool(raised or policy_note(run) or analysis.record.stale or isinstance(run, AttributionRun))


def _of_run(draft: ReportDraft, analysis: Analysis) -> None:
    run = analysis.run
    if note := policy_note(run):
        draft.say(titled("Earlier policy", note))
    if analysis.record.stale:
        changed = "The texts, their roles or their description changed after this run. It reports them as they were."
        draft.say(titled("Changed material", changed))
    draft.say(*(titled(check.subject, check.finding) for check in at_level(run.checks, Level.WARNING)))
    chapters(run).limitations(draft)
    if notes := at_level(run.checks, Level.NOTE):
        subjects = "; ".join(dict.fromkeys(check.subject.lower() for check in notes))
        draft.say(titled("Lesser points", f"{draft.where('preparation')} has notes on: {subjects}."))


def _settings(draft: ReportDraft) -> str:
    dossier = draft.dossier
    said = f"The case has {counted(len(dossier.runs), 'run')}, listed in {draft.where('runs')}."
    if dossier.locked is None:
        return (
            f"{said} The examiner did not lock the settings, which would have recorded them before any result was seen."
        )
    earlier = sum(listed.record.time < dossier.locked for listed in dossier.runs)
    when = f"after {counted(earlier, 'run')}" if earlier else "before any run"
    words = {True: "kept to them", False: "departed from them", None: "was made before that"}
    kept = "; ".join(f"run {each.record.number} {words[each.record.as_locked]}" for each in dossier.analyses)
    return f"{said} The settings were locked on {moment(dossier.locked)}, {when}; {kept}."
