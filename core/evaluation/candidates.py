"""The models that Selection has always compared."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlab.core.learners.base import Job, Learner, Setting, Values
from learnlab.core.learners.knn import Knn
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


@dataclass(frozen=True)
class Tree(Refitted):
    titles = ("Tree", "Tree")
    slider = Setting("depth", "depth", default=3, flexible="last")

    def values(self, n_training: int) -> Values:
        return range(1, 9)

    def estimator(self, value: float, classify: bool) -> Any:
        from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

        grow = DecisionTreeClassifier if classify else DecisionTreeRegressor
        return grow(max_depth=int(value), random_state=0)

    def nanoseconds(self, job: Job) -> float:
        return float(33.3 * job.rows * job.width * np.log2(job.rows))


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


LEARNERS: dict[str, type[Learner]] = {"knn": Knn, "linear": Linear, "tree": Tree, "svm": Svm}
