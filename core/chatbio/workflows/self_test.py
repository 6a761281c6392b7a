"""A laboratory's check of its installation: the whole job on material whose answers are known."""

import platform
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from chatbio.errors import ChatBioError
from chatbio.features import annotation
from chatbio.features.feature_types import FEATURE_TYPES, needs_tags
from chatbio.importers import FORMATS
from chatbio.importers.samples import check_sample, shipped_samples
from chatbio.methods import METHOD_NAMES, create_method
from chatbio.methods.gallery import Gallery
from chatbio.model import Material, Message, MethodChoice, QuestionedText, Request, Role, Writer
from chatbio.presentation.findings import first_ranked
from chatbio.presentation.numbers import ratio_text
from chatbio.results import AttributionRun, Run
from chatbio.store import Case
from chatbio.workflows import runs
from chatbio.workflows.analyse import analyse
from chatbio.workflows.demo import demo_writers, load_demo
from chatbio.workflows.export import export
from chatbio.workflows.verify import verify

# Besides those that a run records: what reads evidence, keeps it and shows it.
_LIBRARIES = ("chardet", "matplotlib", "pypdfium2", "PySide6-Essentials", "python-docx", "sqlcipher3", "typst")
# In Lithuanian, the 2015 paper's language. Every feature type tells them apart.
_SENTENCES = ("Mergaitės skaito knygas ir laiškus.", "Ar tu rytoj ateisi pas mane, ar ne?")


class CheckFailed(ChatBioError):
    """The installation does not give the known answer."""


def versions() -> dict[str, str]:
    return {"System": platform.platform(), **runs.software(), **{name: version(name) for name in _LIBRARIES}}


def checks(path: Path) -> dict[str, Callable[[], str]]:
    """To be called in order. Each says what it found, or raises. They leave the analysed demo as the case `path`."""
    return {
        "importers": _import_samples,
        "demo": partial(_analyse_demo, path),
        **{f"method {name}": partial(_validate, path, Request(methods=(MethodChoice(name),))) for name in METHOD_NAMES},
        "method unmasking": partial(_match_halves, path, "unmasking"),  # held-out texts are too short for it
        "feature types": partial(_try_feature_types, path.with_suffix(".tagger")),
        "respelling": partial(_validate, path, Request(methods=(MethodChoice("cng"),), normalise=True)),
        "PDF": partial(_export, path, ".pdf"),
        "DOCX": partial(_export, path, ".docx"),
        "case file": partial(_verify, path),
    }


def _expect(holds: bool, found: str) -> str:
    if not holds:
        raise CheckFailed(found)
    return found


def _attribution(run: Run) -> AttributionRun:
    assert isinstance(run, AttributionRun)
    return run


def _import_samples() -> str:
    formats = set(map(check_sample, shipped_samples()))
    return _expect(formats == set(FORMATS), f"{len(formats)} of {len(FORMATS)} formats read as expected")


def _analyse_demo(path: Path) -> str:
    with Case.create(path) as case:
        load_demo(case)
        run = _attribution(case.runs.get(runs.run(case)))
    writers, found = demo_writers(), []
    for finding in run.results[0].findings:
        first, writer = first_ranked(run, finding), writers[finding.text]
        named, ratio = first.writer if finding.names_one else None, first.log10_lr
        as_known = named == (writer or None) and ratio is not None and (ratio >= 1 if writer else ratio < 1)
        said = f"{finding.text}, by {writer or 'an outsider'}: {named or 'no one'} is named, at {ratio_text(ratio)}"
        found.append(_expect(as_known, said))
    return "; ".join(found)


def _validate(path: Path, request: Request) -> str:
    with Case.open(path) as case:
        run = _attribution(analyse(case.material(), request))
    best = max(run.results[0].validations, key=lambda validation: validation.accuracy.value)
    accuracy = best.accuracy.value
    return _expect(accuracy > 2 * best.chance, f"{accuracy:.0%} of held-out texts right, {best.chance:.0%} by chance")


def _match_halves(path: Path, name: str) -> str:
    """Each candidate's later messages are one long questioned text, and the earlier ones are known."""
    with Case.open(path) as case:
        writers = [writer for writer in case.material().writers if writer.role is Role.CANDIDATE]
    known = tuple(replace(writer, messages=writer.messages[: len(writer.messages) // 2]) for writer in writers)
    later = tuple(QuestionedText(writer.name, writer.messages[len(writer.messages) // 2 :]) for writer in writers)
    gallery = Gallery.of(Material(known, later))
    scores = create_method(MethodChoice(name)).adapted(gallery).fit(gallery).score(gallery.corpus.questioned)
    right = sum(int(row.argmax()) == number for number, row in enumerate(scores))
    return _expect(right > 2, f"{right} of {len(writers)} long texts right, 1 by chance")


def _try_feature_types(folder: Path) -> str:
    """Without spaCy, only those that need no tags."""
    tagger = _make_tagger(folder) if find_spec("spacy") else ""
    types = [name for name in FEATURE_TYPES if tagger or not needs_tags(name)]
    writers = tuple(Writer(text, (Message(text),) * 60) for text in _SENTENCES)
    gallery = Gallery.of(Material(writers, tuple(QuestionedText(one.name, one.messages[:14]) for one in writers)))
    for name in types:
        method = create_method(MethodChoice("chi2", {"features": name, "language": "lt", "tagger": tagger}))
        scores = method.adapted(gallery).fit(gallery).score(gallery.corpus.questioned)
        _expect(scores.argmax(axis=1).tolist() == [0, 1], f"{name} does not tell two writers apart")
    return f"{len(types)} of {len(FEATURE_TYPES)} tell two writers apart" + ("" if tagger else "; the rest need spaCy")


def _make_tagger(folder: Path) -> str:
    """No model is shipped, so this saves one that calls every word a pronoun, to be loaded as a real one is."""
    model = annotation.import_spacy().blank("lt")
    model.add_pipe("morphologizer").add_label("POS=PRON")
    model.initialize()
    model.to_disk(folder)
    return str(folder)


def _export(path: Path, suffix: str) -> str:
    report = path.with_suffix(suffix)
    with Case.open(path) as case:
        export(case, 1, report)
        facts = [*case.runs.get(1).candidates, *(exhibit.sha256 for exhibit in case.exhibits.all())]
    # Lines break anywhere, even within a hash.
    text = "".join((_pdf_text if suffix == ".pdf" else _docx_text)(report).split())
    missing = [fact for fact in facts if fact.replace(" ", "") not in text]
    return _expect(not missing, f"lacks {', '.join(missing)}" if missing else "has every candidate and exhibit's hash")


def _pdf_text(path: Path) -> str:
    from pypdfium2 import PdfDocument

    with PdfDocument(path.read_bytes()) as document:
        return "".join(page.get_textpage().get_text_bounded() for page in document)


def _docx_text(path: Path) -> str:
    from docx import Document

    return "".join(Document(str(path)).element.xpath("//w:t/text()"))


def _verify(path: Path) -> str:
    with Case.open(path) as case:
        verdict = verify(case)
        _expect(verdict.intact, verdict.summary)
        repeat = runs.rerun(case, 1)
    return _expect(repeat.same, " ".join(repeat.differences) or "intact, and its run gives the same result again")
