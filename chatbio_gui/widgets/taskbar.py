"""The foot of the window: running work with its progress and Cancel, or the latest note."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar

from chatbio_gui.session import Session
from chatbio_gui.widgets.controls import after_pause, button, label
from chatbio_gui.widgets.layouts import row
from chatbio_gui.widgets.plain import one_line, set_tip

_STEPS = 1000


def time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    if seconds < 5:
        return "a few seconds left"
    return f"about {5 * round(seconds / 5)} s left" if seconds < 90 else f"about {seconds / 60:.0f} min left"


class TaskBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("taskbar")
        self._session = session
        self._note = ""
        self.status = label(style="muted", wrap=False)
        self._left = label(style="muted", wrap=False)
        self._bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(260)
        self.cancel = button("Cancel", session.cancel, tip="Stop this work. The case stays as it was.")
        layout = row(self.status, self._left, self._bar, self.cancel)
        layout.setStretch(0, 1)
        layout.setSpacing(14)
        layout.setContentsMargins(24, 0, 24, 0)
        self.setLayout(layout)
        self.setFixedHeight(42)

        self._ticks = QTimer(self, interval=100)
        self._ticks.timeout.connect(self._update)
        self._fade = after_pause(self, lambda: self.show_note(""), 12_000)
        session.started.connect(self._update)
        session.changed.connect(self._update)
        session.noted.connect(self.show_note)
        session.work.ended.connect(lambda task: self.show_note(f"{task.title}: cancelled." if task.stopped else ""))
        self._update()

    def show_note(self, text: str) -> None:
        self._note = one_line(text)
        set_tip(self.status, text)
        if text:
            self._fade.start()
        self._update()

    def _update(self) -> None:
        tasks = list(self._session.work.tasks)
        for widget in (self._left, self._bar, self.cancel):
            widget.setVisible(bool(tasks))
        if not tasks:
            self._ticks.stop()
            self.status.setText(
                self._note or ("Every change is saved as you make it." if self._session.has_case else "")
            )
            return
        self._ticks.start()
        task = tasks[0]
        stage = "stopping" if task.cancelled else task.stage
        waiting = f"  ({len(tasks) - 1} more waiting)" if len(tasks) > 1 else ""
        self.status.setText(one_line(f"{task.title}{f'  ·  {stage}' if stage else ''}…{waiting}"))
        self._left.setText(time_left(task.seconds_left()))
        self._bar.setValue(round(task.share * _STEPS))
