"""Opinion, examiner, review, declaration, and compliance with the code."""

from dataclasses import replace

from chatbio.report.blocks import Paragraph, Signature, titled
from chatbio.report.dates import day
from chatbio.report.draft import ReportDraft
from chatbio.report.outline import SECTIONS
from chatbio.report.parts import own
from chatbio.store.types import RemarkKind
from chatbio.text.plural import counted


def opinion(draft: ReportDraft) -> None:
    own.write(draft, "opinion")


def examiner(draft: ReportDraft) -> None:
    dossier, name = draft.dossier, draft.dossier.details.examiner
    who = f"The examiner is {name}." if name else "The case does not name its examiner."
    review = "No second analyst has reviewed this version of the report."
    if dossier.review:
        review = f"This version of the report was reviewed by {dossier.review[0]} on {day(dossier.review[1])}."
    draft.say(" ".join([who, review, *_remarks(draft)]))
    own.sections(draft, *(section.key for section in SECTIONS if section.part == "examiner"))


def _remarks(draft: ReportDraft) -> list[str]:
    remarks = draft.dossier.remarks
    said = [
        f"{remark.reviewer} states that they reached their own conclusion before seeing the examiner's."
        for remark in remarks
        if remark.kind is RemarkKind.CONCLUSION
    ]
    if comments := [remark for remark in remarks if remark.kind is RemarkKind.COMMENT]:
        answered = sum(not remark.is_open for remark in comments)
        said.append(f"The review has {counted(len(comments), 'comment')}, and the examiner has answered {answered}.")
    if "review" in draft.numbers:
        said.append(f"See {draft.where('review')}.")
    return said


def review(draft: ReportDraft) -> None:
    for remark in draft.dossier.remarks:
        by = f"{remark.reviewer}, {day(remark.time)}, on version {remark.version}"
        if remark.kind is RemarkKind.CONCLUSION:
            draft.say(titled(f"Own conclusion of {by}", remark.text))
        elif remark.kind is RemarkKind.COMMENT:
            draft.say(titled(f"Comment by {by}", remark.text), leads=True)
            draft.bullets(titled("The examiner's answer", remark.answer or "None has been given yet."))


def declaration(draft: ReportDraft) -> None:
    draft.say(
        "This declaration has no force until the examiner has signed it. The software declares nothing.", leads=True
    )
    own.write(draft, "declaration")
    if draft.options.prosecution:
        own.write(draft, "prosecution")
    if draft.own("truth"):
        draft.heading("Statement of truth")
        own.write(draft, "truth", headed=True)
    if isinstance(last := draft.blocks[-1], Paragraph):  # a signature never stands alone on a page
        draft.blocks[-1] = replace(last, leads=True)
    name = draft.dossier.details.examiner
    draft.blocks.append(Signature((f"Signature of {name}" if name else "Signature", "Date")))


def code(draft: ReportDraft) -> None:
    own.sections(draft, "code", "departures", "mitigation")
