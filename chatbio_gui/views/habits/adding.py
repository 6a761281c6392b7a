"""Adding a variable of one's own, and editing or splitting one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit, QWidget

from chatbio.habits import editing
from chatbio.habits.types import FormKind, Variable, VariableKind, Variant
from chatbio_gui.dialogs.ask import Dialog
from chatbio_gui.session import Session
from chatbio_gui.widgets.controls import choice, label, quiet_button, set_choice, tick_box
from chatbio_gui.widgets.layouts import column, form, holder, row, scrolled
from chatbio_gui.widgets.plain import caption

if TYPE_CHECKING:
    from chatbio.search import Query
    from chatbio.store.codebook import Code

_WAYS = {
    "Spellings": FormKind.SPELLING,
    "Characters anywhere": FormKind.TEXT,
    "Whole word, as in Search": FormKind.WORD,
    "Regular expression": FormKind.PATTERN,
    "First word of a message": FormKind.FIRST,
    "Last word of a message": FormKind.LAST,
}
_FIXED = {FormKind.RULE: "Built-in rule", FormKind.CODE: "Your code", FormKind.LENGTHENED: "Lengthened words"}
_LISTS = (FormKind.SPELLING, FormKind.FIRST, FormKind.LAST)
_HOW = (
    "Each variant is one way to make the choice. Give several spellings of one variant with commas between them. "
    "A lone variant is counted in messages with and without it."
)


def keep_as_variable(parent: QWidget, session: Session, queries: Sequence["Query"]) -> None:
    variants = [Variant(query.text, FormKind(query.kind.value), (query.text,), query.match_case) for query in queries]
    edit_variable(parent, session, Variable("", editing.name_for(variants), VariableKind.OWN, tuple(variants)))


def codes_as_variable(parent: QWidget, session: Session, name: str, codes: Sequence["Code"]) -> None:
    variants = tuple(Variant(code.name, FormKind.CODE, (str(code.id),)) for code in codes)
    edit_variable(parent, session, Variable("", name, VariableKind.OWN, variants))


def add_variable(parent: QWidget, session: Session) -> None:
    edit_variable(parent, session, Variable("", "", VariableKind.OWN, (Variant(""), Variant(""))))


def edit_variable(parent: QWidget, session: Session, variable: Variable) -> None:
    name, note = QLineEdit(variable.name, placeholderText="After its variants"), QLineEdit(variable.note)
    keyboard = tick_box("A keyboard or autocorrect can decide it")
    keyboard.setChecked(variable.keyboard)
    fields: list[_VariantFields] = []
    rows = column()

    def add(variant: Variant) -> None:
        fields.append(_VariantFields(variant))
        rows.addWidget(fields[-1])

    for variant in variable.variants:
        if variant.how is not FormKind.ABSENT:
            add(variant)
    listing = scrolled(
        column(holder(rows), row(quiet_button("Add a variant", lambda: add(Variant("")), "add"), None), None)
    )
    listing.setMinimumHeight(min(44 * len(fields) + 90, 300))

    def submit() -> None:
        variants = tuple(variant for each in fields if not each.isHidden() and (variant := each.variant()))
        title = name.text().strip() or editing.name_for(variants)
        edited = replace(
            variable, name=title, variants=variants, note=note.text().strip(), keyboard=keyboard.isChecked()
        )
        edited = editing.checked(edited if variants else replace(edited, name="?"))
        session.edit(lambda: session.case.variables.save(edited), saved, dialog.show_problem)

    def saved(kept: Variable) -> None:
        dialog.close_as_done()
        session.notify(f"“{kept.name}” is in the table of habits.")

    title = "Edit the variable" if variable.key else "Add a variable"
    parts = form({"Name": name, "Note": note}), label(_HOW, "muted"), listing, keyboard
    dialog = Dialog(parent.window(), title, "Save", submit, *parts)
    dialog.setMinimumWidth(800)
    dialog.waits = True
    dialog.open()


def split_variable(parent: QWidget, session: Session, variable: Variable) -> None:
    boxes = {v.name: tick_box(caption(v.name)) for v in variable.variants if v.how is not FormKind.ABSENT}

    def submit() -> None:
        parting = [name for name, box in boxes.items() if box.isChecked()]
        editing.split(variable, parting)  # so that the dialog says what is amiss
        session.edit(lambda: session.case.variables.split(variable, parting))

    how = label(
        "Tick the variants that do not belong. Two or more become a variable of their own; one is dropped.", "muted"
    )
    Dialog(parent.window(), "Split the variable", "Split", submit, how, scrolled(column(*boxes.values(), None))).open()


class _VariantFields(QWidget):
    def __init__(self, variant: Variant) -> None:
        super().__init__()
        self._given, fixed = variant, variant.how in _FIXED
        self._typed = "" if fixed else ", ".join(variant.forms)
        self.forms = QLineEdit(maxLength=1_000_000, placeholderText="" if fixed else "What to count")
        self.forms.setText(self._typed)
        self.forms.setCursorPosition(0)
        self.name = QLineEdit("" if variant.name == self._typed else variant.name, placeholderText="Name (optional)")
        self.how = choice("What counts", {_FIXED[variant.how]: variant.how} if fixed else _WAYS, self._enable)
        set_choice(self.how, variant.how)
        self.match_case = tick_box("Match case")
        self.match_case.setChecked(variant.match_case)
        self.forms.setAccessibleName("What to count")
        self.name.setAccessibleName("Name of the variant")
        self.forms.setEnabled(not fixed)
        layout = row(
            self.forms,
            self.how,
            self.match_case,
            self.name,
            quiet_button("", self.hide, "remove", "Remove this variant"),
        )
        layout.setStretch(0, 3)
        layout.setStretch(3, 2)
        self.setLayout(layout)
        self._enable()

    def variant(self) -> Variant | None:
        how, typed = FormKind(self.how.currentData()), self.forms.text()
        if how in _FIXED or (how, typed) == (self._given.how, self._typed):
            forms = self._given.forms
        elif how in _LISTS:
            forms = tuple(filter(None, (" ".join(form.split()) for form in typed.split(","))))
        else:
            forms = (typed,) if typed else ()
        match_case = self.match_case.isEnabled() and self.match_case.isChecked()
        return Variant(self.name.text().strip() or ", ".join(forms[:3]), how, forms, match_case) if forms else None

    def _enable(self) -> None:
        self.match_case.setEnabled(self.how.currentData() in (FormKind.TEXT, FormKind.WORD, FormKind.PATTERN))
