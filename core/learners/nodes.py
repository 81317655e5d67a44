"""Decision trees as plain arrays. scikit-learn grows them; they predict and paint maps from here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Bools, Floats, Ints
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.loops import chunks
from learnlab.core.splits import Scaling

TIES = "Where two splits are equally good, scikit-learn may choose the other one."
_PAIRS_AT_A_TIME = 15_000  # of a tree and a query; so many stay in the processor's cache


def whole(value: object, what: str) -> int:
    if not isinstance(value, Real) or not 1 <= float(value) <= 10_000 or float(value) % 1:
        raise InputError(f"{what} must be a whole number from 1 to 10,000, not {value!r}.")
    return int(float(value))


@dataclass(frozen=True, eq=False)
class Nodes:
    """The nodes of one or more trees. Each asks whether x[column] > threshold.

    A leaf is its own child, so a query that has arrived stays there.
    """

    roots: Ints  # (trees,); each tree's nodes follow its root
    column: Ints
    threshold: Floats
    children: Ints  # (nodes, 2): for the answers no and yes

    @property
    def is_leaf(self) -> Bools:
        return np.asarray(self.children[:, 0] == np.arange(len(self.children)))

    def descend(self, queries: Floats, at: Ints, rows: Ints) -> Ints:
        """One level down from the nodes `at`, for those `rows` of the C-contiguous `queries`."""
        asked = queries.take(rows * queries.shape[1] + self.column.take(at))
        return np.asarray(self.children.take(2 * at + (asked > self.threshold.take(at))))

    def leaves(self, queries: Floats, trees: int) -> Ints:
        """Shape (trees, n): where each query ends in each of the first trees."""
        queries, roots = np.ascontiguousarray(queries), self.roots[:trees]
        groups = chunks(trees, _PAIRS_AT_A_TIME // max(len(queries), 1))
        return np.vstack([self._leaves_below(roots[group], queries) for group in groups])

    def _leaves_below(self, roots: Ints, queries: Floats) -> Ints:
        ends = np.repeat(roots, len(queries))
        at, places = ends, np.arange(len(ends))
        rows = np.tile(np.arange(len(queries)), len(roots))
        while len(at):
            at = self.descend(queries, at, rows)
            moving = np.isfinite(self.threshold.take(at))
            if 3 * np.count_nonzero(moving) <= 2 * len(at):  # dropping only a few would not pay
                ends[places] = at
                kept = np.flatnonzero(moving)
                at, places, rows = at.take(kept), places.take(kept), rows.take(kept)
        return ends.reshape(len(roots), -1)

    def part(self, first: int, trees: int) -> tuple["Nodes", slice]:
        """Some trees that follow one another, and where their nodes are among all the nodes."""
        start, *_, end = np.append(self.roots, len(self.column))[first : first + trees + 1]
        own, roots = slice(start, end), self.roots[first : first + trees] - start
        return Nodes(roots, self.column[own], self.threshold[own], self.children[own] - start), own

    def levels(self) -> Iterator[Ints]:
        """The nodes at depth 0, 1, 2 and so on."""
        level, splits = self.roots, ~self.is_leaf
        while len(level):
            yield level
            level = self.children[level[splits[level]]].ravel()


class Canvas:
    """A grid on which each node is a rectangle.

    Neighbouring rows or columns that no threshold separates are painted as one. A grid on one
    input has one row.
    """

    def __init__(self, nodes: Nodes, grid: Grid, scaling: Scaling) -> None:
        splits, sizes = ~nodes.is_leaf, [1, 1]
        cuts = np.zeros(len(splits), dtype=np.intp)
        self._merged = []  # for each axis, the place of each of the grid's cells on the canvas
        for axis in range(len(grid.shape)):
            centres = (grid.centres(axis) - scaling.centre[axis]) / scaling.spread[axis]
            own = splits & (nodes.column == axis)
            first_above = np.searchsorted(centres, nodes.threshold[own], side="right")
            starts = np.union1d([0, grid.cells], first_above)
            cuts[own], sizes[axis] = np.searchsorted(starts, first_above), len(starts) - 1
            self._merged.append(np.searchsorted(starts, np.arange(grid.cells), side="right") - 1)
        self.shape = sizes[1], sizes[0]

        # A child has its parent's box, with one side moved to the cut.
        self._boxes = boxes = np.zeros((len(splits), 2, 2), dtype=np.intp)  # node, axis, end
        boxes[nodes.roots, :, 1] = sizes
        for level in nodes.levels():
            parents = level[splits[level]]
            for child, end in zip(nodes.children[parents].T, (1, 0), strict=True):
                boxes[child] = boxes[parents]
                boxes[child, nodes.column[parents], end] = cuts[parents]
        self.shows: Bools = np.asarray((boxes[..., 0] < boxes[..., 1]).all(axis=1))

    def rectangles(self, nodes: Ints) -> list[tuple[slice, slice]]:
        sides = self._boxes[nodes].reshape(-1, 4).tolist()
        return [(slice(low, high), slice(left, right)) for left, right, low, high in sides]

    def on_grid(self, painted: Array) -> Array:
        """From shape (steps, *self.shape) to (steps, *grid.shape)."""
        wide = painted.take(self._merged[0], axis=2)
        return wide[:, 0] if len(self._merged) == 1 else wide.take(self._merged[1], axis=1)


class Grower:
    """Fits scikit-learn's trees to inputs in any units, without its checks on every tree.

    They round inputs to float32, and treat those within 1e-7 as equal. So each column is scaled
    to about 2¹⁰⁰ by a power of two, which changes no rounding.
    """

    def __init__(self, X: Floats, estimator: Any) -> None:
        self._estimator = estimator
        self._origin = _origin(X)
        shifted = X - self._origin
        self._power = 100 - np.frexp(np.abs(shifted).max(axis=0))[1]
        self._X = np.ldexp(shifted, self._power, out=shifted).astype(np.float32, order="C")
        self._grown: list[Any] = []

    def grow(self, y: Array, weights: Floats | None = None) -> Floats:
        """Adds a tree. Returns each node's mean output, or its shares of the classes in `y`."""
        from sklearn import config_context

        with config_context(skip_parameter_validation=True, assume_finite=True):
            tree = self._estimator.fit(self._X, y, sample_weight=weights, check_input=False).tree_
        self._grown.append(tree)
        return np.array(tree.value[:, 0])

    def last_leaves(self) -> Ints:
        """The leaf of each training row in the newest tree."""
        return np.asarray(self._grown[-1].apply(self._X))

    def nodes(self) -> Nodes:
        def joined(name: str) -> Array:
            return np.concatenate([getattr(tree, name) for tree in self._grown])

        sizes = [tree.node_count for tree in self._grown]
        roots = np.cumsum([0, *sizes[:-1]])
        children = np.column_stack([joined("children_left"), joined("children_right")])
        is_leaf = children[:, 0] < 0
        children += np.repeat(roots, sizes)[:, None]
        children[is_leaf] = np.flatnonzero(is_leaf)[:, None]
        column = np.where(is_leaf, 0, joined("feature"))
        rounded = joined("threshold")
        threshold = np.where(rounded == 0, 0, _before_rounding(rounded))  # not 1e-76, on screen
        threshold = np.ldexp(threshold, -self._power[column])
        threshold = np.where(is_leaf, np.inf, threshold + self._origin[column])
        return Nodes(roots, column.astype(np.int32), threshold, children)


