"""The texts that were compared: in brief for the body, and their preparation for an annex."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from chatbio.model import Role
from chatbio.presentation import populations, set_aside
from chatbio.presentation.checks import at_level, worded
from chatbio.presentation.languages import language_name
from chatbio.report.blocks import Content, Emphasis, marked, titled, verbatim
from chatbio.report.dates import period
from chatbio.report.dossier import Analysis
from chatbio.report.draft import ReportDraft, number
from chatbio.report.limits import MOST_NAMED, MOST_TEXTS
from chatbio.report.parts import exhibits, own
from chatbio.report.parts.quoting import Quoted, messages_table
from chatbio.results import CheckCode, Level, Profile
from chatbio.text.plural import counted, listed

_MOST_QUOTED, _LONGEST_QUOTED = 12, 2_000  # messages and characters, of the questioned texts that the body prints
_MOST_BASES = 4
_OF_FIT = {
    CheckCode.REFERENCE_FITS,
    CheckCode.REFERENCE_DOUBTFUL,
    CheckCode.DISTANCE_CORRECTED,
    *(code for code in CheckCode if code.name.startswith("LEFT_OUT")),
}
_NOUNS = {None: "questioned text", Role.CANDIDATE: "candidate", Role.REFERENCE: "reference writer"}
_COLUMNS = ("Writer or text", number("Messages"), number("Words"), "Dates and kind")


def material(draft: ReportDraft) -> None:
    """Of the main run. Where the report rests on others too, the annex has theirs."""
    dossier, main = draft.dossier, draft.dossier.analyses[0]
    own.write(draft, "material")
    exhibits.in_brief(draft)
    said = [
        _language(dossier.details.language),
        "Only what a writer typed was compared, with no correction of spelling, capitals, spacing or punctuation.",
        set_aside.summary(main.run.set_aside),
        f"{draft.where('preparation')} has the details.",
    ]
    draft.say(" ".join(filter(None, said)), leads=True)
    _compared(draft, main)
    bases = _bases(main)
    draft.say(*bases[:_MOST_BASES])
    if len(bases) > _MOST_BASES:
        draft.say(f"The reasons for the other candidates are in {draft.where('preparation')}.")
    draft.say(*_namesakes(main))
    for analysis in dossier.analyses:
        if analysis.labels:
            key = listed([f"{label} is {name}" for label, name in analysis.labels], 3 * MOST_NAMED)
            draft.say(f"Run {analysis.record.number} was made blind, with labels for names: {key}.")
    _reference_writers(draft, main)


def _compared(draft: ReportDraft, main: Analysis) -> None:
    """The amounts of text, and the questioned messages themselves if they are few and short."""
    messages = [(text.name, message) for text in main.run.questioned for message in text.messages]
    short = 0 < len(messages) <= _MOST_QUOTED and sum(len(message.text) for _, message in messages) <= _LONGEST_QUOTED
    most_rows = {None: 1 if short else MOST_NAMED, Role.CANDIDATE: MOST_NAMED, Role.REFERENCE: 1}
    rows = []
    for role, noun in _NOUNS.items():
        profiles = [profile for profile in main.run.profiles if profile.role is role]
        if len(profiles) > most_rows[role]:
            rows.append(_row(counted(len(profiles), noun), profiles))
        else:
            rows += (_row(f"{profile.name} ({noun})", [profile]) for profile in profiles)
    which = f" in run {main.record.number}" if len(draft.dossier.analyses) > 1 else ""
    draft.table(f"The texts that were compared{which}", _COLUMNS, rows)
    if short:
        quoted = (Quoted(name, message, verbatim(message.text)) for name, message in messages)
        messages_table(draft, "The questioned messages", quoted, _clock(main))


def _reference_writers(draft: ReportDraft, main: Analysis) -> None:
    draft.say(*dict.fromkeys(said for each in draft.dossier.analyses for said in populations.described(each.run)))
    if fit := [worded(check).finding for check in main.run.checks if check.code in _OF_FIT]:
        draft.say(titled("Reference writers", " ".join(fit)))
    own.sections(draft, "population")


def _clock(analysis: Analysis) -> str:
    timed = any(profile.first for profile in analysis.run.profiles if not profile.role)
    return "Times are as each exhibit records them." if timed else ""


def _language(code: str) -> str:
    return f"The examiner records the language as {language_name(code)}." if code else ""


def _row(name: str, profiles: Sequence[Profile], script: bool = False) -> tuple[Content, ...]:
    kinds = [kind for one in profiles for kind in _kinds(one, script)]
    dates = period(time for one in profiles for time in (one.first, one.last))
    return (
        name,
        f"{sum(one.messages for one in profiles):,}",
        f"{sum(one.words for one in profiles):,}",
        "; ".join(filter(None, (dates, ", ".join(dict.fromkeys(kinds))))),
    )


def _kinds(profile: Profile, script: bool) -> Iterator[str]:
    yield from filter(None, profile.genres)
    if profile.retyped:
        yield "retyped"
    if script and profile.script:
        yield profile.script


def _bases(analysis: Analysis) -> list[str]:
    """Why the known texts are accepted as their writers'. Writers who share a basis share a paragraph."""
    candidates, names, said = set(analysis.run.candidates), defaultdict(list), []
    for person in analysis.people:
        if person.name in candidates:
            names[person.basis.strip()].append(person.name)
    for basis, writers in sorted(names.items(), key=lambda pair: bool(pair[0])):
        whose = "the candidates" if len(writers) == len(candidates) > 1 else listed(writers)
        unknown = f"The case does not record why the known texts of {whose} are accepted as theirs."
        said.append(f"Why the known texts of {whose} are accepted as theirs: {basis}" if basis else unknown)
    return said


