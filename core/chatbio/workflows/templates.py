"""What a laboratory or an expert keeps from case to case, in a file of their own.

A case takes a copy, so its report never depends on the file.
"""

import io
from collections.abc import Container
from dataclasses import replace
from pathlib import Path

import msgspec
import tomli_w

from chatbio.errors import ExportError, InputError
from chatbio.report.options import ReportOptions
from chatbio.report.outline import OWN, PARTS, all_sections
from chatbio.store import Case
from chatbio.store.keys import from_keyed, keyed
from chatbio.store.types import ReportLayout
from chatbio.text.markup import LiveItem, parse, written
from chatbio.workflows.saving import Destination, check_destination, save

TEMPLATE_SUFFIX = ".toml"
# No other section is kept, as it may speak of the case.
LABORATORY = ("letterhead", "heading", "method", "literature", "code", "declaration", "prosecution", "truth")
EXPERT = ("expertise", "qualifications", "credibility", "publications", "testimony")
_LARGEST = 20_000_000  # bytes
_LOGO = 900, 300  # pixels at most


class TemplateFile(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    template: str = ""  # the built-in one that it adds to
    paper: str = ""
    examiner: str = ""
    order: tuple[str, ...] = ()
    logo: bytes = b""
    titles: dict[str, str] = {}
    wording: dict[str, str] = {}


def keep_template(case: Case, target: Path | Destination, expert: bool = False) -> None:
    """The laboratory's form, letterhead and standard wording, or else the expert's name and qualifications."""
    check_destination(case, target, (TEMPLATE_SUFFIX,))
    sections, layout, options = case.report.sections(), case.report.layout(), options_of(case)
    wording = {
        key: written(each for each in parse(sections[key]) if not isinstance(each, LiveItem))
        for key in (EXPERT if expert else LABORATORY)
        if key in sections
    }
    if expert and not wording:
        raise ExportError("There is nothing to keep yet. Write your area of expertise and your qualifications first.")
    kept = TemplateFile(options.template, options.paper, "", layout.order, case.report.logo(), layout.titles, wording)
    if expert:
        kept = TemplateFile(examiner=case.settings.details().examiner, wording=wording)
    text = tomli_w.dumps(msgspec.to_builtins(kept), multiline_strings=True)
    save(case, target, text.encode(), "an expert's details" if expert else "a template")


def use_template(case: Case, path: Path) -> list[str]:
    """Gives the titles of the sections that it left alone, because the case has other words in them."""
    kept, own = _read(path), case.report.sections()
    chosen = {name: value for name in ("template", "paper") if (value := getattr(kept, name))}
    options = replace(options_of(case), **chosen)
    logo = kept.logo and _as_logo(kept.logo, f"The logo in {path.name}")
    layout = _arranged(case.report.layout(), kept)
    titles = {section.key: section.title for section in all_sections(layout)}
    if unknown := _unknown_keys(kept, layout, titles):
        raise InputError(f"{path} cannot be used: the report has no part or section “{unknown[0]}”.")
    case.report.set_layout(layout)
    case.report.set_sections({key: text for key, text in kept.wording.items() if not own.get(key)})
    if logo:
        case.report.set_logo(logo)
    keep_options(case, options)
    if kept.examiner and not (details := case.settings.details()).examiner:
        case.settings.set_details(replace(details, examiner=kept.examiner))
    return [titles[key] for key, text in kept.wording.items() if own.get(key) and parse(own[key]) != parse(text)]


def _arranged(layout: ReportLayout, kept: TemplateFile) -> ReportLayout:
    """A part that this case has added keeps its title, as it keeps its text."""
    added = {key: title for key, title in layout.titles.items() if key.startswith(OWN)}
    return replace(layout, order=kept.order or layout.order, titles=layout.titles | kept.titles | added)


def _unknown_keys(kept: TemplateFile, layout: ReportLayout, sections: Container[str]) -> list[str]:
    parts = dict(PARTS)
    return [
        *(key for key in kept.titles if key not in parts and not key.startswith(OWN)),
        *(key for key in kept.order if key not in parts and key not in layout.titles),
        *(key for key in kept.wording if key not in sections),
    ]


def use_logo(case: Case, path: Path) -> None:
    case.report.set_logo(_as_logo(_bytes(path), str(path)))


def _as_logo(picture: bytes, name: str) -> bytes:
    """A PNG of a size for the letterhead."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(picture), formats=("PNG", "JPEG")) as image:
            logo = image.convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"{name} cannot be used as a logo. Give a PNG or JPEG picture.") from error
    logo.thumbnail(_LOGO)
    logo.info.clear()  # a colour profile of its own could cost the PDF its archival standard
    saved = io.BytesIO()
    logo.save(saved, "PNG")
    return saved.getvalue()


def _bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > _LARGEST:
            raise InputError(f"{path} is too large. A template or logo may have {_LARGEST // 10**6} MB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def _read(path: Path) -> TemplateFile:
    try:
        return msgspec.toml.decode(_bytes(path).decode("utf-8-sig"), type=TemplateFile)
    except (UnicodeError, msgspec.DecodeError) as error:
        raise InputError(f"{path} is not a template, which is TOML in UTF-8: {error}.") from error


def options_of(case: Case) -> ReportOptions:
    """Those that the case holds, which a template may have set."""
    return from_keyed(case.report.options(), ReportOptions)


def keep_options(case: Case, options: ReportOptions, seen: ReportOptions | None = None) -> None:
    """`seen` is what they were made from: what another window has chosen since then is kept."""
    changed = {name: value for name, value in vars(options).items() if seen is None or value != getattr(seen, name)}
    case.report.set_options(keyed(replace(options_of(case), **changed)))
