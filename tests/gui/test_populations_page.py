from chatbio.model import Role
from chatbio.store import Case
from chatbio.workflows.attribute import take_in_files
from gui.driving import analyse, answer, click_row, dialog, drop, opening, press, saving_to, settle, shown, words_on
from populations.communities import built, rows, saved, suspect_case


def page_of(window, folder, **options):
    window.use(suspect_case(folder, Case.create(folder / "a.chatbio"), **options))
    page = window.open_page("Populations")
    settle(window)
    return page


def test_build_inspect_attach_and_detach(window, tmp_path):
    page = page_of(window, tmp_path)
    assert "No population is attached" in words_on(page)
    press(window, "Build a population…")
    asking = dialog(window)
    answer(window)
    assert "Add files" in asking.problem.text()
    asking.add([saved(tmp_path / "club.jsonl", rows(range(1, 7)))])
    with saving_to(""):
        answer(window, "<b>Club</b>", "en")
    with saving_to(tmp_path / "club"):
        press(window, "Build…", asking)
    assert (shown(page.table), shown(page.table, 1)) == (["<b>Club</b>"], ["not attached"])
    assert (len(page.details.writers.rows), len(page.details.messages.rows)) == (6, 90)

    press(window, "Attach to this case")
    assert (shown(page.table, 1), shown(page.table, 3)) == (["attached"], ["6"])
    click_row(window, page.details.writers, "P-1-4")
    [fourth] = [writer for writer in window.session.case.material().writers if writer.name == "P-1-4"]
    assert page.details.messages.rows == fourth.messages
    assert "All 6 were chosen" in words_on(page)
    press(window, "Detach")
    assert (window.session.case.populations.all(), "No population is attached" in words_on(page)) == ([], True)


def test_an_encrypted_population_asks_twice_before_it_enters_a_plain_case(window, tmp_path):
    page = page_of(window, tmp_path)
    with opening(built(tmp_path, rows([1, 2]), passphrase="sesame")):
        press(window, "Open a population…")
    answer(window, "sesame")
    press(window, "Attach to this case")
    assert window.session.case.populations.all() == []
    answer(window)
    assert shown(page.table, 1) == ["attached"]


def test_the_other_people_in_the_phone_are_pointed_out(window, tmp_path):
    window.use(case := Case.in_memory())
    take_in_files(case, [saved(tmp_path / "phone.jsonl", rows([0, 1]))])
    case.writers.set_role([case.writers.named("Person1x")], Role.IGNORED)
    drop(window, built(tmp_path, rows([5])))
    assert "as a candidate: Person1x" in words_on(window.open_page("Populations"))
    press(window, "Use them")
    assert [writer.role for writer in case.writers.all()] == [Role.CANDIDATE, Role.REFERENCE]


def test_a_lone_suspect_is_described_beside_the_finding(window, tmp_path):
    page_of(window, tmp_path)
    analyse(window)
    tab = window.open_page("Results").open_tab("Description")
    settle(window)
    assert "Usual for Person0x" in words_on(tab)
    assert any(" of " in cell for cell in shown(tab.table, 3))
