"""Fits support vector machines with scikit-learn's SVC and SVR, and keeps only their arrays."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints

TUBE = 0.1  # regression ignores smaller errors; in standard deviations of the target
MAX_ITERATIONS = 200_000  # unscaled inputs under the linear kernel can need billions


@dataclass(frozen=True, eq=False)
class Machines:
    """One machine for numbers, or one for each pair of classes: (0, 1), (0, 2), ..., (1, 2), ..."""

    support: Ints  # the training rows that are support vectors, grouped by class
    counts: Ints  # of them in each class
    coefficients: Floats  # (classes − 1, support): a vector's weight against each other class
    intercepts: Floats  # (machines,)
    converged: bool = True

    def weights(self) -> Floats:
        """Shape (machines, support), with 0 where a machine does not use a vector."""
        if len(self.intercepts) <= 1:
            return self.coefficients
        ends = np.cumsum(self.counts)
        of_class = list(map(slice, ends - self.counts, ends))
        weights = np.zeros((len(self.intercepts), len(self.support)))
        for row, (i, j) in zip(weights, combinations(range(len(ends)), 2), strict=True):
            row[of_class[i]] = self.coefficients[j - 1, of_class[i]]
            row[of_class[j]] = self.coefficients[i, of_class[j]]
        return weights


def solve(
    X: Floats,
    y: Array,
    class_weights: Floats | None,
    kernel: str,
    C: float,
    gamma: float = 0,
    tol: float = 1e-3,
) -> Machines:
    """`y` has classes 0, 1, ..., all present, or else numbers and no `class_weights`."""
    from sklearn.svm import SVC, SVR

    if class_weights is not None and len(class_weights) == 1:
        return Machines(np.zeros(0, int), np.zeros(1, int), np.zeros((0, 0)), np.zeros(0))
    settings = {"kernel": kernel, "C": C, "gamma": gamma, "tol": tol, "max_iter": MAX_ITERATIONS}
    if class_weights is None:
        model = SVR(epsilon=TUBE, **settings)
    else:
        model = SVC(class_weight=dict(enumerate(class_weights.tolist())), **settings)
    # The path reports an early stop itself, and warnings cannot be caught safely among threads.
    model._warn_from_fit_status = lambda: None
    model.fit(X, y)
    # With two classes scikit-learn turns the signs round. We keep one rule: + is the first class.
    sign = -1 if class_weights is not None and len(class_weights) == 2 else 1
    coefficients, intercepts = sign * model.dual_coef_, sign * model.intercept_
    return Machines(
        model.support_, model.n_support_, coefficients, intercepts, not model.fit_status_
    )
