from datetime import datetime

from PySide6.QtGui import QImage

from casework import whatsapp
from chatbio.model import Role
from chatbio.store import Case
from gui.driving import (
    answer,
    choose,
    click_row,
    dialog,
    drop,
    find_button,
    opening,
    press,
    saving_to,
    settle,
    shown,
    trigger,
    words_on,
)
from gui.exhibits import NAMES, group_chat, take_in


def messages(window):
    return window.session.case.messages.rows(window.session.case.messages.find())


def test_an_ambiguous_date_is_asked_about_and_never_guessed(window, tmp_path):
    drop(window, whatsapp(tmp_path / "chat.txt", [(0, "Ann", "hello"), (1, "Bo", "hi")], datetime(2024, 4, 3, 9)))
    assert not find_button(window, "Add to the case").isEnabled()
    press(window, "4 March")
    press(window, "Add to the case")
    assert messages(window)[0].time == datetime(2024, 3, 4, 9)


def test_the_columns_of_a_table_can_be_mapped(window, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(
        "alpha,beta,gamma\nAnn,see you at the gate,first remark here\nBo,bring the keys,second remark here\n"
    )
    drop(window, path)
    reading = window.open_page("Exhibits").preview.reading
    choose(window, reading.choices["Text column"], "beta")
    choose(window, reading.choices["Sender column"], "alpha")
    press(window, "Add to the case")
    assert [(each.name, each.text) for each in messages(window)] == [
        ("Ann", "see you at the gate"),
        ("Bo", "bring the keys"),
    ]


def test_the_encoding_and_a_sender_can_be_corrected(window, tmp_path):
    path = tmp_path / "chat.txt"
    path.write_bytes("14/03/2024, 09:00 - 0555: ağır ışık\n14/03/2024, 09:01 - Bo: ok\n".encode("cp1254"))
    drop(window, path)
    reading = window.open_page("Exhibits").preview.reading
    choose(window, reading.choices["Encoding"], "windows-1254")
    reading.tabs.setCurrentIndex(1)
    click_row(window, reading.senders, "0555")
    press(window, "Correct the name…")
    answer(window, "Ayşe")
    press(window, "Add to the case")
    assert (messages(window)[0].name, messages(window)[0].text) == ("Ayşe", "ağır ışık")


def test_the_preview_accounts_for_every_record(window, tmp_path):
    drop(window, whatsapp(tmp_path / "chat.txt", [(0, "Ann", "hello"), (1, "Ann", "<Media omitted>")]))
    assert "1 kept  ·  1 excluded (placeholder 1)  ·  0 not understood" in words_on(window)
    press(window, "Discard")
    assert window.session.case.exhibits.all() == []


def test_one_bad_file_is_named_and_the_others_are_added(window, tmp_path):
    (tmp_path / "empty.txt").touch()
    drop(window, group_chat(tmp_path / "group.txt", messages=20), tmp_path / "empty.txt")
    assert "empty.txt is empty" in words_on(window)
    press(window, "Add to the case")
    assert [each.name for each in window.session.case.exhibits.all()] == ["group.txt"]


def test_a_dropped_screenshot_is_retyped_and_kept(window, tmp_path):
    image, path = QImage(40, 40, QImage.Format.Format_RGB32), tmp_path / "screen.png"
    image.fill(0)
    image.save(str(path))
    drop(window, path)
    retyping = dialog(window)
    retyping.text.setPlainText("c\u00a0u l8r 😀\nok")
    answer(window)
    assert "sender" in retyping.problem.text()
    answer(window, "Ann")
    [message] = messages(window)
    assert (message.text, message.retyped) == ("c\u00a0u l8r 😀\nok", True)
    page = window.open_page("Exhibits")
    settle(window)
    assert not page.details.image.pixmap().isNull()
    with saving_to(tmp_path / "copy.png"):
        press(window, "Save a copy…")
    assert (tmp_path / "copy.png").read_bytes() == path.read_bytes()


def test_an_exhibit_is_described_withdrawn_and_reinstated(window, tmp_path, qtbot):
    texts = take_in(window, group_chat(tmp_path / "group.txt", messages=20))
    page = window.open_page("Exhibits")
    settle(window)
    qtbot.keyClicks(page.details.source, "DC Hale")
    choose(window, page.details.zone, "Europe/Vilnius")
    press(window, "Withdraw")
    window.open_page("Texts")
    settle(window)
    [exhibit] = window.session.case.exhibits.all()
    assert (exhibit.source, exhibit.zone, exhibit.withdrawn) == ("DC Hale", "Europe/Vilnius", True)
    assert "No texts yet" in words_on(texts)
    window.open_page("Exhibits")
    settle(window)
    press(window, "Reinstate")
    window.open_page("Texts")
    settle(window)
    assert sorted(shown(texts.writers.table)) == sorted(NAMES)


def test_an_encrypted_case_lends_its_writers_as_reference(window, tmp_path):
    take_in(window, group_chat(tmp_path / "group.txt", messages=20))
    lender = window.session.case.path
    trigger(window, "Close the case")
    with Case.open(lender) as case:
        case.set_passphrase("secret")
    take_in(window, group_chat(tmp_path / "pair.txt", ("Ann", "Bo"), 20))
    window.open_page("Analyse")
    settle(window)
    assert "Add at least 3 more" in words_on(window)
    with opening(lender):
        press(window, "Another case…")
    answer(window, "secret")
    roles = {writer.name: writer.role for writer in window.session.case.writers.all()}
    assert roles == dict.fromkeys((*NAMES, "Ann", "Bo"), Role.REFERENCE)
