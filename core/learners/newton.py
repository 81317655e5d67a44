"""Newton's method for a smooth convex loss of linear scores, plus a ridge or a lasso penalty.

Weights have shape (scores, columns), and the design (columns, n). Its columns should have length 1,
so that the tolerances mean the same for all data. Each fit runs until only rounding is left, so
where it starts does not show in the result.
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Protocol

import numpy as np

from learnlab.core.arrays import Bools, Floats

_MOST_STEPS = 100
UNBOUNDED = "Some classes separate perfectly, so the weights kept growing and the fit was stopped."
UNFINISHED = f"The fit did not converge in {_MOST_STEPS} steps: a larger penalty helps."


class Smooth(Protocol):
    def __call__(self, scores: Floats) -> tuple[float, Floats, Floats]:
        """The total loss of `scores` (m, n), its gradient (m, n) and its curvature (m, m, n)."""


@dataclass(frozen=True, eq=False)
class TiltedSquares:
    """Half the sum of squares, with weight 2τ on outputs above the fit and 2(1 - τ) below."""

    y: Floats
    tau: float

    def __call__(self, scores: Floats) -> tuple[float, Floats, Floats]:
        errors = scores - self.y
        weights = np.where(errors < 0, 2 * self.tau, 2 * (1 - self.tau))
        return float(np.vdot(weights * errors, errors)) / 2, weights * errors, weights[None]


@dataclass(frozen=True, eq=False)
class LogLoss:
    """Minus the log-likelihood, where the classes' scores are `contrasts @ scores`."""

    is_class: Floats  # (C, n), of 0 and 1
    contrasts: Floats  # (C, m)

    def __call__(self, scores: Floats) -> tuple[float, Floats, Floats]:
        contrasts = self.contrasts
        logits = np.dot(contrasts, scores)
        logits -= logits.max(axis=0)
        odds = np.exp(np.maximum(logits, -100))  # subnormal numbers would slow every product
        total = odds.sum(axis=0)
        chances = odds / total
        mean = contrasts.T @ chances
        curvature = (contrasts.T[:, None] * contrasts.T) @ chances - mean[:, None] * mean
        loss = np.log(total).sum() - np.vdot(logits, self.is_class)
        return float(loss), contrasts.T @ (chances - self.is_class), curvature


def minimise(
    loss: Smooth, design: Floats, start: Floats, ridge: Floats, lasso: Floats
) -> tuple[Floats, str]:
    """The w that minimises loss(w @ design) + Σ ridge·w²/2 + Σ lasso·|w|, where each column has
    its own penalties; and a warning, or ""."""
    ridge, lasso = np.tile(ridge, len(start)), np.tile(lasso, len(start))
    is_sparse, is_logistic = lasso.any(), isinstance(loss, LogLoss)
    may_diverge = is_logistic and not is_sparse and not ridge.any()

    def at(w: Floats) -> tuple[float, Floats, Floats]:
        total, slope, curvature = loss(w.reshape(start.shape) @ design)
        return total + float(ridge @ w**2 / 2 + lasso @ np.abs(w)), slope, curvature

    w = start.ravel()
    cost, slope, curvature = at(w)
    for _ in range(_MOST_STEPS):
        if may_diverge and cost < 0.01:  # every example has a probability above 99%
            return w.reshape(start.shape), UNBOUNDED
        gradient = (slope @ design.T).ravel() + ridge * w
        if is_sparse:
            columns = _worth_moving(*(a.reshape(start.shape) for a in (w, gradient, lasso)))
            moved, step = np.tile(columns, len(start)), np.zeros(len(w))
            hessian = _hessian(design[columns], curvature, ridge[moved])
            step[moved] = (
                _lasso_minimum(hessian, gradient[moved], w[moved], lasso[moved]) - w[moved]
            )
        else:
            hessian = _hessian(design, curvature, ridge)
            step = np.asarray(np.linalg.solve(hessian, -gradient), float)
        gain = -gradient @ step - lasso @ (np.abs(w + step) - np.abs(w))
        if gain <= 1e-10 * max(cost, 0.01):
            # Where no minimum exists the gain vanishes too, but the scores keep moving.
            moving = is_logistic and np.abs(step.reshape(start.shape) @ design).max() > 0.5
            if not moving and np.abs(step).max() > 1e-12:
                w = w + step
            return w.reshape(start.shape), UNBOUNDED if moving else ""
        size = 1.0
        while (trial := at(w + size * step))[0] > cost - 1e-4 * size * gain:
            size /= 2
            if size < 1e-12:
                return w.reshape(start.shape), UNFINISHED
        w, (cost, slope, curvature) = w + size * step, trial
    return w.reshape(start.shape), UNFINISHED


def _worth_moving(w: Floats, gradient: Floats, lasso: Floats) -> Bools:
    """The columns in use, and a few more whose slopes most exceed their penalties. The lasso
    leaves most weights at 0, so on wide data this keeps the Hessian small."""
    chosen = np.asarray(((w != 0) | (lasso == 0)).any(axis=0))
    excess = np.where(chosen, -np.inf, (np.abs(gradient) - lasso).max(axis=0))
    chosen[np.argsort(-excess)[: 20 + chosen.sum() // 2]] = True
    return chosen


def _hessian(design: Floats, curvature: Floats, ridge: Floats) -> Floats:
    m, width = len(curvature), len(design)
    blocks = np.empty((m, width, m, width))
    for a, b in combinations_with_replacement(range(m), 2):
        blocks[a, :, b] = blocks[b, :, a] = (design * curvature[a, b]) @ design.T
    hessian = blocks.reshape(m * width, -1)
    # A little damping makes a singular system solvable, and does not move the minimum.
    hessian.flat[:: m * width + 1] += 1e-12 * hessian.diagonal() + 1e-14 + ridge
    return hessian


def _lasso_minimum(hessian: Floats, gradient: Floats, start: Floats, lasso: Floats) -> Floats:
    """The minimum of the quadratic around `start`, plus Σ lasso·|w|, by an active set.

    With the weights' signs held fixed the problem is a linear system. A weight that would change
    sign on the way to its solution stops at 0, and one whose slope exceeds its penalty is set free.
    """
    w, signs, unpenalised = start.copy(), np.sign(start), lasso == 0
    for _ in range(20 * len(w)):
        free = np.flatnonzero((signs != 0) | unpenalised)
        pull = gradient + hessian @ (w - start) + lasso * signs
        step = np.zeros(len(w))
        step[free] = np.linalg.solve(hessian[free][:, free], -pull[free])
        crossing = np.flatnonzero((signs * (w + step) < 0) & ~unpenalised)
        if len(crossing):
            shares = -w[crossing] / step[crossing]
            w += shares.min() * step
            stopped = crossing[shares == shares.min()]
            w[stopped] = signs[stopped] = 0
            continue
        w += step
        slope = gradient + hessian @ (w - start)
        entering = (signs == 0) & ~unpenalised & (np.abs(slope) > lasso * (1 + 1e-9) + 1e-12)
        if not entering.any():
            break
        signs[entering] = -np.sign(slope[entering])
    return w
