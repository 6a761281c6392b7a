"""Whether the texts are in the language that the analyst has stated."""

from collections.abc import Iterator

import regex

from chatbio.errors import ChatBioError
from chatbio.features.annotation import lemma_language
from chatbio.model import Material, Role
from chatbio.results import Check, CheckCode, Level

SAMPLES, SAMPLE = 20, 1_000  # and the characters in each
WORDS_TO_TELL_LANGUAGE = 100
# Of the words of four letters or more. Chat in a language has two thirds or more in its dictionary; a text in a sister
# language has less than a half.
IN_DICTIONARY = 0.5

_LONG_WORD = regex.compile(r"[\p{L}\p{M}]{4,}")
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
    words = _LONG_WORD.findall(" ".join(samples).lower())
    if guesses.count(code) * 5 >= len(guesses) or len(words) < WORDS_TO_TELL_LANGUAGE:
        return
    if code in _WITHOUT_DICTIONARY or _share_in_dictionary(words, code) < IN_DICTIONARY:
        yield Check(CheckCode.OTHER_LANGUAGE_STATED, Level.WARNING, values={"language": code})


def _samples(material: Material) -> list[str]:
    writers = [writer for writer in material.writers if writer.role is Role.CANDIDATE] or material.writers
    messages = [message for writer in writers for message in writer.messages]
    text = "\n".join(message.text[:SAMPLE] for message in messages[:: len(messages) // 2_000 + 1])
    return [text[start : start + SAMPLE] for start in range(0, len(text), max(SAMPLE, len(text) // SAMPLES))]


def _share_in_dictionary(words: list[str], code: str) -> float:
    """All of them, where there is no dictionary to say otherwise."""
    from simplemma import is_known

    try:
        language = lemma_language(code)
    except ChatBioError:
        return 1
    return sum(is_known(word, language) for word in words) / len(words)
