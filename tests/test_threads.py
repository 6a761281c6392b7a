import threading
import time

import pytest

from chatbio.errors import Cancelled
from chatbio.progress import SILENT, Progress
from chatbio.threads import Background


def until_cancelled(started, progress):
    started.set()
    for _ in range(6_000):
        progress.check()
        time.sleep(0.01)


def test_a_failure_in_the_foreground_stops_the_background():
    started = threading.Event()
    with pytest.raises(ZeroDivisionError), Background(SILENT) as background:
        running, waiting = (background.start(until_cancelled, started) for _ in range(2))
        started.wait()
        raise ZeroDivisionError
    assert isinstance(running.exception(), Cancelled) and waiting.cancelled()


def test_the_analyst_can_cancel_what_is_waited_for():
    started = threading.Event()
    with pytest.raises(Cancelled), Background(Progress(cancelled=started.is_set)) as background:
        background.start(until_cancelled, started).result()
