import random
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from chatbio.errors import Cancelled, MaterialError
from chatbio.evaluation.sensitivity import without_topic
from chatbio.methods.gallery import Gallery
from chatbio.model import Material, Message, MethodChoice, Request, Writer
from chatbio.progress import Progress
from chatbio.results import InconclusiveReason, Outcome, SplitBy
from chatbio.text.corpus import Corpus
from chatbio.text.views import WORDS
from chatbio.workflows.analyse import analyse
from material import VOCABULARY, lines, make_material, make_questioned, name

FUSION = Request(methods=(MethodChoice("fusion"),), explained=False)
NAMING = (Outcome.CANDIDATE, Outcome.CONDITIONAL)


def findings(material, *texts, request=FUSION):
    if texts:
        material = replace(material, questioned=tuple(make_questioned(f"Q{n}", t) for n, t in enumerate(texts)))
    return analyse(material, request).results[0].findings


def restyled(material, styles):
    """The material with each message of a writer put through that writer's function."""
    writers = (
        replace(writer, messages=tuple(m._replace(text=styles.get(n, str)(m.text)) for m in writer.messages))
        for n, writer in enumerate(material.writers)
    )
    return replace(material, writers=tuple(writers))


@pytest.fixture(scope="module")
def run():
    """Twenty texts by the five candidates, then forty by outsiders."""
    material = make_material(5, 300, [*range(5)] * 4 + [*range(100, 140)], reference=10, length=25)
    return analyse(material, FUSION)


@pytest.fixture(scope="module")
def explained():
    material = make_material(questioned=(2,), length=20)
    return material, analyse(material, replace(FUSION, explained=True))


def test_members_are_named_and_outsiders_are_not(run):
    found = run.results[0].findings
    assert [f.scores.argmax() for f in found[:20]] == [*range(5)] * 4
    assert sum(f.outcome is Outcome.CANDIDATE for f in found[:20]) >= 16
    assert sum(f.outcome is Outcome.CANDIDATE for f in found[20:]) <= 2
    assert sum(f.outcome is Outcome.NONE for f in found[20:]) >= 20


def test_ratios_keep_the_ranking_and_stay_within_their_intervals_and_bounds(run):
    for finding in run.results[0].findings:
        ranking = finding.ranking(run.candidates)
        assert {entry.writer for entry in ranking} == set(map(name, range(5)))
        assert [entry.log10_lr for entry in ranking] == sorted((e.log10_lr for e in ranking), reverse=True)
        ratio, low, high = finding.ratios
        assert np.all((finding.bounds[0] - 1e-6 <= low) & (low <= ratio) & (ratio <= high))
        assert high.max() <= finding.bounds[1] + 1e-6


def test_validation_reports_what_its_trials_support(run):
    for validation in run.results[0].validations:
        ratios = validation.ratios
        assert validation.cmc[0] == validation.accuracy.value > 0.9 and validation.cmc[-1] == 1
        assert sum(count for _, _, count in validation.confusion) == validation.accuracy.trials
        assert ratios.cllr_min <= ratios.cllr < 0.3
        assert 10 ** ratios.bounds[1] <= ratios.same_writer_trials + ratios.outsider_named.trials + 1
        assert ratios.outsider_named.value < 0.06


def test_a_search_of_many_writers_names_no_more_outsiders_than_one_of_few():
    material = make_material(60, 100, range(100, 500), length=12)
    assert np.mean([finding.outcome is Outcome.CANDIDATE for finding in findings(material)]) <= 0.05


def test_a_result_does_not_depend_on_the_other_questioned_texts():
    material, text = make_material(), lines(1, 8, "asked")
    (alone,) = findings(material, text)
    among = findings(material, ["Ünseen wörds 中文 zzz"], lines(50, 70), text)[2]
    assert (among.outcome, among.length) == (alone.outcome, alone.length)
    np.testing.assert_allclose(among.scores, alone.scores, atol=1e-4)
    np.testing.assert_allclose(among.ratios, alone.ratios, atol=1e-3)


def test_writers_who_cannot_be_told_apart_give_no_finding():
    writers = tuple(Writer(f"W{n}", tuple(map(Message, lines(0, 200, n)))) for n in range(6))
    found = findings(Material(writers), *(lines(0, 15, f"asked {n}") for n in range(20)))
    assert {finding.outcome for finding in found} == {Outcome.INCONCLUSIVE}


def test_a_word_or_two_is_ranked_but_names_no_one():
    found = findings(make_material(), ["ok"], ["😀"], [lines(0, 1)[0].split()[0]])
    assert all(f.outcome is Outcome.INCONCLUSIVE and np.isfinite(f.scores).all() for f in found)


def test_with_few_writers_a_finding_is_conditional():
    member, outsider = findings(make_material(2, 300, length=20))
    assert (member.outcome, member.scores.argmax()) == (Outcome.CONDITIONAL, 0)
    assert outsider.outcome in (Outcome.CONDITIONAL, Outcome.INCONCLUSIVE)


