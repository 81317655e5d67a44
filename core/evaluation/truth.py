"""True and Bayes risks, by integration against a known distribution. Real data has neither."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from learnlab.core.arrays import Array, Floats
from learnlab.core.data import Sample
from learnlab.core.data.distributions import Curve, Distribution, Mixture
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.learners.knn import Knn
from learnlab.core.losses import ClassLoss, Loss

_FINE_CELLS = 400


def map_risks(truth: Mixture, loss: ClassLoss, grid: Grid, maps: Array) -> Floats:
    """The risk of each map in `maps`, of shape (n, cells, cells): each cell's exact probability
    times the loss of what is predicted at its centre."""
    n_classes = len(truth.priors)
    cost = loss.matrix(n_classes) @ truth.mass(grid).reshape(n_classes, -1)  # [predicted][cell]
    extra, flat = cost - cost[0], maps.reshape(len(maps), -1)
    risks = [
        sum(np.einsum("i,i", extra[c], cells == c) for c in range(1, n_classes)) for cells in flat
    ]
    return np.asarray(cost[0].sum() + np.array(risks))


def _fine_mass(truth: Mixture) -> Floats:
    return truth.mass(Grid.around(truth.corners(4.5), _FINE_CELLS, margin=0)).reshape(
        len(truth.priors), -1
    )


def nodes(edges: Floats, order: int = 2) -> tuple[Floats, Floats]:
    """Gauss-Legendre points and weights within each interval between `edges`."""
    places, weights = _gauss(order)
    half = np.diff(edges)[:, None] / 2
    return (edges[:-1, None] + half * (1 + places)).ravel(), (half * weights).ravel()


_gauss = lru_cache(np.polynomial.legendre.leggauss)


@lru_cache(maxsize=256)
def bayes_risk(truth: Distribution, loss: Loss) -> float:
    """The least risk of any model: at every input, predict what has the least expected loss."""
    if isinstance(truth, Mixture):
        assert isinstance(loss, ClassLoss)
        return float((loss.matrix(len(truth.priors)) @ _fine_mass(truth)).min(axis=0).sum())
    x, weights = nodes(np.array([0.0, 1.0]), 24)
    low, high = (truth.mean(x) + side * 8 * truth.spread(x) for side in (-1, 1))
    for _ in range(60):  # the expected loss is convex, so a third of the interval can always go
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        falls = truth.conditional_risk(loss, left, x) > truth.conditional_risk(loss, right, x)
        low, high = np.where(falls, left, low), np.where(falls, high, right)
    return float(weights @ truth.conditional_risk(loss, (low + high) / 2, x))


def one_nn_limit(truth: Mixture) -> float:
    """With endless data, a point and its neighbour are two draws of the class at one input."""
    mass = _fine_mass(truth)
    return float(1 - ((mass**2).sum(axis=0) / np.maximum(mass.sum(axis=0), 1e-300)).sum())


def cover_hart_bound(bayes: float, n_classes: int) -> float:
    return bayes * (2 - bayes * n_classes / (n_classes - 1))


def bayes_boundary(truth: Mixture, loss: ClassLoss, grid: Grid) -> Floats:
    """Shape (n, 2, 2): short segments along which two classes have equal expected loss."""
    coarse = Grid(grid.ranges, 121)
    cost = np.tensordot(loss.matrix(2), truth.density(coarse), 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        return coarse.contour(np.log(cost[0]) - np.log(cost[1]))


def knn_curve_risks(truth: Curve, loss: Loss, training: Sample, k_max: int) -> Floats:
    """The true risk of K-nn regression for each K.

    On a line, the K nearest are K consecutive points, and the window moves on at the midpoint
    of its first point and the next one beyond it. So the fit is integrated piece by piece.
    """
    order = np.argsort(training.X[:, 0])
    x, y = training.X[order, 0], training.y[order]
    windows = sliding_window_view(np.pad(y, (0, k_max - 1), "edge"), k_max).T
    best = loss.running_best(np.ascontiguousarray(windows))  # [K - 1][first point]
    risks = []
    for k in range(1, k_max + 1):
        jumps = (x[:-k] + x[k:]) / 2
        at, weights = nodes(np.sort(np.concatenate([jumps, np.linspace(0, 1, 101)])))
        risks.append(
            weights @ truth.conditional_risk(loss, best[k - 1, np.searchsorted(jumps, at)], at)
        )
    return np.array(risks)


@dataclass(frozen=True, eq=False)
class Known:
    """What only a synthetic experiment can show."""

    risks: Floats | None  # for each step; None if infinite
    bayes: float
    boundary: Floats | None = None
    digits: int = 3  # the decimals that the integration supports


def known(experiment: Experiment, maps: Array) -> Known | None:
    """`maps` is `experiment.predict_grid()`."""
    truth, loss, grid = experiment.truth, experiment.loss, experiment.grid
    training = experiment.parts[0]
    if isinstance(truth, Mixture) and isinstance(loss, ClassLoss):
        # With many training points, 1-nn's regions get as small as the map's cells.
        digits = 3 if len(training) <= 300 else 2
        risks = map_risks(truth, loss, grid, maps)
        return Known(risks, bayes_risk(truth, loss), bayes_boundary(truth, loss, grid), digits)
    if not isinstance(truth, Curve):
        return None
    if not truth.has_finite_risk(loss):
        return Known(None, np.inf)
    if isinstance(experiment.learner, Knn):  # its fit jumps too often for a fixed set of nodes
        ks = np.array(experiment.values, dtype=int)
        risks = knn_curve_risks(truth, loss, training, ks.max())[ks - 1]
    else:
        at, weights = nodes(grid.edges(0))
        fits = experiment.predict(at[:, None])
        risks = np.array([weights @ truth.conditional_risk(loss, fit, at) for fit in fits])
    return Known(risks, bayes_risk(truth, loss))
