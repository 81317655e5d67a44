"""What a job will cost, worked out from its size, so that too large a one is refused at once.

Nothing is timed while the app runs: a link must open, or be refused, on every machine alike. The
constants are processor times on one core, fitted to the quicker of several measurements. A job
near the limit is therefore run rather than refused.
"""

from collections.abc import Sequence

from learnlab.core.errors import InputError
from learnlab.core.losses import ClassLoss, Expectile, Loss, OrderedLoss
from learnlab.core.neighbors.search import uses_tree

MAX_SECONDS = 60
MAX_CELLS = 25_000_000  # encoded inputs held at once: as many as the largest table has
_NANOSECOND = 1e-9


def search_seconds(
    rows: int,
    queries: int,
    width: int,
    k: int,
    loss: Loss,
    metric: str = "euclidean",
    dimensions: float | None = None,
) -> float:
    """Of predicting `queries` from `rows` training rows of `width` encoded columns, for every K
    up to `k`. Add it up over all splits, folds and maps. `dimensions` is the search's."""
    dimensions = dimensions or width
    if uses_tree(rows, dimensions, k):
        finding = 80 * (k + 20) * 1.8 ** (dimensions - 1)
    else:
        # Euclidean distances come from one matrix product; the others take a loop.
        finding = rows * (9 + width * (0.08 if metric == "euclidean" else 0.6))
    preparing = 15 * width * (rows + queries)
    return _NANOSECOND * (preparing + queries * (finding + k * _nanoseconds_to_predict(loss)))


def _nanoseconds_to_predict(loss: Loss) -> float:
    """For one query and one K, once its neighbours are known."""
    if isinstance(loss, Expectile):
        return 250
    if isinstance(loss, OrderedLoss):
        return 130
    return 15 if isinstance(loss, ClassLoss) else 10


def require_quick(seconds: float, remedies: Sequence[str]) -> None:
    """Refuse a job of so many `seconds` in all. `remedies` are such as "use fewer rows"."""
    if seconds > MAX_SECONDS:
        minutes = round(seconds / 60)
        length = f"about {minutes:,} minutes" if minutes > 1 else "more than a minute"
        raise InputError(
            f"This would take {length} to compute, and the limit is one minute. {_advice(remedies)}"
        )


def require_room(rows: int, width: int, remedies: Sequence[str]) -> None:
    """Refuse inputs that would not fit in memory as `width` encoded columns."""
    if rows * width > MAX_CELLS:
        raise InputError(
            f"Each value of a text input becomes a column, which gives {width:,} columns for "
            f"{rows:,} rows. The limit is {MAX_CELLS:,} cells. {_advice(remedies)}"
        )


def _advice(remedies: Sequence[str]) -> str:
    ways = ", or ".join(filter(None, [", ".join(remedies[:-1]), remedies[-1]]))
    return f"To make the job smaller, {ways}."