def test_verification_needs_five_writers():
    assert [(f.reason, f.ratios) for f in findings(make_material(1, reference=3))] == [
        (InconclusiveReason.TOO_FEW_WRITERS, None)
    ] * 2
    own, other = findings(make_material(1, 300, reference=12))
    assert (own.outcome, other.outcome) == (Outcome.CANDIDATE, Outcome.NONE)


def test_one_document_a_writer_gives_a_ranking_and_no_ratio():
    writers = tuple(Writer(name(n), (Message(" ".join(lines(n, 200))),)) for n in range(6))
    run = analyse(Material(writers, (make_questioned("Q", [" ".join(lines(3, 30, 1))]),)), FUSION)
    (finding,) = run.results[0].findings
    assert (finding.scores.argmax(), finding.reason, finding.ratios) == (3, InconclusiveReason.ONE_DOCUMENT, None)
    assert run.split.by is SplitBy.BLOCK and run.results[0].validations


@pytest.mark.parametrize("writers", [2, 6])
@pytest.mark.parametrize("messages", [1, 2, 12])
def test_hardly_any_known_text_is_inconclusive(writers, messages):
    found = findings(make_material(writers, messages), request=replace(FUSION, explained=True))
    assert all(f.outcome is Outcome.INCONCLUSIVE and np.isfinite(f.scores).all() for f in found)


def test_another_language_gets_no_ratio():
    text = [
        "Wczoraj wieczorem poszliśmy z przyjaciółmi nad rzekę, żeby zobaczyć zachód słońca",
        "Pogoda była wyjątkowo piękna, więc zostaliśmy tam aż do północy",
        "Jutro chcę wstać wcześnie i wreszcie skończyć tę książkę",
    ]
    (finding,) = findings(make_material(), text)
    assert (finding.reason, finding.unlike, finding.ratios) == (InconclusiveReason.UNLIKE, True, None)


@pytest.mark.parametrize(
    "manner",
    [lambda text: text.title() + " ;-)", lambda text: f"“{text.capitalize()}…”"],
    ids=["manner", "keyboard"],
)
def test_another_writers_manner_does_not_get_them_named(manner):
    material = restyled(make_material(3, 300), {1: manner})
    own = [[manner(line) for line in lines(1, 20, f"own {n}")] for n in range(5)]
    copied = [[manner(line) for line in lines(0, 20, f"copied {n}")] for n in range(10)]
    found = findings(material, *own, *copied)
    assert sum(finding.outcome in NAMING for finding in found[:5]) >= 4
    assert all(finding.scores.argmax() == 1 for finding in found)
    assert sum(finding.outcome in NAMING for finding in found[5:]) <= 1
    assert all(f.ratios is None or f.ratios.max() < 1 for f in found if f.unlike)


def test_a_copy_of_known_text_is_inconclusive():
    (finding,) = findings(make_material(), lines(0, 30))
    assert (finding.reason, finding.ratios) == (InconclusiveReason.DUPLICATE, None)


def test_the_topic_check_tells_when_the_lead_came_from_content_words():
    chance = random.Random(0)
    topic = ["".join(chance.choices("cjqwxyz", k=7)) for _ in range(400)]

    def on_topic(text):
        return " ".join([*chance.sample(topic, 8), text])

    def off_topic(text):
        return " ".join([*("".join(chance.choices("aeiou", k=7)) for _ in range(8)), text])

    material = restyled(make_material(3), {0: on_topic, 1: off_topic, 2: off_topic})
    text = [on_topic(line) for line in lines(1, 30, "asked")]
    (finding,) = findings(material, text, request=replace(FUSION, explained=True))
    assert (finding.scores.argmax(), finding.first_without_topic) == (0, name(1))


def test_the_words_of_the_topic_check_are_those_of_its_masked_texts():
    whole = Gallery.of(restyled(make_material(3), {0: str.title, 1: lambda text: f"{text}, 42 times!"}))
    masked = without_topic(whole).corpus
    read_again = Corpus(masked.texts)
    own, again = (
        [each.labels[code] for code in each.codes] for each in (masked.symbols(WORDS), read_again.symbols(WORDS))
    )
    assert own == again and {"x", "X"} < set(own)


def test_explaining_changes_no_finding(explained):
    material, run = explained
    (plain,), (full,) = findings(material), run.results[0].findings
    assert plain.outcome is full.outcome
    np.testing.assert_allclose(plain.ratios, full.ratios)
    assert full.first_without_topic == full.first_without_keyboard == name(2)


