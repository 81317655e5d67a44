"""Long loops say how far they are. A listener may pause them, or raise to stop them."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from os import cpu_count
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Listener = Callable[[float], None]

THREADS = min(4, cpu_count() or 1)
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_threads: ContextVar[Callable[[], int]] = ContextVar("threads", default=lambda: THREADS)


@contextmanager
def listening(listener: Listener, threads: Callable[[], int] | None = None) -> Iterator[None]:
    """Send the share of the work done, from 0 to 1, to `listener`. `threads` says how many cores
    the work may use at the moment."""
    tokens = _listener.set(listener), _threads.set(threads or _threads.get())
    try:
        yield
    finally:
        _listener.reset(tokens[0])
        _threads.reset(tokens[1])


def current_listener() -> Listener:
    return _listener.get() or (lambda _: None)


def report(share: float) -> None:
    """For loops that `each` does not fit."""
    current_listener()(share)


def each(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`work` on every item, in order. Progress inside an item counts as part of its share."""
    outer = _listener.get()
    if outer is None:
        return [work(item) for item in items]
    results: list[Result] = []
    with listening(lambda share: outer((len(results) + share) / len(items))):
        for item in items:
            results.append(work(item))
            outer(len(results) / len(items))
    return results


def each_in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """As `each`, on several cores: for work that NumPy or SciPy does outside Python's lock."""
    if len(items) < 2:
        return each(work, items)
    started: deque[Future[Result]] = deque()

    def next_result(place: int) -> Result:
        # Only a few items are started ahead, so that a pause or a stop takes effect at once.
        threads = _threads.get()()
        if threads == 1 and not started:
            return work(items[place])
        ahead = items[place + len(started) : place + 2 * threads - 1]
        started.extend(pool.submit(work, item) for item in ahead)
        return started.popleft().result()

    # The pool's threads do not start pools of their own.
    with ThreadPoolExecutor(THREADS, initializer=_threads.set, initargs=(lambda: 1,)) as pool:
        return each(next_result, range(len(items)))


def chunks(total: int, size: int) -> list[slice]:
    """Slices of at most `size` (and at least 1) that cover range(total)."""
    size = max(1, size)
    return [slice(start, min(start + size, total)) for start in range(0, total, size)]
