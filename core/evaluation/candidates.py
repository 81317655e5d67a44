"""The families of models that compete in Selection: the registry's learners, at a few values each.

Saved links and scripts pin the numbers and names of the linear, tree and SVM candidates. So these
three refit their learner's scikit-learn estimator, under 0-1 or squared loss, whatever loss then
scores them.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlab.core.learners import LEARNERS
from learnlab.core.learners.base import Job, Learner, Setting, Values
from learnlab.core.learners.linear import Linear
from learnlab.core.learners.refitted import Refitted
from learnlab.core.learners.svm import Svm
from learnlab.core.learners.tree import Tree
from learnlab.core.losses import Loss, Squared, ZeroOne

VALUES: dict[str, Values] = {
    "knn": (1, 3, 5, 7, 11, 15, 21, 31, 45),
    "linear": (100, 10, 1, 0.1, 0.01),
    "tree": (1, 2, 3, 4, 6, 8),
    "svm": (0.1, 1, 10, 100),
    "polynomial": (1, 2, 3, 5, 8),
    "discriminant": (0, 0.5, 1),
    "forest": (10, 30, 100),
    "boosting": (3, 10, 30, 100),
    "network": (10, 50, 200, 1000),
}
USUAL = ("knn", "linear", "tree", "svm")  # these compete unless they are switched off


def learner(family: str) -> Learner:
    return {"linear": _Linear, "tree": _Tree, "svm": _Svm}.get(family, LEARNERS[family])()


class _Plain(Refitted):
    def use_of_loss(self, loss: Loss) -> str:
        if isinstance(loss, ZeroOne | Squared):
            return ""
        return "Fitted without regard to your loss, and only scored under it."


def _estimator(original: Learner, value: float, classify: bool) -> Any:
    """None of the three depends on the size of its inputs."""
    return original.scikit_learn(value, ZeroOne() if classify else Squared(), rows=0, width=0)


@dataclass(frozen=True)
class _Linear(_Plain):
    titles = ("Ridge", "Logistic")
    slider = Linear().slider

    def values(self, n_training: int) -> Values:
        return VALUES["linear"]

    def estimator(self, value: float, classify: bool) -> Any:
        model = _estimator(Linear(), value, classify)
        return model.set_params(max_iter=1000, tol=1e-4) if classify else model

    def nanoseconds(self, job: Job) -> float:
        if job.classes:
            return job.rows * job.classes * (300 + 38 * job.width)
        return 0.07 * job.rows * job.width * min(job.rows, job.width)


@dataclass(frozen=True)
class _Tree(_Plain):
    titles, slider = Tree.titles, Tree.slider

    def values(self, n_training: int) -> Values:
        return VALUES["tree"]

    def estimator(self, value: float, classify: bool) -> Any:
        return _estimator(Tree(), value, classify)

    def nanoseconds(self, job: Job) -> float:
        return float(33.3 * job.rows * job.width * np.log2(job.rows))


@dataclass(frozen=True)
class _Svm(_Plain):
    """It varies C, and leaves γ to scikit-learn's rule."""

    titles = Svm.titles
    slider = Setting("C", "C", default=1, flexible="last", log=True)

    def values(self, n_training: int) -> Values:
        return VALUES["svm"]

    def estimator(self, value: float, classify: bool) -> Any:
        model = _estimator(Svm(C=value), 1, classify)
        return model.set_params(**{"gamma" if classify else "regressor__gamma": "scale"})

    def nanoseconds(self, job: Job) -> float:
        # Regression at a large C converges slowest on about ten inputs.
        slowness = 1 if job.classes else np.interp(job.width, [1, 4, 10, 30, 100], [1, 3, 8, 2, 1])
        fitting = (25 + 0.175 * job.width) * slowness * job.rows
        return float(job.rows * (fitting + (20 + 0.45 * job.width) * job.queries))
