"""The best weights for a sum of terms under a ridge or a lasso penalty, in scikit-learn's units.

| Fit | What is minimised |
|---|---|
| Logistic | Σ log loss + penalty·‖w‖²/2, or + penalty·‖w‖₁ |
| Ridge | Σ error² + penalty·‖w‖² |
| Lasso | mean error²/2 + penalty·‖w‖₁ |
| Quantile lasso | mean quantile loss + penalty·‖w‖₁ |

The intercept is never penalised. Expectiles tilt the squares, and APE weights the quantile loss.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg import helmert, lapack

from learnlab.core.arrays import ROUNDING, Array, Floats
from learnlab.core.errors import InputError
from learnlab.core.learners.base import Job, Values
from learnlab.core.learners.newton import LogLoss, Smooth, TiltedSquares, minimise
from learnlab.core.linear import quantile_fit
from learnlab.core.loops import each
from learnlab.core.losses import ClassLoss, Expectile, Loss, Squared, WeightedQuantileLoss
from learnlab.core.splits import Scaling

_SECONDS_TO_FIT = 5  # beyond this, the labs train on a sample


@dataclass(frozen=True, eq=False)
class Weights:
    """The scores are intercepts + slopes @ (terms - centre): one for each class that is present,
    or a single one in regression."""

    centre: Floats  # (terms,)
    intercepts: Floats  # (scores, steps)
    slopes: Floats  # (scores, steps, terms)
    warnings: list[str]


def require_penalty(penalty: Any) -> None:
    if not isinstance(penalty, int | float | np.number) or not 0 <= float(penalty) < np.inf:
        raise InputError(f"The penalty must be a number that is 0 or more; it is {penalty!r}.")


def fit_weights(terms: Floats, y: Array, loss: Loss, penalties: Values, lasso: bool) -> Weights:
    """With a ridge penalty above 0, the quantile losses are fitted as the squared loss."""
    scaling = Scaling.fit(terms)
    standard = scaling(terms) / np.sqrt(len(y))
    standard[
        :, np.ptp(standard, axis=0) <= ROUNDING**1.5 * np.abs(scaling.centre / scaling.spread)
    ] = 0
    if lasso:
        columns, lengths, back = standard.T, scaling.spread * np.sqrt(len(y)), None
    else:
        columns, lengths, back = _principal_axes(standard, scaling.spread * np.sqrt(len(y)))
    design = np.vstack([np.full(len(y), len(y) ** -0.5), columns])
    # The penalty on each column's own weight, for a penalty of 1 on the terms' weights.
    prices = np.append(0, np.maximum(lengths, 1e-100) ** (-1.0 if lasso else -2.0))
    if isinstance(loss, ClassLoss):
        found, warnings = _logistic(design, y, prices, penalties, lasso)
    else:
        found, warnings = _regression(design, y, loss, prices, penalties, lasso)
    slopes = found[..., 1:] / lengths
    slopes = slopes if back is None else slopes @ back
    return Weights(scaling.centre, found[..., 0] / np.sqrt(len(y)), slopes, warnings)


def _principal_axes(standard: Floats, lengths: Floats) -> tuple[Floats, Floats, Floats]:
    """The thin SVD of `standard * lengths`, as (Uᵀ, s, Vᵀ). Along its axes both the squared error
    and the ridge penalty are plain sums. The rank is decided before the `lengths` are applied, so
    that a term in small units is not mistaken for rounding."""
    u, s, vt = np.linalg.svd(standard, full_matrices=False)
    rank = np.count_nonzero(s > 1e-13 * s[0])
    varies = standard.any(axis=0)
    core = s[:rank, None] * vt[:rank] * lengths * varies
    if rank == 0 or lengths[varies].max() < 1e4 * lengths[varies].min():
        turn, sizes, back = np.linalg.svd(core, full_matrices=False)
    else:  # Jacobi's method is slower, but finds small singular values beside huge ones
        sizes, right, turn, work, _, _ = lapack.dgejsv(core.T, joba=2, jobr=0)
        sizes, back = sizes * work[0] / work[1], right.T
    return turn.T @ u[:, :rank].T, sizes, back * varies


def _logistic(
    design: Floats, y: Array, prices: Floats, penalties: Values, lasso: bool
) -> tuple[Floats, list[str]]:
    is_class = (y == np.unique(y)[:, None]).astype(float)
    count = len(is_class)
    flat = np.zeros((count, len(design)))  # the best model that ignores the inputs
    flat[:, 0] = np.log(is_class.sum(axis=1) / is_class[0].sum()) * np.sqrt(len(y))
    if count == 1:
        return np.zeros((1, len(penalties), len(design))), [""] * len(penalties)
    # Two classes share one score. More have one each, and under ridge these add up to 0.
    contrasts = np.eye(2)[:, 1:] if count == 2 else np.eye(count) if lasso else helmert(count).T
    loss = LogLoss(is_class, contrasts)
    fits = _descend(loss, design, contrasts.T @ flat, prices, penalties, lasso)
    # Using `flat` itself keeps the tie between equally large classes exact.
    found = [contrasts @ w if w[:, 1:].any() else flat for w, _ in fits]
    return np.stack(found, axis=1), [warning for _, warning in fits]


def _regression(
    design: Floats, y: Floats, loss: Loss, prices: Floats, penalties: Values, lasso: bool
) -> tuple[Floats, list[str]]:
    target, n = Scaling.fit(y[:, None]), len(y)
    z, unit = target(y), float(target.spread[0])

    def by_linear_program(penalty: float) -> tuple[Floats, str]:
        assert isinstance(loss, WeightedQuantileLoss)
        weights = loss.terms(y)[0] / loss.terms(y).mean()
        # A row and its negative, both with output 0, add |w| to the quantile loss. At a price of
        # 2n a weight is certain to be 0, so larger prices would only strain the solver.
        price = np.minimum(penalty * n**1.5 * prices, 2 * n**1.5)
        rows, price = np.eye(len(design))[price > 0], price[price > 0]
        w = quantile_fit(
            np.vstack([design.T * np.sqrt(n), rows, -rows]),
            np.append(z, np.zeros(2 * len(rows))),
            np.concatenate([weights, price, price]),
            loss.level,
        )
        return np.where(np.abs(w) < ROUNDING**1.5, 0, w)[None] * np.sqrt(n), ""

    is_linear = isinstance(loss, WeightedQuantileLoss)
    if is_linear and lasso:
        fits = each(by_linear_program, penalties)
    elif lasso or isinstance(loss, Expectile):
        squares = TiltedSquares(z, loss.tau if isinstance(loss, Expectile) else 0.5)
        start, prices = np.zeros((1, len(design))), prices * (n / unit if lasso else 1)
        fits = _descend(squares, design, start, prices, penalties, lasso)
    else:
        plain = (design @ z)[None]  # least squares, since the design is orthonormal
        fits = [
            by_linear_program(0)
            if is_linear and not penalty
            else (plain / (1 + penalty * prices), "")
            for penalty in penalties
        ]
    found = unit * np.stack([w for w, _ in fits], axis=1)
    found[..., 0] += target.centre * np.sqrt(n)
    return found, [warning for _, warning in fits]


def _descend(
    loss: Smooth, design: Floats, flat: Floats, prices: Floats, penalties: Values, lasso: bool
) -> list[tuple[Floats, str]]:
    """Each fit starts from the one before, unless the result would then depend on which other
    steps were asked for: if it stops early, or if collinear terms give the lasso several minima."""
    is_unique = not lasso or _has_independent_rows(design[design.any(axis=1)])
    start, none = flat, np.zeros(len(prices))

    def fit(penalty: float) -> tuple[Floats, str]:
        nonlocal start
        both = (none, penalty * prices) if lasso else (penalty * prices, none)
        w, warning = minimise(loss, design, start, *both)
        if warning and start is not flat:
            w, warning = minimise(loss, design, flat, *both)
        start = w if is_unique and not warning else flat
        return w, warning

    return each(fit, penalties)


def _has_independent_rows(design: Floats) -> bool:
    return (
        len(design) <= design.shape[1] and float(np.linalg.eigvalsh(design @ design.T)[0]) > 1e-10
    )


def fitting_seconds(job: Job, terms: int, penalties: Values, lasso: bool) -> float:
    """Of `fit_weights`."""
    rank, fits, penalised = min(terms, job.rows) + 1, len(penalties), any(penalties)
    width, scores = rank, max(1, job.classes - 1)  # the lasso too keeps no more terms than rows
    lightness = 1.0
    if lasso and job.classes and min(penalties) > 0:
        # A useless term's pull grows with √rows. A penalty near that keeps few terms, in few steps.
        lightness = min(1, 0.01 * job.rows**0.5 / min(penalties))
        width = max(min(rank, 20), round(rank * lightness ** (1 / 3)))
    preparing = (
        2e5 + job.rows * terms * 40 + (0 if lasso else (job.rows + 2 * rank) * terms * rank * 0.7)
    )
    each_row = scores * (scores + 1) / 2 * (width * (2 + 0.06 * width) + 10) + 25 * scores
    newton_step = 6e4 + job.rows * each_row + 0.03 * (scores * width) ** 3 * (3 if lasso else 1)
    if lasso:  # with more terms than rows, or one-hot ones, every fit starts afresh
        afresh = 15 if terms >= job.rows else 3 if terms > job.dimensions else 1
        newton_step *= max(1, afresh * lightness)
    if isinstance(job.loss, WeightedQuantileLoss) and (lasso or not penalised):
        one_fit = 3e6 + job.rows * (6000 + terms * (300 + 10 * width))
    elif job.classes:
        one_fit = newton_step * (4 if fits > 1 else 12 if penalised else 55)
    else:
        one_fit = 3 * newton_step if lasso or isinstance(job.loss, Expectile) else 0
    return 1e-9 * (preparing + fits * one_fit)


def affordable_rows(rows: int, seconds: float) -> int:
    """How many to train on, if all `rows` take so many `seconds`. Small sets are never cut."""
    fewer = 1000 * max(1, int(rows * _SECONDS_TO_FIT / seconds / 1000))
    return rows if seconds <= _SECONDS_TO_FIT else min(rows, fewer)


def estimator(penalty: float, loss: Loss, lasso: bool) -> Any:
    """scikit-learn's nearest to `fit_weights`."""
    from sklearn import linear_model as sk

    if isinstance(loss, ClassLoss):
        settings: dict[str, Any] = {"max_iter": 10_000, "tol": 1e-8}
        offered = sk.LogisticRegression().get_params()
        if lasso and penalty:
            # Before scikit-learn 1.8, `l1_ratio` was None and `penalty` chose the lasso.
            settings |= {"penalty": "l1"} if offered["l1_ratio"] is None else {"l1_ratio": 1}
            settings |= {"solver": "saga", "random_state": 0}
        # scikit-learn 1.10, which needs Python 3.12, replaced C by alpha = 1/C.
        strength = {"alpha": penalty} if "alpha" in offered else {"C": 1 / (penalty or 1e-12)}
        return sk.LogisticRegression(**settings, **strength)
    if isinstance(loss, WeightedQuantileLoss) and (lasso or not penalty):
        return sk.QuantileRegressor(quantile=loss.level, alpha=penalty)
    if not penalty:
        return sk.LinearRegression(
            **({"tol": 1e-13} if "tol" in sk.LinearRegression().get_params() else {})
        )
    return sk.Lasso(penalty, max_iter=100_000, tol=1e-8) if lasso else sk.Ridge(penalty)


def estimator_differences(loss: Loss, under_own_loss: bool) -> str:
    if isinstance(loss, ClassLoss):
        return (
            "scikit-learn's solver stops sooner, so a point very near a boundary can change class. "
            "Where the page says that the fit was stopped, the two can differ more."
        )
    if isinstance(loss, Expectile):
        return "scikit-learn has no expectile regression, so this code fits under squared loss."
    if isinstance(loss, Squared) or not under_own_loss:
        return ""
    if loss.name == "APE":
        return "This code fits under absolute loss. For APE, pass sample_weight = 1/|y| to fit."
    return "Several fits can have the same least loss, and scikit-learn may choose another of them."
