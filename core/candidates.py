"""The algorithms that compete in model selection, each over a grid of one setting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Array, Floats
from .data import Sample
from .losses import ClassLoss, Loss
from .neighbors import compact_path
from .progress import each
from .splits import Scaling

MAX_SVM_ROWS = 5000  # its cost grows faster than the square of the rows


@dataclass(frozen=True)
class Family:
    titles: tuple[str, str]  # in regression, in classification
    setting: str
    grid: tuple[float, ...]


FAMILIES = {
    "knn": Family(("K-nn", "K-nn"), "K", (1, 3, 5, 7, 11, 15, 21, 31, 45)),
    "linear": Family(("Ridge", "Logistic"), "penalty", (100, 10, 1, 0.1, 0.01)),
    "tree": Family(("Tree", "Tree"), "depth", (1, 2, 3, 4, 6, 8)),
    "svm": Family(("SVM", "SVM"), "C", (0.1, 1, 10, 100)),
}


@dataclass(frozen=True)
class Candidate:
    family: str
    value: float

    def name(self, loss: Loss) -> str:
        family = FAMILIES[self.family]
        return f"{family.titles[isinstance(loss, ClassLoss)]}, {family.setting} = {self.value:g}"


def fit(candidates: Sequence[Candidate], learning: Sample, loss: Loss) -> Callable[[Floats], Array]:
    """Candidates of one family, as a function from queries to predictions (candidates, queries).
    The scaling is part of the model, and so is fitted on `learning` alone."""
    scale, y = Scaling.fit(learning.X), learning.y
    X = scale(learning.X)
    if candidates[0].family == "knn":
        rows = np.array([int(candidate.value) - 1 for candidate in candidates])
        return lambda queries: compact_path(X, y, scale(queries), int(rows.max()) + 1, loss)[rows]
    if y.min() == y.max():
        return lambda queries: np.full((len(candidates), len(queries)), y[0])
    from . import estimators  # slow to import

    classify = isinstance(loss, ClassLoss)
    models = each(lambda c: estimators.candidate(c.family, c.value, classify).fit(X, y), candidates)
    return lambda queries: np.array(each(lambda model: model.predict(scale(queries)), models))
