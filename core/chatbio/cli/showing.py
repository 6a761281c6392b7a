"""A run, as text in the terminal or as JSON."""

from typing import TYPE_CHECKING

from chatbio.cli.terminal import say, show_table, warn, write_line
from chatbio.presentation import answers, chronology, criteria, findings, one_hand, set_aside
from chatbio.presentation.answers import Statement
from chatbio.presentation.checks import warning_lines
from chatbio.presentation.habits import KEYBOARD, balance, by_others, habit_name, use_by, use_text
from chatbio.presentation.linking import listed_links, verdict
from chatbio.presentation.measures import MEASURES
from chatbio.presentation.numbers import percent, rate_text, ratio_text
from chatbio.presentation.populations import ONLY_DESCRIBED, choice, period
from chatbio.presentation.rolling import sides
from chatbio.presentation.validation import SPLITS, applied_validations
from chatbio.report.results_json import json_pieces
from chatbio.results import (
    AttributionRun,
    Evidence,
    LinkingRun,
    OneHandRun,
    RollingRun,
    Run,
)

if TYPE_CHECKING:
    from chatbio.habits.table import HabitTable

_LISTED = 10
_SPANS_EACH_WAY = 6
_LONGEST_SPAN = 50


def show_run(run: Run, top: int | None, json: bool, explain: bool = False, habits: "HabitTable | None" = None) -> None:
    """`habits` describe the texts of a lone suspect."""
    for warning in (*answers.notices(run), *warning_lines(run.checks)):
        warn(warning)
    if aside := set_aside.summary(run.set_aside):
        warn(f"{aside} See --explain and --restore.", "Note")
    if json:
        write_line(json_pieces(run, top, habits=habits))
        return
    _show_answers(run, top or _LISTED, explain)
    if habits:
        _show_description(run, habits)
    for draw in run.draws:
        say(f"Population {draw.population.name}: {choice(draw, run)}")
    if explain and run.set_aside:
        rows = [(item.key, *set_aside.worded(item)[1:]) for item in run.set_aside]
        show_table(("For --restore", "Example", "Messages", "Of", "State"), rows)
        say()
    say(answers.reliability(run))
    if meaning := answers.ratio_meaning(run):
        say(meaning)


def _show_answers(run: Run, top: int, explain: bool) -> None:
    match run:
        case AttributionRun():
            for index in range(len(run.findings)):
                _show_finding(run, index, top, explain)
            _show_validation(run)
        case LinkingRun():
            _show_links(run, top)
        case OneHandRun():
            _show_pairs(run, top, explain)
        case RollingRun():
            for index in range(len(run.timelines)):
                _show_timeline(run, index)


def _show_description(run: Run, habits: "HabitTable") -> None:
    from chatbio.cli.habits import show_habits

    say(f"{ONLY_DESCRIBED}\n")
    rows = [(p.name, p.messages, p.words, ", ".join(p.genres), period(p.first, p.last)) for p in run.profiles]
    show_table(("Writer or text", "Messages", "Words", "Genre", "Period"), rows)
    say()
    show_habits(habits)


def _state(statement: Statement, *more: str) -> None:
    say(f"{statement.subject}: {statement.headline}")
    for sentence in filter(None, (statement.sentence, *statement.cautions, statement.remedy, *more)):
        say(f"  {sentence}")
    say()


def _show_finding(run: AttributionRun, index: int, top: int, explain: bool) -> None:
    finding = run.findings[index]
    agreement = [] if findings.methods_agree(run, index) is None else [findings.agreement_sentence(run, index)]
    _state(answers.statement(run, index), *agreement)
    rows = [
        (
            *(ranked.rank, ranked.writer, ranked.score),
            ratio_text(ranked.log10_lr),
            findings.interval_words(finding, ranked),
            findings.in_words(run, finding, ranked.log10_lr),
        )
        for ranked in finding.ranking(run.candidates, top)
    ]
    show_table(("Rank", "Candidate", "Score", "Ratio", "90% interval", "In words"), rows)
    if len(rows) < len(run.candidates):
        say(f"  ... and {len(run.candidates) - len(rows):,} more: see --top.")
    say()
    if explain and index in chronology.weighed_alone(run):
        _show_messages(run, index)
    if explain and (tests := criteria.tests(finding)):
        show_table(("Test", "Measure", "Found", "Needed", "Passed"), tests)
        say()
    if explain and finding.evidence and finding.evidence[0].spans:
        _show_evidence(finding.evidence[0], run.questioned[index].text)


