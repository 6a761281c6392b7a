"""Lemmas from simplemma's word lists, and whatever a spaCy model says of each word, as views of a corpus."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache, partial
from importlib import metadata, util
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
import regex

from chatbio.errors import SettingError
from chatbio.text.arrays import blocks
from chatbio.text.corpus import HOLE, Corpus, SymbolView
from chatbio.text.symbols import Symbols
from chatbio.text.views import CHARACTERS, WORDS, relabelled
from chatbio.text.word_lists import fold
from chatbio.threads import IMPORTING

# The tagger takes a line at a time, and a long line in pieces, so that memory is bounded and a cancel is prompt.
_PIECE = regex.compile(r"\S.{0,3000}(?=\s)|\S{1,3000}")
BATCH = 20_000  # characters
UNTAGGED = "SPACE|"
NUMBER = "⟨0⟩"  # the lemma of every number
LONGEST_PATH, UP = 3, "→"

Tagged = list[tuple[int, str]]  # each token's offset in a piece, and its tag, such as "NOUN|Case=Nom"


class MissingAnnotation(SettingError):
    """A feature type needs a language or a tagger that is not there."""


class _Layer(NamedTuple):
    """One thing that a tagger says of each token."""

    step: str  # of the spaCy model, where the tags alone do not say it
    tag_of: Callable[[Any], str]


def has_lemma_list(language: str) -> bool:
    """The bundle has fewer lists than simplemma itself."""
    return _list_name(language) in _lemma_lists()


def lemma_language(language: str) -> str:
    """The language as simplemma names it."""
    if not language:
        raise MissingAnnotation("Lemmas need the language. State it in the case's details, or set language, as in lt.")
    if not has_lemma_list(language):
        raise MissingAnnotation(
            f"There is no list of lemmas for the language “{language}”. Set tagger to the folder of a spaCy model for "
            f"it. There are lists for {', '.join(sorted(_lemma_lists()))}."
        )
    return _list_name(language)


def _list_name(language: str) -> str:
    code: str = regex.split("[-_]", language.strip().lower())[0]
    return {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}.get(code, code)


def _lemma_lists() -> frozenset[str]:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return SUPPORTED_LANGUAGES


def find_tagger(chosen: str, language: str) -> str:
    """The name of an installed spaCy model or the folder of one: that chosen, or else one for the language."""
    if not util.find_spec("spacy"):
        raise MissingAnnotation(
            "Parts of speech and morphology need spaCy. Install it with “pip install chatbio[tags]”, and a spaCy "
            "model for the language, such as lt_core_news_md. ChatBio downloads neither."
        )
    installed = sorted(metadata.entry_points(group="spacy_models").names)
    if chosen in installed:
        return chosen
    if chosen:
        folder = Path(chosen).expanduser()
        # A model's package keeps the model itself one or two folders down.
        for pattern in ("config.cfg", "*/config.cfg", "*/*/config.cfg"):
            for config in sorted(folder.glob(pattern)):
                return str(config.parent.absolute())
        raise SettingError(f"The tagger “{chosen}” is neither an installed spaCy model nor a folder that holds one.")
    for name in installed:
        if name.split("_")[0] == language.strip().lower():
            return name
    raise MissingAnnotation(
        "Parts of speech, morphology and dependencies need a spaCy model, such as lt_core_news_md for Lithuanian. Set "
        "tagger to its folder; or, if it is installed, state the language. ChatBio downloads none."
    )


def import_spacy() -> Any:
    """spaCy imports urllib3 for its downloader, which would open a socket to find out whether IPv6 works."""
    import socket

    with IMPORTING:
        has_ipv6, socket.has_ipv6 = socket.has_ipv6, False
        try:
            import spacy
            import urllib3.util.connection
        finally:
            socket.has_ipv6 = has_ipv6
        urllib3.util.connection.HAS_IPV6 = has_ipv6
    return spacy


def stop_words(language: str) -> set[str]:
    """spaCy's list of the language's commonest words, if it is installed and has one."""
    if not util.find_spec("spacy"):
        return set()
    try:
        return set(import_spacy().util.get_lang_class(language).Defaults.stop_words)
    except ImportError:
        return set()


@lru_cache(maxsize=2)
def _pipeline(tagger: str, step: str) -> Any:
    """The model's steps that give tags, and this one."""
    try:
        pipeline = import_spacy().load(tagger, exclude=sorted({"senter", "ner", "lemmatizer", "parser"} - {step}))
    except (OSError, ValueError, ImportError) as error:
        raise SettingError(f"The tagger “{tagger}” cannot be loaded: {error}") from error
    if not {"tagger", "morphologizer"} & set(pipeline.pipe_names):
        raise SettingError(f"The spaCy model “{tagger}” gives no parts of speech. Choose one that has a tagger.")
    if step and step not in pipeline.pipe_names:
        raise MissingAnnotation(f"The spaCy model “{tagger}” has no {step}. Choose one that has.")
    return pipeline


def tagger_language(tagger: str) -> str:
    return str(_pipeline(tagger, "").lang)


def _morphology_of(token: Any) -> str:
    return f"{token.pos_}|{token.morph}"


