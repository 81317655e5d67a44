"""Judging a learner: the experiment, its verdict, true risks, and what a job may cost."""
