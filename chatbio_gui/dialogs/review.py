"""A second analyst's steps. The examiner's opinion is shown only after the reviewer could record their own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QRadioButton, QWidget

from chatbio.errors import CaseError
from chatbio.store import Remark
from chatbio.workflows.issuing import examiners_opinion
from chatbio_gui.dialogs import ask
from chatbio_gui.session import Session
from chatbio_gui.widgets.controls import label, typed_text
from chatbio_gui.widgets.layouts import LayoutItem


def begin_review(parent: QWidget, run: int | None = None) -> None:
    session = Session.of(parent)
    case = session.case
    session.flushing.emit()

    def named(reviewer: str) -> None:
        if not (runs := case.runs.all()):
            raise CaseError("There is nothing to review yet: the case has no run.")
        case.review.check_reviewer(reviewer)
        read = partial(_read_the_opinion, parent, reviewer, run or runs[-1].number)
        if case.review.may_conclude(reviewer):
            _own_conclusion(parent, reviewer, read)
        else:
            read()

    last = next((remark.reviewer for remark in reversed(case.review.remarks())), "")
    text = "Name the second analyst, who is not the examiner. The report gives the name and the date."
    ask.texts(parent, "Review the report", text, {"Reviewer": last}, named, "Continue")


def answer_comment(parent: QWidget, comment: Remark) -> None:
    review, editor = Session.of(parent).case.review, _editor("Answer")
    items = label(f"{comment.reviewer} wrote:", "muted"), _editor("Comment", comment.text), editor
    _Step(
        parent,
        f"Answer comment {comment.number}",
        "Answer",
        lambda: partial(review.answer, comment.number, typed_text(editor)),
        *items,
    ).open()


def _own_conclusion(parent: QWidget, reviewer: str, then: Callable[[], object]) -> None:
    review, editor = Session.of(parent).case.review, _editor("Your own conclusion")
    text = (
        "If you have not seen the examiner's opinion, you can record your own conclusion first. It cannot be changed "
        "afterwards, and the report says that you had not seen the opinion. Otherwise leave this empty."
    )

    def change() -> Callable[[], object]:
        typed = typed_text(editor)
        return lambda: review.conclude(reviewer, typed) if typed.strip() else None

    step = _Step(parent, "Your own conclusion", "Continue", change, label(text), editor)
    step.accepted.connect(then)
    step.open()


def _read_the_opinion(parent: QWidget, reviewer: str, run: int) -> None:
    case = Session.of(parent).case
    opinion = _editor("The examiner's opinion", examiners_opinion(case))
    approve = QRadioButton(f"I have checked the report on run {run}, and approve it")
    comment, editor = QRadioButton("I have a comment, which the examiner must answer"), _editor("Comment")
    editor.textChanged.connect(lambda: comment.setChecked(True))

    def change() -> Callable[[], object]:
        if approve.isChecked():
            return partial(case.report.review, run, reviewer)
        return partial(case.review.comment, reviewer, typed_text(editor))

    items = label("The examiner's opinion", "strong"), opinion, approve, comment, editor
    step = _Step(parent, f"Review by {reviewer}", "Record", change, *items)
    comment.setChecked(True)
    step.open()


def _editor(name: str, shown: str = "") -> QPlainTextEdit:
    editor = QPlainTextEdit(shown, readOnly=bool(shown), tabChangesFocus=True)
    editor.setAccessibleName(name)
    return editor


class _Step(ask.Dialog):
    """Stays open, with what was typed, until the case has taken the change that `prepare` gives."""

    waits = True

    def __init__(
        self, parent: QWidget, title: str, verb: str, prepare: Callable[[], Callable[[], object]], *items: LayoutItem
    ) -> None:
        def submit() -> None:
            Session.of(parent).edit(prepare(), lambda _: self.close_as_done(), self.show_problem)

        super().__init__(parent, title, verb, submit, *items)
        self.setMinimumWidth(600)