def _show_messages(run: AttributionRun, index: int) -> None:
    rows = []
    for entry in chronology.entries_of(run, index):
        said = entry.turn, chronology.verdict(run, entry), chronology.leaning(run, entry)
        time = f"{entry.message.time:%Y-%m-%d %H:%M}" if entry.message.time else ""
        rows.append((entry.label, time, entry.message.addressee, ". ".join(filter(None, said))))
    show_table(("Message", "Time", "To", "Its own finding"), rows)
    say(f"  {chronology.ALONE}")
    say()


def _show_evidence(evidence: Evidence, text: str) -> None:
    if evidence.habits:
        say(f"  Habits pointing to (+) and away from (-) {evidence.writer}:")
        writer = evidence.writer
        lines = [
            (h.weight, habit_name(h), len(h.places), use_text(use_by(h, writer)), by_others(h, writer))
            for h in evidence.habits
        ]
        show_table(("Weight", "Habit", "Here", writer, "All other writers"), lines)
        say(f"  {balance(evidence)} {KEYBOARD}")
    say(f"  N-grams pointing to (+) and away from (-) {evidence.writer}:")
    spans = [span for span in evidence.spans if span.weight > 0][:_SPANS_EACH_WAY]
    spans += [span for span in evidence.spans if span.weight < 0][-_SPANS_EACH_WAY:]
    rows = []
    for span in spans:
        start = max(span.start, span.ngram_start - _LONGEST_SPAN // 2)
        passage = text[start : min(span.end, start + _LONGEST_SPAN)]
        own = next((usage.rate for usage in span.usage if usage.writer == evidence.writer), 0)
        others = max((usage.rate for usage in span.usage if usage.writer != evidence.writer), default=0)
        rows.append((span.weight, f"“{passage}”", f"“{span.ngram}”", f"{own:.1f} against {others:.1f}"))
    show_table(("Weight", "Passage", "Weightiest n-gram", "Rate"), rows)
    say("  The rate is uses in 1,000 known words: by this candidate, against the other writer who uses it most.")
    say()


def _show_validation(run: AttributionRun) -> None:
    rows, ranked = [], len(run.candidates) > 1
    for validation in sorted(applied_validations(run), key=lambda validation: validation.length):
        ratios = validation.ratios
        rates = (rate_text(validation.accuracy), percent(validation.chance)) if ranked else ()
        outsiders = rate_text(ratios.outsider_named if ratios else None)
        rows.append((validation.length, *rates, ratios.cllr if ratios else None, outsiders))
    if rows:
        say(f"Trials of {run.results[0].method} on this case's known texts, divided {SPLITS[run.split.by]}:")
        of_ranking = ("Accuracy", "Chance") if ranked else ()
        show_table(("Characters", *of_ranking, "Cllr", MEASURES["outsider_named"].title), rows)
        say()


def _show_links(run: LinkingRun, top: int) -> None:
    _state(answers.statement(run))
    rows = [(link.first, link.second, link.score, verdict(link)) for link in listed_links(run.linking, top)]
    show_table(("Account", "Account", "Score", "Outcome"), rows)
    say()
    for measure, rate in (("found", run.linking.found), ("false_links", run.linking.false_links)):
        say(f"{MEASURES[measure].title} in trials: {rate_text(rate)}.")


def _show_pairs(run: OneHandRun, top: int, explain: bool) -> None:
    _state(answers.statement(run))
    pairs = one_hand.listed_pairs(run, top)
    show_table(one_hand.PAIR_COLUMNS, list(map(one_hand.pair_row, pairs)))
    if len(pairs) < len(run.pairs):
        say(f"  ... and {len(run.pairs) - len(pairs):,} more: see --top.")
    say()
    for pair in pairs if explain or len(run.pairs) > one_hand.MOST_SAID else ():
        say(one_hand.pair_sentence(run, pair))
        if explain:
            show_table(one_hand.TEST_COLUMNS, one_hand.test_rows(pair))
        say()
    if run.validations:
        show_table(one_hand.VALIDATION_COLUMNS, list(map(one_hand.validation_row, run.validations)))
        say()


def _show_timeline(run: RollingRun, index: int) -> None:
    _state(answers.statement(run, index))
    if rows := [(change.line + 1, *sides(change)) for change in run.timelines[index].changes]:
        show_table(("From line", "Most similar before", "Most similar after"), rows)
        say()
