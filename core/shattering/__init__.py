"""Every labeling that a family of classifiers can give to some points, found exactly.

A labeling is a number: bit i is set if point i is +1. Inside, boundary included, is +1.
Coordinates count as the decimals that they were written as, so collinear means collinear.
"""

from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import Floats, as_points
from learnlab.core.errors import InputError
from learnlab.core.shattering.halfplanes import half_planes

VC_DIMENSIONS = {"intervals": 2, "rectangles": 4, "halfplanes": 3, "origin_halfplanes": 2}
MAX_POINTS = {"intervals": 500, "rectangles": 60, "halfplanes": 100, "origin_halfplanes": 500}


def count_labelings(points: ArrayLike, family: str) -> int:
    """Of the 2^n labelings of `points`, how many `family` can give.

    `points` is (n, 2), or a flat list for intervals.
    """
    return len(labelings(points, family))


def labelings(points: ArrayLike, family: str) -> set[int]:
    if family not in VC_DIMENSIONS:
        raise InputError(f"Unknown family {family!r}: choose {', '.join(VC_DIMENSIONS)}.")
    X = as_points(points, "points")
    if not len(X):
        return {0}
    if X.shape[1] != (needed := 1 if family == "intervals" else 2):
        raise InputError(
            f"For {family}, each point needs {needed} coordinate(s), not {X.shape[1]}."
        )
    if len(X) > MAX_POINTS[family]:
        raise InputError(f"Counting is limited to {MAX_POINTS[family]} points for {family}.")
    if family == "intervals":
        return _runs(X[:, 0])
    if family == "rectangles":
        up = _runs(X[:, 1])
        return {across & each for across in _runs(X[:, 0]) for each in up}
    return set(half_planes(X, through_origin=family == "origin_halfplanes"))


def _runs(values: Floats) -> set[int]:
    """An interval takes all the points between two values, or none."""
    below = [0]
    for value in np.unique(values):
        below.append(below[-1] | sum(1 << i for i in np.flatnonzero(values == value).tolist()))
    return {low ^ high for low, high in combinations_with_replacement(below, 2)}
