"""How large a table may be."""

import math

from learnlab.core.errors import InputError

MAX_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 100 * 2**20
MAX_ROWS = 100_000
MAX_COLUMNS = 1000
MAX_CELLS = 25_000_000  # counting empty ones, which take memory but no room in a file
MAX_CLASSES = 20
MAX_LEVELS = 50  # different values of a text input
MAX_SIZE = 1e60  # of a number: sums of its fourth power must stay finite


def require_at_most(found: int, limit: int, what: str, slack: int = 0) -> None:
    """`slack` allows for titles, footnotes and row names that have not been removed yet."""
    if found > limit + slack:
        raise InputError(f"The table has more than {limit:,} {what}, which is the limit.")


def require_small(size: int, limit: int, what: str) -> None:
    if size > limit:
        shown = math.ceil(10 * size / 2**20) / 10  # rounded up, so that it exceeds the limit
        raise InputError(f"{what} {shown:,} MB; the limit is {limit // 2**20} MB.")
