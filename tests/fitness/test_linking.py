from dataclasses import replace

import pytest

from chatbio.errors import MaterialError
from chatbio.model import Material, Question, Request, Role
from chatbio.presentation import answers
from chatbio.workflows.analyse import analyse
from material import lines, make_questioned, make_writer


def linking(people, *more):
    writers = (*(make_writer(person) for person in range(people)), *more)
    return analyse(Material(writers), Request(Question.LINKING)).linking


def second_account(person, name, seed=1, messages=200):
    return replace(make_writer(person, messages, Role.REFERENCE, seed), name=name)


def linked(result):
    return {(link.first, link.second) for link in result.links if link.linked}


@pytest.mark.parametrize("people", [3, 5, 20])
def test_second_accounts_are_linked_and_no_others(people):
    result = linking(people, second_account(0, "Puppet"), second_account(2, "Sock"))
    assert linked(result) == {("Writer 0", "Puppet"), ("Writer 2", "Sock")}
    assert [link.score for link in result.links] == sorted((link.score for link in result.links), reverse=True)
    assert all(link.linked == (link.score > result.threshold) for link in result.links)
    assert result.found.value > 0.8
    assert result.false_links.value < 0.05


@pytest.mark.parametrize("people", [3, 6, 20])
def test_different_people_are_listed_and_not_linked(people):
    result = linking(people)
    assert not linked(result)
    assert len({name for link in result.links for name in (link.first, link.second)}) == people


def in_another_alphabet(writer, first_letter):
    letters = {code: ord(first_letter) + (code - ord("A")) % 32 for code in range(ord("A"), ord("z") + 1)}
    return replace(writer, messages=tuple(m._replace(text=m.text.translate(letters)) for m in writer.messages))


@pytest.mark.parametrize("speakers", [2, 3])
def test_accounts_are_not_linked_for_sharing_a_language_that_the_others_lack(speakers):
    foreign = [in_another_alphabet(make_writer(10 + person), "а") for person in range(speakers)]
    assert linked(linking(8, *foreign, second_account(0, "Puppet"))) == {("Writer 0", "Puppet")}


def test_a_few_accounts_cannot_show_that_false_links_are_rare():
    assert linking(6).false_links.high > 0.3


def test_three_accounts_of_one_person_do_not_hide_each_other():
    pairs = linked(linking(20, second_account(0, "Puppet"), second_account(0, "Sock", seed=2)))
    assert pairs
    assert {name for pair in pairs for name in pair} <= {"Writer 0", "Puppet", "Sock"}


def test_shared_words_carry_their_true_counts():
    accounts = [make_writer(0), second_account(0, "Puppet"), *map(make_writer, range(1, 5))]
    shared = [row for row in linking(5, accounts[1]).links[0].shared if row[0].isalpha()]
    assert shared
    for word, first, second, others in shared:
        counts = [sum(w.strip(".!?") == word for m in account.messages for w in m.text.split()) for account in accounts]
        assert (first, second, others) == (*counts[:2], sum(map(bool, counts[2:])))


def test_no_piece_of_a_word_is_listed_as_shared():
    def hedged(message):
        words = message.text.split(" ")
        words.insert(len(message.text) % len(words), "don't know")
        return message._replace(text=" ".join(words))

    def unsure(account):
        return replace(account, messages=tuple(map(hedged, account.messages)))

    accounts = (unsure(make_writer(0)), unsure(second_account(0, "Puppet")), *map(make_writer, range(1, 5)))
    shared = {row[0] for row in analyse(Material(accounts), Request(Question.LINKING)).linking.links[0].shared}
    assert "know" in shared and shared.isdisjoint({"don", "t", "t know", "I don", "' t", "don '"})


def test_accounts_of_a_few_messages_are_not_compared():
    brief = [second_account(9, "Brief", messages=3), second_account(9, "Briefer", 2, messages=2)]
    assert not any("Brief" in link.first + link.second for link in linking(4, *brief).links)
    with pytest.raises(MaterialError, match="this case has 2"):
        linking(2, *brief)


def test_questioned_accounts_are_linked_or_said_to_be_left_out():
    writers = tuple(make_writer(person) for person in range(5))
    texts = (
        make_questioned("Writer 1", lines(0, 200, "later")),
        make_questioned("Note", lines(2, 3, "later")),
        make_questioned("Copy", lines(3, 200)),
    )
    run = analyse(Material(writers, texts), Request(Question.LINKING))
    assert linked(run.linking) == {("Writer 0", "Writer 1 (questioned)")}
    [said] = answers.statements(run)
    assert "Note and Copy" in said.cautions[1]