@pytest.mark.parametrize("writers", [2, 12])
def test_the_evidence_adds_up_to_the_score(writers):
    run = analyse(make_material(writers, 80, length=6), replace(FUSION, explained=True))
    for text, finding in zip(run.questioned, run.results[0].findings, strict=True):
        for evidence in finding.evidence:
            assert evidence.additive and len(evidence.weights) == len(text.text)
            score = finding.scores[run.candidates.index(evidence.writer)]
            assert evidence.weights.sum() == pytest.approx(score, abs=1e-3)


def test_evidence_speaks_both_ways_with_true_counts_and_examples(explained):
    material, run = explained
    text, spans = run.questioned[0].text, run.results[0].findings[0].evidence[0].spans
    known = {writer.name: writer.messages for writer in material.writers}
    assert spans[0].weight > 0 > spans[-1].weight
    assert any(span.kind == "words" for span in spans)
    for span in spans:
        assert span.start <= span.ngram_start < span.ngram_end <= span.end <= len(text)
        for example in span.examples:
            (message,) = (m for m in known[example.writer] if m.id == example.message)
            assert example.before + example.match + example.after in message.text
        if span.kind == "words" and span.ngram.isalpha():
            assert text[span.ngram_start : span.ngram_end] == span.ngram
            for usage in span.usage:
                words = [word.rstrip(".!?") for m in known[usage.writer] for word in m.text.split()]
                assert usage.count == words.count(span.ngram)


def test_progress_runs_to_the_end_and_can_be_cancelled():
    seen = []
    analyse(make_material(), FUSION, Progress(lambda done, stage: seen.append(done)))
    assert seen[-1] == 1 and min(np.diff(seen)) > -0.1
    seen.clear()
    with pytest.raises(Cancelled):
        analyse(make_material(), FUSION, Progress(lambda done, stage: seen.append(done), lambda: sum(seen) > 3))


def test_a_retyped_text_names_no_one_on_its_punctuation_alone():
    # Two writers with the same words, told apart by nothing but how they end a line.
    writers = tuple(Writer(f"W{n}", tuple(Message(t + end) for t in lines(0, 300, n))) for n, end in enumerate("§#"))
    typed = tuple(make_questioned(f"Q{n}", [t + "§" for t in lines(0, 20, f"asked {n}")]) for n in range(12))
    retyped = tuple(replace(q, messages=tuple(m._replace(retyped=True) for m in q.messages)) for q in typed)
    before, after = (findings(Material(writers, texts)) for texts in (typed, retyped))
    withdrawn = [b for a, b in zip(before, after, strict=True) if a.outcome is not b.outcome]
    assert withdrawn and {finding.reason for finding in withdrawn} == {InconclusiveReason.KEYBOARD}


def test_outsiders_are_seldom_named_for_sharing_the_only_keyboard_with_curly_quotes():
    def straight(line):
        return " ".join(f"{word}'s" if number % 3 == 0 else word for number, word in enumerate(line.split()))

    def curly(line):
        return straight(line).replace("'", "’")

    material = restyled(make_material(5, 300, reference=10), dict.fromkeys(range(15), straight) | {0: curly})
    texts = [[curly(line) for line in lines(writer, 8, "asked")] for writer in range(100, 130)]
    outsiders = findings(material, *texts)
    assert all(finding.scores.argmax() == 0 for finding in outsiders)
    assert sum(finding.names_one for finding in outsiders) <= 3


def test_a_text_without_the_commonest_words_is_unlike_and_one_foreign_line_is_not():
    usual = lines(0, 60, "asked")
    terse = [" ".join(word for word in line.split() if word not in VOCABULARY[:25]) or "x" for line in usual]
    lacking, mixed = findings(make_material(5, 400, reference=5), terse, [*usual, "明天见吧 заходи"])
    assert lacking.unlike and not lacking.names_one
    assert mixed.outcome is Outcome.CANDIDATE


def test_of_very_many_texts_the_later_are_explained_where_someone_is_named(monkeypatch):
    monkeypatch.setattr("chatbio.evaluation.explaining.EXPLANATIONS", 2)
    main, other, _ = analyse(make_material(5, 300, (0, 99, 1, 98), reference=5)).results
    assert [finding.names_one for finding in main.findings] == [True, False, True, False]
    assert [len(finding.evidence) for finding in main.findings] == [1, 1, 1, 0]
    assert [len(finding.evidence) for finding in other.findings] == [1, 1, 0, 0]


def test_work_that_cannot_fit_in_memory_is_refused_before_it_starts(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=1_000_000))
    stages = []
    with pytest.raises(MaterialError, match=r"6 writers and 2 questioned texts needs about .* Ignore some"):
        analyse(make_material(), FUSION, Progress(lambda done, stage: stages.append(stage)))
    assert not stages


def test_very_many_writers_are_refused_however_little_they_wrote(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=8_000_000_000))
    writers = tuple(Writer(f"w{number}", (Message("hello"),)) for number in range(20_000))
    with pytest.raises(MaterialError, match=r"20,000 writers .* 8\.0 GB can be used"):
        analyse(replace(make_material(), writers=writers), FUSION)
