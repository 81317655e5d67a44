"""Gradient boosting: each round adds a small tree, fitted to the downhill slope of the loss."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np
from scipy.special import expit, logit, softmax

from learnlab.core.arrays import Bools, Floats, Ints
from learnlab.core.errors import InputError
from learnlab.core.learners.base import Job, Learner, Option, Path, Setting, Training, Values
from learnlab.core.learners.ensemble import Ensemble
from learnlab.core.learners.explanation import Reason, Terms
from learnlab.core.learners.nodes import (
    TIES,
    Grower,
    Nodes,
    among_all_classes,
    output_scaling,
    whole,
)
from learnlab.core.loops import each
from learnlab.core.losses import (
    Absolute,
    AbsolutePercentage,
    ClassLoss,
    Expectile,
    Loss,
    Quantile,
    WeightedQuantileLoss,
)
from learnlab.core.wording import number

_ROUNDS = (*range(1, 7), 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200)
_LISTED = 8  # classes in the probe's table

# Fits a tree to slopes and optional weights. Gives each row's leaf, and each node's mean slope.
Grow = Callable[[Floats, Floats | None], tuple[Ints, Floats]]


@dataclass(frozen=True)
class Boosting(Learner):
    depth: int = 2
    learning_rate: float = 0.3

    titles = ("Boosting", "Boosting")
    slider = Setting(
        "rounds", "rounds", default=10, flexible="last", log=True, unit="round", is_time=True
    )

    def values(self, n_training: int) -> Values:
        return _ROUNDS

    def fit(self, training: Training, values: Values) -> Path:
        from sklearn.tree import DecisionTreeRegressor

        rounds = max(whole(value, "The number of rounds") for value in values)
        if not isinstance(self.learning_rate, Real) or not 0 < self.learning_rate <= 1:
            raise InputError(
                f"The learning rate must be above 0 and at most 1, not {self.learning_rate!r}."
            )
        depth, random = whole(self.depth, "The depth"), np.random.RandomState(0)
        grower = Grower(training.X, DecisionTreeRegressor(max_depth=depth, random_state=random))

        def grow(slopes: Floats, weights: Floats | None) -> tuple[Ints, Floats]:
            means = grower.grow(slopes, weights)[:, 0]
            return grower.last_leaves(), means

        descent = (_Classes if training.classify else _Numbers)(training, grow, self.learning_rate)
        added = np.concatenate(each(lambda _: descent.add_round(), range(rounds)))[:, None]
        return descent.path(values, grower.nodes(), added)

    def seconds(self, job: Job, values: Values) -> float:
        one_tree = 2.5e5 + job.rows * self._nanoseconds_per_row(job)
        if not job.classes:
            one_tree += 2e4 * min(2**self.depth, job.rows)
        one_tree += job.queries * (10 + 10 * self.depth)
        return 1e-9 * max(values) * _trees_per_round(job.classes) * one_tree

    def max_rows(self, job: Job) -> int:
        trees = _ROUNDS[-1] * _trees_per_round(job.classes)
        return max(500, int(round(5e9 / trees / self._nanoseconds_per_row(job), -2)))

    def options(self, loss: Loss) -> Sequence[Option]:
        rates = {rate: f"{rate:g}" for rate in (0.03, 0.1, 0.3, 1.0)}
        return [
            Option("depth", "Depth of each tree", {depth: str(depth) for depth in (1, 2, 3, 5)}),
            Option("learning_rate", "Learning rate", rates),
        ]

    def scikit_learn(self, value: float, loss: Loss, rows: int, width: int) -> Any:
        from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

        kind = GradientBoostingRegressor
        settings: dict[str, Any] = {"max_depth": self.depth, "learning_rate": self.learning_rate}
        if isinstance(loss, ClassLoss):
            kind = GradientBoostingClassifier
        elif isinstance(loss, Quantile):
            settings |= {"loss": "quantile", "alpha": loss.tau}
        elif isinstance(loss, WeightedQuantileLoss):
            settings |= {"loss": "absolute_error"}
        return kind(n_estimators=int(value), **settings, random_state=0)

    def differences(self, loss: Loss) -> str:
        if isinstance(loss, Expectile):
            return "scikit-learn has no expectile loss, so it boosts under squared loss."
        if isinstance(loss, AbsolutePercentage):
            return "scikit-learn has no APE loss, so it boosts under absolute loss."
        said = f"{TIES} All later rounds then differ too."
        if isinstance(loss, Absolute | Quantile):
            return (
                f"{said} If several residuals are exactly 0, it gives them the slope of a positive "
                "residual, and LearnLab gives them none."
            )
        return said

    def fit_name(self, loss: Loss) -> str:
        return "sum of the trees"

    def remedies(self, width: int) -> list[str]:
        return ["use shallower trees"] if self.depth > 1 else []

    def _nanoseconds_per_row(self, job: Job) -> float:
        """To grow one tree."""
        return 130 + self.depth * (70 * job.dimensions + 6 * job.width)


def _trees_per_round(classes: int) -> int:
    return classes if classes > 2 else 1


def _members(leaves: Ints) -> list[tuple[int, Ints]]:
    """Each leaf, with its training rows."""
    used = np.bincount(leaves).nonzero()[0].tolist()
    return [(leaf, (leaves == leaf).nonzero()[0]) for leaf in used]


class _Numbers:
    """Boosts under the chosen loss: a leaf's step is the one that lowers that loss the most."""

    def __init__(self, training: Training, grow: Grow, rate: float) -> None:
        self.y, self.loss, self.grow, self.rate = training.y, training.loss, grow, rate
        self.start = self.loss.best_constant(self.y)
        if isinstance(self.loss, Quantile):  # interpolated, as in scikit-learn
            self.start = float(np.percentile(self.y, 100 * self.loss.tau))
        self.fitted = np.full(len(self.y), self.start)
        self.unit = output_scaling(self.y).spread

    def add_round(self) -> Floats:
        loss, residuals = self.loss, self.y - self.fitted
        if isinstance(loss, WeightedQuantileLoss):
            leaves, steps = self._quantile_tree(loss, residuals)
        elif isinstance(loss, Expectile):
            tilt = np.where(residuals > 0, loss.tau, 1 - loss.tau)
            leaves, steps = self.grow(tilt * residuals / self.unit, None)
            for leaf, own in _members(leaves):
                steps[leaf] = loss.best_constant(residuals[own])
        else:
            leaves, means = self.grow(residuals / self.unit, None)
            steps = means * self.unit
        self.fitted += self.rate * steps[leaves]
        return self.rate * steps

    def _quantile_tree(self, loss: WeightedQuantileLoss, residuals: Floats) -> tuple[Ints, Floats]:
        weights = loss.terms(self.y)[0]
        slopes = np.where(residuals < 0, loss.level - 1, loss.level)
        # At a residual of 0 the loss has a corner, and scikit-learn takes the upward slope. With
        # many such rows, as when most outputs are 0, all slopes are equal and no tree ever splits.
        if np.count_nonzero(exact := residuals == 0) > 1:
            slopes[exact] = 0
        leaves, steps = self.grow(slopes, weights / weights.max())
        for leaf, own in _members(leaves):
            ordered = own[np.argsort(residuals[own])]
            below = np.cumsum(weights[ordered])
            steps[leaf] = residuals[ordered[np.searchsorted(below, loss.level * below[-1])]]
        return leaves, steps

    def path(self, values: Values, nodes: Nodes, added: Floats) -> Path:
        return _NumbersPath(values, self.loss, nodes, added, 1, self.start)


