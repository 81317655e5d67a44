"""The linear support vector machine on two classes, whose outputs are ±1.

It minimises ‖w‖²/2 + C·Σ max(0, 1 − y·score), where score = b + w·x. The margin is the band in which
the score lies between −1 and +1. It is 2/‖w‖ wide, so a small ‖w‖ is a wide margin.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from learnlab.core.arrays import Array, Bools, Floats
from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.core.learners import scikit
from learnlab.core.learners.svm import Svm, class_weights
from learnlab.core.learners.svm_solver import Machines, solve
from learnlab.core.lessons.perceptron import extended
from learnlab.core.loops import each
from learnlab.core.losses import Loss

COSTS = tuple(C for C in Svm("linear").values(0) if C >= 0.01)
GROUPS = "Two small groups"
UNSEEN = 1e-3  # a smaller change in a score may be the solver's own error
_FLAT = 0.01  # scores that differ by less are equal: the true w is 0


@dataclass(frozen=True, eq=False)
class Lines:
    """Row i of each array belongs to the SVM with the i-th value of C."""

    weights: Floats  # (b, w₁, w₂, ...)
    margins: Floats  # y·score, for each example
    is_support: Bools
    converged: Bools

    @property
    def widths(self) -> Floats:
        """Infinite where w = 0."""
        lengths = np.linalg.norm(self.weights[:, 1:], axis=1)
        return np.asarray(np.divide(2, lengths, np.full(len(lengths), np.inf), where=lengths > 0))

    @property
    def violates(self) -> Bools:
        """Inside the margin, or beyond it on the wrong side."""
        return self.margins < 1 - UNSEEN

    @property
    def is_wrong(self) -> Bools:
        return self.margins <= 0


def fit_lines(
    X: Floats, y: Array, loss: Loss, costs: Sequence[float], precise: bool = True
) -> Lines:
    """A cost matrix as the `loss` multiplies each class's C, as it does in the labs. A `precise`
    fit runs for longer than theirs, so that a line which should hold still does."""
    scikit.load()
    codes, by_class = (y > 0).astype(int), class_weights(loss, 2)

    def fit_at(C: float) -> Machines:
        fit = solve(X, codes, by_class, "linear", C, tol=1e-5) if precise else None
        # Where the best w is 0, the solver may never reach that precision.
        return fit if fit and fit.converged else solve(X, codes, by_class, "linear", C)

    fits = each(fit_at, costs)
    weights, is_support = np.zeros((len(fits), 1 + X.shape[1])), np.zeros((len(fits), len(X)), bool)
    for row, supports, fit in zip(weights, is_support, fits, strict=True):
        # The solver's score is positive for the first class, and ours for the second.
        row[0], w = -fit.intercepts[0], -fit.weights()[0] @ X[fit.support]
        row[1:] = w if np.ptp(X @ w) > _FLAT else 0
        supports[fit.support] = True
    converged = np.array([fit.converged for fit in fits])
    return Lines(weights, y * (weights @ extended(X).T), is_support, converged)


def hinge(margins: Floats) -> Floats:
    return np.maximum(0, 1 - margins)


def at_most(data: Dataset, pair: Sequence[str], most: int, seed: int) -> Dataset:
    """Random rows without blanks, among which is one of every class, however rare."""
    sample = data.sample(pair).shuffled(seed)
    firsts = np.unique(sample.y, return_index=True)[1]
    if len(firsts) < 2:
        raise InputError(f"Only one class has rows without a blank in {pair[0]} and {pair[-1]}.")
    order = np.concatenate([firsts, np.delete(np.arange(len(sample)), firsts)])
    rows = np.sort(sample.rows[order[:most]])
    return replace(data, values=data.values[rows], codes=np.asarray(data.codes)[rows], ids=None)


def two_groups(seed: int, n: int = 30) -> Dataset:
    """Points in two discs that do not meet: few enough to follow each one on a projector."""
    rng, codes = np.random.default_rng(seed), np.arange(n) % 2
    radii, angles = np.sqrt(rng.random(n)), rng.uniform(0, 2 * np.pi, n)
    X = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    X += np.outer(2 * codes - 1, [1.1, 0.7])
    return Dataset(GROUPS, ("x1", "x2"), X, "class", ("A", "B"), codes)
