"""The line (or plane) of least empirical risk under each regression loss, found exactly."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import ROUNDING, Array, Floats, as_points, require_one_each
from learnlab.core.errors import InputError
from learnlab.core.losses import Expectile, Loss, Squared, WeightedQuantileLoss
from learnlab.core.splits import Scaling


@dataclass(frozen=True, eq=False)
class LinearModel:
    intercept: float
    coef: Floats  # (d,)

    def predict(self, X: ArrayLike) -> Floats:
        return self.intercept + as_points(X, "inputs") @ self.coef


def fit_linear(X: ArrayLike, y: ArrayLike, loss: Loss) -> LinearModel:
    """Empirical risk minimisation over intercept + X·coef, with no penalty. `X` is (N, d)."""
    if not isinstance(loss, Squared | Expectile | WeightedQuantileLoss):
        raise InputError(f"A line predicts numbers, but the {loss.name} loss is for classes.")
    inputs, outputs = as_points(X, "inputs"), loss.outputs(y)
    require_one_each(inputs, outputs)
    constant = np.ptp(inputs, axis=0) <= ROUNDING**1.5 * np.abs(inputs.mean(axis=0))
    for column in np.flatnonzero(constant)[:1]:
        which = "The input" if inputs.shape[1] == 1 else f"Variable {column + 1}"
        raise InputError(f"{which} is constant, so no slope can be fitted to it.")
    # In standard units the solvers' tolerances mean the same for all data.
    scale, target = Scaling.fit(inputs), Scaling.fit(outputs[:, None])
    design, z = np.column_stack([np.ones(len(inputs)), scale(inputs)]), target(outputs)
    if (
        not _is_well_conditioned(design.T @ design)
        and np.linalg.matrix_rank(design) < design.shape[1]
    ):
        raise InputError("One variable is a combination of the others, so no single fit is best.")
    if isinstance(loss, WeightedQuantileLoss):
        weights = loss.terms(outputs)[0]
        beta = quantile_fit(design, z, weights / np.median(weights), loss.level)
    else:
        beta = _expectile_fit(design, z, loss if isinstance(loss, Expectile) else Expectile(0.5))
    coef = beta[1:] * target.spread / scale.spread
    return LinearModel(
        float((target.centre + beta[0] * target.spread - coef @ scale.centre)[0]), coef
    )


def _is_well_conditioned(gram: Floats) -> bool:
    return bool(np.linalg.cond(gram) < 1e8)


def _least_squares(design: Floats, y: Floats) -> Floats:
    """The normal equations are many times faster than factorising `design`, but square its
    condition number. Where that is moderate, solving again for the residuals restores the digits."""
    gram = design.T @ design
    if not _is_well_conditioned(gram):
        return np.asarray(np.linalg.lstsq(design, y)[0])
    beta = np.linalg.solve(gram, y @ design)
    return np.asarray(beta + np.linalg.solve(gram, (y - design @ beta) @ design))


def _expectile_fit(design: Floats, y: Floats, loss: Expectile) -> Floats:
    """Least squares with weight τ above the line and 1 - τ below, until no point changes side."""
    beta: Array = _least_squares(design, y)
    while loss.tau != 0.5:
        root = np.sqrt(np.where(y > design @ beta, loss.tau, 1 - loss.tau))
        step = _least_squares(design * root[:, None], y * root) - beta
        if np.array_equal(y > design @ (beta + step), y > design @ beta):
            return np.asarray(beta + step)
        # This is Newton's method, which can cycle unless each step lowers the risk.
        risk = loss(design @ beta, y).sum()
        while np.abs(step).max() > 1e-15 and loss(design @ (beta + step), y).sum() >= risk:
            step /= 2
        if np.abs(step).max() <= 1e-15:
            break
        beta = beta + step
    return beta


def quantile_fit(design: Floats, y: Floats, weights: Floats, tau: float) -> Floats:
    """By the dual linear program: maximise y·a subject to designᵀa = 0 and (τ-1)w ≤ a ≤ τw.

    A point above the line has a = τw, and one below (τ-1)w. So on many rows a rough fit settles
    most of them in advance (Portnoy and Koenker); if that guess proves wrong, fewer are settled.
    """
    from scipy.optimize import linprog  # slow to import, and the first page does without it

    n = len(y)
    bounds = np.column_stack([(tau - 1) * weights, tau * weights])
    side, undecided = np.zeros(n), n
    if n > 1000:
        some = np.random.default_rng(0).choice(n, n // 4, replace=False)
        rough = y - design @ quantile_fit(design[some], y[some], weights[some], tau)
        by_doubt = np.argsort(np.abs(rough) / np.linalg.norm(design, axis=1))
        undecided = int(8 * np.sqrt(n * design.shape[1]))
    while True:
        if n > 1000:
            side = np.sign(rough)
            side[by_doubt[:undecided]] = 0
        free = side == 0
        settled = np.where(side > 0, bounds[:, 1], bounds[:, 0]) * ~free
        solution = linprog(
            -y[free], A_eq=design[free].T, b_eq=-settled @ design, bounds=bounds[free],
            options={"presolve": False, "dual_feasibility_tolerance": 1e-10},
        )  # fmt: skip
        if solution.success:
            beta: Floats = -solution.eqlin.marginals
            if (side * (y - design @ beta) >= -1e-12).all():
                return beta
        elif free.all():
            raise InputError(
                "The targets differ too much in size for this loss to be solved exactly."
            )
        undecided *= 3
