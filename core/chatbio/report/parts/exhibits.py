"""The exhibits: in brief for the body, where many of a kind are summed up, and each with its hash for the annex."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby

from chatbio.report.blocks import Content, Emphasis, Piece, Text, TextLine, marked, titled
from chatbio.report.dates import moment
from chatbio.report.draft import ReportDraft, number
from chatbio.report.legible import shortened
from chatbio.results import Profile
from chatbio.store.types import ExhibitInfo
from chatbio.text.plural import counted, listed

_MANY = 5  # of one kind
_QUESTIONED = "questioned"


def in_brief(draft: ReportDraft) -> None:
    dossier, uses = draft.dossier, _uses(draft)
    state = "none has changed since"
    if dossier.integrity_problems:
        state = f"the check that they are unchanged FAILED, as {draft.where('limitations')} sets out"
    draft.say(
        f"The case holds {counted(len(dossier.exhibits), 'exhibit')}. Each was copied unchanged on import, "
        f"and {state}. {draft.where('exhibits')} lists them all.",
        leads=True,
    )
    rows: list[tuple[Content, ...]] = []
    for group in _gathered(dossier.exhibits, lambda each: (each.format, _QUESTIONED in uses[each.number])):
        first = group[0]
        name = _name(first) if len(group) == 1 else f"{len(group):,} files"
        origins = listed(list(dict.fromkeys(each.source for each in group if each.source)), 3)
        about = "; ".join(filter(None, (_kind(first), origins and f"from {origins}")))
        rows.append((_numbers(group), (shortened(name, 90), marked(about, Emphasis.MUTED)), _used(group, uses)))
    draft.table("Exhibits", ("No.", "Exhibit", "Used as"), rows)


def annex(draft: ReportDraft) -> None:
    uses = _uses(draft)
    draft.say(
        "The SHA-256 hash of each exhibit was recorded on import, and checked again for this report. A hash shows only "
        "that nothing has changed since import; it says nothing of what happened to a file before."
    )
    draft.say(*(titled(*warning) for warning in import_warnings(draft)))
    groups = _gathered(
        draft.dossier.exhibits, lambda each: (_kind(each), _origin(each), _QUESTIONED in uses[each.number])
    )
    if single := [group[0] for group in groups if len(group) == 1]:
        rows = ((str(each.number), _description(each), (uses[each.number], *_records([each]))) for each in single)
        draft.table("Exhibits", (number("No."), "File, SHA-256 and origin", "Use and records"), rows)
    for group in (group for group in groups if len(group) > 1):
        first, records = group[0], ", ".join(_counts(group))
        draft.say(
            f"Exhibits {_numbers(group)} are {len(group):,} files of one kind ({_kind(first)}), "
            f"{counted(sum(each.size for each in group), 'byte')} in all, imported from {moment(first.imported)}. "
            f"{_origin(first)} Records: {records}.",
            leads=True,
        )
        hashes = ((str(e.number), _file(e, uses[e.number]), marked(e.sha256, Emphasis.CODE)) for e in group)
        draft.table(f"Exhibits {_numbers(group)}", (number("No."), "File and use", "SHA-256"), hashes)


def import_warnings(draft: ReportDraft) -> list[tuple[str, str]]:
    raised = defaultdict(list)
    for exhibit in draft.dossier.exhibits:
        for warning in () if exhibit.withdrawn else exhibit.warnings:
            raised[warning].append(exhibit)
    return [(f"Import of exhibit{'s' * (len(by) > 1)} {_numbers(by)}", warning) for warning, by in raised.items()]


def role_of(profile: Profile) -> str:
    return profile.role.value if profile.role else _QUESTIONED


def _uses(draft: ReportDraft) -> dict[int, str]:
    roles = defaultdict(set)
    for profile in (profile for analysis in draft.dossier.analyses for profile in analysis.run.profiles):
        for exhibit in profile.exhibits:
            roles[exhibit].add(role_of(profile).replace("candidate", "known"))
    return {
        each.number: f"{listed(sorted(roles[each.number]))} text"
        if roles[each.number]
        else ("purged" if each.purged else "withdrawn" if each.withdrawn else "not used")
        for each in draft.dossier.exhibits
    }


def _gathered(exhibits: Iterable[ExhibitInfo], kind: Callable[[ExhibitInfo], Hashable]) -> list[list[ExhibitInfo]]:
    """Many of one kind together, and each of the others alone."""
    kinds = defaultdict(list)
    for exhibit in exhibits:
        kinds[kind(exhibit)].append(exhibit)
    groups = [group for alike in kinds.values() for group in ([alike] if len(alike) >= _MANY else [[a] for a in alike])]
    return sorted(groups, key=lambda group: group[0].number)


def _numbers(exhibits: Sequence[ExhibitInfo]) -> str:
    """As in “1–40, 42 and 50–61”."""
    runs = (list(run) for _, run in groupby(enumerate(each.number for each in exhibits), lambda at: at[1] - at[0]))
    spans = ["–".join(dict.fromkeys((str(run[0][1]), str(run[-1][1])))) for run in runs]
    return listed(spans) if len(spans) <= 4 else f"{exhibits[0].number} to {exhibits[-1].number}, with gaps"


def _name(exhibit: ExhibitInfo) -> str:
    police = exhibit.particulars.police_number
    return f"{exhibit.name} (police exhibit {police})" if police else exhibit.name


def _file(exhibit: ExhibitInfo, use: str) -> TextLine:
    return TextLine((Piece(f"{_name(exhibit)} "), Piece(use.removesuffix(" text"), Emphasis.MUTED)))


def _used(exhibits: Sequence[ExhibitInfo], uses: dict[int, str]) -> Content:
    counts = Counter(uses[each.number] for each in exhibits)
    return tuple(f"{use} ({count:,})" if len(counts) > 1 else use for use, count in counts.most_common())


def _kind(exhibit: ExhibitInfo) -> str:
    return "Retyped" if exhibit.retyped else exhibit.format


def _origin(exhibit: ExhibitInfo) -> str:
    given = exhibit.particulars
    origin = {
        "From": exhibit.source,
        "Received": exhibit.received,
        "Extraction": exhibit.extraction,
        "Device": given.device,
        "Genre, as stated": given.genre,
        "Date, as stated": given.date.replace("T", " "),
    }
    stated = " ".join(f"{label}: {value.rstrip('.')}." for label, value in origin.items() if value)
    return stated or "Source and date received are not recorded."


def _description(exhibit: ExhibitInfo) -> tuple[Text, ...]:
    about = (
        f"{_kind(exhibit)}; {counted(exhibit.size, 'byte')}; imported {moment(exhibit.imported)}. {_origin(exhibit)}"
    )
    return marked(_name(exhibit), Emphasis.STRONG), marked(exhibit.sha256, Emphasis.CODE), marked(about, Emphasis.MUTED)


def _counts(exhibits: Sequence[ExhibitInfo]) -> list[str]:
    records = Counter({"kept": 0})
    for each in exhibits:
        records.update({"kept": each.kept, **each.excluded, "not understood": each.not_understood})
    return [f"{count:,} {fate}" for fate, count in records.items() if count or fate == "kept"]


def _records(exhibits: Sequence[ExhibitInfo]) -> list[Text]:
    return [marked(line, Emphasis.MUTED) for line in _counts(exhibits)]
