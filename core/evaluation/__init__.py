"""Judging a learner: the experiment, its refits and verdict, true risks, and what a job may cost."""

from learnlab.core.evaluation.folds import cross_validate
from learnlab.core.evaluation.scores import roc

__all__ = ["cross_validate", "roc"]
