"""Asking for a code or a note."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QWidget
from shiboken6 import isValid

from chatbio.store import Code, Note, Subject
from chatbio_gui.dialogs.ask import Dialog
from chatbio_gui.session import Session
from chatbio_gui.theme import icon
from chatbio_gui.widgets.controls import choice, label, set_choice, typed_text
from chatbio_gui.widgets.layouts import LayoutItem, form
from chatbio_gui.widgets.plain import caption

_KEPT = "Notes stay in the case, and the log records each change. They are not printed in the report."


def fill_with_codes(menu: QMenu, parent: QWidget, chosen: Callable[[int], object]) -> None:
    """The tree of codes, and an entry that makes a new one and chooses it."""
    codes = Session.of(parent).case.codebook.codes()
    parents, menus = {code.parent for code in codes}, dict[int | None, QMenu]({None: menu})
    for code in codes:
        if code.id in parents:
            menus[code.id] = below = menus[code.parent].addMenu(caption(code.name))
            below.addAction(f"{caption(code.name)}, in general", partial(chosen, code.id))
            below.addSeparator()
        else:
            menus[code.parent].addAction(caption(code.name), partial(chosen, code.id))
    menu.addSeparator()
    menu.addAction(icon("add"), "New code…", lambda: ask_code(parent, then=chosen))


def ask_code(
    parent: QWidget, code: Code | None = None, under: int | None = None, then: Callable[[int], object] = lambda _: None
) -> None:
    """Make a code, or rename or move the one that is given."""
    book = Session.of(parent).case.codebook
    name = QLineEdit(code.name if code else "")
    places = {str(each): each.id for each in book.codes() if not (code and code.holds(each))}
    above = choice("Below", {"(the top of the tree)": None, **places})
    set_choice(above, code.parent if code else under)

    def change() -> Callable[[], int | None]:
        given = name.text(), above.currentData()
        return partial(book.alter, code.id, *given) if code else partial(book.add, *given)

    fields = form({"Name": name, "Below": above})
    _ask(parent, "Edit the code" if code else "New code", change, lambda made: made and then(made), fields)


def ask_note(parent: QWidget, subjects: Mapping[str, Subject], note: Note | None = None) -> None:
    """Write a note on one of these subjects, or rewrite the one that is given."""
    notes = Session.of(parent).case.notes
    listed, on = list(subjects.values()), choice("On", {name: at for at, name in enumerate(subjects)})
    on.setEnabled(len(subjects) > 1)
    text = QPlainTextEdit(note.text if note else "", tabChangesFocus=True)

    def change() -> Callable[[], int | None]:
        if note:
            return partial(notes.rewrite, note.number, typed_text(text))
        return partial(notes.add, typed_text(text), listed[on.currentData()])

    fields = form({"On": on, "Note": text})
    _ask(parent, "Edit the note" if note else "New note", change, lambda _: None, fields, label(_KEPT, "muted"))
    text.setFocus()


def _ask(
    parent: QWidget,
    title: str,
    change: Callable[[], Callable[[], int | None]],
    then: Callable[[int | None], object],
    *items: LayoutItem,
) -> None:
    """The dialog stays open until the change is stored, so that what was typed is not lost if it fails."""

    def stored(result: int | None) -> None:
        if isValid(dialog):
            dialog.close_as_done()
        then(result)

    def failed(error: Exception) -> None:
        (dialog.show_problem if isValid(dialog) else session.failed.emit)(error)

    session = Session.of(parent)
    dialog = Dialog(parent.window(), title, "Save", lambda: session.edit(change(), stored, failed), *items)
    dialog.waits = True
    dialog.open()
