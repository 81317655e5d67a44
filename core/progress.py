"""Long loops say how far they are. A listener may raise, which stops the computation."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from os import cpu_count
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Listener = Callable[[float], None]

THREADS = min(4, cpu_count() or 1)
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send the share of the work done, from 0 to 1, to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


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
    pool = ThreadPoolExecutor(THREADS)
    try:
        return each(lambda job: job.result(), [pool.submit(work, item) for item in items])
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def chunks(total: int, size: int) -> list[slice]:
    """Slices of at most `size` (and at least 1) that cover range(total)."""
    size = max(1, size)
    return [slice(start, min(start + size, total)) for start in range(0, total, size)]


def report(share: float) -> None:
    """For loops that `each` does not fit."""
    if listener := _listener.get():
        listener(share)