def _namesakes(analysis: Analysis) -> Iterator[str]:
    if pooled := [person for person in analysis.people if person.namesake_in]:
        who = listed([f"{one.name} (exhibits {listed([str(n) for n in one.namesake_in])})" for one in pooled])
        yield (
            f"Senders of one name in several exhibits were taken to be one person: {who}. "
            "No telephone number or account in those exhibits confirms it."
        )


def preparation(draft: ReportDraft) -> None:
    decisions = counted(sum(entry.action in ("decision", "undo", "redo") for entry in draft.dossier.log), "decision")
    log = f"the audit log ({draft.where('log')})" if draft.options.audit_log else "the case's audit log"
    draft.say(
        "Quoted and forwarded text, signatures and system notices were set aside where they were recognised. Every "
        f"decision on roles, merges and exclusions is in {log}. It records {decisions}."
    )
    if draft.short_names:
        named = ((name, verbatim(whole)) for whole, name in draft.short_names.items())
        draft.table("The writers' addresses", ("In this report", "In the case"), named)
    for analysis in draft.each_run():
        run, bases = analysis.run, _bases(analysis)
        draft.say(*(titled(check.subject, check.finding) for check in at_level(run.checks, Level.NOTE)))
        if len(bases) > _MOST_BASES or analysis is not draft.dossier.analyses[0]:
            draft.say(*bases)
        _comparability(draft, analysis)
        _cleaning(draft, analysis)
        _set_aside(draft, analysis)
        if passed := [(check.subject, check.finding) for check in at_level(run.checks, Level.FINE)]:
            note = f"The checks that raised a concern are in {draft.where('limitations')}."
            draft.table("Checks that the material passed", ("Check", "Finding"), passed, note)


def _comparability(draft: ReportDraft, analysis: Analysis) -> None:
    rows: list[tuple[Content, ...]] = []
    notes = ["Messages and words are counted without what was excluded or set aside."]
    drawn = {fit.writer: draw.population.name for draw in analysis.run.draws for fit in draw.fits}
    for role, noun in _NOUNS.items():
        profiles = [each for each in analysis.run.profiles if each.role is role and not (role and each.name in drawn)]
        if role is None and len(profiles) > MOST_TEXTS:
            notes.append(f"Of the {len(profiles):,} questioned texts, the first {MOST_TEXTS} are listed.")
            profiles = profiles[:MOST_TEXTS]
        rows += (_row(f"{profile.name} ({noun.split()[0]})", [profile], script=True) for profile in profiles)
    for population in dict.fromkeys(drawn.values()):
        if profiles := [each for each in analysis.run.profiles if each.role and drawn.get(each.name) == population]:
            rows.append(
                _row(f"{counted(len(profiles), 'writer')} of “{population}” (reference)", profiles, script=True)
            )
    draft.table("Comparability of the material", (*_COLUMNS[:-1], "Dates, kind and script"), rows, " ".join(notes))


def _set_aside(draft: ReportDraft, analysis: Analysis) -> None:
    rows = [
        ((what, marked(state, Emphasis.MUTED)), verbatim(example), f"{counted(messages, 'message')} of {whose}")
        for what, example, messages, whose, state in map(set_aside.worded, analysis.run.set_aside)
    ]
    if rows:
        draft.table("Text that is not the writer's own wording", ("What", "Example", "Where"), rows)


def _cleaning(draft: ReportDraft, analysis: Analysis) -> None:
    people = {person.name: person for person in analysis.people}
    rows = [
        (
            profile.name,
            f"{profile.messages + sum(count for _, count in person.excluded):,} → {profile.messages:,}",
            f"{profile.words + (person.words_excluded or 0):,} → {profile.words:,}",
            ", ".join(f"{reason} ({count:,})" for reason, count in person.excluded) or "parts of messages only",
        )
        for profile in analysis.run.profiles
        if profile.role and (person := people.get(profile.name)) and (person.excluded or person.words_excluded)
    ]
    if rows:
        columns = ("Writer", number("Messages"), number("Words"), "Messages excluded")
        draft.table("Known text before and after exclusions", columns, rows, "The other writers had nothing excluded.")
    elif not analysis.record.stale:
        draft.say("No writer's known text had anything excluded on import or by hand.")
