"""Scoring predictions against the truth."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Floats, Ints, as_codes
from .errors import InputError
from .losses import Loss
from .progress import chunks


def empirical_risk(loss: Loss, prediction: ArrayLike, truth: ArrayLike) -> float:
    """The mean loss. `prediction` has one value for each true output, or is one constant."""
    losses = loss(prediction, truth)
    if np.ndim(prediction):
        _require_pairs(prediction, truth)
    if losses.size == 0:
        raise InputError("A risk needs at least one example.")
    return float(losses.mean())


def risk_path(loss: Loss, path: Array, truth: Array) -> Floats:
    """The empirical risk of each row of `path`, which has shape (n_models, n)."""
    parts = chunks(len(path), 500_000 // len(truth))
    return np.concatenate([loss(path[part], truth).mean(axis=1) for part in parts])


def standard_error(losses: Floats) -> Floats:
    """Of the mean along the last axis. One example says nothing about it: that gives 0."""
    n = losses.shape[-1]
    return np.asarray(losses.std(axis=-1) / np.sqrt(max(n - 1, 1)))


def confusion_matrix(prediction: ArrayLike, truth: ArrayLike, n_classes: int) -> Ints:
    """Counts [predicted][true]: rows are predictions, the transpose of scikit-learn's."""
    predicted = as_codes(prediction, "predictions", n_classes).astype(np.intp)
    true = as_codes(truth, "outputs", n_classes).astype(np.intp)
    _require_pairs(predicted, true)
    cells = (predicted * n_classes + true).ravel()
    return np.bincount(cells, minlength=n_classes**2).reshape(n_classes, n_classes)


def _require_pairs(prediction: ArrayLike, truth: ArrayLike) -> None:
    if np.shape(prediction) != np.shape(truth):
        raise InputError(
            f"Each true output needs one prediction, but their shapes are {np.shape(truth)} "
            f"and {np.shape(prediction)}."
        )
