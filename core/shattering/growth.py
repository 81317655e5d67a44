"""How the number of labelings grows with the number of points."""

from math import comb

import numpy as np
from scipy.optimize import nnls

from learnlab.core.arrays import Floats
from learnlab.core.shattering import count_labelings

# We know no formula for the growth function of rectangles. Up to this many points, the tests
# try every arrangement, and none has more labelings than `richest_points`.
RECTANGLES_SEARCHED = 9


def sauer_bound(n: int, dimension: int) -> int:
    return sum(comb(n, i) for i in range(dimension + 1))


def cover_count(n: int, parameters: int) -> int:
    """The labelings that half-spaces give to n points in general position."""
    return 2 * sauer_bound(n - 1, parameters - 1)


def richest_points(family: str, n: int) -> Floats:
    """The n points to which `family` gives the most labelings, as far as we know."""
    x = np.arange(1.0, n + 1)
    if family == "intervals":  # any distinct points
        return x[:, None]
    if family == "rectangles":  # two falling lines: any two points of each span their own box
        return np.column_stack([x, (n // 2 - x) % n])
    return np.column_stack([x, x**2])  # no three on a line, and no two in line with the origin


def growth(family: str, most: int) -> list[int]:
    """The growth function on 1..`most` points, or a lower bound where `is_exact` is false."""
    return [count_labelings(richest_points(family, n), family) for n in range(1, most + 1)]


def is_exact(family: str, n: int) -> bool:
    """Whether a theorem or a full search shows that no n points beat `richest_points`."""
    return family != "rectangles" or n <= RECTANGLES_SEARCHED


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
