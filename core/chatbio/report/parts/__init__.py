"""The content of the report, part by part."""

from collections.abc import Callable

from chatbio.progress import Progress
from chatbio.report.blocks import Document
from chatbio.report.dossier import Dossier
from chatbio.report.draft import ReportDraft
from chatbio.report.legible import shortened
from chatbio.report.options import ReportOptions
from chatbio.report.outline import ANNEXES, Part, arranged, sections_of
from chatbio.report.parts import (
    answering,
    closing,
    corpora,
    exhibits,
    front,
    habits,
    limitations,
    material,
    method,
    own,
    records,
    studies,
    summary,
    texts,
)
from chatbio.report.parts.questions import chapters
from chatbio.report.short_names import with_short_names

_WRITERS: dict[str, Callable[[ReportDraft], None]] = {
    "instructions": front.instructions,
    "question": front.question,
    "summary": summary.summary,
    "facts": front.facts,
    "material": material.material,
    "habits": habits.habits,
    "findings": answering.findings,
    "opinion": closing.opinion,
    "limitations": limitations.limitations,
    "examiner": closing.examiner,
    "declaration": closing.declaration,
    "texts": texts.questioned_texts,
    "variables": habits.annex,
    "results": answering.results,
    "features": answering.features,
    "method": method.method,
    "decision": answering.tests,
    "validation": answering.validation,
    "corpora": corpora.corpora,
    "exhibits": exhibits.annex,
    "preparation": material.preparation,
    "code": closing.code,
    "review": closing.review,
    "studies": studies.studies,
    "map": studies.exploration,
    "glossary": records.glossary,
    "runs": records.runs,
    "log": records.audit_log,
    "tables": lambda draft: draft.blocks.extend(draft.full_tables),
}


def compose(dossier: Dossier, options: ReportOptions, progress: Progress) -> Document:
    draft = ReportDraft(dossier, options, progress)
    parts = [part for part in arranged(dossier.layout) if _is_wanted(draft, part)]
    draft.plan(parts)
    heading = front.head(draft)
    for part in parts:
        if part.key != ANNEXES and (part.key != "tables" or draft.full_tables):
            draft.begin(part)
            if part.key in _WRITERS:
                _WRITERS[part.key](draft)
            else:
                own.write(draft, part.key)
    return Document(
        title=": ".join(filter(None, (heading, dossier.details.title))),
        author=dossier.details.examiner,
        date=dossier.date,
        reference=shortened(dossier.details.reference or dossier.details.title or "No case reference", 50),
        status=dossier.status + (", pseudonymised" if options.pseudonymised else ""),
        paper=options.paper,
        blocks=with_short_names(draft.blocks, draft.short_names),
    )


def _is_wanted(draft: ReportDraft, part: Part) -> bool:
    dossier, options = draft.dossier, draft.options
    answers = [chapters(analysis.run) for analysis in dossier.analyses]
    written = any(draft.own(each.key) or each.key in draft.template.expected for each in sections_of(part))
    wanted = {
        "facts": written,
        "habits": written or (options.habits and dossier.habits),
        "variables": options.habits and dossier.habits,
        "opinion": options.opinion and draft.own("summary") and written,  # or it stands as the summary
        "texts": any(analysis.run.questioned for analysis in dossier.analyses),
        "results": any(answer.has_details for answer in answers),
        "features": options.examples and any(answer.has_features for answer in answers),
        "decision": any(answer.has_tests for answer in answers),
        "code": written,
        "review": options.opinion and any(remark.text for remark in dossier.remarks),
        "studies": dossier.studies,
        "map": options.exploration and any(analysis.run.map for analysis in dossier.analyses),
        "log": options.audit_log,
    }
    return bool(wanted.get(part.key, part.key in (*_WRITERS, ANNEXES) or written))