class _Classes:
    """Boosts under log loss: a leaf takes one Newton step. Each class that is present has a
    score, except that with two classes the first one's stays 0.

    Rounding decides between equally good splits, so the arithmetic is in scikit-learn's order.
    """

    def __init__(self, training: Training, grow: Grow, rate: float) -> None:
        self.training, self.grow, self.rate = training, grow, rate
        self.present, counts = np.unique(training.y, return_counts=True)
        self.trees = _trees_per_round(len(counts))
        self.truth = training.y[:, None] == self.present
        shares = counts / counts.sum()
        self.start = np.log(shares / np.exp(np.log(shares).mean()))
        if len(shares) == 2:
            self.start = logit(shares[1:])
        self.scores = np.tile(self.start, (len(training.y), 1))
        self.likelihoods: list[float] = []
        self._update()

    def _update(self) -> None:
        probabilities = _probabilities(self.scores, len(self.present))
        self.likelihoods.append(np.log(probabilities[self.truth].clip(1e-300)).mean())
        self.slopes = self.truth - probabilities
        if len(self.present) == 2:  # the same slope, rounded as in scikit-learn
            odds = np.exp(-self.scores.clip(-700))
            self.slopes = np.where(self.truth[:, 1:], odds, -1) / (1 + odds)

    def add_round(self) -> Floats:
        added, damping = [], 1 if self.trees == 1 else (self.trees - 1) / self.trees
        for k in range(-self.trees, 0):
            slopes = self.slopes[:, k].copy()
            leaves, steps = self.grow(slopes, None)
            p = self.truth[:, k] - slopes
            curvatures = p * (1 - p)
            for leaf, own in _members(leaves):
                slope, curvature = slopes[own].sum() / len(own), curvatures[own].sum() / len(own)
                # Where every probability is 0 or 1 there is no curvature, and so no Newton step.
                steps[leaf] = damping * slope / curvature if curvature >= 1e-150 else 0
            steps *= self.rate
            self.scores[:, k] += steps[leaves]
            added.append(steps)
        self._update()
        return np.concatenate(added)

    def path(self, values: Values, nodes: Nodes, added: Floats) -> Path:
        seen, diverged = self.training, np.array(self.likelihoods) < self.likelihoods[0] - 0.01
        return _ClassesPath(
            values,
            seen.loss,
            nodes,
            added,
            self.trees,
            self.start,
            self.present,
            seen.classes,
            diverged,
        )


