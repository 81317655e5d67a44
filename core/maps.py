"""K-nn on every cell of a grid. The result is that of `knn_path`, found several times faster.

On a grid a distance is a column's term combined with a row's, so two small tables give all of
them. They are sorted as 32-bit integers, which is quick but coarse; the few cells where that
leaves the order in doubt go to the exact search.
"""

import numpy as np

from .arrays import Array, Floats
from .grid import Grid
from .losses import ClassLoss, Loss
from .neighbors import compact_path
from .progress import chunks, each_in_threads
from .search import NeighbourSearch
from .splits import Scaling

_MAX_POINTS = 256  # with more, too many cells are in doubt


def knn_map(
    X: Floats, y: Array, grid: Grid, k_max: int, loss: Loss, metric: str, scale: Scaling
) -> Array:
    """Shape (k_max, *grid.shape). `scale` applies to both `X` and the grid."""
    points = scale(X)
    if len(grid.shape) != 2 or len(points) > _MAX_POINTS:
        path = compact_path(points, y, scale(grid.points()), k_max, loss, metric)
        return path.reshape(k_max, *grid.shape)

    centres = scale(np.column_stack([grid.centres(0), grid.centres(1)]))
    exact = NeighbourSearch(points, k_max, metric, reach=np.abs(centres).max())
    outputs = y.astype(np.min_scalar_type(y.max())) if isinstance(loss, ClassLoss) else y
    tags = _tags(points)
    bits = int(tags.max()).bit_length()
    output_of = np.zeros(1 << bits, dtype=outputs.dtype)
    output_of[tags] = outputs

    terms = np.abs(centres[:, None] - points).transpose(2, 0, 1)  # (axis, cell, point)
    terms = (terms / terms.max()) ** (2 if metric == "euclidean" else 1)
    across, up = (terms * (2 ** (31 - bits) - 1)).astype(np.uint32, order="C") << np.uint32(bits)
    across |= tags
    if metric == "chebyshev":
        up |= tags
    combine = np.maximum if metric == "chebyshev" else np.add

    def predict(rows: slice) -> Array:
        near = np.empty((k_max, rows.stop - rows.start, grid.cells), dtype=outputs.dtype)
        doubtful = np.empty(near.shape[1:], dtype=bool)
        for part in chunks(len(doubtful), 2**17 // across.size):
            keys = combine(up[rows][part, None], across)
            keys.sort()
            doubtful[part] = _too_close(keys, bits)
            keys &= np.uint32(len(output_of) - 1)
            near[:, part] = output_of.take(keys[..., :k_max], mode="wrap").transpose(2, 0, 1)
        row, column = np.nonzero(doubtful)
        queries = np.column_stack([centres[column, 0], centres[rows][row, 1]])
        near[:, row, column] = exact.nearest(queries, outputs).T
        return loss.running_best(near.reshape(k_max, -1))

    size = 600_000 // (k_max * grid.cells * outputs.itemsize**0.5)
    parts = each_in_threads(predict, chunks(grid.cells, int(size)))
    return np.concatenate(parts, axis=1).reshape(k_max, *grid.shape)


def _tags(points: Floats) -> Array:
    """Low bits that identify each point. Identical points, and only they, get consecutive tags,
    in row order: so they sort by the tie rule, and leave no doubt."""
    order = np.lexsort(points.T)
    moves = np.diff(points[order], axis=0).any(axis=1)
    tags = np.zeros(len(points), dtype=np.uint32)
    tags[order[1:]] = np.cumsum(1 + moves)
    return tags + 1  # never 0, so that no other two keys can be consecutive


def _too_close(keys: Array, bits: int) -> Array:
    """The cells in which two sorted keys lie within their rounding errors, of under 2 units."""
    flat = keys.ravel()
    gaps = flat[1:] - flat[:-1]
    gaps -= np.uint32(2)  # a gap of 1, between identical points, wraps round to the largest
    close = np.zeros(keys.shape[:-1], dtype=bool)
    close.ravel()[np.flatnonzero(gaps < 3 << bits) // keys.shape[-1]] = True
    return close
