"""K-nn on every cell of a grid. The result is that of `knn_path`, found several times faster.

On a grid a squared distance is a column's term plus a row's, so two small tables give all of
them. Each distance becomes one 32-bit *key*, whose low bits hold a *tag* for the point's output:

    | squared distance, rounded to whole units | tag |

One integer sort of a cell's keys then lists the outputs, nearest first. The rounding is coarse, so
the few cells where it leaves the order in doubt go to the exact search.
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
_KEY_BITS = 32
_SPARE_UNITS = 2**13  # kept free in each term, for pushing back the copies of a point
_KEYS_AT_A_TIME = 2**18  # they stay in the processor's cache
_VOTES_AT_A_TIME, _NUMBERS_AT_A_TIME = 2_700_000, 200_000  # bound one thread's memory


def knn_map(
    points: Floats, y: Array, grid: Grid, k_max: int, loss: Loss, metric: str, scale: Scaling
) -> Array:
    """Shape (k_max, *grid.shape). `scale` takes the grid into the units of `points`."""
    classify = isinstance(loss, ClassLoss)
    # Under the other distances whole areas tie, and would all be in doubt.
    few = len(points) <= _MAX_POINTS / (1 if classify else 2)
    if not (few and len(grid.shape) == 2 and metric == "euclidean"):
        path = compact_path(points, y, scale(grid.points()), k_max, loss, metric)
        return path.reshape(k_max, *grid.shape)

    centres = scale(np.column_stack([grid.centres(0), grid.centres(1)]))
    exact = NeighbourSearch(points, k_max, metric, reach=np.abs(centres).max())
    # A class is its own tag, and a number's tag is its rank among the distinct outputs.
    values, tags = (None, y) if classify else np.unique(y, return_inverse=True)
    tags = tags.astype(np.min_scalar_type(tags.max()))
    tag_bits = int(tags.max()).bit_length()
    unit = 1 << tag_bits  # one unit of distance, in a key
    tag_mask = unit - 1
    outputs = np.asarray if values is None else values.take
    across, up = _key_terms(centres, points, tags, tag_bits)
    path = np.empty((k_max, *grid.shape), dtype=loss.running_best(outputs(tags[:1, None])).dtype)

    def predict(rows: slice) -> None:
        near = np.empty((k_max, rows.stop - rows.start, grid.cells), dtype=tags.dtype)
        doubtful = np.empty(near.shape[1:], dtype=bool)
        for part in chunks(len(doubtful), _KEYS_AT_A_TIME // across.size):
            keys = np.repeat(up[rows][part, None], grid.cells, axis=1)
            keys += across
            keys.sort()
            doubtful[part] = _too_close(keys, _DOUBT * unit)
            # Narrowing the type keeps a key's low bits, and the mask below leaves only its tag.
            # Turning one row at a time stays within the processor's cache.
            by_row = keys[..., :k_max].transpose(0, 2, 1).astype(tags.dtype, order="C")
            near[:, part] = by_row.transpose(1, 0, 2)
        near &= tags.dtype.type(tag_mask)
        row, column = np.nonzero(doubtful)
        if len(row):
            queries = np.column_stack([centres[column, 0], centres[rows][row, 1]])
            near[:, row, column] = exact.nearest(queries, tags).T
        path[:, rows] = loss.running_best(outputs(near.reshape(k_max, -1))).reshape(near.shape)

    at_a_time = _VOTES_AT_A_TIME // max(3, tag_mask) if classify else _NUMBERS_AT_A_TIME
    each_in_threads(predict, chunks(grid.cells, at_a_time // (k_max * grid.cells)))
    return path


def _key_terms(centres: Floats, points: Floats, tags: Array, tag_bits: int) -> tuple[Array, Array]:
    """Two tables of shape (cells, points): a cell's keys are `across[column] + up[row]`."""
    gaps = np.abs(centres[:, None] - points).transpose(2, 0, 1)  # (axis, cell, point)
    # Two terms are added, so each may fill half of the range above the tag.
    largest_term = 2 ** (_KEY_BITS - tag_bits) // 2 - _SPARE_UNITS
    units = ((gaps / gaps.max()) ** 2 * largest_term).astype(np.uint32, order="C")
    # Each copy of a point goes just out of doubt behind the one before, as the tie rule asks. Any
    # other point that falls among them is then within doubt of one.
    units[0] += ((_DOUBT + 1) * _earlier_copies(points)).astype(np.uint32)
    across, up = units << np.uint32(tag_bits)
    return across | tags.astype(np.uint32), up


def _earlier_copies(points: Floats) -> Array:
    same = (points[:, None, 0] == points[:, 0]) & (points[:, None, 1] == points[:, 1])
    return np.asarray(np.tril(same, -1).sum(axis=1))


def _too_close(keys: Array, gap: int) -> Bools:
    """The cells in which two sorted keys differ by less than `gap`."""
    flat = keys.ravel()
    close = np.zeros(keys.shape[:-1], dtype=bool)
    close.ravel()[np.flatnonzero(flat[1:] - flat[:-1] < gap) // keys.shape[-1]] = True
    return close