def output_scaling(y: Floats) -> Scaling:
    """scikit-learn stops splitting at a variance of 2e-16, so a small range is enlarged, exactly."""
    return Scaling(_origin(y), np.ldexp(1.0, np.minimum(np.frexp(np.ptp(y))[1], 0)))


def _origin(values: Floats) -> Floats:
    """0, as in scikit-learn, unless the values share leading digits that would crowd out the rest."""
    low = values.min(axis=0)
    return np.where(np.abs(low) / 1000 > np.ptp(values, axis=0), low, 0)


def _before_rounding(threshold: Floats) -> Floats:
    """The largest x with float32(x) ≤ threshold, so that queries need no rounding."""
    nearest = threshold.astype(np.float32)
    below = np.where(nearest > threshold, np.nextafter(nearest, -np.inf), nearest)
    halfway = (below.astype(np.float64) + np.nextafter(below, np.inf)) / 2
    return np.where(halfway.astype(np.float32) > below, np.nextafter(halfway, -np.inf), halfway)


def among_all_classes(shares: Floats, present: Sequence[int] | Ints, classes: int) -> Floats:
    """Gives the absent classes their columns of zeros."""
    if len(present) == classes:
        return shares
    widened = np.zeros((*shares.shape[:-1], classes))
    widened[..., present] = shares
    return widened
