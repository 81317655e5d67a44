"""The few views that take a second or two, whatever their settings.

Python's lock holds one process to little more than one core, and with a class these views would
fill it. So while a class is present, a second process takes one of them at a time. It starts when
it is first needed and ends when it is idle, so one user alone never pays for its memory.
"""

import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait
from functools import cache
from typing import Any

from learnlab.core import loops
from learnlab.ui.hosts.app import memory, turns
from learnlab.ui.sheet import Sheet

_CLASS, _LATELY = 5, 15.0  # so many visitors in so many seconds are a class
_IDLE = 120  # seconds, after which the second process ends

# More than two at a time would all finish late.
_places = threading.Semaphore(2)
_second_process = threading.Lock()
_last_seen: dict[int, float] = {}


def note_visitor(visitor: int) -> None:
    global _last_seen
    now = time.monotonic()
    recent = {each: seen for each, seen in _last_seen.items() if now - seen < _LATELY}
    _last_seen = recent | {visitor: now}


def compute(sheet: Callable[[], Sheet]) -> Sheet:
    while not _places.acquire(timeout=1):
        loops.report(0)  # lets the visitor see that work is going on, or leave
    try:
        is_wanted = loops.THREADS > 1 and len(_last_seen) >= _CLASS
        if is_wanted and _second_process.acquire(blocking=False):
            try:
                return _in_second_process(sheet)
            except BrokenExecutor:  # the system has ended it, perhaps for want of memory
                _pool.cache_clear()
            finally:
                _second_process.release()
        with turns.take():
            return sheet()
    finally:
        _places.release()


def stop() -> None:
    if _pool.cache_info().currsize:
        _pool().shutdown()
        _pool.cache_clear()


def _in_second_process(sheet: Callable[[], Sheet]) -> Sheet:
    from learnlab.ui.hosts.workers import on_one_core

    job = _pool().submit(on_one_core, sheet)
    while not wait([job], 0.2).done:
        loops.report(0)
    found: Sheet = job.result()
    return found


@cache
def _pool() -> Any:
    from joblib.externals.loky import ProcessPoolExecutor  # launching need not wait for this

    return ProcessPoolExecutor(1, timeout=_IDLE, initializer=_set_up, initargs=(os.getpid(),))


def _set_up(server: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C stops the server, which then ends this
    memory.share_one_heap()
    threading.Thread(target=_end_with, args=(server,), daemon=True).start()


def _end_with(server: int) -> None:
    """If the server is killed, this process would wait for ever to hand over its result."""
    if os.name != "posix":  # only there does an orphan get another parent
        return
    while os.getppid() == server:
        time.sleep(1)
    os._exit(0)
