"""Convex hulls and separating lines in exact arithmetic, so that touching is never rounded away."""

from fractions import Fraction
from math import lcm

from learnlab.core.arrays import Floats

Point = tuple[int, int]


def exact(points: Floats) -> list[Point]:
    """Whole numbers in the same proportions as the decimals that the points were written as:
    (0.1, 0.1), (0.2, 0.2) and (0.3, 0.3) are collinear, although their floats are not."""
    decimals = [Fraction(repr(value)) for value in points.ravel().tolist()]
    unit = lcm(*(value.denominator for value in decimals))
    whole = [value.numerator * (unit // value.denominator) for value in decimals]
    return list(zip(whole[::2], whole[1::2], strict=True))


def turn(a: Point, b: Point, c: Point) -> int:
    """Positive if c is to the left of the line from a to b; zero if it is on it."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def hull(points: list[Point]) -> list[int]:
    """The positions of the convex hull's corners, anticlockwise (Andrew's monotone chain)."""
    order = sorted({point: i for i, point in enumerate(points)}.values(), key=points.__getitem__)
    if len(order) < 3:
        return order
    corners: list[int] = []
    for sweep in (order, order[::-1]):
        chain: list[int] = []
        for i in sweep:
            while len(chain) > 1 and turn(points[chain[-2]], points[chain[-1]], points[i]) <= 0:
                chain.pop()
            chain.append(i)
        corners += chain[:-1]
    return corners


def hulls_are_apart(first: list[Point], second: list[Point]) -> bool:
    """Given each hull's corners in order. Two convex sets are apart exactly if their shadows are,
    along the normal of some edge or, for points and segments on one line, along that line."""
    (x0, y0), (x1, y1) = first[0], second[0]
    directions = [(x1 - x0, y1 - y0)]
    for corners in (first, second):
        edges = zip(corners, corners[1:] + corners[:1], strict=True)
        directions += [(b[1] - a[1], a[0] - b[0]) for a, b in edges]
    for dx, dy in directions:
        one, other = ([dx * x + dy * y for x, y in corners] for corners in (first, second))
        if max(one) < min(other) or max(other) < min(one):
            return True
    return False
