"""A regular grid of queries, on which a model becomes a picture."""

from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import ROUNDING, Floats


@dataclass(frozen=True)
class Grid:
    """`cells` equal cells along each of one or two axes."""

    ranges: tuple[tuple[float, float], ...]
    cells: int

    @classmethod
    def around(cls, points: Floats, cells: int, margin: float = 0.05) -> "Grid":
        return cls(tuple(padded_range(column, margin) for column in points.T), cells)

    @property
    def shape(self) -> tuple[int, ...]:
        return (self.cells,) * len(self.ranges)

    def edges(self, axis: int) -> Floats:
        return np.linspace(*self.ranges[axis], self.cells + 1)

    def centres(self, axis: int = 0) -> Floats:
        edges = self.edges(axis)
        return (edges[:-1] + edges[1:]) / 2

    def points(self) -> Floats:
        """The cells' centres, shape (cells^d, d), with the first variable changing fastest."""
        mesh = np.meshgrid(*(self.centres(axis) for axis in range(len(self.ranges))))
        return np.stack([coordinate.ravel() for coordinate in mesh], axis=1)

    def contour(self, values: Floats) -> Floats:
        """Shape (n, 2, 2): segments along which `values`, given at the centres, cross zero.

        Marching squares: in each square of four centres, join the crossings on its sides.
        """
        field = np.dstack([*np.meshgrid(self.centres(0), self.centres(1)), values])
        corners = np.stack([field[:-1, :-1], field[:-1, 1:], field[1:, 1:], field[1:, :-1]], axis=2)
        corners = corners[np.isfinite(corners[..., 2]).all(axis=2)]
        following = np.roll(corners, -1, axis=1)
        crosses = (corners[..., 2] > 0) != (following[..., 2] > 0)  # always 0, 2 or 4 sides
        a, b = corners[crosses], following[crosses]
        return np.asarray(a + (b - a) * (a[:, 2:] / (a[:, 2:] - b[:, 2:])))[:, :2].reshape(-1, 2, 2)


def padded_range(values: Floats, margin: float = 0.05) -> tuple[float, float]:
    """The values' range with a margin on both sides; never empty."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    is_constant = high - low <= ROUNDING**1.5 * abs(high)  # up to rounding, as in `Scaling`
    pad = (abs(high) / 10 or 1.0) if is_constant else margin * (high - low)
    return low - pad, high + pad
