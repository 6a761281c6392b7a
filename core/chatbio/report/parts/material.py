"""The exhibits, and the text that was taken from them."""

from collections import Counter, defaultdict

from chatbio.report.blocks import Column, Mark, Text, marked
from chatbio.report.dossier import Exhibit, Tally
from chatbio.report.draft import Draft, day, moment, number
from chatbio.report.parts import titles
from chatbio.report.wording import ABSENT, counted, listed
from chatbio.results import Profile


def exhibits(draft: Draft) -> None:
    dossier = draft.dossier
    state = "all were unchanged"
    if dossier.integrity_problems:
        state = f"the check FAILED, as {draft.where(titles.LIMITATIONS)} sets out"
    draft.say(
        f"The case holds {counted(len(dossier.exhibits), 'exhibit')}. Each was copied unchanged on import, and its "
        f"SHA-256 hash recorded. The hashes were checked again for this report: {state}. A hash shows only that "
        "nothing has changed since import; it says nothing of what happened to a file before."
    )
    uses: defaultdict[int, set[str]] = defaultdict(set)
    for profile in draft.run.profiles:
        for exhibit in profile.exhibits:
            uses[exhibit].add({"candidate": "known"}.get(_role(profile), _role(profile)))
    draft.table(
        "Exhibits",
        (Column("No.", 0.45), Column("File, SHA-256 and origin", 5.6), Column("Role", 1), Column("Records", 1.6)),
        (
            (str(exhibit.number), _description(exhibit), _use(exhibit, uses[exhibit.number]), _records(exhibit))
            for exhibit in dossier.exhibits
        ),
    )
    _bases(draft)


def _description(exhibit: Exhibit) -> tuple[Text, ...]:
    origin = {"From": exhibit.source, "Received": exhibit.received, "Extraction": exhibit.extraction}
    stated = " ".join(f"{label}: {value.rstrip('.')}." for label, value in origin.items() if value)
    kind = "Retyped" if exhibit.retyped else f"Read as {exhibit.format}"
    about = f"{kind}; {counted(exhibit.size, 'byte')}; imported {moment(exhibit.imported)}."
    return (
        marked(exhibit.name, Mark.STRONG),
        marked(exhibit.sha256, Mark.CODE),
        marked(f"{about} {stated or 'Source and date received are not recorded.'}", Mark.MUTED),
    )


def _use(exhibit: Exhibit, uses: set[str]) -> str:
    return ", ".join(sorted(uses)) or ("withdrawn" if exhibit.withdrawn else "not used")


def _records(exhibit: Exhibit) -> tuple[Text, ...]:
    left_out = (*exhibit.excluded, ("not understood", exhibit.not_understood))
    return (f"{exhibit.kept:,} kept", *(marked(f"{n:,} {reason}", Mark.MUTED) for reason, n in left_out if n))


def _bases(draft: Draft) -> None:
    """Why the known texts are accepted as their writers'. Writers who share a basis share a paragraph."""
    candidates, names = set(draft.run.candidates), defaultdict(list)
    for person in draft.dossier.people:
        if person.name in candidates:
            names[person.basis.strip()].append(person.name)
    for basis, writers in names.items():
        whose = "all the candidates" if len(writers) == len(candidates) > 1 else listed(writers)
        if basis:
            draft.say(f"Basis of known authorship for {whose}: {basis}")
        else:
            draft.say(f"The case does not record why the known texts of {whose} are accepted as theirs.")


def material(draft: Draft) -> None:
    dossier, run = draft.dossier, draft.run
    language = f" The examiner gives the language as “{dossier.language}”." if dossier.language else ""
    draft.say(
        "Only what a writer typed was analysed. Quoted and forwarded text, signatures and system notices were set "
        "aside where they were recognised. Spelling, capitals, spacing, punctuation and emoji were not "
        f"corrected.{language}",
        "A comparison is fair only as far as the texts are alike in kind, period and script. The table sets them "
        "side by side.",
    )
    before = {person.name: person.words_before for person in dossier.people}
    order = {"questioned": 0, "candidate": 1, "reference": 2}
    draft.table(
        "Comparability of the material",
        (
            *(Column("Writer or text", 2), Column("Role", 1.15), number("Messages", 1.05)),
            *(number("Words as imported", 1.1), number("Words analysed", 1.05)),
            *(Column("Dates", 1.55), Column("Genre", 1.15), Column("Script", 1)),
        ),
        (
            (
                profile.name,
                _role(profile),
                f"{profile.messages:,}",
                f"{words:,}" if profile.role and (words := before.get(profile.name)) else ABSENT,
                f"{profile.words:,}",
                _dates(profile),
                ", ".join((*profile.genres, *["retyped"] * profile.retyped)) or ABSENT,
                profile.script or ABSENT,
            )
            for profile in sorted(run.profiles, key=lambda profile: order[_role(profile)])
        ),
    )
    if excluded := [(person.name, _tally(person.excluded)) for person in dossier.people if person.excluded]:
        draft.table("Messages excluded, by reason", (Column("Writer"), Column("Excluded", 3)), excluded)
    actions = Counter(entry.action for entry in dossier.log)
    log = f"the audit log ({draft.where(titles.LOG)})" if draft.options.audit_log else "the case's audit log"
    draft.say(
        f"Every decision made by hand is recorded in {log}. Its entries by kind: {_tally(tuple(actions.items()))}."
    )


def _role(profile: Profile) -> str:
    return profile.role.value if profile.role else "questioned"


def _dates(profile: Profile) -> str:
    days = dict.fromkeys(day(time, short=True) for time in (profile.first, profile.last) if time)
    return " to\n".join(days) or "undated"


def _tally(tally: Tally) -> str:
    return ", ".join(f"{reason} ({count:,})" for reason, count in tally)
