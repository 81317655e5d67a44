"""Linear discriminant analysis: Gaussian classes that share one covariance."""

from dataclasses import dataclass
from typing import Any

from learnlab.core.errors import InputError
from learnlab.core.learners.base import Job, Setting, Values
from learnlab.core.learners.refitted import Refitted


@dataclass(frozen=True)
class Discriminant(Refitted):
    """A path of one step, at which each class's own covariance has no weight."""

    titles = ("LDA", "LDA")
    slider = Setting("own", "weight of own covariance", default=0, flexible="last")

    def values(self, n_training: int) -> Values:
        return (0,)

    def estimator(self, value: float, classify: bool) -> Any:
        from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

        if value or not classify:
            raise InputError("LDA predicts only classes, and gives them all one covariance.")
        return LinearDiscriminantAnalysis()

    def nanoseconds(self, job: Job) -> float:
        return job.rows * job.width * (100 + job.width)
