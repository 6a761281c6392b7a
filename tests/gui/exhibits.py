"""Small files for the window to take in."""

from casework import whatsapp
from gui.driving import drop, press
from material import lines

NAMES = ("Ayşe", "Rūta", "Omar", "Wei", "Tom", "Ines")
DAY = 24 * 60


def group_chat(path, names=NAMES, messages=120, manners=None, seed=0):
    """Ten messages a day from each, starting on 14 March 2024. Writer number n has the manner `manners[n]`."""
    rows = [
        (at // 10 * DAY + at % 10 * 30 + number, name, text)
        for number, (name, manner) in enumerate(zip(names, manners or range(len(names)), strict=True))
        for at, text in enumerate(lines(manner, messages, f"{seed} {name}"))
    ]
    return whatsapp(path, sorted(rows))


def unsigned(path, manner, sender="Unknown number"):
    return whatsapp(path, [(13 * DAY + at, sender, text) for at, text in enumerate(lines(manner, 40, "unsigned"))])


def take_in(window, *paths):
    drop(window, *paths)
    press(window, "Add to the case")
    assert window.banner.text() == ""
    return window.open_page("Texts")