def _probabilities(scores: Floats, present: int) -> Floats:
    """Shape (n, present)."""
    if present == 2:
        second = expit(scores[:, 0])
        return np.array([1 - second, second]).T
    return np.asarray(softmax(np.asfortranarray(scores), axis=1))  # quicker along columns


@dataclass(frozen=True, eq=False)
class _NumbersPath(Ensemble):
    start: float

    def outputs(self, sums: Floats, rounds: int) -> Floats:
        return self.start + sums

    def explain(self, query: Floats, terms: Terms) -> list[Reason]:
        sums = np.cumsum([0, *self.added(query[None]).ravel()])

        def reason(rounds: int) -> Reason:
            rows = [("start", "", number(self.start, 4))]
            ends = [end for end in (0, 1, 2, 5, 20, 50) if end < rounds - 1]
            for done, end in pairwise([*ends, rounds - 1, rounds]):
                name = f"{end}" if end == done + 1 else f"{done + 1} to {end}"
                rows.append(
                    (name, _signed(sums[end] - sums[done]), number(self.start + sums[end], 4))
                )
            text = f"It starts from the {self.loss.elicits}, and each round adds a correction."
            return Reason(text, ["round", "adds", "running total"], rows)

        return [reason(int(rounds)) for rounds in self.values]


@dataclass(frozen=True, eq=False)
class _ClassesPath(Ensemble):
    start: Floats
    present: Ints
    classes: int
    diverged: Bools  # after each number of rounds: the log loss is worse than at the start

    def outputs(self, sums: Floats, rounds: int) -> Floats:
        probabilities = _probabilities(self.start + sums, len(self.present))
        return among_all_classes(probabilities, self.present, self.classes)

    def warnings(self) -> Sequence[str]:
        said = "Boosting has diverged: its steps were too large. Lower the learning rate."
        return [said if self.diverged[int(rounds)] else "" for rounds in self.values]

    def explain(self, query: Floats, terms: Terms) -> list[Reason]:
        names = [terms.classes[code] for code in self.present[-self.trees_per_round :]]
        text = "Each round adds to every class's score. A higher score gives a higher probability."
        if len(self.present) == 2:
            text = f"Each round adds to the score, which is the log-odds of {names[0]}."

        def reason(added: Floats) -> Reason:
            scores = self.start + added
            rows = [
                (names[k], number(self.start[k]), _signed(added[k]), number(scores[k]))
                for k in np.sort(np.argsort(-scores)[:_LISTED])
            ]
            return Reason(text, ["class", "start", "trees add", "score"], rows)

        sums = self.added(query[None])[:, 0].cumsum(axis=0)
        return [reason(sums[int(rounds) - 1]) for rounds in self.values]


def _signed(value: float) -> str:
    return "+" * bool(value > 0) + number(value)
