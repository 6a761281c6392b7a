"""The report's chapters on account linking."""

from chatbio.presentation import answers
from chatbio.presentation.linking import sentence, verdict
from chatbio.presentation.measures import MEASURES
from chatbio.presentation.numbers import rate_text, signed
from chatbio.presentation.strings import tokens_in_words
from chatbio.report.blocks import Callout, Emphasis, marked
from chatbio.report.draft import ReportDraft, number
from chatbio.report.limits import MOST_LISTED
from chatbio.report.parts.chapters import Chapters
from chatbio.results import Linking, LinkingRun
from chatbio.text.plural import listed

_UNLINKED_PAIRS = 10
_MOST_LINKS = 20  # whose shared habits are shown
_LINKING = (
    "Each account's writing was compared with every other's by the short runs of characters and words that it uses. "
    "To learn how alike two accounts of one person are, accounts from this case were split in two on purpose. A pair "
    "is called linked when its score is so high that those trials seldom gave it to two different accounts. A "
    "score is not a likelihood ratio."
)


class LinkingChapters(Chapters):
    terms = ("trial", "share_interval", "link", "found", "false_links")

    def __init__(self, run: LinkingRun) -> None:
        self.run = run
        self.has_features = any(link.linked and link.shared for link in run.linking.links)

    def summary(self, draft: ReportDraft) -> None:
        pairs = [f"{link.first} with {link.second}" for link in self.run.linking.links if link.linked]
        said, named = answers.statement(self.run), (f"Linked: {listed(pairs, MOST_LISTED)}.",) if pairs else ()
        draft.blocks.append(Callout(said.headline, (said.sentence, *named, *said.cautions)))

    def findings(self, draft: ReportDraft) -> None:
        _results(draft, self.run.linking)

    def features(self, draft: ReportDraft) -> None:
        _shared_habits(draft, self.run.linking)

    def method(self, draft: ReportDraft) -> None:
        draft.say(_LINKING)

    def validation(self, draft: ReportDraft) -> None:
        _validation(draft, self.run.linking)


def _validation(draft: ReportDraft, linking: Linking) -> None:
    draft.say("Accounts from this case were split in two on purpose, and the method was asked to link the parts again.")
    if linking.threshold is None:
        draft.say("It linked none of them reliably, so no pair is called linked.")
    rates = ((MEASURES["found"], linking.found), (MEASURES["false_links"], linking.false_links))
    draft.table(
        "Error rates of linking",
        ("Measure", "Result", "Meaning"),
        ((measure.title, rate_text(rate), measure.explanation) for measure, rate in rates),
        "In brackets are the 95% interval and the number of trials.",
    )


def _results(draft: ReportDraft, linking: Linking) -> None:
    threshold = "" if linking.threshold is None else f" A link needs a score above {signed(linking.threshold)}."
    draft.say(sentence(linking) + threshold)
    shown = [link for link in linking.links if link.linked]
    shown += [link for link in linking.links if not link.linked][:_UNLINKED_PAIRS]
    draft.table(
        "The most similar pairs of accounts",
        ("Account", "Account", number("Score"), "Outcome"),
        (
            (
                link.first,
                link.second,
                signed(link.score),
                marked(verdict(link), Emphasis.STRONG if link.linked else Emphasis.PLAIN),
            )
            for link in shown
        ),
        "Every linked pair, and the closest of the others.",
    )


def _shared_habits(draft: ReportDraft, linking: Linking) -> None:
    links = [link for link in linking.links if link.linked and link.shared]
    extent = f", for the first {_MOST_LINKS} pairs" if len(links) > _MOST_LINKS else ""
    draft.say(f"The tables show words that linked accounts both use more than others do{extent}.")
    for link in links[:_MOST_LINKS]:
        draft.table(
            f"Habits shared by {link.first} and {link.second}",
            (
                "Words",
                number(f"Uses by {link.first}"),
                number(f"Uses by {link.second}"),
                number("Other accounts using it"),
            ),
            ((tokens_in_words(ngram), *(f"{n:,}" for n in counts)) for ngram, *counts in link.shared[:8]),
        )
