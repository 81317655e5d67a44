"""Every labeling that half-planes can give, by turning a line through all directions exactly."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import isqrt

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.shattering.geometry import Point, exact


@dataclass(frozen=True)
class HalfPlane:
    """+1 where normal·x ≥ offset."""

    normal: Point
    offset: Fraction

    def weights(self) -> Floats:
        """(β₀, β₁, β₂), scaled into the range of floats."""
        size = max(map(abs, self.normal))
        return np.array(
            [-self.offset / size, *(Fraction(each, size) for each in self.normal)], dtype=float
        )


def half_planes(X: Floats, through_origin: bool) -> dict[int, HalfPlane]:
    """Each possible labeling, with the roomiest half-plane found that gives it.

    As the normal turns, the order of the points along it changes only where it is perpendicular
    to a difference of two points (through the origin: to a point). So one normal from each arc
    between those directions is enough, with the directions themselves for the boundary cases.
    """
    *points, (unit, _) = exact(np.vstack([X, [1, 1]]))
    spans = (
        points
        if through_origin
        else [(a[0] - b[0], a[1] - b[1]) for a, b in combinations(points, 2)]
    )
    critical, between = _directions(spans)
    found: dict[int, tuple[int, Point, int]] = {}  # labeling: room, normal, twice the offset

    def offer(labeling: int, gap: int, length: int, twice_offset: int) -> None:
        room = (gap << 40) // length
        if labeling not in found or room > found[labeling][0]:
            found[labeling] = room, normal, twice_offset

    for normal in between + critical * through_origin:
        depths, length = [normal[0] * x + normal[1] * y for x, y in points], _length(normal)
        if through_origin:
            inside = sum(1 << i for i, depth in enumerate(depths) if depth >= 0)
            offer(inside, min(map(abs, depths)), length, 0)
            continue
        margin = max(1, unit * length // 5)
        inside, above = 0, max(depths) + margin
        for depth, i in sorted(((depth, i) for i, depth in enumerate(depths)), reverse=True):
            if depth < above:
                offer(inside, above - depth, length, above + depth)
            inside, above = inside | 1 << i, depth
        offer(inside, margin, length, 2 * above - margin)
    return {
        key: HalfPlane(normal, Fraction(twice, 2 * unit))
        for key, (_, normal, twice) in found.items()
    }


def _length(vector: Point) -> int:
    return isqrt(vector[0] ** 2 + vector[1] ** 2)


def _directions(spans: list[Point]) -> tuple[list[Point], list[Point]]:
    """The normals of `spans` and of the axes, anticlockwise, and one direction between each two."""

    def angle(vector: Point) -> Fraction:  # not the angle itself, but exact and in the same order
        share = Fraction(vector[0], abs(vector[0]) + abs(vector[1]))
        return 1 - share if vector[1] >= 0 else 3 + share

    normals = [
        (side * -y, side * x) for x, y in [*spans, (1, 0), (0, 1)] if x or y for side in (1, -1)
    ]
    critical = [
        normal for _, normal in sorted({angle(normal): normal for normal in normals}.items())
    ]
    pairs = zip(critical, critical[1:] + critical[:1], strict=True)
    between = [
        (a[0] * _length(b) + b[0] * _length(a), a[1] * _length(b) + b[1] * _length(a))
        for a, b in pairs
    ]
    return critical, between
