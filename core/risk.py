"""Scoring predictions against the truth."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import ROUNDING, Array, Floats, Ints, as_codes, count_by_row
from learnlab.core.errors import InputError
from learnlab.core.loops import chunks
from learnlab.core.losses import Loss


def empirical_risk(loss: Loss, prediction: ArrayLike, truth: ArrayLike) -> float:
    """The mean loss. `prediction` has one value for each true output, or is one constant."""
    losses = loss(prediction, truth)
    if np.ndim(prediction):
        _require_pairs(prediction, truth)
    if losses.size == 0:
        raise InputError("A risk needs at least one example.")
    return float(losses.mean())


def loss_path(loss: Loss, path: Array, truth: Array) -> Iterator[Floats]:
    """The losses of `path`, of shape (n_models, n), a few models at a time to bound memory."""
    return (loss(path[part], truth) for part in chunks(len(path), 500_000 // len(truth)))


def risk_path(loss: Loss, path: Array, truth: Array) -> Floats:
    """The empirical risk of each row of `path`."""
    return np.concatenate([losses.mean(axis=1) for losses in loss_path(loss, path, truth)])


def first_minimum(risks: Floats) -> int:
    """Among risks that are least up to rounding, the first."""
    return int(np.argmax(risks <= risks.min() * (1 + ROUNDING)))


def leaders(risks: Array) -> Ints:
    """For each place, the first place until then with the least risk."""
    least = np.minimum.accumulate(risks)
    improves = np.diff(least, prepend=least[0] + 1) < 0
    return np.maximum.accumulate(np.arange(len(risks)) * improves)


def standard_error(losses: Floats) -> Floats:
    """Of the mean along the last axis. One example says nothing about it: that gives 0."""
    n = losses.shape[-1]
    return np.asarray(losses.std(axis=-1) / np.sqrt(max(n - 1, 1)))


def confusion_matrix(prediction: ArrayLike, truth: ArrayLike, n_classes: int) -> Ints:
    """Counts [predicted][true]: rows are predictions, the transpose of scikit-learn's."""
    predicted = as_codes(prediction, "predictions", n_classes)
    true = as_codes(truth, "outputs", n_classes)
    _require_pairs(predicted, true)
    return np.asarray(confusion_path(predicted.reshape(1, -1), true.ravel(), n_classes)[0])


def confusion_path(path: Ints, truth: Ints, n_classes: int) -> Ints:
    """Shape (n_models, C, C): the confusion matrix of each row of `path`."""
    true = truth.astype(np.intp)
    counts = [
        count_by_row(path[part].astype(np.intp) * n_classes + true, n_classes**2)
        for part in chunks(len(path), 2**16 // max(1, len(true)))
    ]
    return np.concatenate(counts).reshape(-1, n_classes, n_classes)


def _require_pairs(prediction: ArrayLike, truth: ArrayLike) -> None:
    if np.shape(prediction) != np.shape(truth):
        raise InputError(
            f"Each true output needs one prediction, but their shapes are {np.shape(truth)} "
            f"and {np.shape(prediction)}."
        )
