"""The plainest way to make a path: one scikit-learn estimator, fitted anew for each value."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.errors import InputError
from learnlab.core.learners.base import Job, Learner, Path, Training, Values
from learnlab.core.loops import each

_FARTHEST = 1e12  # in standard deviations; much further out, predictions and losses overflow


class Refitted(Learner):
    @abstractmethod
    def estimator(self, value: float, classify: bool) -> Any:
        """An unfitted model. Import scikit-learn inside this method: that takes a second, and the
        first page does without it."""

    @abstractmethod
    def nanoseconds(self, job: Job) -> float:
        """To fit one estimator, and to predict with it."""

    def seconds(self, job: Job, values: Values) -> float:
        encoding = 60 * job.width * (job.rows + job.queries)
        return 1e-9 * (encoding + len(values) * self.nanoseconds(job))

    def fit(self, training: Training, values: Values) -> Path:
        X, y, classify = training.X, training.y, training.classify
        if y.min() == y.max():
            return _Constant(values, y[0])
        estimators = [self.estimator(value, classify) for value in values]
        # A tree stops splitting at a variance below 1e-16, in any units. Powers of two rescale exactly.
        unit = 1 if classify else 2.0 ** int(np.frexp(np.ptp(y))[1])
        outputs = y if classify else y / unit
        return _Estimators(values, each(lambda model: model.fit(X, outputs), estimators), unit)


@dataclass(frozen=True, eq=False)
class _Constant(Path):
    output: float

    def predict(self, queries: Floats) -> Array:
        return np.full((len(self.values), len(queries)), self.output)


@dataclass(frozen=True, eq=False)
class _Estimators(Path):
    models: list[Any]
    unit: float  # of the outputs that they were fitted on

    def predict(self, queries: Floats) -> Array:
        if np.abs(queries).max() > _FARTHEST:
            raise InputError(
                f"One input lies over {_FARTHEST:,.0f} standard deviations away from the training "
                "rows. If it stands for a missing value, leave that cell blank."
            )
        predictions = each(lambda model: model.predict(queries), self.models)
        return np.asarray(self.unit * np.array(predictions))
