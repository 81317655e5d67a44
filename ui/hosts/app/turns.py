"""Sharing a few cores among a whole class.

Computations take turns, a few at a time, since thirty at once would all finish last and hold
thirty times the memory. One that outlasts its turn goes on in the background, and gives way.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from learnlab.core import loops

_TURN = 0.4  # seconds
_PAUSE = 2  # while others wait, a long computation rests this many times as long as it has worked

# One turn to spare keeps the cores busy while a computation waits for Python's lock.
_cores = threading.Semaphore(loops.THREADS + 1)
# Held while a run sends its elements. That is pure Python, in which threads only hinder each other.
sending = threading.Lock()
_quick: set[object] = set()  # computations that are waiting for their turn, or in it
_slow: set[object] = set()


@contextmanager
def take() -> Iterator[None]:
    """The current listener goes on hearing of progress, also during the wait, and may raise."""
    listener = loops.current_listener()
    me, has_core, ends, worked = object(), False, 0.0, time.thread_time()

    def step_back() -> None:
        nonlocal has_core
        _quick.discard(me)
        if has_core:
            has_core = False
            _cores.release()

    def between_parts(share: float) -> None:
        nonlocal worked
        listener(share)
        if (now := time.monotonic()) > ends:
            step_back()
            _slow.add(me)
            rest = _PAUSE * (time.thread_time() - worked)
            while _quick and time.monotonic() < now + rest:
                time.sleep(0.005)
        worked = time.thread_time()

    def threads() -> int:
        """All cores, unless another computation has as good a claim to them."""
        rivals = _quick | _slow if me in _slow else _quick
        return 1 if rivals - {me} else loops.THREADS

    _quick.add(me)
    try:
        while not (has_core := _cores.acquire(timeout=1)):
            listener(0)
        ends = time.monotonic() + _TURN
        with loops.listening(between_parts, threads):
            yield
    finally:
        step_back()
        _slow.discard(me)
