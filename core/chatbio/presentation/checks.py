"""The checks of fitness in plain words. They name writers and texts, and quote no evidence.

A template may use the check's values and `writers`, `texts`, `names` (both), `first` and `second` (writers), `pairs`
(the writers two by two), `places` and `count` (of places). `{n:message}` counts a noun: “3 messages”.
"""

from collections.abc import Iterable, Sequence
from string import Formatter
from typing import NamedTuple

from chatbio.presentation.numbers import source
from chatbio.results import Check, Level
from chatbio.results import CheckCode as Code
from chatbio.text.plural import counted, listed


class CheckWords(NamedTuple):
    subject: str
    finding: str
    advice: str = ""


_KNOWN, _LENGTH, _REFERENCE = "Amount of known text", "Length of questioned text", "Reference writers"
_LITTLE = "There are fewer than {words} words of known text to compare for {writers}."
_ADD_KNOWN = "Add known text: a writer with little of it is easily missed."
_WRITERS = "The comparison has {all:writer} in all, with {reference:reference writer} among them."
_ADD_WRITERS = "Add texts of the same kind by other people who could have written it."
_INFLATES = " Compared with such writers, anyone of the candidates' own kind would look like a candidate."
_KIND = "the {aspect} of {texts} ({kind})"
_ADD_KIND = "Add known texts of that {aspect} for every writer, or correct a genre that is stated wrongly."
_PASTED = "{count:chat message} far longer than the sender's others may be pasted or forwarded ({places})."
_READ_PASTED = "Read them, and exclude any that the sender did not write."

