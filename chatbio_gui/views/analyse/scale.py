"""Replacing the verbal scale with a laboratory's own."""

import re
from functools import partial

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from chatbio.errors import SettingError
from chatbio.model import ENFSI_SCALE, VerbalScale
from chatbio_gui.dialogs import ask
from chatbio_gui.session import Session
from chatbio_gui.widgets.controls import button, label
from chatbio_gui.widgets.layouts import form, row

_STEP = re.compile(r"\s*(\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?)\s+([^\d\s].*)")


def _steps(text: str) -> tuple[tuple[float, str], ...]:
    steps = []
    for number, line in enumerate(text.splitlines(), 1):
        if step := _STEP.fullmatch(line):
            steps.append((float(step[1].replace(",", "")), step[2].strip()))
        elif line.strip():
            raise SettingError(f"Line {number} needs a ratio and then its words, such as “100 strong support”.")
    return tuple(steps)


def edit_scale(parent: QWidget, session: Session) -> None:
    settings, name, steps = session.case.settings, QLineEdit(), QPlainTextEdit(tabChangesFocus=True)

    def fill(scale: VerbalScale) -> None:
        name.setText(scale.name)
        name.setCursorPosition(0)
        steps.setPlainText("\n".join(f"{ratio:.15g}  {words}" for ratio, words in scale.steps))

    def save() -> None:
        scale = VerbalScale(name.text().strip(), _steps(steps.toPlainText()))
        session.edit(partial(settings.set_scale, scale), lambda _: dialog.close_as_done(), dialog.show_problem)

    fill(settings.scale())
    advice = label(
        "One step a line: the ratio at which it begins, rising from 1, and its words. New runs use it.", "muted"
    )
    reset = row(button("Use the ENFSI example", partial(fill, ENFSI_SCALE)), None)
    dialog = ask.Dialog(parent, "Verbal scale", "Save", save, advice, form({"Name": name, "Steps": steps}), reset)
    dialog.waits = True
    dialog.resize(620, 400)
    dialog.open()
