"""What a report on account linking has under validation, results and examples."""

from chatbio.report import wording
from chatbio.report.blocks import Column, Mark, marked, verbatim
from chatbio.report.draft import Draft, number, signed
from chatbio.report.measures import MEASURES
from chatbio.report.wording import ngram_text, rate_text
from chatbio.results import Linking

_UNLINKED_PAIRS = 10
_MOST_LINKS = 20  # whose shared habits are shown


def validation(draft: Draft, linking: Linking) -> None:
    draft.say("Accounts from this case were split in two on purpose, and the method was asked to link the parts again.")
    if linking.threshold is None:
        draft.say("These trials support no threshold, so no pair is called linked.")
    rates = ((MEASURES["found"], linking.found), (MEASURES["false_links"], linking.false_links))
    draft.table(
        "Error rates of linking",
        (Column("Measure"), Column("Result", 2), Column("Meaning", 2.5)),
        ((measure.title, rate_text(rate), measure.explanation) for measure, rate in rates),
        "Intervals are 95%.",
    )


def results(draft: Draft, linking: Linking) -> None:
    threshold = "" if linking.threshold is None else f" The threshold is a score of {signed(linking.threshold)}."
    draft.say(wording.linking_sentence(linking) + threshold)
    shown = [link for link in linking.links if link.linked]
    shown += [link for link in linking.links if not link.linked][:_UNLINKED_PAIRS]
    draft.table(
        "The most similar pairs of accounts",
        (Column("Account", 2), Column("Account", 2), number("Score"), Column("Outcome")),
        (
            (
                link.first,
                link.second,
                signed(link.score),
                marked("linked", Mark.STRONG) if link.linked else "not linked",
            )
            for link in shown
        ),
        "Every linked pair, and the closest of the others.",
    )


def shared_habits(draft: Draft, linking: Linking) -> None:
    links = [link for link in linking.links if link.linked and link.shared]
    extent = f", for the first {_MOST_LINKS} pairs" if len(links) > _MOST_LINKS else ""
    draft.say(f"The tables show words that linked accounts both use more than others do{extent}. ¶ is a line break.")
    for link in links[:_MOST_LINKS]:
        draft.table(
            f"Habits shared by {link.first} and {link.second}",
            (
                Column("Words"),
                number(f"Uses by {link.first}"),
                number(f"Uses by {link.second}"),
                number("Other accounts using it"),
            ),
            ((verbatim(ngram_text(ngram)), *(f"{n:,}" for n in counts)) for ngram, *counts in link.shared[:8]),
        )
