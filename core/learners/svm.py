"""A support vector machine with the RBF kernel, from a soft margin to a hard one."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlab.core.learners.base import Job, Setting, Values
from learnlab.core.learners.refitted import Refitted


@dataclass(frozen=True)
class Svm(Refitted):
    titles = ("SVM", "SVM")
    slider = Setting("c", "C", default=1, flexible="last", log=True)

    def values(self, n_training: int) -> Values:
        return 0.1, 1, 10, 100

    def estimator(self, value: float, classify: bool) -> Any:
        from sklearn import compose, preprocessing, svm

        if classify:
            return svm.SVC(C=value)
        scaler = preprocessing.StandardScaler()  # C and the tube's width then suit any units
        return compose.TransformedTargetRegressor(svm.SVR(C=value), transformer=scaler)

    def nanoseconds(self, job: Job) -> float:
        # Regression at a large C converges slowest on about ten inputs.
        slowness = 1 if job.classes else np.interp(job.width, [1, 4, 10, 30, 100], [1, 3, 8, 2, 1])
        fitting = (25 + 0.175 * job.width) * slowness * job.rows
        return float(job.rows * (fitting + (20 + 0.45 * job.width) * job.queries))
