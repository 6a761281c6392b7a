"""One line on each measure, for tooltips and for the report's glossary."""

from typing import NamedTuple


class Measure(NamedTuple):
    title: str
    explanation: str


NOT_CHANCES = (
    "These rates say how often the method is right or wrong over many texts. None of them is the chance that this "
    "result is wrong, or that anyone did or did not write a text."
)

MEASURES = {
    "score": Measure(
        "Score",
        "How similar a text is to a candidate's known writing. It puts the candidates in order, and is not a "
        "probability.",
    ),
    "ratio": Measure(
        "Likelihood ratio",
        "How many times more probable the findings are if this candidate wrote the text than if another writer did. "
        "It is not the odds that the candidate wrote it.",
    ),
    "interval": Measure(
        "Interval of a ratio",
        "How much the ratio depends on which known texts were at hand. With another sample of such texts, it would "
        "stay in this range nine times in ten.",
    ),
    "share_interval": Measure(
        "Interval of a share",
        "The range in which the method's true rate lies, with 95% confidence. Fewer writers or trials make it wider.",
    ),
    "bounds": Measure(
        "Limit of a ratio",
        "The strongest ratio, for or against, that the trials in this case can justify. None is reported beyond it.",
    ),
    "weakened": Measure(
        "Weakened ratio", "One that was brought close to 1, because the method may be less reliable on that text."
    ),
    "outcome": Measure(
        "Outcome",
        "Whether the findings support a candidate, support one only on a condition, point away from all the "
        "candidates, or allow no conclusion.",
    ),
    "trial": Measure(
        "Trial",
        "One test of the method: a passage whose writer is known is kept from it, and then analysed as if it were "
        "questioned.",
    ),
    "outsider": Measure("Outsider", "In a trial, a writer who was left out of the comparison, as a stranger would be."),
    "policy": Measure("Policy", "The numbered set of rules and limits by which the software decides a finding."),
    "accuracy": Measure("Accuracy", "The share of trials in which the true writer was ranked first."),
    "chance": Measure(
        "Chance", "How often a blind guess would be right. A trial can have fewer candidates than the case has."
    ),
    "macro_f1": Measure(
        "Macro F1",
        "A mark from 0 to 1 (the best) for putting each writer first on their own texts and on nobody else's. Every "
        "writer counts equally.",
    ),
    "log_loss": Measure(
        "Log loss", "A penalty that grows the more firmly the method prefers a wrong writer to the true one; 0 is best."
    ),
    "cmc": Measure(
        "CMC curve", "The share of trials in which the true writer came first, in the first two, and so on."
    ),
    "confusion": Measure("Confusion", "Who was mistaken for whom in the trials."),
    "cllr": Measure(
        "Cllr", "A mark for the ratios in the trials: 0 is perfect, 1 is no help, and above 1 they are misleading."
    ),
    "cllr_min": Measure(
        "Cllr-min",
        "The best Cllr that the same scores could have given. If Cllr is close to it, the scores were turned into "
        "ratios well.",
    ),
    "tippett": Measure(
        "Tippett plot",
        "The ratios that true writers and wrong writers got in the trials. The further apart the curves, the better.",
    ),
    "named_right": Measure(
        "Named rightly", "Of the trials on a candidate's text, the share in which the finding supported that candidate."
    ),
    "named_wrong": Measure(
        "Named wrongly", "Of the trials on a candidate's text, the share in which the finding supported another."
    ),
    "outsider_named": Measure(
        "False attributions",
        "Of the trials on an outsider's text, the share in which the finding still supported a candidate. It is not "
        "the chance that a named candidate is innocent. The risk is higher from someone who shares a candidate's "
        "subjects more closely than the other writers do.",
    ),
    "ngram": Measure("N-gram", "A short run of consecutive characters or words."),
    "weight": Measure("Weight", "How far a passage moves a candidate's score: up if positive, down if negative."),
    "rate": Measure("Rate", "Occurrences in every 1,000 words of a writer's known text."),
    "topic": Measure(
        "Topic check",
        "The same comparison without the words that show the subject, to see whether the subject decided it.",
    ),
    "keyboard": Measure(
        "Keyboard check",
        "The same comparison without curly quotes, opening capitals and whatever else a device can supply.",
    ),
    "agreement": Measure(
        "Agreement", "How other methods rank the candidates. All read the same text, so never multiply their ratios."
    ),
    "reference": Measure("Reference writer", "Someone who is not a candidate, and stands for other possible writers."),
    "link": Measure("Link", "Two accounts that are as alike as two parts of a single account usually are."),
    "found": Measure("Links found", "Of accounts split in two on purpose, the share whose parts were linked again."),
    "false_links": Measure(
        "False links", "Of the links made in those trials, the share that joined different accounts."
    ),
    "timeline": Measure("Timeline", "Each candidate's score for one short stretch of the text after another."),
    "map": Measure(
        "Map", "Writers and texts placed so that similar ones lie close. It is for exploring, and is not evidence."
    ),
    "support": Measure(
        "Support of a group", "How often the same group appeared when the tree was built again with other settings."
    ),
    "hash": Measure(
        "SHA-256", "A number computed from a file, called its hash. Any change to the file would change the number."
    ),
}

# How to read an n-gram of each kind, by `Span.kind`.
NGRAM_KINDS = {
    "characters": "The characters just as they were typed.",
    "words": "Whole words and marks, just as they were typed.",
    "wording": "Words in any letter case, whatever marks stand between them.",
    "word patterns": "Common words and marks as typed, with a label such as ⟨word⟩ for any other word.",
    "outline": "The shape of the text: A stands for capitals, a for small letters and 0 for digits.",
    "punctuation": "Marks and spacing, with A for capitals, 0 for digits and ⟨words⟩ for the words between.",
}
