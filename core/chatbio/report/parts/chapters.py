"""What a report says of a run that depends on its question. The other parts are the same for all."""

from chatbio.presentation.outcomes import grouped, outcomes
from chatbio.report.blocks import Emphasis, marked
from chatbio.report.dates import period, sent
from chatbio.report.draft import ReportDraft
from chatbio.report.limits import MOST_IN_SUMMARY, MOST_NAMED_TEXTS
from chatbio.results import Evidence, Run
from chatbio.text.plural import listed


class Chapters:
    terms: tuple[str, ...] = ()  # for the glossary
    literature: tuple[str, ...] = ()
    has_details = has_features = has_tests = False

    def summary(self, draft: ReportDraft) -> None:
        raise NotImplementedError

    def doubts(self) -> list[str]:
        """What the summary must add under “What could be wrong”."""
        return []

    def findings(self, draft: ReportDraft) -> None:
        raise NotImplementedError

    def limitations(self, draft: ReportDraft) -> None:
        pass

    def details(self, draft: ReportDraft) -> None:
        pass

    def features(self, draft: ReportDraft) -> None:
        pass

    def method(self, draft: ReportDraft) -> None:
        raise NotImplementedError

    def tests(self, draft: ReportDraft) -> None:
        pass

    def validation(self, draft: ReportDraft) -> None:
        raise NotImplementedError

    def cites_lines(self, position: int) -> bool:
        """Whether what is said of a questioned text needs its lines to be numbered."""
        return False

    def evidence(self, position: int) -> Evidence | None:
        """What to underline in a questioned text."""
        return None


def outcome_table(draft: ReportDraft, run: Run) -> None:
    """Each text with its finding and strength. Of many, those with the same finding share a row."""
    briefs, title = outcomes(run), "The finding for each questioned text"
    if len(briefs) > MOST_IN_SUMMARY:
        groups = grouped(briefs)
        rows = [(marked(listed(names, MOST_NAMED_TEXTS), Emphasis.STRONG), words) for words, names in groups.items()]
        note = f"Every text is in {draft.where('results' if 'results' in draft.numbers else 'findings')}."
        cut = max(map(len, groups.values())) > MOST_NAMED_TEXTS
        draft.table(title, ("Texts", "Finding and strength"), rows, note * cut)
        return
    times = {
        text.name: sent(text.messages[0]) if len(text.messages) == 1 else period(m.time for m in text.messages)
        for text in run.questioned
        if any(message.time for message in text.messages)
    }
    dated = bool(times)
    draft.table(
        title,
        ("Text", *["Sent"] * dated, "Finding and strength"),
        ((marked(b.text, Emphasis.STRONG), *[times.get(b.text, "undated")] * dated, b.words) for b in briefs),
    )
