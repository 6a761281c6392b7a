"""Users' text made fit for a label, cell, button or tooltip, in which it stays text."""

import html

from PySide6.QtWidgets import (
    QWidget,
)

from chatbio.report.legible import anchored, legible, right_to_left


def visible(text: str) -> str:
    """Hidden characters are spelt out, and a right-to-left name leaves the words around it in their order."""
    lines = anchored(legible(text)).split("\n")
    # Qt turns a whole paragraph round if its first letter is right-to-left.
    return "\n".join(f"\u200e{line}" if right_to_left(line) else line for line in lines)


def directed(text: str) -> str:
    """For a text that stands alone. Laid out left to right, it would have its Arabic punctuation at the wrong end."""
    return f"\u202b{text}\u202c" if right_to_left(text) else text


def abridged(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit] + "…"


def one_line(text: str, limit: int = 300) -> str:
    return legible(abridged(text, limit)).replace("\n", " ¶ ")


def caption(text: str) -> str:
    """For buttons and menus, where a lone ampersand would be swallowed."""
    return one_line(text, 60).replace("&", "&&")


def tip(text: str) -> str:
    """Tooltips cannot be made plain, so the text is escaped instead."""
    return f'<p style="white-space:pre-wrap">{html.escape(visible(abridged(text, 1000)))}</p>' if text else ""


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(tip(text))
    widget.setAccessibleDescription(text)
