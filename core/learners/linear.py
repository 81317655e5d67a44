"""Ridge regression and logistic regression, from a heavy penalty to a light one."""

from dataclasses import dataclass
from typing import Any

from learnlab.core.learners.base import Job, Setting, Values
from learnlab.core.learners.refitted import Refitted


@dataclass(frozen=True)
class Linear(Refitted):
    titles = ("Ridge", "Logistic")
    slider = Setting("penalty", "penalty", default=1, flexible="last", log=True)

    def values(self, n_training: int) -> Values:
        return 100, 10, 1, 0.1, 0.01

    def estimator(self, value: float, classify: bool) -> Any:
        from sklearn.linear_model import LogisticRegression, Ridge

        if not classify:
            return Ridge(value)
        model = LogisticRegression(max_iter=1000)
        # scikit-learn 1.10, which needs Python 3.12, replaced C by alpha = 1/C.
        penalty = {"alpha": value} if "alpha" in model.get_params() else {"C": 1 / value}
        return model.set_params(**penalty)

    def nanoseconds(self, job: Job) -> float:
        if job.classes:
            return job.rows * job.classes * (300 + 38 * job.width)
        return 0.07 * job.rows * job.width * min(job.rows, job.width)
