"""Slow fits on several cores. scikit-learn's forests and networks spend most of a fit under
Python's lock, so threads would not help, and other processes must."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from time import thread_time
from typing import Any, TypeVar

from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor
from threadpoolctl import ThreadpoolController

from learnlab.core.loops import THREADS, report

Item = TypeVar("Item")
Result = TypeVar("Result")

WORTH_SHARING = 0.5  # seconds of work that remain
_IDLE = 300  # seconds, after which a process ends


def each_in_processes(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """As `loops.each`. This process works from the front. If that is slow, others join from the
    back once they have started, so it never waits for them to start. Whatever fails there is done
    again here, and raises its error here."""
    cores = cpu_count()
    processes = min(THREADS, cores)
    waiting, results = deque(range(len(items))), dict[int, Result]()

    def work_here(place: int) -> None:
        results[place] = work(items[place])
        report(len(results) / len(items))

    def work_there(pool: Any) -> None:
        with suppress(Exception):  # also when nothing is waiting any more
            pool.submit(_limited, 1, int, 0).result()  # it has now imported scikit-learn
            while True:
                place = waiting.pop()
                busy.add(threading.current_thread())
                results[place] = pool.submit(_limited, threads, work, items[place]).result()

    while waiting:
        start = thread_time()
        work_here(waiting.popleft())
        if processes > 1 and (thread_time() - start) * (len(waiting) - 1) > WORTH_SHARING:
            break
    if waiting:
        threads, busy = cores // processes, set[threading.Thread]()
        try:
            with suppress(OSError, NotImplementedError):  # where no process can be started
                for _ in range(processes - 1):
                    pool = _pool(processes - 1)
                    threading.Thread(target=work_there, args=(pool,), daemon=True).start()
            with _libraries().limit(limits=threads):
                for place in iter(lambda: _first(waiting), None):
                    work_here(place)
        finally:
            waiting.clear()
        for thread in list(busy):
            thread.join()
    for place in range(len(items)):
        if place not in results:
            work_here(place)
    return [results[place] for place in range(len(items))]


def _first(waiting: deque[int]) -> int | None:
    with suppress(IndexError):  # another thread may take the last one at any moment
        return waiting.popleft()
    return None


@cache
def _pool(processes: int) -> Any:
    """Our own: joblib's shared one may be in the user's hands."""
    return ProcessPoolExecutor(processes, timeout=_IDLE)


@cache
def _libraries() -> Any:
    """Those that have threads of their own. Finding them is slow."""
    return ThreadpoolController()


def _limited(threads: int, work: Callable[[Item], Result], item: Item) -> Result:
    with _libraries().limit(limits=threads):
        return work(item)