_TEMPLATES = {
    Code.LITTLE_KNOWN_TEXT: CheckWords(_KNOWN, _LITTLE, _ADD_KNOWN),
    Code.SMALL_ACCOUNTS: CheckWords(
        _KNOWN, _LITTLE, _ADD_KNOWN + " An account with fewer than {least} characters is not compared."
    ),
    Code.ENOUGH_KNOWN_TEXT: CheckWords(_KNOWN, "Every candidate has {words} known words or more."),
    Code.LARGE_ACCOUNTS: CheckWords(_KNOWN, "Every account has {words} known words or more."),
    Code.UNEQUAL_KNOWN_TEXT: CheckWords(
        "Balance of known text",
        "{first} has {most:known word} and {second} {least}. "
        "The default method corrects its scores for the amount of text; other methods may favour whoever has most.",
        "Add known text for those who have least.",
    ),
    Code.SHORT_TEXTS: CheckWords(
        _LENGTH,
        "There are fewer than {words} words in {texts}. At that length the evidence is often weak.",
        "Join questioned messages only if there is reason to hold that one person wrote them.",
    ),
    Code.LONG_TEXTS: CheckWords(_LENGTH, "Every questioned text has {words} words or more."),
    Code.LEFT_OUT_EMPTY: CheckWords(_REFERENCE, "Left out, because they have no text: {writers}."),
    Code.LEFT_OUT_SCRIPT: CheckWords(_REFERENCE, "Left out, because they use another script: {writers}."),
    Code.LEFT_OUT_LANGUAGE: CheckWords(
        _REFERENCE,
        "Left out, because they hardly use the candidates' common words, and may write another language: {writers}.",
    ),
    Code.LEFT_OUT_GENRE: CheckWords(
        _REFERENCE, "Left out, because they have no text of the candidates' genre: {writers}." + _INFLATES, _ADD_WRITERS
    ),
    Code.LEFT_OUT_LINES: CheckWords(
        _REFERENCE,
        "Left out, because their lines are far longer or shorter than the candidates', which suggests another genre: "
        "{writers}." + _INFLATES,
        _ADD_WRITERS,
    ),
    Code.LEFT_OUT_COMMUNITY: CheckWords(
        _REFERENCE,
        "Left out, because they share much more of their vocabulary and manner with each other than with the "
        "candidates, which suggests another community: {writers}." + _INFLATES,
        _ADD_WRITERS,
    ),
    Code.TOO_FEW_WRITERS: CheckWords(
        _REFERENCE,
        _WRITERS + " That is too few to test how often someone else would be taken for a candidate.",
        _ADD_WRITERS,
    ),
    Code.FEW_WRITERS: CheckWords(
        _REFERENCE, _WRITERS + " So few give only a rough idea of how other people write.", _ADD_WRITERS
    ),
    Code.ENOUGH_WRITERS: CheckWords(_REFERENCE, _WRITERS),
    Code.REFERENCE_FITS: CheckWords(
        "Fit of the reference writers",
        "No marked difference in genre, length of line, vocabulary or manner was found between the candidates and "
        "the {reference:reference writer} used.",
    ),
    Code.REFERENCE_DOUBTFUL: CheckWords(
        "Fit of the reference writers",
        "The candidate writes noticeably unlike the {reference:reference writer} used. That may be the candidate's "
        "own manner, or one shared with a circle to which those writers do not belong. So, to support the candidate, "
        "a text must resemble them about as strongly as their own known texts do, and the ratios are kept modest.",
        _ADD_WRITERS,
    ),
    Code.DISTANCE_CORRECTED: CheckWords(
        "Fit of the reference writers",
        "The {reference:reference writer} used are of another community than the candidate, which makes any text from "
        "the candidate's own community look like the candidate's. The size of that effect was measured on "
        "{stand_ins:writer} of a third community, and the ratios are corrected for it. The correction "
        "assumes that the people around the candidate resemble each other no more than those writers do. The "
        "candidate cannot be ruled out.",
        _ADD_WRITERS,
    ),
    Code.THIN_REFERENCE: CheckWords(
        "Fit of the reference writers",
        "There are fewer than {words} words for {writers}, which is too little to show how they write.",
        _ADD_WRITERS,
    ),
    Code.KIND_UNKNOWN: CheckWords(
        "{aspect}",
        f"No candidate has known text in {_KIND}. No likelihood ratio is given.",
        _ADD_KIND,
    ),
    Code.GENRE_PREFERRED: CheckWords(
        "Genre", "Every candidate has enough known text of the questioned genre ({kind}), so only that was compared."
    ),
    Code.ACROSS_GENRES: CheckWords(
        "Genre",
        "No candidate has known text of the questioned genre ({kind}). The method was tested across the genres "
        "instead, on {reference:reference writer} who have both. No candidate can be ruled out.",
        "Known texts of that genre by the candidates would give stronger evidence.",
    ),
    Code.KIND_DECIDES: CheckWords(
        "{aspect}",
        f"Known text in {_KIND} exists only for {{writers}}, which alone could decide the ranking. "
        "No likelihood ratio is given.",
        _ADD_KIND,
    ),
    Code.KIND_LACKING: CheckWords(
        "{aspect}", f"There is no known text in {_KIND} for {{writers}}, who may rank too low.", _ADD_KIND
    ),
    Code.KIND_SHARED: CheckWords("{aspect}", "No difference of {aspect} was found between the texts."),
    Code.UNDATED: CheckWords("Period", "The periods of the texts could not be compared, as dates are lacking."),
    Code.SAME_PERIOD: CheckWords(
        "Period", "The dated known and questioned texts lie within {years:year} of each other."
    ),
    Code.OTHER_PERIOD: CheckWords(
        "Period",
        "The known text of {writers} lies more than {years:year} from a questioned text, and habits change.",
        "Add known texts from the time of the questioned text.",
    ),
    Code.DUPLICATED: CheckWords(
        "Duplicates",
        "Most of {texts} is also among the known texts, so no finding is given.",
        "Find the copy among the known texts and exclude it.",
    ),
    Code.OVERLAPPING_WRITERS: CheckWords(
        "Duplicates",
        "Writers have much of their text in common: {pairs}.",
        "If they are one person, exported from two devices, merge them. Otherwise exclude the copies.",
    ),
    Code.PARTLY_COPIED: CheckWords("Duplicates", "Passages of {texts} that also occur in known texts were left out."),
    Code.KNOWN_COPIES: CheckWords(
        "Duplicates", "Copied passages were left out of {messages:known message} of {writers}."
    ),
    Code.NO_COPIES: CheckWords("Duplicates", "No copied passage was found."),
    Code.PASTED_KNOWN: CheckWords("Pasted text", _PASTED + " Such known text is left out.", _READ_PASTED),
    Code.PASTED_QUESTIONED: CheckWords("Pasted text", _PASTED + " Such questioned text is kept.", _READ_PASTED),
    Code.UNWRAPPED: CheckWords(
        "Line wrapping", "Line breaks that only wrap the text were read as spaces in {messages:text}."
    ),
    Code.MASKED: CheckWords(
        "Names and contacts",
        "Writers' names were hidden from the method in {named:message}, and links, addresses or long numbers in "
        "{contacts:message}.",
    ),
    Code.RETYPED: CheckWords(
        "Retyped text",
        "Text of {names} was retyped or recognised from images, which alters spelling and spacing.",
        "Obtain the original export if there is one.",
    ),
    Code.OTHER_LANGUAGE_STATED: CheckWords(
        "Language",
        "The case gives the language as “{language}”, but the known texts do not read as that language.",
        "Correct it in the case's details: the report repeats it.",
    ),
    Code.AS_WORDED: CheckWords("{subject}", "{finding}", "{advice}"),
}


def _counted(number: int, noun: str) -> str:
    return counted(number, noun) if number else f"no {noun}"


class _Counting(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, int):
            return _counted(value, format_spec) if format_spec else f"{value:,}"
        return format(value, format_spec)


def worded(check: Check) -> CheckWords:
    writers, texts = _quoted(check.writers), _quoted(check.texts)
    places = zip([*writers, *texts], check.places, strict=False)
    known = {
        "writers": listed(writers),
        "texts": listed(texts),
        "names": listed([*writers, *texts]),
        **dict(zip(("first", "second"), writers, strict=False)),
        "pairs": listed([f"{a} with {b}" for a, b in zip(writers[::2], writers[1::2], strict=False)]),
        "places": "; ".join(f"{name}, {source(place.exhibit, place.locator)}" for name, place in places),
        "count": len(check.places),
    }
    subject, finding, advice = (_Counting().vformat(part, (), known | check.values) for part in _TEMPLATES[check.code])
    return CheckWords(subject[:1].upper() + subject[1:], finding, advice)


def at_level(checks: Iterable[Check], level: Level) -> list[CheckWords]:
    return [worded(check) for check in checks if check.level is level]


def _quoted(names: Sequence[str]) -> list[str]:
    return [f"“{name}”" for name in names]


def warning_lines(checks: Iterable[Check]) -> list[str]:
    """Each warning with its advice."""
    return [f"{check.finding} {check.advice}".strip() for check in at_level(checks, Level.WARNING)]
