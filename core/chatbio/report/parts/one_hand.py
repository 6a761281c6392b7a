"""The report's chapters on whether the questioned texts are by one hand."""

from chatbio.pairs import PairOutcome
from chatbio.presentation import answers, one_hand
from chatbio.report.blocks import Callout
from chatbio.report.draft import ReportDraft
from chatbio.report.parts.chapters import Chapters
from chatbio.results import OneHandRun

_MOST_PAIRS = 45  # as ten texts give
_MOST_EXPLAINED = 10
_METHOD = (
    "The questioned texts were compared two at a time, by their capitals, punctuation and spacing, and by the short "
    "runs of characters and words that many of the known writers use. Any run of four words that two questioned texts "
    "have in common was set aside first, as anyone can copy one. So was anything that opens or closes most lines, and "
    "the curly quotes and opening capitals that a keyboard supplies. A pair's score says how much more the texts "
    "resemble each other than each resembles the known writers' texts.",
    "To learn what a score means, the same was done with pairs of known texts, no longer than the shorter "
    "questioned text. Some pairs were by one writer, from different days or documents, and some by two writers. "
    "Two writers with a similar vocabulary are the easiest to mistake for one, so such pairs were given half of "
    "all the weight among the pairs by two writers. The likelihood ratio says how much more often such a score "
    "came from one writer than from two. Nothing was learnt from the questioned texts. No ratio exceeds the "
    "number of separate pairs by one writer.",
)


class OneHandChapters(Chapters):
    terms = ("cllr", "trial", "interval", "share_interval", "weakened")

    def __init__(self, run: OneHandRun) -> None:
        self.run = run
        self.has_tests = True

    def summary(self, draft: ReportDraft) -> None:
        said = answers.statement(self.run)
        draft.blocks.append(Callout(said.headline, tuple(filter(None, (said.sentence, said.remedy)))))

    def doubts(self) -> list[str]:
        return list(one_hand.cautions(self.run))

    def findings(self, draft: ReportDraft) -> None:
        run, pairs = self.run, one_hand.listed_pairs(self.run, _MOST_PAIRS)
        note = f"A ratio above 1 favours one hand. Verbal scale: {run.request.scale.name}."
        if len(pairs) < len(run.pairs):
            note += f" These are {len(pairs):,} of {len(run.pairs):,} pairs; the attached results have all."
        draft.say(*filter(None, [one_hand.groups(run)]), *(one_hand.pair_sentence(run, pair) for pair in pairs))
        draft.table("The pairs of questioned texts", one_hand.PAIR_COLUMNS, map(one_hand.pair_row, pairs), note)

    def method(self, draft: ReportDraft) -> None:
        draft.say(*_METHOD)

    def tests(self, draft: ReportDraft) -> None:
        pairs = self.run.pairs
        if len(pairs) > one_hand.MOST_SAID:
            pairs = tuple(pair for pair in pairs if pair.outcome is PairOutcome.ONE_HAND)[:_MOST_EXPLAINED]
        draft.say("A finding must pass every test that applies to it. The attached results have each pair's tests.")
        for pair in pairs:
            draft.table(f"Tests of {pair.first} with {pair.second}", one_hand.TEST_COLUMNS, one_hand.test_rows(pair))

    def validation(self, draft: ReportDraft) -> None:
        draft.say(answers.reliability(self.run))
        if self.run.validations:
            draft.table(
                "Error rates on pairs of known texts",
                one_hand.VALIDATION_COLUMNS,
                map(one_hand.validation_row, self.run.validations),
                "In judging each pair, the method had learnt nothing from its writers. In brackets are the 95% "
                "interval, which allows for how few writers there were, and the number of trials.",
            )
