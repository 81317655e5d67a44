"""A decision tree, from shallow to deep."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlab.core.learners.base import Job, Setting, Values
from learnlab.core.learners.refitted import Refitted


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
