"""The habits that moved each score, and its n-grams, verbatim."""

from collections.abc import Sequence

from chatbio.model import QuestionedText
from chatbio.presentation.habits import KEYBOARD, by_others, habit_name, use_by, use_text
from chatbio.presentation.measures import NGRAM_KINDS
from chatbio.presentation.numbers import ABSENT, ngram_text, per_thousand, weight_text
from chatbio.presentation.outcomes import by_time
from chatbio.report.blocks import Content, Emphasis, Piece, Text, TextLine, marked
from chatbio.report.citing import Citations
from chatbio.report.draft import ReportDraft
from chatbio.report.limits import MOST_TEXTS
from chatbio.report.parts.quoting import excerpt, translation
from chatbio.results import AttributionRun, Evidence, EvidenceSpan, Example, Finding, Habit
from chatbio.text.plural import counted

_MOST_USERS = 3
_NEGLIGIBLE = 0.002  # of the weightiest feature
_EXAMPLES = "In the questioned text, and in a known one"


def for_and_against(draft: ReportDraft, run: AttributionRun) -> None:
    findings = run.findings
    _how_to_read(draft, findings)
    most = (7, 5) if len(findings) <= 2 else (3, 2) if len(findings) <= 8 else (2, 1)
    for at in by_time(run):
        if at < MOST_TEXTS:
            _of_text(draft, run, at, *most)


def _how_to_read(draft: ReportDraft, findings: Sequence[Finding]) -> None:
    additive = all(evidence.additive for finding in findings for evidence in finding.evidence)
    leading = [evidence for finding in findings for evidence in finding.evidence[:1]]
    draft.say(
        "The tables show the features that moved the score most, for (+) and against (−), underlined where they stand. "
        "The method weighs n-grams, which are short runs of characters or words. The software, not the examiner, "
        "chose them, and it chose them because the questioned text has them. "
        + (
            "The weights of all the features of a text add up to its score. "
            if additive
            else "The weights approximate what moved the score. "
        )
        + "No single feature identifies a writer, and some features favour a candidate whoever wrote the text."
    )
    if any(evidence.habits for evidence in leading):
        draft.say(
            "The n-grams are grouped into habits: words, signs and patterns that a known writer used at least three "
            "times, on at least two days. No n-gram is counted in two habits. “43 of 60” means that the writer had 60 "
            "chances to use a pattern, and took 43. " + KEYBOARD
        )
    draft.say(
        "In the tables of n-grams, a weight is that of the n-gram together with those that overlap it, and the number "
        "in brackets is how often the writer uses it in 1,000 words. The sign ¶ shows a line break, and ␣ a space."
    )
    if draft.options.pseudonymised:
        draft.say("Features and examples that lie in hidden text are left out of this version.")
    kinds = {span.kind for evidence in leading for span in evidence.spans}
    if explained := [(kind, meaning) for kind, meaning in NGRAM_KINDS.items() if kind in kinds]:
        draft.table("Kinds of n-gram", ("Kind", "How to read it"), explained)


def _of_text(draft: ReportDraft, run: AttributionRun, index: int, most_for: int, most_against: int) -> None:
    """The habits lead. The n-grams are what was weighed, so the weightiest always follow."""
    text, finding = run.questioned[index], run.findings[index]
    for evidence in finding.evidence[:1]:
        note = f"The finding does not support {evidence.writer}: these only show why the score is as it is."
        if finding.names_one:
            note = ""
        pointing = f"“{text.name}” that point to and away from {evidence.writer}"
        habits = [habit for habit in evidence.habits if habit.weight > 0][:most_for]
        habits += [habit for habit in reversed(evidence.habits) if habit.weight < 0][:most_against]
        if habits:
            rows = [_habit(draft, text, evidence.writer, habit) for habit in habits]
            draft.table(f"Habits of {pointing}", ("Habit, and its known uses", _EXAMPLES), rows, note)
            most_for, most_against, note = (most_for + 1) // 2, (most_against + 1) // 2, ""
        least = _NEGLIGIBLE * max((abs(span.weight) for span in evidence.spans), default=0)
        spans = [span for span in evidence.spans if span.weight > least][:most_for]
        spans += [span for span in reversed(evidence.spans) if span.weight < -least][:most_against]
        if spans:
            rows = [_example(draft, text, evidence, span) for span in spans]
            draft.table(f"N-grams of {pointing}", ("N-gram, and its known uses", _EXAMPLES), rows, note)


def _habit(draft: ReportDraft, text: QuestionedText, candidate: str, habit: Habit) -> tuple[Content, ...]:
    facts = f"{counted(len(habit.places), 'time')} here; weight {weight_text(habit.weight)}"
    users = dict.fromkeys([candidate, *(example.writer for example in habit.examples[:1])])
    usage: list[Text] = [f"{user}: {use_text(use_by(habit, user))}" for user in users]
    if len(habit.usage) > len(users):
        usage.append(marked(f"Everyone but {candidate}: {by_others(habit, candidate)}", Emphasis.MUTED))
    quoted = _quoted(draft, text, *habit.places[0], habit.weight, habit.examples)
    return (TextLine((Piece(f"{habit_name(habit)}  ", Emphasis.STRONG), Piece(facts, Emphasis.MUTED))), *usage), quoted


def _example(draft: ReportDraft, text: QuestionedText, evidence: Evidence, span: EvidenceSpan) -> tuple[Content, ...]:
    weight = weight_text(span.weight)
    feature = TextLine(
        (Piece(ngram_text(span.ngram)), Piece(f"   {span.kind}; weight {weight}", Emphasis.MUTED)), verbatim=True
    )
    quoted = _quoted(draft, text, span.ngram_start, span.ngram_end, span.weight, span.examples)
    return (feature, *_usage(span, evidence.writer)), quoted


def _quoted(
    draft: ReportDraft, text: QuestionedText, start: int, end: int, weight: float, known_uses: Sequence[Example]
) -> tuple[Text, ...]:
    mark, whole = Emphasis.SUPPORTING if weight > 0 else Emphasis.OPPOSING, text.text
    cited = " and ".join(draft.cite(each.exhibit, each.locator) for each in Citations(text).messages(start, end))
    examples: list[Text] = [
        excerpt(whole[:start], whole[start:end], whole[end:], mark),
        marked(f"{text.name}; {cited}", Emphasis.MUTED),
    ]
    for known in known_uses[:1]:
        origin = marked(f"{known.writer}; {draft.cite(known.exhibit, known.locator)}", Emphasis.MUTED)
        examples += (excerpt(known.before, known.match, known.after, mark), *translation(draft, known.message), origin)
    return tuple(examples)


def _usage(span: EvidenceSpan, candidate: str) -> tuple[Text, ...]:
    """The candidate, those who use it most, and everyone else together."""
    named = [use for use in span.usage if use.writer == candidate or (use.writer and use.count)]
    named = sorted(named, key=lambda use: (use.writer != candidate, -use.rate))[:_MOST_USERS]
    lines: list[Text] = [f"{use.writer}: {use.count:,} ({per_thousand(use.rate)})" for use in named]
    if rest := [use.count for use in span.usage if use not in named]:
        lines.append(marked(f"All others together: {sum(rest):,}", Emphasis.MUTED))
    return tuple(lines or [ABSENT])
