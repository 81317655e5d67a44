"""Fitting one learner again and again, each time on other rows, and scoring every fit.

Folds, repeated splits, learning curves and fresh samples differ only in how they choose the rows.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.data import Sample
from learnlab.core.learners.base import Job, Learner, Values
from learnlab.core.loops import each
from learnlab.core.losses import Loss
from learnlab.core.risk import risk_path

Split = TypeVar("Split")


class Fitted(Protocol):
    """A path, with all else that was learned from its training set."""

    def predict(self, queries: Floats) -> Array:
        """Shape (steps, n_queries)."""

    def warnings(self) -> Sequence[str]:
        """For each step, a sentence if its fit failed or did not converge, or else ""."""


@dataclass(frozen=True, eq=False)
class Refits:
    training: Floats  # (splits, steps): the training risks; NaN unless they were asked for
    validation: Floats  # (splits, steps)
    predictions: list[Array]  # if they were kept: each split's (steps, validation rows)
    warnings: tuple[str, ...]  # for each step, the first that any of its fits gave


def refit(
    fit: Callable[[Sample], Fitted],
    loss: Loss,
    divide: Callable[[Split], tuple[Sample, Sample]],
    splits: Sequence[Split],
    *,
    score_training: bool = False,
    keep_predictions: bool = False,
) -> Refits:
    """For each of `splits` in turn, `divide` gives a training set and a validation set. `fit` sees
    the training set alone, so nothing that it learns can leak from the validation rows."""
    kept: list[Array] = []

    def once(split: Split) -> tuple[Floats, Floats, Sequence[str]]:
        training, validation = divide(split)
        model = fit(training)
        if score_training:
            fitted, predicted = predict_both(model, training, validation)
            training_risk = risk_path(loss, fitted, training.y)
        else:
            predicted = model.predict(validation.X)
            training_risk = np.full(len(predicted), np.nan)
        if keep_predictions:
            kept.append(predicted.copy())  # a view would keep the training set's predictions too
        return training_risk, risk_path(loss, predicted, validation.y), model.warnings()

    training, validation, warnings = zip(*each(once, splits), strict=True)
    return Refits(np.array(training), np.array(validation), kept, first_warnings(warnings))


def first_warnings(fits: Iterable[Sequence[str]]) -> tuple[str, ...]:
    """For each step, the first warning that any of the `fits` gave."""
    return tuple(next(filter(None, said), "") for said in zip(*fits, strict=True))


def refit_seconds(learner: Learner, job: Job, values: Values) -> float:
    """Roughly, the processor time of one split: dividing the rows, the fit, and its risks."""
    around = 5e5 + job.rows * (300 + 30 * job.width) + 5 * job.queries * len(values)
    return learner.seconds(job, values) + 1e-9 * around


def predict_both(model: Fitted, training: Sample, validation: Sample) -> list[Array]:
    """One call for both sets, because a model may have work to do before its first answer."""
    return np.split(model.predict(np.vstack([training.X, validation.X])), [len(training)], axis=1)


@dataclass(frozen=True)
class Baseline:
    """The loss's best constant, as a path of one step."""

    constant: float

    @classmethod
    def fit(cls, loss: Loss, training: Sample) -> "Baseline":
        return cls(loss.best_constant(training.y))

    def predict(self, queries: Floats) -> Array:
        return np.full((1, len(queries)), self.constant)

    def warnings(self) -> Sequence[str]:
        return [""]
