"""K-nn on every cell of a grid. The result is that of `knn_path`, found several times faster.

On a grid a squared distance is a column's term plus a row's, so two small tables give all of
them. They are sorted as 32-bit integers with the output in the low bits, which is quick but
coarse; the few cells where that leaves the order in doubt go to the exact search.
"""

import numpy as np

from learnlab.core.arrays import Array, Bools, Floats
from learnlab.core.data.grid import Grid
from learnlab.core.loops import chunks, each_in_threads
from learnlab.core.losses import ClassLoss, Loss
from learnlab.core.neighbors import compact_path
from learnlab.core.neighbors.search import NeighbourSearch
from learnlab.core.splits import Scaling

_MAX_POINTS = 600  # with more, sorting them all costs more than searching
_DOUBT = 3  # units: two rounded terms put each distance off by less than 2


def knn_map(
    X: Floats, y: Array, grid: Grid, k_max: int, loss: Loss, metric: str, scale: Scaling
) -> Array:
    """Shape (k_max, *grid.shape). `scale` applies to both `X` and the grid."""
    points, classify = scale(X), isinstance(loss, ClassLoss)
    # Under the other distances whole areas tie, and would all be in doubt.
    few = len(points) <= _MAX_POINTS / (1 if classify else 2)
    if not (few and len(grid.shape) == 2 and metric == "euclidean"):
        path = compact_path(points, y, scale(grid.points()), k_max, loss, metric)
        return path.reshape(k_max, *grid.shape)

    centres = scale(np.column_stack([grid.centres(0), grid.centres(1)]))
    exact = NeighbourSearch(points, k_max, metric, reach=np.abs(centres).max())
    values, tags = (None, y) if classify else np.unique(y, return_inverse=True)
    tags = tags.astype(np.min_scalar_type(tags.max()))
    bits = int(tags.max()).bit_length()
    outputs = np.asarray if values is None else values.take

    terms = np.abs(centres[:, None] - points).transpose(2, 0, 1)  # (axis, cell, point)
    terms = (terms / terms.max()) ** 2
    across, up = (terms * (2 ** (31 - bits) - 2**13)).astype(np.uint32, order="C") << np.uint32(
        bits
    )
    # Each copy of a point goes just out of doubt behind the one before, as the tie rule asks. Any
    # other point that falls among them is then within doubt of one.
    across += ((_DOUBT + 1) * _earlier_copies(points) << bits | tags).astype(np.uint32)

    path = np.empty((k_max, *grid.shape), dtype=loss.running_best(outputs(tags[:1, None])).dtype)

    def predict(rows: slice) -> None:
        near = np.empty((k_max, rows.stop - rows.start, grid.cells), dtype=tags.dtype)
        doubtful = np.empty(near.shape[1:], dtype=bool)
        for part in chunks(len(doubtful), 2**18 // across.size):
            keys = np.repeat(up[rows][part, None], grid.cells, axis=1)
            keys += across
            keys.sort()
            doubtful[part] = _too_close(keys, _DOUBT << bits)
            # Turning one row at a time stays within the processor's cache.
            by_row = keys[..., :k_max].transpose(0, 2, 1).astype(tags.dtype, order="C")
            near[:, part] = by_row.transpose(1, 0, 2)
        near &= tags.dtype.type(2**bits - 1)
        row, column = np.nonzero(doubtful)
        if len(row):
            queries = np.column_stack([centres[column, 0], centres[rows][row, 1]])
            near[:, row, column] = exact.nearest(queries, tags).T
        path[:, rows] = loss.running_best(outputs(near.reshape(k_max, -1))).reshape(near.shape)

    size = (2_700_000 // max(3, 2**bits - 1) if classify else 200_000) // (k_max * grid.cells)
    each_in_threads(predict, chunks(grid.cells, size))
    return path


def _earlier_copies(points: Floats) -> Array:
    same = (points[:, None, 0] == points[:, 0]) & (points[:, None, 1] == points[:, 1])
    return np.asarray(np.tril(same, -1).sum(axis=1))


def _too_close(keys: Array, gap: int) -> Bools:
    """The cells in which two sorted keys differ by less than `gap`."""
    flat = keys.ravel()
    close = np.zeros(keys.shape[:-1], dtype=bool)
    close.ravel()[np.flatnonzero(flat[1:] - flat[:-1] < gap) // keys.shape[-1]] = True
    return close
