"""Judging scores for two classes, before and after a threshold turns them into predictions.

An example is predicted positive if its score is at least the threshold.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import Array, Bools, Floats, Ints, as_codes, as_numbers
from learnlab.core.errors import InputError


@dataclass(frozen=True, eq=False)
class Roc:
    """One point for each distinct score, from the highest down, after one for the threshold ∞."""

    thresholds: Floats
    false_positives: Ints
    true_positives: Ints

    @property
    def fpr(self) -> Floats:
        """The false positive rate, FP / (FP + TN)."""
        return np.asarray(self.false_positives / self.false_positives[-1])

    @property
    def tpr(self) -> Floats:
        """The true positive rate or recall, TP / (TP + FN)."""
        return np.asarray(self.true_positives / self.true_positives[-1])

    @property
    def precision(self) -> Floats:
        """TP / (TP + FP). It is NaN at the first point, where nothing is predicted positive."""
        called = self.true_positives + self.false_positives
        return np.append(np.nan, self.true_positives[1:] / called[1:])

    @property
    def auc(self) -> float:
        """The area under the curve: the chance that a random positive has a higher score than a
        random negative. Tied scores give a slanted piece, so they count half."""
        return float(np.diff(self.fpr) @ (self.tpr[1:] + self.tpr[:-1]) / 2)

    @property
    def average_precision(self) -> float:
        """The area under the precision-recall curve, drawn as steps."""
        return float(np.diff(self.tpr) @ self.precision[1:])

    def points_at(self, thresholds: ArrayLike) -> Ints:
        """For any thresholds, the places on the curve that make the same predictions."""
        return np.searchsorted(-self.thresholds, -np.asarray(thresholds), side="right") - 1

    def confusion(self, thresholds: ArrayLike) -> Ints:
        """Shape (thresholds, 2, 2): counts [predicted][true], with the negative class first."""
        counts = np.column_stack([self.false_positives, self.true_positives])
        called = counts[self.points_at(thresholds)]
        return np.stack([counts[-1] - called, called], axis=1)


def roc(scores: ArrayLike, truth: ArrayLike) -> Roc:
    """The ROC curve. A higher score speaks for the positive class, whose `truth` is 1 or True."""
    values, codes = as_numbers(scores, "scores"), as_codes(truth, "true classes", 2)
    if values.ndim != 1 or values.shape != codes.shape:
        raise InputError(
            "The scores and the true classes must be flat lists of equal length, but their shapes "
            f"are {values.shape} and {codes.shape}. Give only the positive class's scores."
        )
    if codes.all() or not codes.any():
        raise InputError("A ROC curve needs at least one positive and one negative example.")
    order = np.argsort(-values)
    ranked = values[order]
    last_of_ties = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
    found = np.cumsum(codes[order], dtype=np.intp)[last_of_ties]
    return Roc(
        np.append(np.inf, ranked[last_of_ties]),
        np.append(0, last_of_ties + 1 - found),
        np.append(0, found),
    )


def log_loss(probabilities: Floats, positive: Bools) -> Floats:
    """The mean of −ln(the probability of the true class), for both classes' probabilities of shape
    (..., n, 2). It is infinite if a true class had probability 0."""
    with np.errstate(divide="ignore"):
        losses = -np.log(np.where(positive, probabilities[..., 1], probabilities[..., 0]))
    return np.asarray(losses.mean(axis=-1))


def brier_score(probabilities: Floats, positive: Bools) -> Floats:
    """The mean squared error of the positive class's probability, for the same shapes."""
    return np.asarray(((probabilities[..., 1] - positive) ** 2).mean(axis=-1))


def bin_of(scores: Array, edges: Floats) -> Ints:
    """A bin holds its left edge, as a threshold does. The outer bins hold all that lies beyond."""
    return np.searchsorted(edges[1:-1], scores, side="right")