def _relations_of(token: Any) -> str:
    """Its relation to its head, that head's to its own, and so on."""
    return UP.join(each.dep_ for each in islice(chain([token], token.ancestors), LONGEST_PATH))


def _lemma_of(token: Any) -> str:
    return NUMBER if token.is_digit else str(token.lemma_ or token.text)


_MORPHOLOGY = _Layer("", _morphology_of)
_RELATIONS = _Layer("parser", _relations_of)
_LEMMAS = _Layer("lemmatizer", _lemma_of)


def _tag(corpus: Corpus, tagger: str, pieces: list[str], layer: _Layer) -> list[Tagged]:
    """The tags of each piece: from the case where it holds them, and otherwise added to it."""
    corpus.progress.check()
    pipeline, store = _pipeline(tagger, layer.step), corpus.annotations
    annotator = "spaCy {lang}_{name} {version} {step}".format(**pipeline.meta, step=layer.step).rstrip()
    found = dict(zip(pieces, store.get(annotator, pieces) if store else [None] * len(pieces), strict=True))
    missing = [piece for piece, tags in found.items() if tags is None]
    fresh = {
        piece: msgspec.json.encode([(token.idx, layer.tag_of(token)) for token in document])
        for piece, document in zip(missing, pipeline.pipe(missing), strict=True)
    }
    if store and fresh:
        store.put(annotator, fresh)
    return [msgspec.json.decode(found[piece] or fresh[piece], type=Tagged) for piece in pieces]


def _tagged_words(tagger: str, layer: _Layer, corpus: Corpus) -> Symbols:
    """Each token as the tag of the tagger's own token in which it begins."""
    pieces = list(_PIECE.finditer(corpus.text.replace(HOLE, "")))
    code_of: dict[str, int] = defaultdict(count().__next__)
    offsets, codes = [0], [code_of[UNTAGGED]]
    for batch in blocks(np.array([len(piece[0]) for piece in pieces], np.int64), BATCH):
        tagged = _tag(corpus, tagger, [piece[0] for piece in pieces[batch]], layer)
        for piece, tags in zip(pieces[batch], tagged, strict=True):
            for offset, tag in [*tags, (len(piece[0]), UNTAGGED)]:
                offsets.append(piece.start() + offset)
                codes.append(code_of[tag])
    words, starts = corpus.symbols(WORDS), corpus.symbols(CHARACTERS).take(np.array(offsets)).starts
    within = np.searchsorted(starts, words.starts, "right") - 1
    return words.coded(np.array(codes, np.int32)[within], list(code_of))


@cache
def morphology(tagger: str) -> SymbolView:
    return SymbolView("morphology", partial(_tagged_words, tagger, _MORPHOLOGY))


@cache
def dependencies(tagger: str, length: int) -> SymbolView:
    """Each token as the path of so many relations from it towards the root of its sentence, as in amod→obj."""
    if length == LONGEST_PATH:
        return SymbolView("grammatical relations", partial(_tagged_words, tagger, _RELATIONS))

    def read(corpus: Corpus) -> Symbols:
        paths = corpus.symbols(dependencies(tagger, LONGEST_PATH))
        return relabelled(paths, [UP.join(label.split(UP)[:length]) for label in paths.labels])

    return SymbolView("grammatical relations", read)


@cache
def parts_of_speech(tagger: str) -> SymbolView:
    def read(corpus: Corpus) -> Symbols:
        tags = corpus.symbols(morphology(tagger))
        return relabelled(tags, [label.partition("|")[0] for label in tags.labels])

    return SymbolView("parts of speech", read)


@cache
def lemmas(language: str, tagger: str) -> SymbolView:
    """Each token as its dictionary form: from the list for the language or, if none is named, from the tagger."""
    if not language:
        return SymbolView("lemmas", partial(_tagged_words, tagger, _LEMMAS))

    def read(corpus: Corpus) -> Symbols:
        from simplemma import Lemmatizer

        lemmatiser = Lemmatizer(cache_max_size=0)

        def lemma(token: str) -> str:
            corpus.progress.check()
            if token.isdigit():
                return NUMBER
            return lemmatiser.lemmatize(token, language) if token[0].isalpha() else token

        words = corpus.symbols(WORDS)
        return relabelled(words, list(map(lemma, words.labels)))

    return SymbolView("lemmas", read)


@cache
def combined(first: SymbolView, second: SymbolView) -> SymbolView:
    """Each token in two views at once, as in problem_NOUN."""

    def read(corpus: Corpus) -> Symbols:
        left, right = corpus.symbols(first), corpus.symbols(second)
        size = len(right.labels)
        pairs, codes = np.unique(left.codes.astype(np.int64) * size + right.codes, return_inverse=True)
        labels = [f"{left.labels[pair // size]}_{right.labels[pair % size]}" for pair in pairs.tolist()]
        return left.coded(codes.astype(np.int32), labels)

    return SymbolView(f"{first.name} with {second.name}", read)


def _lower_case(corpus: Corpus) -> Symbols:
    words = corpus.symbols(WORDS)
    return relabelled(words, list(map(fold, words.labels)))


LOWER_CASE = SymbolView("lower-case words", _lower_case)
