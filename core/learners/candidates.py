"""The algorithms that compete in model selection, each over a grid of one setting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.data import Sample
from learnlab.core.data.encoding import Encoding
from learnlab.core.errors import InputError
from learnlab.core.evaluation import budget
from learnlab.core.loops import each
from learnlab.core.losses import ClassLoss, Loss
from learnlab.core.neighbors import compact_path

MAX_SVM_ROWS = 5000  # its cost grows faster than the square of the rows
_FARTHEST = 1e12  # in standard deviations; much further out, predictions and losses overflow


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
    The encoding and scaling are part of the model, and so are fitted on `learning` alone."""
    encode, y = Encoding.fit(learning), learning.y
    X = encode(learning.X)
    if candidates[0].family == "knn":
        rows = np.array([int(candidate.value) - 1 for candidate in candidates])
        return lambda queries: compact_path(X, y, encode(queries), int(rows.max()) + 1, loss)[rows]
    if y.min() == y.max():
        return lambda queries: np.full((len(candidates), len(queries)), y[0])
    from learnlab.core.learners import estimators  # slow to import

    classify = isinstance(loss, ClassLoss)
    # A tree stops splitting at a variance below 1e-16, in any units. Powers of two rescale exactly.
    unit = 1 if classify else 2.0 ** int(np.frexp(np.ptp(y))[1])
    outputs = y if classify else y / unit
    models = each(
        lambda c: estimators.candidate(c.family, c.value, classify).fit(X, outputs), candidates
    )

    def predict(queries: Floats) -> Array:
        inputs = encode(queries)
        if np.abs(inputs).max() > _FARTHEST:
            raise InputError(
                f"One input lies over {_FARTHEST:,.0f} standard deviations away from the training "
                "rows. If it stands for a missing value, leave that cell blank."
            )
        return np.asarray(unit * np.array(each(lambda model: model.predict(inputs), models)))

    return predict


def seconds(family: str, rows: int, queries: int, width: int, loss: Loss, classes: int) -> float:
    """Roughly, the processor time to fit all of a family's candidates on `rows` rows of `width`
    encoded columns, and to predict `queries`. In regression, `classes` is 0."""
    if family == "knn":
        return budget.search_seconds(rows, queries, width, int(FAMILIES["knn"].grid[-1]), loss)
    nanoseconds = 60.0 * width * (rows + queries)  # to encode them and to check them
    if family == "tree":
        nanoseconds += 200 * rows * width * np.log2(rows)
    elif family == "svm":
        # Regression at a large C converges slowest on about ten inputs.
        slowness = 1 if classes else np.interp(width, [1, 4, 10, 30, 100], [1, 3, 8, 2, 1])
        nanoseconds += rows * ((100 + 0.7 * width) * slowness * rows + (80 + 1.8 * width) * queries)
    elif classes:
        nanoseconds += rows * classes * (1500 + 190 * width)
    else:
        nanoseconds += 0.35 * rows * width * min(rows, width)
    return float(nanoseconds) / 1e9
