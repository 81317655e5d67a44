"""K nearest neighbours, for every K at once.

Order the training set by distance to the query. K-nn predicts the loss's best constant over the
first K outputs, so one ordering gives the predictions of all K.
"""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import Array, Floats, as_points, require_one_each
from learnlab.core.errors import InputError
from learnlab.core.loops import chunks, each_in_threads
from learnlab.core.losses import ClassLoss, Loss
from learnlab.core.neighbors.search import NeighbourSearch

_OUTPUTS_AT_A_TIME = 400_000  # bounds memory
_DISTANCES_AT_A_TIME = 20_000_000  # bounds the time between two reports of progress


def knn_path(
    X: ArrayLike,
    y: ArrayLike,
    queries: ArrayLike,
    k_max: int,
    loss: Loss,
    metric: str = "euclidean",
) -> Array:
    """Predictions of shape (k_max, n_queries): row k-1 is K-nn with K = k.

    `X` is (N, d), `y` is (N,) and `queries` is (n_queries, d). Nothing is scaled. At equal
    distance the earlier row of `X` is nearer; among tied classes the nearest member wins.
    """
    path = compact_path(X, y, queries, k_max, loss, metric)
    return path.astype(np.intp) if isinstance(loss, ClassLoss) else path


def compact_path(
    X: ArrayLike,
    y: ArrayLike,
    queries: ArrayLike,
    k_max: int,
    loss: Loss,
    metric: str = "euclidean",
    dimensions: float | None = None,
) -> Array:
    """`knn_path` with classes in the smallest integer type that holds them, for large maps."""
    if not isinstance(loss, Loss):
        raise InputError(f"The loss must be one such as ZeroOne() or Squared(), not {loss!r}.")
    points, outputs = as_points(X, "inputs"), loss.outputs(y)
    asked = as_points(queries, "queries")
    require_one_each(points, outputs)
    if len(asked) and asked.shape[1] != points.shape[1]:
        raise InputError(
            f"The inputs have {points.shape[1]} variables, but the queries {asked.shape[1]}."
        )
    if not isinstance(k_max, Integral):
        raise InputError(f"K must be a whole number; it is {k_max!r}.")
    k_max = int(k_max)
    search = NeighbourSearch(points, k_max, metric, np.abs(asked).max(initial=0), dimensions)
    size = min(_OUTPUTS_AT_A_TIME // k_max, _DISTANCES_AT_A_TIME // max(1, search.cost))
    if isinstance(loss, ClassLoss):
        size //= 1 + int(outputs.max()) // 16  # votes take room for every class
        outputs = outputs.astype(np.min_scalar_type(outputs.max()))
    dtype = loss.running_best(outputs[:1, None]).dtype
    path = np.empty((k_max, len(asked)), dtype=dtype)

    def predict(part: slice) -> None:
        path[:, part] = loss.running_best(search.nearest(asked[part], outputs).T)

    each_in_threads(predict, chunks(len(asked), size))
    return path


def path_of_the_others(X: Floats, y: Array, k_max: int, loss: Loss, metric: str) -> Array:
    """Shape (k_max, N): each row as K-nn predicts it from all the other rows."""
    search = NeighbourSearch(X, k_max + 1, metric)

    def predict(part: slice) -> Array:
        near = search.nearest(X[part])
        itself = near == np.arange(part.start, part.stop)[:, None]
        itself[:, -1] |= ~itself.any(axis=1)  # earlier copies of a row can crowd it out
        return loss.running_best(y[near[~itself].reshape(-1, k_max).T])

    size = min(_OUTPUTS_AT_A_TIME // k_max, _DISTANCES_AT_A_TIME // search.cost)
    return np.hstack(each_in_threads(predict, chunks(len(X), size)))
