"""How the method did on public corpora, under the policy that each run was decided by."""

from chatbio.presentation.corpora import RATES, Condition, Edition, edition_for, measured
from chatbio.presentation.methods import methods_used
from chatbio.presentation.numbers import ABSENT
from chatbio.presentation.policy import policy_name
from chatbio.report.blocks import Content, Emphasis, marked
from chatbio.report.dossier import Analysis
from chatbio.report.draft import ReportDraft, number
from chatbio.results import AttributionRun
from chatbio.text.plural import counted

_READING = (
    "Of the texts that a candidate wrote, the tables say how often the true writer was the most similar, and how "
    "often the finding supported them (named rightly), supported another candidate (named wrongly) or pointed "
    "away from all the candidates (wrongly ruled out). “Outsiders named” says how often the finding supported a "
    "candidate for a text that no candidate wrote. A dash means not measured. None of these figures is the chance "
    "that a finding in this case is wrong."
)


def corpora(draft: ReportDraft) -> None:
    draft.say(
        "The software's makers tested it on public collections of texts whose writers are known. These figures are "
        f"not from this case, whose own trials are in {draft.where('validation')}. They show what it does under other "
        "conditions, and where it fails."
    )
    editions = [edition for analysis in draft.dossier.analyses if (edition := _edition(draft, analysis))]
    for edition in dict.fromkeys(editions):
        draft.say(*filter(None, [edition.note]), _READING)
        for hard, title in ((False, "Ordinary conditions"), (True, "Hard conditions, chosen to mislead")):
            if rows := [row for row in edition.rows if row.hard is hard]:
                _table(draft, f"{title}: ChatBio {edition.version}, policy {edition.policy}", rows)
        credits = ((name, measured().corpora[name]) for name in dict.fromkeys(row.corpus for row in edition.rows))
        draft.table("The corpora, and who collected them", ("Corpus", "Texts and credit"), credits)


def _edition(draft: ReportDraft, analysis: Analysis) -> Edition | None:
    run, version = analysis.run, analysis.record.software.get("ChatBio", "of an unrecorded version")
    this = f"Run {analysis.record.number}"
    if not isinstance(run, AttributionRun):
        draft.say(
            f"For the question of {this.lower()}, the figures are in the software's validation report, under “The "
            "other questions”."
        )
        return None
    method = methods_used(run)[0].name
    edition = edition_for(version, run.policy_version, method)
    made = f"{this} was made by ChatBio {version} with the method {method}, under {policy_name(run.policy_version)}."
    if edition is None:
        draft.say(f"{made} There are no figures for that method and policy. Those for another would not describe it.")
        return None
    if edition.version != version:
        made += f" The figures are for the same policy, but were measured with ChatBio {edition.version}."
    if run.request.methods[0].settings or run.request.normalise:
        made += " They hold for the default settings, which this run changed."
    draft.say(made)
    return edition


def _table(draft: ReportDraft, title: str, rows: list[Condition]) -> None:
    """Without the columns that have no figure."""
    titles = [*(RATES | {"first": "Most similar"}).values(), "Cllr"]  # the text above the table says who
    figures = [row.figures() for row in rows]
    filled = [at for at in range(len(titles)) if any(each[at] for each in figures)]
    cells: list[list[Content]] = [
        [
            (row.condition, marked(f"{row.corpus}, {counted(row.texts, 'text')}", Emphasis.MUTED)),
            *(each[at] or ABSENT for at in filled),
        ]
        for row, each in zip(rows, figures, strict=True)
    ]
    draft.table(title, ("Condition", *(number(titles[at]) for at in filled)), cells)
