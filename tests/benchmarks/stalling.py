"""How long work would hold up the window, measured without Qt."""

import gc
import sys
import threading
import time
from contextlib import contextmanager


@contextmanager
def stalls():
    """A list that fills with the times for which another thread could not run, under the window's own settings."""
    gc.disable()
    sys.setswitchinterval(0.0005)
    done, gaps = threading.Event(), [0.0]

    def tick():
        last = time.perf_counter()
        while not done.wait(0.002):
            now = time.perf_counter()
            gaps.append(now - last)
            last = now

    ticker = threading.Thread(target=tick)
    ticker.start()
    try:
        yield gaps
    finally:
        done.set()
        ticker.join()
