"""K-nn for two classes and an odd K, however large, without ordering the neighbours.

Of K = 2m - 1 neighbours, the majority goes to the class that is first to have m. Call the distance
to a class's m-th nearest member its *reach*. Class 1 wins where its *lead*, the reach of class 0
less its own, is positive. The points come from a continuous distribution, so no distances tie.

Moving a query by d changes each reach by at most d, and so the lead by at most 2d. A map is filled
from coarse to fine, and most cells are settled by a neighbour's lead, without any search.
"""

from collections.abc import Iterator

import numpy as np
from scipy.spatial import KDTree

from learnlab.core.arrays import Array, Bools, Floats
from learnlab.core.loops import chunks

_FEW = 128  # members, whose distances are quicker to rank than to search for
_COARSEST = 8  # cells between the first queries of a map
_SMOOTH = 100  # from this m on, a reach is close to the mean of those on either side
_DISTANCES_AT_A_TIME = 2**16  # they stay in the processor's cache


class Majority:
    def __init__(self, X: Floats, y: Array, k: int) -> None:
        self._m = (k + 1) // 2
        self._classes = [_Members(X[y == code], self._m) for code in (0, 1)]

    def predict(self, queries: Floats) -> Array:
        return np.asarray(np.greater(*self._reaches(queries)), np.uint8)

    def map(self, across: Floats, up: Floats) -> Array:
        """Shape (len(up), len(across)), for evenly spaced coordinates."""
        if min(len(each) for each in self._classes) < self._m:
            return np.full((len(up), len(across)), len(self._classes[1]) >= self._m, np.uint8)
        # For each cell: its place, its two reaches or guesses at them, and the lead it is sure of.
        cells = np.zeros((5, len(up), len(across)))
        cells[0], cells[1] = across, up[:, None]
        stride = 2 if sum(map(len, self._classes)) <= _FEW else _COARSEST
        first = cells[:, ::stride, ::stride]
        first[2:4] = self._reaches(first[:2].reshape(2, -1).T).reshape(first[2:4].shape)
        first[4] = first[2] - first[3]
        while stride := stride // 2:
            self._fill_odd_rows(cells[:, ::stride, :: 2 * stride])
            self._fill_odd_rows(cells[:, ::stride, ::stride].swapaxes(1, 2))
        return np.asarray(cells[4] > 0, np.uint8)

    def _fill_odd_rows(self, cells: Floats) -> None:
        new, known = cells[:, 1::2], cells[2:, ::2]
        if not new.size:
            return
        rows = np.arange(new.shape[1])
        before, after = known[:, : len(rows)], known.take(rows + 1, axis=1, mode="clip")
        moved = np.abs(cells[:2, 1, 0] - cells[:2, 0, 0]).max()
        lead = np.where(np.abs(before[2]) > np.abs(after[2]), before[2], after[2])
        new[2:4], new[4] = (before[:2] + after[:2]) / 2, lead - np.copysign(2 * moved, lead)
        doubtful = np.abs(lead) <= 2 * moved
        asked = new[:, doubtful]
        new[2:, doubtful] = self._settle(asked[:2].T, asked[2:4])

    def _settle(self, queries: Floats, reaches: Floats) -> Floats:
        """From guesses at the reaches to the last three entries of the queries' cells."""
        lead, unsure = np.zeros(len(queries)), np.ones(len(queries), dtype=bool)
        if self._m >= _SMOOTH:
            # Counting is far quicker than ranking. Move the guesses towards one another: if the
            # nearer class has m members within its radius and the other has not, that lead is sure.
            radii = reaches + (reaches[::-1] - reaches) / 8
            lead = radii[0] - radii[1]
            unsure = ~self._classes[0].confirms(queries, radii[0], lead < 0)
            unsure |= ~self._classes[1].confirms(queries, radii[1], lead > 0) | (lead == 0)
        reaches[:, unsure] = found = self._reaches(queries[unsure])
        lead[unsure] = found[0] - found[1]
        return np.vstack([reaches, lead])

    def _reaches(self, queries: Floats) -> Floats:
        return np.array([each.reach(queries) for each in self._classes])


class _Members:
    """The points of one class."""

    def __init__(self, points: Floats, m: int) -> None:
        self._m, self._terms = m, np.vstack([-2 * points.T, _norms(points)])
        searched = len(points) > max(_FEW, 20 * m)
        self._tree = KDTree(points, compact_nodes=False, balanced_tree=False) if searched else None

    def __len__(self) -> int:
        return int(self._terms.shape[1])

    def reach(self, queries: Floats) -> Floats:
        if self._tree:
            return np.ravel(self._tree.query(queries, [self._m])[0])
        squares = np.full(len(queries), np.inf)
        if len(self) >= self._m:
            for part, table in self._squares(queries, np.float64):
                table.partition(self._m - 1, axis=1)
                squares[part] = table[:, self._m - 1]
        return np.asarray(np.sqrt(np.abs(squares + _norms(queries))))

    def confirms(self, queries: Floats, radii: Floats, is_within: Bools) -> Bools:
        """Whether each reach is surely within its radius or, where not `is_within`, beyond it."""
        counts, norms = np.empty(len(queries), dtype=int), _norms(queries)
        # Single precision is twice as fast, and the limits allow for its rounding.
        rounding = 32 * np.finfo(np.float32).eps * (norms + self._terms[2].max())
        limits = (radii**2 - norms + np.where(is_within, -rounding, rounding)).astype(np.float32)
        for part, table in self._squares(queries, np.float32):
            counts[part] = (table < limits[part, None]).view(np.uint8).sum(axis=1, dtype=np.uint32)
        return np.asarray((counts >= self._m) == is_within)

    def _squares(self, queries: Floats, dtype: type[np.floating]) -> Iterator[tuple[slice, Array]]:
        """For some queries at a time: the squared distances, less each query's squared norm."""
        extended, terms = np.ones((len(queries), 3), dtype), self._terms.astype(dtype)
        extended[:, :2] = queries
        size = min(len(queries), 1 + _DISTANCES_AT_A_TIME // len(self))
        table = np.empty((size, len(self)), dtype)
        for part in chunks(len(queries), size):
            yield part, np.matmul(extended[part], terms, out=table[: part.stop - part.start])


def _norms(points: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", points, points))
