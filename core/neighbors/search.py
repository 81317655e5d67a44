"""Exact nearest-neighbour search with one tie rule: at equal distance, the earlier row is first.

A non-negative float sorts like its bit pattern. We overwrite the last 20 bits of each distance
with the row number, so one plain integer sort orders by distance (to about 1e-10) and then by row.
"""

from collections.abc import Callable

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.errors import InputError
from learnlab.core.loops import chunks

# Each metric's Minkowski power, and the cheapest SciPy distance that orders points alike.
METRICS = {
    "euclidean": (2.0, "sqeuclidean"),
    "manhattan": (1.0, "cityblock"),
    "chebyshev": (np.inf, "chebyshev"),
}
_CACHED_CELLS = 2**16  # distances held at a time: they stay in the processor's cache


def distances(points: Floats, query: Floats, metric: str) -> Floats:
    """The distance from each point to one query."""
    return np.asarray(np.linalg.norm(points - query, ord=METRICS[metric][0], axis=1))


def uses_tree(n_rows: int, dimensions: float, k: int) -> bool:
    """A k-d tree pays once it can skip most rows, which takes many rows for each dimension."""
    return dimensions < 16 and n_rows > (k + 20) * 4 * 2**dimensions


class NeighbourSearch:
    """Finds the `k` rows of `points` nearest to any query no larger than `reach`.

    `dimensions` says how many the points fill, if that is fewer than their columns. It only
    chooses the quicker method.
    """

    def __init__(
        self,
        points: Floats,
        k: int,
        metric: str,
        reach: float = 0.0,
        dimensions: float | None = None,
    ) -> None:
        if metric not in METRICS:
            raise InputError(f"Unknown distance {metric!r}: choose {', '.join(METRICS)}.")
        if not 1 <= k <= len(points):
            raise InputError(
                f"K must lie between 1 and the {len(points)} rows of the learning set; it is {k}."
            )
        self._k = k
        self._power, self._scipy_name = METRICS[metric]
        # A power of two rescales exactly, and keeps squares from overflowing or vanishing.
        self._exponent = -int(np.frexp(max(np.abs(points).max(), reach))[1])
        self._rows = _reachable_rows(points, k)
        self._points = np.ldexp(points[self._rows], self._exponent)
        self._bits = np.uint64(max(20, len(self._points).bit_length()))
        self._row_mask = (np.uint64(1) << self._bits) - np.uint64(1)
        self._tree = (
            KDTree(self._points)
            if uses_tree(len(self._rows), dimensions or points.shape[1], k)
            else None
        )
        self._expansion = None
        if metric == "euclidean" and points.shape[1] >= 8 and not self._tree:
            self._centre = self._points.mean(axis=0)
            centred = self._points - self._centre
            norms = (centred**2).sum(axis=1)
            self._expansion = np.vstack([-2 * centred.T, np.ones_like(norms), norms])

    @property
    def cost(self) -> int:
        """Roughly the work that one query takes, in distances."""
        return 16 * self._k if self._tree else len(self._points) * (1 + self._points.shape[1] // 16)

    def nearest(self, queries: Floats, values: Array | None = None) -> Array:
        """Shape (n_queries, k): the neighbours' row numbers, or those rows of `values`."""
        lookup = self._rows if values is None else values[self._rows]
        found = np.empty((len(queries), self._k), dtype=lookup.dtype)
        self._fill(found, np.ldexp(queries, self._exponent), self._k + 1, lookup.take)
        return found

    def _fill(
        self, found: Array, queries: Floats, width: int, lookup: Callable[[Ints], Array]
    ) -> None:
        """Rank the `width` nearest rows, and more for queries whose K-th place ties beyond them."""
        n, k = len(self._points), self._k
        width = min(width, n)
        unsettled = np.zeros(len(queries), dtype=bool)
        for part in chunks(len(queries), max(32, _CACHED_CELLS // (width if self._tree else n))):
            keys = self._sorted_keys(queries[part], width)
            level = keys >> self._bits
            keys &= self._row_mask
            rows = keys.view(np.int64)
            _join_split_ties(level, rows, n)
            found[part] = lookup(rows[:, :k])
            if width < n:
                unsettled[part] = level[:, -1] - level[:, k - 1] <= 1
        if unsettled.any():
            # Heavy ties come from coarse data, whose queries repeat: search each one once.
            distinct, inverse = np.unique(queries[unsettled], axis=0, return_inverse=True)
            again = np.empty((len(distinct), k), dtype=found.dtype)
            # Without a tree each pass computes all distances, beside which a wide sort is cheap.
            self._fill(again, distinct, max(2 * width + 8, 0 if self._tree else n // 16), lookup)
            found[unsettled] = again[inverse.ravel()]

    def _sorted_keys(self, queries: Floats, width: int) -> Array:
        rows: Array
        if self._tree:
            found = self._tree.query(queries, width, p=self._power)
            distance, rows = np.asarray(found[0]), np.asarray(found[1])
            if self._power == 2:
                distance *= distance
        else:
            distance, rows = _shortlist(self._all_distances(queries), width)
        keys: Array = distance.view(np.uint64)
        keys &= ~self._row_mask
        keys |= rows.astype(np.uint64)
        if keys.shape[1] > 2 * width:
            keys.partition(width - 1, axis=1)
            keys = keys[:, :width].copy()
        keys.sort(axis=1)
        return np.ascontiguousarray(keys[:, :width])

    def _all_distances(self, queries: Floats) -> Floats:
        if self._expansion is not None:
            # |q - x|² = |q|² - 2 q·x + |x|² is one matrix product. It loses digits only where the
            # result is tiny beside the norms, and those few distances are computed directly.
            centred = queries - self._centre
            norms = (centred**2).sum(axis=1, keepdims=True)
            squares: Floats = np.hstack([centred, norms, np.ones_like(norms)]) @ self._expansion
            tiny = np.flatnonzero(squares < 1e-3 * norms)
            if len(tiny) < squares.size / 50:
                query, row = np.divmod(tiny, len(self._points))
                squares[query, row] = ((queries[query] - self._points[row]) ** 2).sum(axis=1)
                return squares
        return np.asarray(cdist(queries, self._points, self._scipy_name))  # type: ignore[call-overload]


def _shortlist(distance: Floats, width: int) -> tuple[Floats, Ints]:
    """Some distances of each query, and their rows: among them, the `width` smallest.

    Deal the rows into groups. The smallest lie in the `width` groups with the smallest minima, and
    finding minima is several times quicker than partitioning.
    """
    n_queries, n = distance.shape
    size = int(np.sqrt(n / width) / 2)
    if size < 4:
        return distance, np.arange(n)
    groups = n // size
    minima = distance[:, : size * groups].reshape(n_queries, size, groups).min(axis=1)
    best = minima.argpartition(width - 1, axis=1)[:, :width, None]
    members = (best + groups * np.arange(size)).reshape(n_queries, -1)
    left_over = np.tile(np.arange(size * groups, n), (n_queries, 1))
    rows = np.hstack([members, left_over])
    return np.take_along_axis(distance, rows, axis=1), rows


def _join_split_ties(level: Array, rows: Array, n_rows: int) -> None:
    """Cutting off bits can part two equal distances by one unit. Put such rows back in order."""
    flat = level.ravel()
    parted = np.flatnonzero(flat[1:] - flat[:-1] == 1)
    if parted.size:
        queries = np.unique(parted // level.shape[1])
        affected = level[queries]
        group = np.cumsum(np.diff(affected, axis=1, prepend=affected[:, :1]) > 1, axis=1)
        rows[queries] = np.sort(group * n_rows + rows[queries], axis=1) % n_rows


def _reachable_rows(points: Floats, k: int) -> Ints:
    """Of identical points only the first k can ever be neighbours: leave out the rest."""
    first = np.sort(points[:, 0])
    if not (first[k:] == first[:-k]).any():
        return np.arange(len(points))
    order = np.lexsort(points.T)  # stable, so copies stay in row order
    surplus = (points[order[k:]] == points[order[:-k]]).all(axis=1)
    return np.sort(np.concatenate([order[:k], order[k:][~surplus]]))
