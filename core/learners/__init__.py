"""The learning algorithms. `base.py` says what a learner is; each has one file, and a line here."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core.arrays import Array, Floats, as_numbers, as_points, require_one_each
from learnlab.core.errors import InputError
from learnlab.core.learners.base import Learner, Path, Training, Values
from learnlab.core.learners.boosting import Boosting
from learnlab.core.learners.discriminant import Discriminant
from learnlab.core.learners.forest import Forest
from learnlab.core.learners.knn import Knn
from learnlab.core.learners.linear import Linear
from learnlab.core.learners.network import Network
from learnlab.core.learners.polynomial import Polynomial
from learnlab.core.learners.svm import Svm
from learnlab.core.learners.tree import Tree
from learnlab.core.losses import ClassLoss, CostMatrix, Loss

# By the name that links and scripts use. Called without arguments, each has its default settings.
LEARNERS: dict[str, type[Learner]] = {
    "knn": Knn,
    "linear": Linear,
    "polynomial": Polynomial,
    "discriminant": Discriminant,
    "tree": Tree,
    "forest": Forest,
    "boosting": Boosting,
    "svm": Svm,
    "network": Network,
}


def name_of(learner: Learner) -> str:
    return next(name for name, kind in LEARNERS.items() if type(learner) is kind)


def fit_path(
    name: str,
    X: ArrayLike,
    y: ArrayLike,
    loss: Loss,
    values: ArrayLike | None = None,
    **settings: Any,
) -> "FittedPath":
    """The learner `name` at each of `values` of its slider; by default, at all of the lab's stops.
    Nothing is scaled."""
    learner, training, steps = checked_call(name, X, y, loss, values, settings)
    path = learner.fit(training, steps or learner.stops(*training.X.shape))
    return FittedPath(path, training.X.shape[1])


def checked_call(
    name: str,
    X: ArrayLike,
    y: ArrayLike,
    loss: Loss,
    values: ArrayLike | None,
    settings: Mapping[str, Any],
) -> tuple[Learner, Training, Values | None]:
    """The learner, the examples and the values that a notebook's arguments stand for."""
    if name not in LEARNERS:
        raise InputError(f"There is no learner {name!r}: choose {', '.join(LEARNERS)}.")
    if not isinstance(loss, Loss):
        raise InputError(f"The loss must be one such as ZeroOne() or Squared(), not {loss!r}.")
    known = [field.name for field in fields(LEARNERS[name])]
    if unknown := [setting for setting in settings if setting not in known]:
        raise InputError(
            f"{name} has no setting {unknown[0]!r}: its settings are {', '.join(known)}."
        )
    hashable = {key: tuple(v) if isinstance(v, list) else v for key, v in settings.items()}
    learner, inputs, outputs = LEARNERS[name](**hashable), as_points(X, "inputs"), loss.outputs(y)
    require_one_each(inputs, outputs)
    if not learner.title(loss):
        raise InputError(f"{name} predicts only classes, and the {loss.name} loss is for numbers.")
    steps = None if values is None else as_numbers(values, "values").ravel().tolist()
    if steps == []:
        raise InputError("A path needs at least one value.")
    classes = 0
    if isinstance(loss, ClassLoss):
        classes = len(loss.costs) if isinstance(loss, CostMatrix) else int(outputs.max()) + 1
    return learner, Training(inputs, outputs, loss, None, classes), steps


@dataclass(frozen=True, eq=False)
class FittedPath:
    """A path that checks its queries, and takes lists."""

    _path: Path
    _width: int

    @property
    def values(self) -> Array:
        return np.array(self._path.values)

    @property
    def warnings(self) -> list[str]:
        """For each step, a sentence if its fit failed or did not converge, or else ""."""
        return list(self._path.warnings())

    def predict(self, queries: ArrayLike) -> Array:
        """Shape (steps, n)."""
        predicted = self._path.predict(self._checked(queries))
        return predicted.astype(np.intp) if predicted.dtype.kind in "iu" else predicted

    def scores(self, queries: ArrayLike) -> Floats:
        """Shape (steps, n, C): the classes' probabilities or, for an SVM, their scores."""
        if (scores := self._path.scores(self._checked(queries))) is None:
            raise InputError("Only classes have scores.")
        return scores

    def _checked(self, queries: ArrayLike) -> Floats:
        asked = as_points(queries, "queries")
        if asked.shape[1] != self._width:
            raise InputError(
                f"The inputs have {self._width} variables, but the queries {asked.shape[1]}."
            )
        return asked
