import pytest

from casework import add, whatsapp
from chatbio.store import Case

DAY = 24 * 60


@pytest.fixture
def case(tmp_path):
    with Case.create(tmp_path / "case.chatbio") as case:
        yield case


@pytest.fixture
def chat(case, tmp_path):
    """A case with one chat, whose records have the ids 1 to 7."""
    rows = [
        (0, "Ann", "Are you coming tonight?"),
        (1, "Bob", "ok"),
        (1, "Bob", "ok"),
        (2, "Ann", "<Media omitted>"),
        (DAY, "Ann", "Şimdi İstanbul'dayım 😀 [really*]"),
        (2 * DAY, "Ann", "dont look for me"),
        (2 * DAY + 1, "Cy", "where is she"),
    ]
    add(case, whatsapp(tmp_path / "chat.txt", rows))
    return case
