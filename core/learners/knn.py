"""K nearest neighbours as a learner. The rule itself is in `core/neighbors`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Bools, Floats, Ints
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.learners.base import Job, Learner, Option, Path, Setting, Training, Values
from learnlab.core.learners.explanation import Reason, Terms
from learnlab.core.losses import (
    ClassLoss,
    CostMatrix,
    Expectile,
    Loss,
    OrderedLoss,
    Squared,
    ZeroOne,
)
from learnlab.core.losses.running import count_votes
from learnlab.core.neighbors import compact_path
from learnlab.core.neighbors.maps import knn_map
from learnlab.core.neighbors.search import METRICS, NeighbourSearch, distances, uses_tree
from learnlab.core.splits import Scaling
from learnlab.core.wording import number

ALL_K_UP_TO = 300  # training sets up to this size offer every K, so that K = N can be seen
K_CAP = 100  # larger ones stop here
_LISTED = 8  # neighbours in the probe's table


@dataclass(frozen=True)
class Knn(Learner):
    metric: str = "euclidean"

    titles = ("K-nn", "K-nn")
    slider = Setting("k", "K", default=1, flexible="first", up_to_n=True)
    by_vote, has_drafts = True, False

    def values(self, n_training: int) -> Values:
        return range(1, 1 + (n_training if n_training <= ALL_K_UP_TO else K_CAP))

    def fit(self, training: Training, values: Values) -> Path:
        if any(k % 1 or k < 1 for k in values):
            raise InputError("K must be a whole number from 1.")
        return _KnnPath(values, training, self.metric)

    def seconds(self, job: Job, values: Values) -> float:
        k = int(max(values))
        rows = min(job.rows, k * job.distinct)  # the search drops further copies of an input
        if uses_tree(rows, job.dimensions, k):
            finding: float = 80 * (k + 20) * 1.8 ** (job.dimensions - 1)
        else:
            # Euclidean distances come from one matrix product; the others take a loop.
            finding = rows * (9 + job.width * (0.08 if self.metric == "euclidean" else 0.6))
        preparing = 15 * job.width * (rows + job.queries)
        return 1e-9 * (preparing + job.queries * (finding + k * _nanoseconds_to_predict(job.loss)))

    def options(self, loss: Loss) -> Sequence[Option]:
        return [
            Option("metric", "Distance", {name: name.capitalize() for name in METRICS}, folded=True)
        ]

    def scikit_learn(self, value: float, loss: Loss, rows: int, width: int) -> Any:
        from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

        kind = KNeighborsClassifier if isinstance(loss, ClassLoss) else KNeighborsRegressor
        return kind(int(value), metric=self.metric)

    def differences(self, loss: Loss) -> str:
        said = "Among equally distant points, scikit-learn may pick other neighbours."
        if isinstance(loss, ClassLoss):
            return (
                f"{said} A tied vote goes to the lowest class here, and to the nearest in LearnLab."
            )
        mean = f" It always predicts their mean, where LearnLab predicts their {loss.elicits}."
        return said + mean * (not isinstance(loss, Squared))

    def fit_name(self, loss: Loss) -> str:
        return f"{loss.elicits} of the K nearest"

    def remark(self, value: float, y: Array, loss: Loss, training_risk: float) -> str:
        if value == 1 and training_risk > 0:
            return "Training risk is not 0 because identical inputs have different outputs."
        if value == 1 and isinstance(loss, CostMatrix):
            return "With one neighbour the costs have no effect: raise K."
        if value == 2 and isinstance(loss, ZeroOne):
            return "The nearer of two neighbours wins a tie, so K = 2 predicts like K = 1."
        if value == len(y) and _largest_classes_tie(y, loss):
            return "With every point voting, the largest classes tie and the nearest one decides."
        return ""

    def notes(self, n_training: int) -> list[str]:
        capped = f"K stops at {K_CAP} on training sets of more than {ALL_K_UP_TO} rows."
        return [capped] if n_training > ALL_K_UP_TO else []

    def remedies(self, width: int) -> list[str]:
        return ["use the Euclidean distance"] if self.metric != "euclidean" and width >= 16 else []

    def may_be_simplest(self, values: Values, y: Array, loss: Loss) -> Bools:
        """If the largest classes are equally large, a K that can hold two of them whole leaves the
        vote to the nearest member. That is close to 1-nn."""
        limit: float = 2 * np.bincount(y).max() if _largest_classes_tie(y, loss) else np.inf
        return np.asarray(values) < limit


@dataclass(frozen=True, eq=False)
class _KnnPath(Path):
    training: Training
    metric: str

    def predict(self, queries: Floats) -> Array:
        seen, k = self.training, int(max(self.values))
        path = compact_path(seen.X, seen.y, queries, k, seen.loss, self.metric, seen.dimensions)
        return self._at_values(path)

    def scores(self, queries: Floats) -> Floats | None:
        """The classes' shares of the votes."""
        if not self.training.classify:
            return None
        votes = count_votes(self.training.y[self._nearest(queries).T], self.training.classes)
        shares = votes / np.arange(1, len(votes) + 1)[:, None, None]
        return self._at_values(shares).transpose(0, 2, 1)

    def explain(self, query: Floats, terms: Terms) -> list[Reason]:
        seen, near = self.training, self._nearest(query[None])[0]
        away = distances(seen.X[near[:_LISTED]], query, self.metric)
        outputs = [
            terms.classes[y] if seen.classify else number(y, 4) for y in seen.y[near[:_LISTED]]
        ]
        rows = list(zip(outputs, map(number, away), strict=True))
        return [
            Reason(
                f"That is the {seen.loss.elicits} of the {k} ringed neighbours."
                if k > 1
                else "That is the output of the ringed example, which is the nearest.",
                ["output", "distance"],
                rows[:k],
                near[:k],
            )
            for k in map(int, self.values)
        ]

    def _nearest(self, queries: Floats) -> Ints:
        reach = np.abs(queries).max(initial=0)
        search = NeighbourSearch(self.training.X, int(max(self.values)), self.metric, reach)
        return search.nearest(queries)

    def map(self, grid: Grid, scaling: Scaling) -> Array:
        seen, k = self.training, int(max(self.values))
        return self._at_values(knn_map(seen.X, seen.y, grid, k, seen.loss, self.metric, scaling))

    def _at_values(self, every_k: Array) -> Array:
        if self.values == range(1, len(every_k) + 1):
            return every_k  # spares copying a large map
        return np.asarray(every_k[np.array(self.values, dtype=int) - 1])


def _largest_classes_tie(y: Array, loss: Loss) -> bool:
    if not isinstance(loss, ZeroOne):
        return False
    sizes = np.bincount(y)
    return bool(np.count_nonzero(sizes == sizes.max()) > 1)


def _nanoseconds_to_predict(loss: Loss) -> float:
    """For one query and one K, once its neighbours are known."""
    if isinstance(loss, Expectile):
        return 250
    if isinstance(loss, OrderedLoss):
        return 130
    return 15 if isinstance(loss, ClassLoss) else 10
