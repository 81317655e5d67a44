"""What a job will cost, worked out from its size, so that too large a one is refused at once.

Nothing is timed while the app runs: a link must open, or be refused, on every machine alike. The
constants in each learner's `seconds` are processor times on one core, fitted to the quicker of
several measurements. A job near the limit is therefore run rather than refused.
"""

from collections.abc import Sequence

from learnlab.core.errors import InputError

MAX_SECONDS = 60
MAX_CELLS = 25_000_000  # encoded inputs held at once: as many as the largest table has
PATIENCE = 4  # seconds that a simulation may spend on more runs than it must have


def require_quick(seconds: float, remedies: Sequence[str]) -> None:
    """Refuse a job of so many `seconds` in all. `remedies` are such as "use fewer rows"."""
    if seconds > MAX_SECONDS:
        minutes = round(seconds / 60)
        length = f"about {minutes:,} minutes" if minutes > 1 else "more than a minute"
        raise InputError(
            f"This would take {length} to compute, and the limit is one minute. {_advice(remedies)}"
        )


def affordable_runs(seconds: float, least: int, most: int) -> int:
    """How often to repeat a simulation in which one run takes so many `seconds`."""
    return max(least, min(most, int(PATIENCE / seconds)))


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
