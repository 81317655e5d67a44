"""What happens as samples grow: the law of large numbers, and the consistency of algorithms."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data.distributions import Mixture
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation.truth import bayes_boundary, bayes_risk, map_risks
from learnlab.core.learners.base import Learner, Path, Training, Values
from learnlab.core.learners.discriminant import Discriminant
from learnlab.core.learners.knn import Knn
from learnlab.core.lessons.majority import Majority
from learnlab.core.loops import each_in_threads
from learnlab.core.losses import ZeroOne
from learnlab.core.neighbors import compact_path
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
    own: Floats  # (sizes,): 1-nn, scored on its own training set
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


@dataclass(frozen=True, eq=False)
class Growth:
    sizes: Sequence[int]
    grid: Grid
    risks: Floats  # (runs, sizes, models): true risks
    maps: Array  # (sizes, models, cells, cells), of the first run
    X: Floats  # the first run's examples; each size learns from the first so many
    y: Array
    boundary: Floats  # of the Bayes classifier
    bayes: float


def grow(
    truth: Mixture,
    learners: Sequence[Learner],
    sizes: Sequence[int],
    runs: int,
    cells: int,
    seed: int,
) -> Growth:
    """The models are the steps of all the `learners`, which must have as many at every size."""
    grid = Grid.around(truth.corners(2.5), cells, margin=0)
    samples = [truth.draw(sizes[-1], np.random.default_rng([seed, run])) for run in range(runs)]
    unscaled = Scaling.fit(samples[0][0], standardise=False)

    def fit(job: tuple[int, int]) -> Array:
        (X, y), n = samples[job[0]], job[1]
        training = Training(X[:n], y[:n], ZeroOne())
        paths = [learner.fit(training, learner.values(n)) for learner in learners]
        return np.vstack([path.map(grid, unscaled) for path in paths]).astype(np.uint8)

    maps = np.array(each_in_threads(fit, [(run, n) for run in range(runs) for n in sizes]))
    risks = map_risks(truth, ZeroOne(), grid, maps.reshape(-1, cells, cells))
    first = maps[: len(sizes)].reshape(len(sizes), -1, cells, cells).copy()
    bayes = bayes_boundary(truth, ZeroOne(), grid), bayes_risk(truth, ZeroOne())
    return Growth(sizes, grid, risks.reshape(runs, len(sizes), -1), first, *samples[0], *bayes)


def rules_for_k(n: int) -> dict[str, int]:
    """√N and N/2 are made odd, so that two classes cannot tie."""
    return {"one": 1, "five": 5, "root": isqrt(n) | 1, "half": (n // 2) | 1}


@dataclass(frozen=True)
class KnnByRule(Knn):
    """K-nn at the K that each of its `rules` gives, by a kernel that stays quick at K = N/2."""

    rules: tuple[str, ...] = ("one", "five", "root", "half")

    def values(self, n_training: int) -> Values:
        return [rules_for_k(n_training)[rule] for rule in self.rules]

    def fit(self, training: Training, values: Values) -> Path:
        return _Majorities(values, [Majority(training.X, training.y, int(k)) for k in values])


@dataclass(frozen=True, eq=False)
class _Majorities(Path):
    steps: list[Majority]

    def predict(self, queries: Floats) -> Array:
        return np.array([step.predict(queries) for step in self.steps])

    def map(self, grid: Grid, scaling: Scaling) -> Array:
        across, up = scaling(np.column_stack([grid.centres(0), grid.centres(1)])).T
        return np.array([step.map(across, up) for step in self.steps])


@dataclass(frozen=True)
class Lda(Discriminant):
    def values(self, n_training: int) -> Values:
        return [0]


FOUR_RULES = (KnnByRule(),)
LDA_AND_KNN = (Lda(), KnnByRule(rules=("root",)))
