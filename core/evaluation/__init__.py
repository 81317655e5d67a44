"""Judging a learner: the experiment, its refits and verdict, true risks, and what a job may cost."""

from learnlab.core.evaluation.folds import cross_validate

__all__ = ["cross_validate"]
