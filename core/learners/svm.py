"""Support vector machines. A machine's score is f(x) = b + Σ wᵢ k(xᵢ, x), over its support vectors.

Numbers take one machine. Classes take one for each pair of classes, and the machines vote.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.errors import InputError
from learnlab.core.learners.base import Job, Learner, Option, Path, Setting, Training, Values
from learnlab.core.learners.svm_path import LinearPath, RbfPath, bounded
from learnlab.core.learners.svm_solver import MAX_ITERATIONS, TUBE, solve
from learnlab.core.loops import each
from learnlab.core.losses import ClassLoss, CostMatrix, Loss
from learnlab.core.splits import Scaling

KERNELS = {"rbf": "RBF (curved)", "linear": "Linear (straight)"}
_STOPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)


@dataclass(frozen=True)
class Svm(Learner):
    kernel: str = "rbf"
    C: float = 1  # under the linear kernel, the slider takes its place

    titles = ("SVM", "SVM")
    has_probabilities = False

    def __post_init__(self) -> None:
        if self.kernel not in list(KERNELS):
            raise InputError(f"The kernel must be 'rbf' or 'linear', not {self.kernel!r}.")
        _require_positive("C", self.C)

    @property
    def slider(self) -> Setting:
        if self.kernel == "linear":
            return Setting("C", "C", default=1, flexible="last", log=True)
        return Setting("gamma", "γ", default=0.5, flexible="last", log=True)

    def values(self, n_training: int) -> Values:
        return _STOPS if self.kernel == "linear" else (*_STOPS, 200, 500, 1000)

    def options(self, loss: Loss) -> Sequence[Option]:
        kernel = Option("kernel", "Kernel", KERNELS)
        price = Option("C", "Cost of errors C", {C: f"{C:g}" for C in (0.1, 1, 10, 100)})
        return [kernel] if self.kernel == "linear" else [kernel, price]

    def _settings(self, value: float) -> dict[str, Any]:
        _require_positive(self.slider.name, value)
        return {"kernel": self.kernel, "C": self.C} | {self.slider.key: value}

    def fit(self, training: Training, values: Values) -> Path:
        settings = [self._settings(value) for value in values]
        # Moving the origin changes no model, and keeps rounding small on unscaled inputs.
        origin = training.X.mean(axis=0)
        X, target = bounded(training.X - origin), Scaling.fit(training.y[:, None].astype(float))
        y: Array
        if training.classify:
            present, y = np.unique(training.y, return_inverse=True)
            weights = class_weights(training.loss, int(present[-1]) + 1)[present]
        else:
            present, y, weights = None, target(training.y), None
        steps = each(lambda setting: solve(X, y, weights, **setting), settings)
        kind = LinearPath if self.kernel == "linear" else RbfPath
        return kind(values, steps, X, training.y, origin, target, present, training.classes)

    def max_rows(self, job: Job) -> int:
        """Fitting grows with the square of the rows, and predicting with rows × queries."""
        rows = min(job.rows, 3000)
        while rows > 200 and self._seconds(job, rows, self.values(rows)) > 8:
            rows = (rows - 1) // 100 * 100
        return rows

    def seconds(self, job: Job, values: Values) -> float:
        return self._seconds(job, job.rows, values)

    def _seconds(self, job: Job, rows: int, values: Values) -> float:
        pairs = max(1, job.classes * (job.classes - 1) // 2)
        if self.kernel == "linear":
            fitting = sum(min(5 + 8 * C**0.7, 200) for C in values) * (1 + job.width / 3)
            predicting = job.queries * len(values) * pairs * (5 + 0.1 * job.width)
        else:
            fitting = len(values) * (20 + 0.5 * job.width) * max(1, self.C) ** 0.4
            # Queries beyond the examples themselves are the cells of a map, which cost far less.
            points = min(job.queries, job.distinct) if job.width == 2 else job.queries
            at_points = points * (0.4 * job.width + len(values) * (5 + 0.06 * pairs))
            on_map = (job.queries - points) * len(values) * 0.06 * max(1, job.classes)
            predicting = rows * (at_points + on_map)
        return float(1e-9 * (fitting * rows**2 + predicting) + 5e-4 * len(values))

    def scikit_learn(self, value: float, loss: Loss, rows: int, width: int) -> Any:
        from sklearn.compose import TransformedTargetRegressor
        from sklearn.preprocessing import StandardScaler
        from sklearn.svm import SVC, SVR

        settings = self._settings(value)
        if isinstance(loss, CostMatrix):
            settings["class_weight"] = dict(enumerate(class_weights(loss, 0).tolist()))
        if isinstance(loss, ClassLoss):
            return SVC(**settings)
        return TransformedTargetRegressor(SVR(**settings), transformer=StandardScaler())

    def use_of_loss(self, loss: Loss) -> str:
        if not isinstance(loss, ClassLoss):
            return (
                f"Fitted under absolute loss that ignores errors below {TUBE} standard deviations "
                "of the target, and scored under yours."
            )
        if not isinstance(loss, CostMatrix):
            return ""
        said = "An SVM has no probabilities, so each class is weighted by the cost of missing it."
        rough = " With more than two classes, these weights only approximate the cost matrix."
        return said + rough * (len(loss.costs) > 2)

    def differences(self, loss: Loss) -> str:
        return (
            "The solver stops close to the best fit, not exactly on it, so rounding can change a "
            f"prediction slightly. LearnLab also stops it after {MAX_ITERATIONS:,} iterations."
        )

    def remedies(self, width: int) -> list[str]:
        return ["lower C"] if self.kernel == "rbf" and self.C > 1 else []


def _require_positive(name: str, value: float) -> None:
    if not (isinstance(value, Real) and 0 < value <= 1e12):
        raise InputError(f"{name} must be a number above 0 and at most 1e12, not {value!r}.")


def class_weights(loss: Loss, classes: int) -> Floats:
    """In proportion to the mean cost of missing each class. They average 1, so that the costs'
    unit does not act as C does. The solver needs them above 0."""
    if not isinstance(loss, CostMatrix):
        return np.ones(classes)
    missing: Floats = np.sum(loss.costs, axis=0)
    return np.maximum(missing / missing.mean(), 1e-6) if missing.any() else missing + 1
