"""Every labeling of a few points, each with a classifier that gives it or the reason that none can."""

from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import Bools, Floats
from learnlab.core.shattering.geometry import exact, hull
from learnlab.core.shattering.halfplanes import half_planes

MAX_POINTS = 10


@dataclass(frozen=True, eq=False)
class Gallery:
    """For each labeling: a classifier that gives it, or the evidence that none can."""

    positive: Bools  # (2^n, n)
    possible: Bools  # (2^n,)
    regions: list[Floats]  # the classifier's +1 region within the square [-1, 1]², as a polygon
    evidence: list[list[Floats]]  # polygons that show why a labeling is impossible
    trapped: Bools  # (2^n, n): negative points that no interval or rectangle can leave out
    weights: Floats | None = None  # (2^n, 3): each half-plane's (β₀, β₁, β₂); NaN if there is none


def gallery(X: Floats, family: str) -> Gallery:
    """`X` is (n, 2), within the square; intervals use its first column."""
    n, nothing = len(X), np.empty((0, 2))
    positive = (np.arange(2**n)[:, None] >> np.arange(n) & 1).astype(bool)
    if family in ("intervals", "rectangles"):
        return _boxes(X, positive, 1 if family == "intervals" else 2)
    planes = half_planes(X, family == "origin_halfplanes")
    both = np.vstack([X, -X])
    whole = exact(both)

    def corners(rows: list[int]) -> Floats:
        return np.asarray(both[[rows[i] for i in hull([whole[row] for row in rows])]])

    members = [[i for i in range(n) if key >> i & 1] for key in range(2**n)]
    if family == "halfplanes":  # the two hulls meet
        hulls = [corners(rows) for rows in members]
        reasons = [list(pair) for pair in zip(hulls, hulls[::-1], strict=True)]
    else:  # the origin lies in the hull of the positives and the mirrored negatives
        pairs = zip(members, members[::-1], strict=True)
        reasons = [[corners(plus + [n + i for i in minus])] for plus, minus in pairs]
    possible = np.array([key in planes for key in range(2**n)])
    weights = np.full((2**n, 3), np.nan)
    weights[list(planes)] = [plane.weights() for plane in planes.values()]
    regions = [_clipped(weights[key]) if key in planes else nothing for key in range(2**n)]
    evidence = [[] if can else reason for can, reason in zip(possible, reasons, strict=True)]
    return Gallery(positive, possible, regions, evidence, np.zeros_like(positive), weights)


def _boxes(X: Floats, positive: Bools, axes: int) -> Gallery:
    """A labeling is possible exactly if the positives' bounding box holds no negative point."""
    used = X[:, :axes]
    low = np.where(positive[..., None], used, np.inf).min(axis=1)
    high = np.where(positive[..., None], used, -np.inf).max(axis=1)
    outside = np.maximum(low[:, None] - used, used - high[:, None]).max(axis=2)
    trapped = ~positive & (outside <= 0)
    possible = ~trapped.any(axis=1)
    room = np.where(positive, 0.2, outside).min(axis=1, keepdims=True).clip(0, 0.2) / 2
    low, high = (low - room).clip(-1, 1), (high + room).clip(-1, 1)
    if axes == 1:
        low, high = (
            np.column_stack([end, np.full(len(end), side)])
            for end, side in ((low, -0.25), (high, 0.25))
        )
    boxes = np.stack(
        [
            low,
            np.column_stack([high[:, 0], low[:, 1]]),
            high,
            np.column_stack([low[:, 0], high[:, 1]]),
        ],
        1,
    )
    regions = [
        box if can and key else box[:0]
        for key, (box, can) in enumerate(zip(boxes, possible, strict=True))
    ]
    evidence = [[] if can else [box] for box, can in zip(boxes, possible, strict=True)]
    return Gallery(positive, possible, regions, evidence, trapped)


def _clipped(weights: Floats) -> Floats:
    square = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
    depth, corners = weights[0] + square @ weights[1:], []
    for i in range(4):
        j = (i + 1) % 4
        if depth[i] >= 0:
            corners.append(square[i])
        if depth[i] * depth[j] < 0:
            corners.append(square[i] + (square[j] - square[i]) * depth[i] / (depth[i] - depth[j]))
    return np.reshape(corners, (-1, 2))


def arrangement(shape: str, n: int) -> Floats:
    """Points in the square, to two decimals."""
    if shape == "line":
        along = np.linspace(-0.8, 0.8, 2 * n + 1)[1::2].round(1 if n <= 8 else 2)
        return np.column_stack([along, along])
    if shape == "grid":
        cells = [
            (x, y)
            for ring in (1, 2, 3)
            for x in range(ring + 1)
            for y in range(ring + 1)
            if max(x, y) == ring
        ]
        return np.asarray(np.array([(0, 0), *cells][:n]) * 0.5 - 0.7, dtype=float).round(2)
    around = n - (shape == "nested" and n > 1)
    # Slightly uneven, so that no two points are opposite or share a coordinate.
    angles = 0.2 + 2 * np.pi * (np.arange(around) + 0.1 * np.sin(2.4 * np.arange(around))) / around
    ring = 0.75 * np.column_stack([np.cos(angles), np.sin(angles)])
    points: Floats = np.vstack([ring, np.tile([0.08, -0.04], (n - around, 1))])
    return points.round(2)
