"""Whether the texts are in the language that the analyst has stated."""

from collections.abc import Iterator
from statistics import fmean

import regex

from chatbio.features.annotation import has_lemma_list, lemma_language, stop_words
from chatbio.model import Material, Role
from chatbio.results import Check, CheckCode, Level

SAMPLES, SAMPLE = 20, 1_000  # and the characters in each
WORDS_TO_TELL_LANGUAGE, _LONG = 100, 4  # of so many letters or more
# Of the long words. Chat in a language has two thirds or more in its dictionary; a text in a sister
# language has less than a half.
IN_DICTIONARY = 0.5
# Of all words. A writer has .4 or more in English or Portuguese, and .15 or more in Turkish.
AMONG_COMMONEST = 0.12

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_WITHOUT_DICTIONARY = ("ja", "ko", "th", "zh")  # which their scripts give away


def stated_language(material: Material) -> Iterator[Check]:
    """Nothing, unless the candidates' texts are plainly in another."""
    if not material.language:
        return
    import chardet

    samples = _samples(material)
    code = regex.split("[-_]", material.language.lower())[0]
    # A guess from pairs of letters is quick, but takes some chat for another language. A dictionary has the last word.
    guesses = [chardet.detect(sample.encode("utf-8", "replace"))["language"] for sample in samples]
    words = _WORD.findall(" ".join(samples).lower())
    if guesses.count(code) * 5 >= len(guesses) or sum(len(word) >= _LONG for word in words) < WORDS_TO_TELL_LANGUAGE:
        return
    if code in _WITHOUT_DICTIONARY or not _reads_as(code, words):
        yield Check(CheckCode.OTHER_LANGUAGE_STATED, Level.WARNING, values={"language": code})


def _samples(material: Material) -> list[str]:
    writers = [writer for writer in material.writers if writer.role is Role.CANDIDATE] or material.writers
    messages = [message for writer in writers for message in writer.messages]
    text = "\n".join(message.text[:SAMPLE] for message in messages[:: len(messages) // 2_000 + 1])
    return [text[start : start + SAMPLE] for start in range(0, len(text), max(SAMPLE, len(text) // SAMPLES))]


def _reads_as(code: str, words: list[str]) -> bool:
    """By a dictionary, or by the commonest words where there is none, as for English in the bundle."""
    from simplemma import is_known

    if has_lemma_list(code):
        language = lemma_language(code)
        return fmean(is_known(word, language) for word in words if len(word) >= _LONG) >= IN_DICTIONARY
    commonest = stop_words(code)
    return not commonest or fmean(word in commonest for word in words) >= AMONG_COMMONEST
