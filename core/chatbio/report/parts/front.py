"""The title page, the summary for a lay reader, the examiner and the instructions."""

from collections import Counter

from chatbio.model import Question
from chatbio.report import wording
from chatbio.report.blocks import Callout, Contents, Fields, Line, Mark, Piece, Text, Title
from chatbio.report.draft import Draft, day, paragraphs
from chatbio.report.legible import shortened
from chatbio.report.parts import results, titles
from chatbio.report.wording import percent
from chatbio.results import Level, Outcome, Profile, Rate, Run
from chatbio.text.plural import counted, listed

_MOST_LISTED = 5  # texts or pairs, on the title page and in the summary
_MOST_IN_FULL = 3  # findings that fit on the summary's page with their cautions
_MOST_NAMED = 8
_TALLIES = {
    Outcome.CANDIDATE: "The findings support a candidate as the writer",
    Outcome.CONDITIONAL: "Conditional: the findings support a candidate only if one of the candidates wrote it",
    Outcome.NONE: "None of the candidates",
    Outcome.INCONCLUSIVE: "Inconclusive",
}


def title_page(draft: Draft) -> None:
    dossier = draft.dossier
    fields = {
        "Case reference": dossier.details.reference,
        "Examiner": dossier.details.examiner,
        "Instructing party": dossier.details.instructing_party,
        "Status": dossier.status,
        "Date": day(dossier.date),
    }
    notes = [f"To be read with the limitations in {draft.where(titles.LIMITATIONS)}."]
    if dossier.record.stale:
        notes.append("The material of the case has changed since this analysis was run.")
    if dossier.integrity_problems:
        notes.append("The case file failed its integrity check.")
    if draft.options.pseudonymised:
        notes.append("In this version labels stand for the writers, and █ hides names, numbers and addresses.")
    draft.blocks += [
        Title(draft.template.heading, shortened(dossier.details.title, 200)),
        Fields(tuple((name, shortened(value, 200) or "Not stated") for name, value in fields.items())),
        Callout("Outcome", _outcomes(draft.run), (" ".join(notes),)),
        Contents(),
    ]


def _outcomes(run: Run) -> tuple[Text, ...]:
    if run.linking:
        pairs = [f"{link.first} with {link.second}" for link in run.linking.links if link.linked]
        named = (f"Linked: {listed(pairs, _MOST_LISTED)}.",) if pairs else ()
        return (wording.linking_sentence(run.linking), *named)
    if run.request.question is Question.ROLLING:
        if 0 < len(run.timelines) <= _MOST_IN_FULL:
            return tuple(map(wording.timeline_sentence, run.timelines))
        changing = sum(bool(timeline.changes) for timeline in run.timelines)
        return (f"A change of style was found in {changing:,} of {counted(len(run.questioned), 'text')}.",)
    findings = run.results[0].findings
    if len(findings) <= _MOST_LISTED:
        lines = [(finding.text, results.strength(run, finding)) for finding in findings]
    else:
        tally = Counter(finding.outcome for finding in findings)
        lines = [
            (counted(tally[outcome], "text"), words + _supported(run, outcome))
            for outcome, words in _TALLIES.items()
            if tally[outcome]
        ]
    return tuple(Line((Piece(f"{subject} – ", Mark.STRONG), Piece(words))) for subject, words in lines)


def _supported(run: Run, outcome: Outcome) -> str:
    naming = (one for one in results.findings(run) if one.outcome is outcome and one.names_one)
    texts = Counter(wording.first_ranked(run, one).writer for one in naming)
    named = [f"{shortened(name, 40)} ({counted(count, 'text')})" for name, count in texts.most_common()]
    return f": {listed(named, _MOST_NAMED)}" if named else ""


def summary(draft: Draft) -> None:
    run = draft.run
    draft.say(f"{wording.QUESTIONS[run.request.question]} {_compared(run)}")
    findings = results.findings(run)
    if 0 < len(findings) <= _MOST_IN_FULL:
        draft.blocks += [results.callout(run, finding) for finding in findings]
    elif 0 < len(findings) <= _MOST_LISTED:
        results.overview(draft)
    else:
        draft.blocks.append(Callout("Outcome", _outcomes(run), (f"Details are in {draft.where(titles.RESULTS)}.",)))
    if any(finding.ratios is not None for finding in findings):
        draft.say(
            "The “findings” are the habits of spelling, punctuation and wording that a text shows. A ratio says how "
            "much better one explanation accounts for them than the other. It is not the chance that anyone wrote "
            "the text: that depends on all the other evidence, and is for the court."
        )
    if run.timelines:
        draft.say("A change of style may come from a change of writer, but also of subject, reader, mood or device.")
    draft.say(_reliability(draft), _main_limitation(draft))
    if not draft.options.opinion:
        draft.say("This report sets out measurements only. It gives no opinion on who wrote any text.")


