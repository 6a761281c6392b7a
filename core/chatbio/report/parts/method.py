"""How the analysis works, in plain words."""

from pathlib import Path

from chatbio.model import Question
from chatbio.report.blocks import Column, Line, Mark, Piece
from chatbio.report.draft import Draft, moment
from chatbio.report.parts import results, titles
from chatbio.text.plural import counted

_RATIOS = (
    "A score only orders the candidates. To say how much it means, the software takes known texts from this case, "
    "holds them back, cuts them to the length of the questioned text, and scores them against their true writers and "
    "against others. From these trials it learns how often such a score arises in each situation. The result is a "
    "likelihood ratio. A ratio of 100 means that the findings are 100 times more probable under the first proposition "
    "than under the second; 1/100 means the reverse; 1 means that they do not help. No ratio is reported beyond what "
    "the number of trials can support."
)
_OUTCOMES = (
    "Someone always ranks first, even when none of the candidates wrote the text. A first place therefore counts as "
    "support only when it is strong enough for the number of candidates searched. Otherwise the outcome is "
    "“inconclusive”, or “none of the candidates” where the findings point away from them all."
)
_LINKING = (
    "Each account's writing was compared with every other's by the short runs of characters and words that it uses. "
    "To learn how alike two accounts of one person are, accounts from this case were split in two on purpose. A pair "
    "is called linked when its score passes the threshold found in those trials. A score is not a likelihood ratio."
)
_ROLLING = (
    "A window was moved along each questioned text, and the passage inside it was scored against every candidate. "
    "A change is reported where the passages before and after a point differ consistently. Windows overlap, so they "
    "are not separate pieces of evidence, and a change can be placed only roughly."
)
_RATIO_LITERATURE = (
    "European Network of Forensic Science Institutes (2015), Guideline for Evaluative Reporting in Forensic Science.",
    "Morrison and others (2021), Consensus on validation of forensic voice comparison, Science & Justice 61. It was "
    "written for voices; its approach is applied here to text.",
    "Brümmer and du Preez (2006), Application-independent evaluation of speaker detection, Computer Speech & "
    "Language 20, for Cllr.",
    "Vergeer and others (2016), Numerical likelihood ratios outputted by LR systems are often based on "
    "extrapolation: when to stop extrapolating?, Science & Justice 56, for the bounds on a ratio.",
)


def method(draft: Draft) -> None:
    run, record = draft.run, draft.dossier.record
    draft.say(
        "People differ in small habits of writing: how they spell, abbreviate and punctuate, and which common words "
        "they favour. The analysis counts such habits and compares the counts. It was carried out with the software "
        f"ChatBio on {moment(record.time)}, as run {record.number} of this case; {draft.where(titles.SETTINGS)} "
        "gives the settings with which it can be repeated."
    )
    used = run.results if results.findings(run) else run.results[:1]  # a timeline is by the main method alone
    for position, result in enumerate(used):
        opening = f"{'For comparison' if position else 'Main method'}: {result.title} ({result.method}). "
        draft.say(Line((Piece(opening, Mark.STRONG), Piece(result.summary))))
    if run.request.normalise:
        source = f"the word list {Path(run.request.words).name}" if run.request.words else "the known texts"
        draft.say(
            f"In this run, spelling was normalised by {source} before anything was counted, which removes some of "
            "what tells writers apart. The examples show the texts as they were typed."
        )
    if run.linking:
        draft.say(_LINKING)
    elif run.request.question is Question.ROLLING:
        draft.say(_ROLLING)
    else:
        draft.say(_RATIOS, _OUTCOMES)
        if not draft.options.opinion:
            verbal_scale(draft)
        _population(draft)
    draft.own_sections("population")
    literature = [*dict.fromkeys(result.citation for result in used if result.citation)]
    literature += [*(_RATIO_LITERATURE if results.findings(run) else ()), *draft.own_text("literature")]
    if literature:
        draft.heading("Literature")
        draft.say(*literature)


def _population(draft: Draft) -> None:
    run = draft.run
    if run.reference:
        draft.say(
            f"The case has {counted(len(run.reference), 'reference writer')}. They are not suspected: with the other "
            "candidates, they stand for whoever else might have written the text. The ratios hold for that "
            "population only, and whether it is the relevant one is the examiner's judgement."
        )
    else:
        draft.say(
            "The case has no reference writers. Each ratio sets one candidate against the other candidates only, "
            "and says nothing of how rare the habits are among people at large."
        )


def verbal_scale(draft: Draft) -> None:
    scale = draft.run.request.scale
    ends = [f"to {ratio:,.10g}" for ratio, _ in scale.steps[1:]] + ["or more"]
    draft.table(
        "The verbal scale",
        (Column("Likelihood ratio"), Column("Words", 2)),
        ((f"{ratio:,.10g} {end}", words) for (ratio, words), end in zip(scale.steps, ends, strict=True)),
        f"Scale: {scale.name}. A ratio below 1 takes the words of its reciprocal, and points away from the candidate.",
    )
