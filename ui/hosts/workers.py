"""Long jobs of the command line, on several cores and with a progress bar."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from joblib.externals.loky import ProcessPoolExecutor
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from learnlab.core.loops import THREADS, listening

Item = TypeVar("Item")
Result = TypeVar("Result")
_FEW = 4  # items are done sooner than new processes would start


def each(
    work: Callable[[Item], Result], items: Sequence[Item], doing: str, unit: str
) -> Iterator[Result]:
    """In order. `work` is a module's own function, and each process reads the course for itself."""
    # Unlike Python's own pool, this one does not run the main script again.
    pool = ProcessPoolExecutor(THREADS)
    try:
        mapped = map if len(items) <= _FEW else pool.map
        yield from tqdm(mapped(partial(on_one_core, work), items), doing, len(items), unit=unit)
    finally:
        pool.shutdown(kill_workers=True)


def on_one_core(work: Callable[..., Result], *arguments: object) -> Result:
    with threadpool_limits(1), listening(lambda _: None, threads=lambda: 1):
        return work(*arguments)
