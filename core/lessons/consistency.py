"""What happens as samples grow: the law of large numbers, and the consistency of algorithms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isqrt

import numpy as np
from scipy.special import stdtrit

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data.distributions import Mixture
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation.truth import map_risks
from learnlab.core.loops import each_in_threads
from learnlab.core.losses import ZeroOne
from learnlab.core.neighbors import compact_path
from learnlab.core.neighbors.majority import two_class_knn
from learnlab.core.neighbors.maps import knn_map
from learnlab.core.splits import Scaling

FIXED_K = 15
SIZES = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)


@dataclass(frozen=True, eq=False)
class LargeNumbers:
    grid: Grid
    regions: Array  # of the fixed model
    sizes: Ints
    running: Floats  # (runs, sizes): its empirical risk on the first n examples of each sample
    own: Floats  # (sizes,): 1-nn, scored on its own learning set
    risk: float
    new_risk: float  # on the new data's distribution
    X: Floats  # the first sample
    y: Array
    new_X: Floats
    new_y: Array


def large_numbers(
    truth: Mixture, shift: float, seed: int, runs: int = 25, n: int = 2000
) -> LargeNumbers:
    """The fixed model is 15-nn on 100 examples of its own. New data is moved by `shift`."""
    rng, later = np.random.default_rng(seed), truth.shifted(shift, shift / 2)
    inputs, outputs = truth.draw(100, rng)
    grid = Grid.around(np.vstack([truth.corners(), later.corners()]), 250, margin=0)
    unscaled = Scaling.fit(inputs, standardise=False)
    regions = knn_map(inputs, outputs, grid, FIXED_K, ZeroOne(), "euclidean", unscaled)[-1:]
    X, y = truth.draw(runs * n, rng)
    wrong = (compact_path(inputs, outputs, X, FIXED_K, ZeroOne())[-1] != y).reshape(runs, n)
    X, y = X[:n].copy(), y[:n].copy()
    # A point that is its own neighbour among all n is so among the first few too.
    own_wrong = compact_path(X, y, X, 1, ZeroOne())[0] != y
    sizes = np.unique([int(float(f"{size:.2g}")) for size in np.geomspace(1, n, 120)])
    running, own = (np.cumsum(each, axis=-1)[..., sizes - 1] / sizes for each in (wrong, own_wrong))
    risk, new_risk = (
        float(map_risks(each, ZeroOne(), grid, regions)[0]) for each in (truth, later)
    )
    return LargeNumbers(
        grid, regions, sizes, running, own, risk, new_risk, X, y, *later.draw(150, rng)
    )


# From a learning set and queries to predictions of shape (n_models, n_queries).
Learners = Callable[[Floats, Array, Floats], Array]


@dataclass(frozen=True, eq=False)
class Growth:
    sizes: Sequence[int]
    grid: Grid
    risks: Floats  # (runs, sizes, models): true risks
    maps: Array  # (sizes, models, cells, cells), of the first run
    X: Floats  # the first run's examples; each size learns from the first so many
    y: Array


def grow(
    truth: Mixture, learners: Learners, sizes: Sequence[int], runs: int, cells: int, seed: int
) -> Growth:
    grid = Grid.around(truth.corners(2.5), cells, margin=0)
    samples = [truth.draw(sizes[-1], np.random.default_rng([seed, run])) for run in range(runs)]
    queries = grid.points()

    def fit(job: tuple[int, int]) -> Array:
        (X, y), n = samples[job[0]], job[1]
        return learners(X[:n], y[:n], queries).astype(np.uint8)

    maps = np.array(each_in_threads(fit, [(run, n) for run in range(runs) for n in sizes]))
    risks = map_risks(truth, ZeroOne(), grid, maps.reshape(-1, cells, cells))
    first = maps[: len(sizes)].reshape(len(sizes), -1, cells, cells).copy()
    return Growth(sizes, grid, risks.reshape(runs, len(sizes), -1), first, *samples[0])


def lower_mean(risks: Floats) -> int | None:
    """Of two algorithms' risks on the same samples, shape (runs, 2): which is lower on average.
    None if the difference could be chance, by a paired t-test at the 5% level."""
    gaps = risks[:, 0] - risks[:, 1]
    if len(gaps) < 2:
        return None
    margin = stdtrit(len(gaps) - 1, 0.975) * gaps.std(ddof=1) / np.sqrt(len(gaps))
    return int(gaps.mean() > 0) if abs(gaps.mean()) > margin else None


def rules_for_k(n: int) -> tuple[int, int, int, int]:
    """1, a fixed K, √N and N/2, the last two made odd so that two classes cannot tie."""
    return 1, 5, isqrt(n) | 1, (n // 2) | 1


def four_rules(X: Floats, y: Array, queries: Floats) -> Array:
    return two_class_knn(X, y, queries, rules_for_k(len(X)))


def lda_and_knn(X: Floats, y: Array, queries: Floats) -> Array:
    """Linear discriminant analysis, and K-nn with K = √N."""
    from learnlab.core.learners.estimators import LinearDiscriminantAnalysis  # slow to import

    knn = two_class_knn(X, y, queries, rules_for_k(len(X))[2:3])[0]
    if y.min() == y.max():  # only one class was drawn, and both predict it
        return np.vstack([knn, knn])
    return np.vstack([LinearDiscriminantAnalysis().fit(X, y).predict(queries), knn])
