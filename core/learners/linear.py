"""Logistic regression for classes and a plane for numbers, from a heavy penalty to a light one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from learnlab.core.errors import InputError
from learnlab.core.learners import penalised
from learnlab.core.learners.base import Job, Learner, Option, Path, Setting, Training, Values
from learnlab.core.learners.weighted_sum import WeightedSum
from learnlab.core.losses import ClassLoss, Loss, WeightedQuantileLoss
from learnlab.core.splits import Scaling

KINDS = {"ridge": "Ridge", "lasso": "Lasso"}
PENALTIES = (1e5, *(float(f"{m}e{power}") for power in range(4, -4, -1) for m in (5, 2, 1)))


@dataclass(frozen=True)
class Linear(Learner):
    kind: str = "ridge"

    titles = ("Linear", "Logistic")

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f'The kind of penalty is "ridge" or "lasso", not {self.kind!r}.')

    @property
    def _lasso(self) -> bool:
        return self.kind == "lasso"

    @property
    def slider(self) -> Setting:
        return Setting("penalty", "penalty", 0.1 if self._lasso else 1, flexible="last", log=True)

    def values(self, n_training: int) -> Values:
        """A penalty competes with a sum over the rows, so more rows need a heavier one to flatten
        the fit. The lasso flattens it sooner than ridge does."""
        heaviest = max(1000, n_training * (1 if self._lasso else 100))
        return [penalty for penalty in PENALTIES if penalty <= heaviest]

    def options(self, loss: Loss) -> Sequence[Option]:
        return [Option("kind", "Kind of penalty", KINDS)]

    def fit(self, training: Training, values: Values) -> Path:
        for penalty in values:
            penalised.require_penalty(penalty)
        weights = penalised.fit_weights(training.X, training.y, training.loss, values, self._lasso)
        unscaled = Scaling.fit(training.X, standardise=False)
        return WeightedSum.of(training, values, weights, [1] * len(values), unscaled, 1e100)

    def seconds(self, job: Job, values: Values) -> float:
        each_query = 15 * job.width + len(values) * max(1, job.classes) * (3 + 0.1 * job.width)
        fitting = penalised.fitting_seconds(job, job.width, values, self._lasso)
        return fitting + 1e-9 * job.queries * each_query

    def max_rows(self, job: Job) -> int:
        return penalised.affordable_rows(job.rows, self.seconds(job, self.values(job.rows)))

    def scikit_learn(self, value: float, loss: Loss, rows: int, width: int) -> Any:
        return penalised.estimator(value, loss, self._lasso)

    def differences(self, loss: Loss) -> str:
        return penalised.estimator_differences(loss, under_own_loss=self._lasso)

    def use_of_loss(self, loss: Loss) -> str:
        if isinstance(loss, WeightedQuantileLoss) and not self._lasso:
            return "Fitted under squared loss, and scored under yours. The lasso fits under yours."
        return ""

    def fit_name(self, loss: Loss) -> str:
        return "fit" if isinstance(loss, ClassLoss) else f"{self.kind} fit"
