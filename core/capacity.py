"""How the number of labelings grows with the number of points."""

from math import comb

import numpy as np
from scipy.optimize import nnls

from .arrays import Floats
from .shattering import count_labelings


def sauer_bound(n: int, dimension: int) -> int:
    return sum(comb(n, i) for i in range(dimension + 1))


def cover_count(n: int, parameters: int) -> int:
    """The labelings that half-spaces give to n points in general position."""
    return 2 * sauer_bound(n - 1, parameters - 1)


def growth(family: str, most: int, rng: np.random.Generator) -> list[int]:
    """The count on 1..`most` random points of a circle, which are in general position."""
    angles = rng.uniform(0, 2 * np.pi, most)
    X = np.column_stack([np.cos(angles), np.sin(angles)]).round(9)[
        :, : 1 if family == "intervals" else 2
    ]
    return [count_labelings(X[:n], family) for n in range(1, most + 1)]


def separable_share(parameters: int, most: int, runs: int, rng: np.random.Generator) -> Floats:
    """How often 1..`most` Gaussian points with random labels are separable by a half-space with
    an offset. They are, unless the origin is a mixture of the vectors y·(1, x)."""
    signed = rng.standard_normal((runs, parameters + 1, most))
    signed[:, 0] = 1
    signed *= rng.choice([-1, 1], (runs, 1, most))
    signed[:, -1] = 1  # this row makes the mixture's weights sum to 1
    goal, longest = np.eye(parameters + 1)[-1], []
    for vectors in signed:
        low, high = 1, most  # more points never help, so bisect for the last separable n
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (
                (middle, high) if nnls(vectors[:, :middle], goal)[1] > 1e-9 else (low, middle - 1)
            )
        longest.append(low)
    return np.asarray((np.array(longest)[:, None] >= np.arange(1, most + 1)).mean(axis=0))
