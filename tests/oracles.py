"""Slow, plain versions of the syllabus's rules, in exact fractions, that share no code with core."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
from scipy.optimize import linprog
from scipy.stats import ttest_rel

from learnlab.core.losses import (
    Absolute,
    AbsolutePercentage,
    CostMatrix,
    Expectile,
    Quantile,
    Squared,
    ZeroOne,
)

REGRESSION_LOSSES = [
    Squared(),
    Absolute(),
    AbsolutePercentage(),
    Quantile(0.1),
    Quantile(0.75),
    Expectile(0.2),
    Expectile(0.9),
]


def exact(value):
    """The decimal that a float was written as."""
    return Fraction(repr(float(value)))


def order(X, query, metric="euclidean"):
    def distance(point):
        gaps = [abs(exact(a) - exact(b)) for a, b in zip(point, query, strict=True)]
        if metric == "chebyshev":
            return max(gaps)
        return sum(gap ** (2 if metric == "euclidean" else 1) for gap in gaps)

    return sorted(range(len(X)), key=lambda row: (distance(X[row]), row))


def one_loss(loss, p, t):
    match loss:
        case ZeroOne():
            return int(p != t)
        case CostMatrix():
            return exact(loss.costs[p][t])
        case Squared():
            return (p - t) ** 2
        case Absolute():
            return abs(p - t)
        case AbsolutePercentage():
            return abs(p - t) / abs(t)
        case Quantile():
            return (t - p) * (exact(loss.tau) - (t <= p))
        case Expectile():
            return (t - p) ** 2 * abs(exact(loss.tau) - (t <= p))


def best_constant(loss, y):
    y = list(y)
    if isinstance(loss, ZeroOne | CostMatrix):
        classes = range(len(loss.costs) if isinstance(loss, CostMatrix) else max(y) + 1)
        return min(
            classes,
            key=lambda c: (sum(one_loss(loss, c, t) for t in y), [*y, c].index(c), c),
        )
    y = sorted(map(exact, y))
    candidates = list(y)
    if isinstance(loss, Squared | Expectile):  # a weighted mean, for some cut of the sorted outputs
        tau = exact(getattr(loss, "tau", 0.5))
        for _, cut in pairwise(range(len(y) + 1)):
            weights = [1 - tau] * cut + [tau] * (len(y) - cut)
            candidates.append(sum(w * t for w, t in zip(weights, y, strict=True)) / sum(weights))
    totals = {p: sum(one_loss(loss, p, t) for t in y) for p in set(candidates)}
    best = [p for p, total in totals.items() if total == min(totals.values())]
    return float(min(best) + max(best)) / 2


def knn_path(X, y, queries, k_max, loss, metric="euclidean"):
    nearest = [[y[row] for row in order(X, query, metric)] for query in queries]
    return [[best_constant(loss, near[:k]) for near in nearest] for k in range(1, k_max + 1)]


def separable(X, y, offset=True):
    """By linear programming: is there a w with w·x ≥ 1 on the positives and ≤ -1 on the others?"""
    inputs = np.column_stack([X, np.ones(len(X))]) if offset else np.asarray(X)
    signed = np.where(np.asarray(y) > 0, 1, -1)[:, None] * inputs
    return linprog(
        np.zeros(inputs.shape[1]), -signed, -np.ones(len(X)), bounds=(None, None)
    ).success


def clearly_lower(losses, others):
    """They differ on at least six rows, and SciPy's paired t-test rules out chance at 5%."""
    if np.count_nonzero(losses != others) < 6 or losses.mean() >= others.mean():
        return False
    return bool(ttest_rel(losses, others).pvalue < 0.05)