def _compared(run: Run) -> str:
    if run.linking:
        accounts = counted(len(run.candidates) + len(run.reference), "account")
        return f"Of the {accounts} in the case, each that has enough text was compared with every other."
    texts = listed([_described(text) for text in run.profiles if text.role is None], 4)
    names = listed([shortened(name, 40) for name in run.candidates], _MOST_NAMED)
    candidates = counted(len(run.candidates), "candidate") + f" ({names})" * (len(run.candidates) <= _MOST_NAMED)
    others = f" and of {counted(len(run.reference), 'other writer')} for reference" if run.reference else ""
    subject = f"{texts} was" if len(run.questioned) == 1 else f"{texts} were"
    if len(run.questioned) > 4:
        subject = f"The {len(run.questioned):,} questioned texts were"
    return f"{subject} compared with the known writing of {candidates}{others}."


def _described(text: Profile) -> str:
    exhibits = f"exhibit{'s' * (len(text.exhibits) > 1)} {listed([str(number) for number in text.exhibits], 3)}"
    return f"“{shortened(text.name, 40)}” ({counted(text.words, 'word')}, from {exhibits})"


def _reliability(draft: Draft) -> str:
    run, where = draft.run, draft.where(titles.VALIDATION)
    if run.linking and run.linking.found and run.linking.false_links:
        return (
            f"The method was tested by splitting accounts in two. It linked {percent(run.linking.found.value)} of them "
            f"again, and {percent(run.linking.false_links.value)} of the links that it made were false; the true rate "
            f"of false links may be as high as {percent(run.linking.false_links.high)}. See {where}."
        )
    applied = results.applied_validations(run)
    if not applied:
        return f"No error rate was measured for this question on this material ({where})."
    validation = min(applied, key=lambda validation: validation.accuracy.value)
    said = ["The method was tested on texts from this case whose writers are known, cut to a comparable length."]
    if len(run.candidates) > 1:
        accuracy, subject = validation.accuracy, "It" if len(applied) == 1 else "At the length where it did worst, it"
        said.append(f"{subject} ranked the true writer first in {_share(accuracy)}.")
        said.append(f"Guessing among the candidates left in each trial would give {percent(validation.chance)}.")
    elif validation.ratios:
        said.append(f"When the candidate was the writer, it supported them in {_share(validation.ratios.named_right)}.")
    if rates := [v.ratios.outsider_named for v in applied if v.ratios and v.ratios.outsider_named]:
        worst = max(rates, key=lambda rate: rate.high)
        said.append(f"When the true writer was not a candidate, it wrongly supported a candidate in {_share(worst)};")
        said.append(f"the true rate of that error may be as high as {percent(worst.high)}, and far higher for someone")
        said.append("who shares a candidate's subjects more closely than the other writers do.")
    return " ".join([*said, f"See {where}."])


def _share(rate: Rate) -> str:
    share = {0.0: "none of", 1.0: "all"}.get(rate.value, f"{percent(rate.value)} of")
    return f"{share} {counted(rate.trials, 'trial')}"


def _main_limitation(draft: Draft) -> str:
    warnings = [check for check in draft.run.checks if check.level is Level.WARNING]
    main = "Writing style is not unique to a person. It varies with the occasion, and can be shared or imitated."
    if draft.dossier.integrity_problems:
        main = "The case file failed its integrity check, so the material may have been altered."
    elif warnings:
        main = shortened(warnings[0].finding, 400)
    return f"Main limitation: {main} All the limitations are in {draft.where(titles.LIMITATIONS)}."


def examiner(draft: Draft) -> None:
    dossier, name = draft.dossier, draft.dossier.details.examiner
    who = f"The examiner is {name}." if name else "The case does not name its examiner."
    review = "No second analyst has reviewed this version of the report."
    if dossier.review:
        review = f"This version of the report was reviewed by {dossier.review[0]} on {day(dossier.review[1])}."
    draft.say(f"{who} {review}")
    draft.own_sections("qualifications", "assistants", "conflicts", "publications", "testimony", "compensation")


def instructions(draft: Draft) -> None:
    dossier, run = draft.dossier, draft.run
    if dossier.details.instructing_party:
        draft.say(f"Instructed by: {dossier.details.instructing_party}")
    draft.say(*paragraphs(dossier.details.instructions) or ["The case records no instructions."])
    draft.own_sections("facts", "own_knowledge", "assumptions")
    draft.heading("Propositions")
    scope, first, second = _propositions(run)
    draft.say(f"{wording.QUESTIONS[run.request.question]} For {scope}, two propositions were compared.", leads=True)
    draft.blocks.append(Fields((("First proposition", first), ("Second proposition", second))))
    draft.say(
        "The analysis takes it as given that each writer's known texts are that writer's own. If that, the "
        "propositions or the other information changes, the findings must be evaluated again."
    )


def _propositions(run: Run) -> tuple[str, str, str]:
    if run.linking:
        return "each pair of accounts", "One person wrote both.", "Two people wrote them."
    if run.request.question is Question.ROLLING:
        return "each questioned text", "The writer changes within the text.", "One person wrote all of it."
    alternative = f"It was written by {wording.against(run)}."
    if len(run.candidates) == 1:
        return "each questioned text", f"The text was written by {run.candidates[0]}.", alternative
    return "each questioned text and each candidate in turn", "The text was written by that candidate.", alternative
