"""Sharing a few cores among a whole class.

Computations take turns, a few at a time, since thirty at once would all finish last and hold
thirty times the memory. One that outlasts its turn goes on in the background, and gives way.
Everyone's first picture goes before the rest of anyone's page.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from learnlab.core import loops

_TURN = 0.4  # seconds
_PAUSE = 2  # while others wait, a long computation rests this many times as long as it has worked
_HEAD_START = 0.06  # seconds for the browser to draw a new picture before the rest arrives
_LONGEST_WAIT = 2.0  # seconds for which the rest of a page gives way to others' pictures

# One turn to spare keeps the cores busy while a computation waits for Python's lock.
_cores = threading.Semaphore(loops.THREADS + 1)
# Held while a run sends its elements. That is pure Python, in which threads only hinder each other.
sending = threading.Lock()
_quick: set[object] = set()  # computations that are waiting for their turn, or in it
_slow: set[object] = set()
_pictures_begun: dict[object, float] = {}  # when each began, for those not yet finished
_last_picture = 0.0  # when one was last finished


@contextmanager
def making_a_picture() -> Iterator[None]:
    global _last_picture
    _pictures_begun[me := object()] = time.monotonic()
    try:
        yield
    finally:
        _last_picture = time.monotonic()
        del _pictures_begun[me]


def is_crowded() -> bool:
    """Whether others want new pictures faster than they can be made. Slow ones do not count."""
    now = time.monotonic()
    recent = sum(now - begun < 2 * _TURN for begun in list(_pictures_begun.values()))
    return recent >= loops.THREADS or now - _last_picture < _HEAD_START


def let_pictures_pass() -> None:
    """After sending a picture: wait for the browser to draw it, and for others to get theirs."""
    deadline = time.monotonic() + _LONGEST_WAIT
    time.sleep(_HEAD_START)
    while is_crowded() and time.monotonic() < deadline:
        time.sleep(_HEAD_START)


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
