"""Least squares or logistic regression on all products of the inputs, up to a degree."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlab.core.errors import InputError
from learnlab.core.learners import penalised
from learnlab.core.learners.base import Job, Learner, Option, Path, Setting, Training, Values
from learnlab.core.learners.weighted_sum import WeightedSum, count_terms, expand
from learnlab.core.loops import each
from learnlab.core.losses import Loss, WeightedQuantileLoss
from learnlab.core.splits import Scaling

LAST_STOP, MAX_DEGREE = 12, 20  # on the slider, and in `fit_path`
TERMS_ON_SLIDER, MAX_TERMS = 600, 3000
PENALTIES = {0.0: "None", 0.001: "0.001", 0.01: "0.01", 0.1: "0.1", 1.0: "1", 10.0: "10"}
_FARTHEST = 1e6  # standard deviations; its power of MAX_DEGREE can still be squared


@dataclass(frozen=True)
class Polynomial(Learner):
    """Powers of raw inputs are nearly collinear, so the inputs are always standardised first.
    Without a penalty this changes no fit that the data determine."""

    penalty: float = 0.0  # ridge

    titles = ("Polynomial", "Polynomial")
    slider = Setting("degree", "degree", default=2, flexible="last")

    def __post_init__(self) -> None:
        penalised.require_penalty(self.penalty)

    def values(self, n_training: int) -> Values:
        return range(1, LAST_STOP + 1)

    def stops(self, n_training: int, width: int) -> Values:
        degrees = self.values(n_training)
        return [d for d in degrees if d == 1 or count_terms(width, int(d)) <= TERMS_ON_SLIDER]

    def options(self, loss: Loss) -> Sequence[Option]:
        return [Option("penalty", "Ridge penalty", PENALTIES)]

    def fit(self, training: Training, values: Values) -> Path:
        width = training.X.shape[1]
        degrees = [_checked(value, width) for value in values]
        scaling = Scaling.fit(training.X)
        terms = expand(scaling(training.X), max(degrees))

        def fit_one(degree: int) -> penalised.Weights:
            used = terms[:, : count_terms(width, degree)]
            return penalised.fit_weights(used, training.y, training.loss, [self.penalty], False)

        fits = each(fit_one, degrees)
        intercepts = np.hstack([fit.intercepts for fit in fits])
        slopes = np.zeros((*intercepts.shape, terms.shape[1]))
        for step, fit in enumerate(fits):
            slopes[:, step, : len(fit.centre)] = fit.slopes[:, 0]
        centre, warnings = fits[np.argmax(degrees)].centre, [fit.warnings[0] for fit in fits]
        weights = penalised.Weights(centre, intercepts, slopes, warnings)
        return WeightedSum.of(training, values, weights, degrees, scaling, _FARTHEST)

    def seconds(self, job: Job, values: Values) -> float:
        sizes = [count_terms(job.width, int(degree)) for degree in values]
        fits = (penalised.fitting_seconds(job, size, [self.penalty], False) for size in sizes)
        each_query = max(sizes) * (4 + 0.06 * len(sizes) * max(1, job.classes))
        return sum(fits) + 1e-9 * job.queries * each_query

    def max_rows(self, job: Job) -> int:
        seconds = self.seconds(job, self.stops(job.rows, job.width))
        return penalised.affordable_rows(job.rows, seconds)

    def scikit_learn(self, value: float, loss: Loss, rows: int, width: int) -> Any:
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import PolynomialFeatures, StandardScaler

        terms = PolynomialFeatures(int(value), include_bias=False)
        return make_pipeline(
            StandardScaler(), terms, penalised.estimator(self.penalty, loss, False)
        )

    def differences(self, loss: Loss) -> str:
        return penalised.estimator_differences(loss, under_own_loss=not self.penalty)

    def use_of_loss(self, loss: Loss) -> str:
        if isinstance(loss, WeightedQuantileLoss) and self.penalty:
            return "Fitted under squared loss, and scored under yours. With no penalty it fits under yours."
        return ""


def _checked(degree: float, width: int) -> int:
    if degree % 1 or not 1 <= degree <= MAX_DEGREE:
        raise InputError(
            f"The degree must be a whole number from 1 to {MAX_DEGREE}, not {degree:g}."
        )
    if degree > 1 and (terms := count_terms(width, int(degree))) > MAX_TERMS:
        raise InputError(
            f"Degree {degree:g} in {width} inputs has {terms:,} terms, and the limit is "
            f"{MAX_TERMS:,}. Use a lower degree or fewer inputs."
        )
    return int(degree)
