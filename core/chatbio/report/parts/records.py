"""The glossary, and what is needed to repeat and audit the work."""

from itertools import groupby

from chatbio.model import Question, Request, SettingValue
from chatbio.presentation.measures import MEASURES
from chatbio.presentation.methods import methods_used
from chatbio.presentation.outcomes import grouped
from chatbio.presentation.policy import policy_name
from chatbio.report.blocks import Content, Emphasis, ListItem, Piece, Text, TextLine, marked
from chatbio.report.dates import moment
from chatbio.report.dossier import Analysis, ListedRun
from chatbio.report.draft import ReportDraft, number, run_title
from chatbio.report.limits import MOST_NAMED_TEXTS, MOST_TEXTS
from chatbio.report.parts.questions import chapters
from chatbio.report.results_json import attached_ranks
from chatbio.store.types import SEAL, RunInfo
from chatbio.text.plural import counted, listed

_MOST_OUTCOMES = 30  # of one run, in the list of all


def glossary(draft: ReportDraft) -> None:
    keys = {key for analysis in draft.dossier.analyses for key in chapters(analysis.run).terms} | {"ngram", "hash"}
    terms = sorted((MEASURES[key] for key in keys), key=lambda term: term.title.lower())
    rows = ((marked(title, Emphasis.STRONG), explanation) for title, explanation in terms)
    draft.table("Terms used in this report", ("Term", "Meaning"), rows)


def runs(draft: ReportDraft) -> None:
    dossier = draft.dossier
    draft.say("Every analysis that was completed in this case is listed, whether or not this report rests on it.")
    relied_on = {analysis.record.number for analysis in dossier.analyses}
    rows = ((_described(run.record, run.record.number in relied_on), _outcomes(run)) for run in dossier.runs)
    draft.table("Runs", ("Run", "Outcomes"), rows, "Settings that are not shown had their defaults.")
    draft.say(
        f"With the case file and these versions of the software, another expert can repeat a run. {_attached(draft)}"
    )
    for analysis in dossier.analyses:
        _repeating(draft, analysis)
    draft.say(
        "This is the hash of the last entry in the case's audit log. Given this hash, the command “chatbio verify” "
        "shows whether a case file is the one from which this report was made.",
        leads=True,
    )
    draft.blocks.append(ListItem("", marked(SEAL + dossier.log[-1].hash, Emphasis.CODE)))


def _described(record: RunInfo, relied_on: bool) -> tuple[Text, ...]:
    remarks = {
        "this report rests on it": relied_on,
        "spelling normalised": record.request.normalise,
        "material changed since": record.stale,
        "settings as locked": record.as_locked is True,
        "departs from the locked settings": record.as_locked is False,
    }
    material = (
        f"{record.request.question.value}; " * bool(record.name)
        + f"{counted(record.candidates, 'candidate')}, {counted(record.questioned, 'text')}"
    )
    said = "; ".join(remark for remark, applies in remarks.items() if applies)
    return (
        marked(run_title(record), Emphasis.STRONG),
        marked(f"{moment(record.time)}; {material}", Emphasis.MUTED),
        marked(f"{_methods(record.request)}; seed {record.request.seed}", Emphasis.MUTED),
        *[said[:1].upper() + said[1:]] * bool(said),
    )


def _outcomes(run: ListedRun) -> tuple[Text, ...]:
    groups = list(grouped(run.outcomes).items())
    lines: list[Text] = [
        TextLine((Piece(f"{listed(texts, MOST_NAMED_TEXTS)}: " * any(texts), Emphasis.STRONG), Piece(words)))
        for words, texts in groups[:_MOST_OUTCOMES]
    ]
    if rest := sum(len(texts) for _, texts in groups[_MOST_OUTCOMES:]):
        lines.append(f"The case file has the outcomes of {counted(rest, 'further text')}.")
    return tuple(lines)


def _attached(draft: ReportDraft) -> str:
    main = draft.dossier.analyses[0]
    limits = [f"as far as rank {ranks:,}"] if (ranks := attached_ranks(main.run)) else []
    if len(main.run.questioned) > MOST_TEXTS:
        limits.append(f"with examples for the first {MOST_TEXTS} texts")
    extent = f", {' and '.join(limits)}; the JSON export has them whole" if limits else ""
    return f"The PDF has the results of run {main.record.number} attached as the file results.json{extent}."


def _repeating(draft: ReportDraft, analysis: Analysis) -> None:
    run, record = analysis.run, analysis.record
    rows: list[tuple[Content, Content]] = [("Question", run.request.question.value), ("Seed", str(run.request.seed))]
    rows += [(f"Method {used.name}", _settings(used.settings) or "no settings") for used in methods_used(run)]
    rows.append(("Decided by", policy_name(run.policy_version)))
    rows.append(("Software", "; ".join(f"{name} {version}" for name, version in record.software.items())))
    rows.append(("SHA-256 of the run", marked(record.sha256, Emphasis.CODE)))
    draft.table(f"Settings and software of run {record.number}", ("", ""), rows)


def _settings(settings: dict[str, SettingValue]) -> str:
    return "; ".join(f"{name} = {'automatic' if value is None else value}" for name, value in settings.items())


def _methods(request: Request) -> str:
    if request.question is Question.LINKING:
        return "account linking"
    if request.question is Question.ONE_HAND:
        return "comparison of pairs"
    methods = request.methods[:1] if request.question is Question.ROLLING else request.methods
    return ", ".join(f"{m.name} ({_settings(m.settings)})" if m.settings else m.name for m in methods)


def audit_log(draft: ReportDraft) -> None:
    withheld = " The details may name people, and are withheld from this version." * draft.options.pseudonymised
    draft.say(
        "Each entry's hash depends on all the entries before it, so that a later alteration shows. Entries that only "
        f"record an export of results are in the case file and not repeated here.{withheld}"
    )
    rows = []
    for summary, alike in groupby(draft.dossier.log, lambda entry: entry.summary or entry.action):
        first, *rest = alike
        last = rest[-1] if rest else first
        numbers = f"{first.number}–{last.number}" if rest else str(first.number)
        rows.append((numbers, moment(last.time).removesuffix(" UTC"), summary, marked(last.hash[:12], Emphasis.CODE)))
    note = "Consecutive entries with the same description share a row, with the time and hash of the last."
    draft.table("Audit log", (number("No."), "Time (UTC)", "What was done", "Hash begins"), rows, note)
