"""Fits support vector machines with LIBSVM, the solver behind scikit-learn's SVC and SVR."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints

TUBE = 0.1  # regression ignores smaller errors; in standard deviations of the target
MAX_ITERATIONS = 200_000  # unscaled inputs under the linear kernel can need billions
_CLASSIFICATION, _REGRESSION = 0, 3  # LIBSVM's codes for C-SVC and ε-SVR


@dataclass(frozen=True, eq=False)
class Machines:
    """One machine for numbers, or one for each pair of classes: (0, 1), (0, 2), ..., (1, 2), ..."""

    support: Ints  # the training rows that are support vectors, grouped by class
    counts: Ints  # of them in each class, if there are classes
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
    from sklearn.svm import _libsvm

    if class_weights is not None and len(class_weights) == 1:
        return Machines(np.zeros(0, int), np.zeros(1, int), np.zeros((0, 0)), np.zeros(0))
    # On small data, the checks in SVC and SVR take several times as long as the solver behind them.
    _libsvm.set_verbosity_wrap(0)
    support, _, counts, coefficients, intercepts, *_, stopped, _ = _libsvm.fit(
        np.ascontiguousarray(X, float),
        np.ascontiguousarray(y, float),
        svm_type=_REGRESSION if class_weights is None else _CLASSIFICATION,
        class_weight=np.empty(0) if class_weights is None else class_weights.astype(float),
        kernel=kernel,
        C=C,
        gamma=gamma,
        tol=tol,
        epsilon=TUBE,
        cache_size=200,
        max_iter=MAX_ITERATIONS,
    )
    return Machines(support, counts, coefficients, intercepts, not stopped)
